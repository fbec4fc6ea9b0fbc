//! Klabberjass's payoff rises with a player's points, with one exception: runs count only with a
//! trick, so a declarer who is going to lose may do better to take none.

use forehand_core::{Position, Scores, Seat, SeatSet};
use forehand_search::solve::ladder::{Finding, Question, rungs};
use forehand_search::solve::points::{PointGoal, Search, Shutout, Worths, untaken};
use forehand_search::solve::{Answer, Solvable, Solver, mean_payoff};

use super::*;

impl Solvable for Klabberjass {
    fn solve_payoff(
        &self,
        position: &Position<Klabberjass>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let Position { table, details } = position;
        let (trump, declarer) = table.trump().zip(table.declarer).expect("play has begun");
        let (us, other) = (question.side.first().unwrap_or(declarer), declarer.plus(1, 2));
        let rest = card_points(untaken(table), trump) + LAST_TRICK;
        let so_far = Scores::from_fn(2, |seat| card_points(table.taken[seat], trump).into());
        let value = |ours: u32, trickless: Option<Seat>| {
            let total = |seat: Seat| {
                let more = if seat == us { ours } else { rest - ours };
                so_far[seat] as u32 + more + details.melds(seat, trickless != Some(seat))
            };
            let (mut points, totals) = (Scores::default(), settle(total(declarer), total(other)));
            (points[declarer], points[other]) = (totals.0.into(), totals.1.into());
            mean_payoff(self, table.dealer, &points, question.side)
        };
        let by_points: Vec<f64> = (0..=rest).map(|ours| value(ours, None)).collect();
        let waiting = details.runs.map(|(seat, _)| seat).filter(|&seat| table.tricks[seat] == 0);
        let shutout = waiting.map(|seat| (seat, value(if seat == us { 0 } else { rest }, waiting)));

        let worths = Worths::new(table, &question.rules, |card| {
            let points = card_points([card].into_iter().collect(), trump);
            (points, points)
        });
        let Some(worths) = worths else { return Ok(None) };
        let rungs = rungs(by_points.iter().copied().chain(shutout.map(|(_, value)| value)));
        let goal =
            PointGoal { side: SeatSet::of(us), each_trick: 0, last_trick: LAST_TRICK as i16 };
        let mut search = Search::new(table, &worths, &goal, question, solver);
        let find = |target: f64| {
            let need = by_points.partition_point(|&value| value < target) as i16;
            let threat = shutout.map(|(seat, value)| Shutout { seat, reached: value >= target });
            let margin = search.margin(goal.needing(need, threat))?;
            let reached = margin >= 0;
            let bound = by_points[(need + margin).clamp(0, rest as i16) as usize];
            // The margin is that of the lines in which the points count.
            let bound = match shutout {
                Some((_, value)) if reached && value >= target => bound.min(value),
                Some((_, value)) if !reached && value < target => bound.max(value),
                _ => bound,
            };
            Ok(Finding { reached, bound })
        };
        question.window.climb_by_bounds(&rungs, None, find).map(Some)
    }
}

//! Ten-point's payoff depends only on the points that each team captures.

use forehand_core::{CardSet, Game, Position, Seat};
use forehand_search::solve::ladder::{Question, rungs};
use forehand_search::solve::points::{Outlook, Pile, Stakes, Verdict, Worths, reaches, untaken};
use forehand_search::solve::{Answer, Solver};

use super::score::Earned;
use super::solve::Payoff;
use super::*;

/// The teams' points are the digits of one number, in this base.
const BASE: usize = 11;
/// What a point adds to the weight of its card.
const WEIGHT: u32 = 10;

/// How the deal can end from each standing.
struct Endings {
    /// What one point adds to a standing, for each seat.
    digits: [usize; 4],
    /// By standing, the least and the greatest need of its payoffs; none if it cannot be reached.
    bounds: Vec<Option<(i16, i16)>>,
    payoffs: Vec<Payoff>,
}

impl Endings {
    /// Finds the bounds of `standing`, where `left` points are still to go to any of the `teams`.
    fn explore(
        &mut self,
        standing: usize,
        earned: Earned,
        left: u8,
        teams: usize,
        payoff: &impl Fn(Earned) -> Payoff,
    ) -> (i16, i16) {
        if let Some(bounds) = self.bounds[standing] {
            return bounds;
        }
        let (mut least, mut most) = (i16::MAX, i16::MIN);
        if left == 0 {
            let payoff = payoff(earned);
            self.payoffs.push(payoff);
            (least, most) = (payoff.need, payoff.need);
        } else {
            for team in 0..teams {
                let earned = earned.plus(Some(Seat::new(team)), 1);
                let (low, high) =
                    self.explore(standing + self.digits[team], earned, left - 1, teams, payoff);
                (least, most) = (least.min(low), most.max(high));
            }
        }
        *self.bounds[standing].insert((least, most))
    }
}

/// Whether the side can reach one payoff.
struct Target<'a> {
    endings: &'a Endings,
    need: i16,
}

impl Stakes for Target<'_> {
    type Progress = usize;

    #[inline]
    fn after(&self, standing: usize, winner: usize, trick: Pile, _: bool) -> usize {
        standing + self.endings.digits[winner % 4] * usize::from(trick.points)
    }

    #[inline]
    fn judge(&self, standing: usize, outlook: &Outlook) -> Verdict {
        let standing = self.after(standing, outlook.master, outlook.sure, false);
        let (least, most) = self.endings.bounds[standing].expect("every standing was explored");
        if self.need <= least || self.need > most {
            return Verdict::Settled(self.need <= least);
        }
        Verdict::Open { key: standing as u64, flag: false, need: self.need }
    }
}

impl Pitch {
    pub(super) fn solve_ten_point(
        &self,
        position: &Position<Pitch>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let (table, teams) = (&position.table, self.team_count());
        let trump = table.trump().expect("trump has been named");
        let worths = Worths::new(table, &question.rules, |card| {
            let points = self.captured_points(CardSet::of(card), trump).into();
            (points, WEIGHT * points)
        });
        let Some(worths) = worths else { return Ok(None) };
        let earned = self.earned_in_ten_point(position, trump, |seat| {
            self.captured_points(table.taken[seat], trump)
        });
        let digits = [0, 1, 2, 3].map(|seat| BASE.pow(self.team(Seat::new(seat)) as u32));
        let standing = self
            .seats()
            .iter()
            .map(|seat| digits[seat.index()] * usize::from(earned.of(seat)))
            .sum();
        let mut endings =
            Endings { digits, bounds: vec![None; BASE.pow(teams as u32)], payoffs: Vec::new() };
        let payoff = |earned| self.payoff(position, earned, false, question);
        endings.explore(
            standing,
            earned,
            self.captured_points(untaken(table), trump),
            teams,
            &payoff,
        );
        let rungs = rungs(endings.payoffs.iter().map(|payoff| payoff.value));
        question
            .window
            .climb(&rungs, None, |value| {
                let enough = endings.payoffs.iter().filter(|payoff| payoff.value >= value);
                let need = enough.map(|payoff| payoff.need).min().unwrap_or(i16::MAX);
                reaches(
                    table,
                    &worths,
                    &Target { endings: &endings, need },
                    standing,
                    question,
                    solver,
                )
            })
            .map(Some)
    }
}

//! Pitch's payoff depends on who takes the jack, and perhaps Low and the off-jack; on who wins Game; and, for a
//! smudge, on whether the bidders take every trick. Every combination is scored before the search.

use forehand_core::{Card, Game, Phase, Position, Rank, Seat};
use forehand_search::runtime::work::Halt;
use forehand_search::solve::ladder::{Finding, Question, rungs};
use forehand_search::solve::points::{Search, Worths, untaken};
use forehand_search::solve::{Answer, Solvable, Solver, mean_payoff};

use super::score::Earned;
use super::solve_stakes::{Parties, Prizes};
use super::*;

/// What a prize adds to the weight of its card.
const PRIZE: u32 = 12;

/// The side's payoff, and the same scaled to a small whole number, which a search takes as its need.
#[derive(Clone, Copy)]
pub struct Payoff {
    pub value: f64,
    pub need: i16,
}

/// The best of `payoffs` that the side can reach, given the margin by which it meets each need.
pub fn climb(
    payoffs: &[Payoff],
    question: &Question<'_>,
    mut margin: impl FnMut(i16) -> Result<i16, Halt>,
) -> Answer {
    let find = |rung: f64| {
        let need =
            payoffs.iter().find(|payoff| payoff.value == rung).map_or(0, |payoff| payoff.need);
        let margin = margin(need)?;
        let values = |keep: fn(&i16, &i16) -> bool| {
            let kept = payoffs.iter().filter(move |payoff| keep(&payoff.need, &(need + margin)));
            kept.map(|payoff| payoff.value)
        };
        let bound = match margin {
            0.. => values(i16::ge).fold(f64::MAX, f64::min),
            _ => values(i16::le).fold(f64::MIN, f64::max),
        };
        Ok(Finding { reached: margin >= 0, bound })
    };
    let rungs = rungs(payoffs.iter().map(|payoff| payoff.value));
    question.window.climb_by_bounds(&rungs, None, find).map(Some)
}

impl Solvable for Pitch {
    fn solve_payoff(
        &self,
        position: &Position<Pitch>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let table = &position.table;
        let us = question.side.first().filter(|&seat| self.partners(seat) == question.side);
        let Some((us, trump)) = us.zip(table.trump()) else { return Ok(None) };
        if self.is_ten_point() {
            return self.solve_ten_point(position, question, solver);
        }
        let dealt = table.played | untaken(table);
        let low = self.high_and_low(dealt, trump)[1].filter(|_| self.low_to_taker);
        let jacks =
            [Some(Card::new(Rank::Jack, trump)), (self.points == 5).then(|| off_jack(trump))];
        let prizes = jacks.into_iter().chain([low]).flatten().filter(|&card| dealt.contains(card));
        self.solve_for(position, us, &prizes.collect::<Vec<_>>(), question, solver)
    }
}

impl Pitch {
    /// What the side gets when the seats have `earned` so much.
    pub(super) fn payoff(
        &self,
        position: &Position<Pitch>,
        earned: Earned,
        all_tricks: bool,
        question: &Question<'_>,
    ) -> Payoff {
        let bid = position.details.bid.expect("play has begun");
        let value = |game: &Pitch| {
            mean_payoff(
                game,
                position.table.dealer,
                &game.settle(bid, earned, all_tricks),
                question.side,
            )
        };
        // Payoffs are whole numbers once the means over the rivals and the side are undone.
        let scale = ((self.players() - self.partners(bid.1).len()) * question.side.len()) as f64;
        let exact = value(self);
        // A moon of 500 outweighs all else just as any larger one does.
        let small = if bid.0 == MOON {
            value(&Pitch { target: self.target.min(500), ..*self })
        } else {
            exact
        };
        Payoff { value: exact, need: (small * scale).round() as i16 }
    }

    /// Each of `prizes` is a point for its taker.
    fn solve_for(
        &self,
        position: &Position<Pitch>,
        us: Seat,
        prizes: &[Card],
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let Position { table, details } = position;
        let worths = Worths::new(table, &question.rules, |card| {
            let points = self.card_value(card);
            (points, points + PRIZE * u32::from(prizes.contains(&card)))
        });
        let Some(worths) = worths else { return Ok(None) };
        let (bid, declarer) = details.bid.expect("play has begun");
        let parties = Parties::new(self, us, declarer);
        // With no cards taken, these are the points that go to the holders of cards.
        let mut end = *position;
        end.table.played |= untaken(table);
        (end.table.phase, end.table.taken) = (Phase::Over, Default::default());
        let held = self.earned(&self.honours_counting(&end, |_| 0));
        let is_smudge = self.smudge && bid == SMUDGE;
        let mut payoffs = Vec::with_capacity(16);
        let mut stakes = Prizes::new(parties, prizes.len(), is_smudge, held, |earned, swept| {
            payoffs.push(self.payoff(position, earned, swept, question));
            payoffs[payoffs.len() - 1].need
        });
        for (bit, &card) in stakes.cards.iter_mut().zip(prizes) {
            *bit = worths.ranks.card(card);
        }
        for seat in self.seats() {
            stakes.deal(seat, worths.ranks.cards(table.hands[seat]));
        }
        let so_far = self.seats().iter().fold(stakes.start(), |standings, seat| {
            let (taken, count) = (table.taken[seat], self.count(table.taken[seat]) as u8);
            stakes.credit(
                standings,
                seat.index(),
                worths.ranks.cards(taken),
                count,
                !taken.is_empty(),
            )
        });
        let mut search = Search::new(table, &worths, &stakes, question, solver);
        climb(&payoffs, question, |need| search.margin(so_far.needing(need)))
    }
}

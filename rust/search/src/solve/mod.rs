//! Exact play with open hands.

use forehand_core::{Action, Card, Game, Position, SeatSet};

use crate::work::{Halt, Watch};

/// What a side plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The mean payoff of its seats.
    Payoff,
    /// Its tricks in the whole deal.
    Tricks,
}

/// A game that the solver knows how to score.
pub trait Solvable: Game {}
impl<G: Game> Solvable for G {}

/// Solves positions that are in play or over. Cheap to make, and faster when used again.
#[derive(Default)]
pub struct Solver {
    nodes: u64,
}

impl Solver {
    pub fn new() -> Solver {
        Solver::default()
    }

    /// What `side` gets when it maximises `goal` and all other seats minimise it.
    pub fn value<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        watch: &Watch<'_>,
    ) -> Result<f64, Halt> {
        self.search(game, position, (side, goal), (f64::MIN, f64::MAX), watch)
    }

    /// The [`value`](Solver::value) after each legal card, in the order of their ids.
    pub fn moves<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        watch: &Watch<'_>,
    ) -> Result<Vec<(Card, f64)>, Halt> {
        let value = |card| {
            let mut child = *position;
            child.apply_unchecked(game, Action::Card(card));
            Ok((card, self.value(game, &child, side, goal, watch)?))
        };
        position.legal(game).cards.iter().map(value).collect()
    }

    fn search<G: Game>(
        &mut self,
        game: &G,
        position: &Position<G>,
        (side, goal): (SeatSet, Goal),
        (mut low, mut high): (f64, f64),
        watch: &Watch<'_>,
    ) -> Result<f64, Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1 << 14) {
            watch.check()?;
        }
        if position.is_over() {
            let payoffs = position.payoffs(game);
            return Ok(match goal {
                Goal::Tricks => position.table.tricks_of(side).into(),
                Goal::Payoff => side.iter().map(|s| payoffs[s]).sum::<f64>() / side.len() as f64,
            });
        }
        let ours = side.contains(position.table.turn);
        for action in position.legal(game).iter() {
            let mut child = *position;
            child.apply_unchecked(game, action);
            let value = self.search(game, &child, (side, goal), (low, high), watch)?;
            if ours {
                low = low.max(value)
            } else {
                high = high.min(value)
            }
            if low >= high {
                break;
            }
        }
        Ok(if ours { low } else { high })
    }
}

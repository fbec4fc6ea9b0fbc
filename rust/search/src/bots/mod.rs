//! The built-in bots. A choice depends on the bot and the view, never on threads or CPU, and on
//! the clock only under a time limit.

pub mod advice;
pub mod arena;
pub mod belief;
pub mod evaluation;
pub mod heuristic;
mod ismcts;
pub mod learned;
mod limits;
pub mod lineup;
mod means;
mod novice;
pub mod objective;
mod optimism;
mod pimc;
pub mod policy;
mod random;
pub mod strongest;

use forehand_core::{Action, Game, Purpose, Rng, View, scramble};

pub use self::limits::{Limits, MAX_EFFORT};
use crate::net::Learnable;
use crate::runtime::work::{Halt, StopCheck};
use crate::solve::Solvable;

/// A game that every bot can play.
pub trait Playable: Learnable + Solvable {}
impl<G: Learnable + Solvable> Playable for G {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Random,
    Novice,
    Heuristic,
    Network { temperature: f64 },
    Pimc,
    Ismcts,
    Strongest,
}

impl Method {
    /// Whether a choice takes milliseconds, and not a microsecond or so.
    pub fn searches(self) -> bool {
        matches!(self, Method::Pimc | Method::Ismcts | Method::Strongest)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bot {
    pub method: Method,
    pub seed: u64,
    pub limits: Limits,
}

impl Bot {
    /// The action for a view whose seat is to act.
    pub fn choose<G: Playable>(
        &self,
        view: &View<G>,
        stop: &StopCheck<'_>,
    ) -> Result<Action, Halt> {
        let legal = view.legal();
        if let (1, Some(forced)) = (legal.len(), legal.nth(0)) {
            return Ok(forced);
        }
        match self.method {
            Method::Random => Ok(random::choose(legal, &mut self.rng(view))),
            Method::Heuristic => Ok(heuristic::choose(&view.game, &view.position)),
            Method::Novice => Ok(novice::choose(view, &mut self.rng(view))),
            Method::Network { temperature } => {
                Ok(learned::choose(view, temperature, &mut self.rng(view)))
            }
            Method::Pimc => pimc::choose(view, &mut self.rng(view), &self.limits, stop),
            Method::Ismcts => ismcts::choose(view, &mut self.rng(view), &self.limits, stop),
            Method::Strongest => strongest::choose(view, self.seed, &self.limits, stop),
        }
    }

    /// A stream for this view, so that one seed does not make the same draws at every turn.
    fn rng<G: Game>(&self, view: &View<G>) -> Rng {
        let cards = scramble(scramble(view.dealt.bits()) ^ view.hand().bits());
        let stream = view.history.iter().fold(cards, |hash, (_, event)| {
            (hash.rotate_left(5) ^ u64::from(event.code())).wrapping_mul(0x517c_c1b7_2722_0a95)
        });
        Rng::new(self.seed, Purpose::Bot, stream)
    }
}

//! The built-in bots. A choice depends on the bot and the view, never on clock, threads or CPU.

pub mod arena;
pub mod heuristic;
mod ismcts;
mod pimc;
mod random;
pub mod strongest;

use forehand_core::{Action, Game, Purpose, Rng, View, scramble};

use crate::runtime::work::{Halt, StopCheck};
use crate::sample::Hidden;
use crate::solve::Solvable;
use heuristic::Heuristic;

/// The most effort that can be asked for. Counts of work at it still fit 32 bits.
pub const MAX_EFFORT: f64 = 1e6;

/// A game that every bot can play.
pub trait Playable: Hidden + Solvable + Heuristic {}
impl<G: Hidden + Solvable + Heuristic> Playable for G {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Random,
    Heuristic,
    Pimc,
    Ismcts,
    Strongest,
}

impl Method {
    /// Whether a choice takes milliseconds, and not a fraction of a microsecond.
    pub fn searches(self) -> bool {
        !matches!(self, Method::Random | Method::Heuristic)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bot {
    pub method: Method,
    pub seed: u64,
    /// Scales the work of a search.
    pub effort: f64,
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
            Method::Pimc => pimc::choose(view, &mut self.rng(view), self.effort, stop),
            Method::Ismcts => ismcts::choose(view, &mut self.rng(view), self.effort, stop),
            Method::Strongest => strongest::choose(view, self.seed, self.effort, stop),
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

/// `usual` units of work at an effort of 1, and never none.
fn scaled(usual: usize, effort: f64) -> u32 {
    ((usual as f64 * effort).round() as u32).max(1)
}

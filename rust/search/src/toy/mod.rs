//! A game for tests, with every kind of rule that the engine has room for.
//!
//! `Toy<Plain>` has nothing but its rules. `Toy<Fast>` has the same rules, and adds the fast paths.

mod fast;
mod rules;
mod tests;

use std::sync::LazyLock;

use forehand_core::{Call, Card, Position, Purpose, Rng, Value};

pub use self::rules::Toy;
use crate::bots::heuristic::{Heuristic, Pace, Perspective};
use crate::net::{Learnable, Network};
use crate::playouts::lanes::LaneScoring;
use crate::sample::Hidden;
use crate::solve::Solvable;

pub trait Variant: Value + Default {
    const COUNTS_CARDS: bool;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fast;

impl Variant for Plain {
    const COUNTS_CARDS: bool = true;
}

impl Variant for Fast {
    const COUNTS_CARDS: bool = false;
}

impl Hidden for Toy<Plain> {}
impl Solvable for Toy<Plain> {}
impl<V: Variant> LaneScoring for Toy<V> {}

/// Makes the first legal call, and plays its highest card.
impl<V: Variant> Heuristic for Toy<V> {
    const WEIGHTS: &'static [i32] = &[];
    const WEIGHT_NAMES: &'static [&'static str] = &[];

    fn rate_calls(seen: &Perspective<'_, Self>, _: &[i32], mut rate: impl FnMut(Call, i32)) {
        seen.legal_calls().iter().for_each(|call| rate(call, 0));
    }

    fn play(seen: &Perspective<'_, Self>) -> Card {
        seen.highest(seen.legal)
    }

    fn pace(&self, _: &Position<Self>) -> Pace {
        Pace { target: None, gain: 1.0, swing: 1.0 }
    }
}

/// Has learned nothing.
impl<V: Variant> Learnable for Toy<V>
where
    Toy<V>: Hidden,
{
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::random::<Toy<Plain>>(12, &mut Rng::new(0, Purpose::Bot, 0)));
        &NETWORK
    }
}

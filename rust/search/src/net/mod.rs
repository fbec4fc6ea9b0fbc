//! Learned play: small integer networks that rate the legal actions of one seat.
//!
//! `docs/strength.md` has the method. A decision is described by a few dozen [`features`], which are
//! the same for all games but for those that a game adds. The trainer is in the `train` crate.

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod choices;
pub mod features;
mod kernel;
pub mod layers;
mod line;
mod network;
mod player;
pub mod race;
mod viewpoint;

use forehand_core::{CardSet, Position, Suit};

pub use self::choices::{Choice, Decisions};
pub use self::features::FeatureWriter;
pub use self::line::{Line, Memory, Situation};
pub use self::network::{DealPart, Network, Shipped};
pub use self::player::{Player, best, softmax};
use crate::bots::heuristic::Heuristic;
use crate::sample::Hidden;

/// What a game tells its network. Every position given here is concealed for the seat to act.
///
/// A change to any of these needs a new [`FEATURES_VERSION`](Learnable::FEATURES_VERSION) and new
/// weights.
pub trait Learnable: Hidden + Heuristic {
    const FEATURES_VERSION: u16;

    /// The weights that ship.
    fn network() -> &'static Network;

    /// The trump or, before there is one, the suit that is on offer.
    #[inline(always)]
    fn likely_trump(&self, position: &Position<Self>) -> Option<Suit> {
        position.table.trump()
    }

    /// The suits that have a role of their own. The network is not told which the others are.
    #[inline(always)]
    fn special_suits(&self, position: &Position<Self>) -> [Option<Suit>; 2] {
        [self.likely_trump(position), None]
    }

    /// The cards that may score differently from their neighbours in a suit. Two other cards with
    /// no live card between them are one choice.
    #[inline(always)]
    fn scoring_cards(&self, _trump: Option<Suit>) -> CardSet {
        CardSet::EMPTY
    }

    /// The few cards of which the network is told whether they are still out.
    #[inline(always)]
    fn watched_cards(&self, trump: Option<Suit>) -> CardSet {
        self.scoring_cards(trump)
    }

    /// Adds the options, and all else that is peculiar to the game. It must write the same blocks in
    /// the same order in every position.
    fn write_features(&self, _position: &Position<Self>, _features: &mut FeatureWriter<'_>) {}
}

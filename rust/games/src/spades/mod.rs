//! Spades, as `docs/rules/spades.md` has it.

mod bidding;
mod heuristic;
mod hidden;
mod network;
mod options;
mod playouts;
mod rules;
mod score;
mod solve;
mod tensor;
#[cfg(test)]
mod tests;

use self::bidding::*;
pub use self::options::Spades;
use self::options::{Bidding, TopTrumps};
use self::score::*;

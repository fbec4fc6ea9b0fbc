//! Auction Pitch, as `docs/rules/pitch.md` has it.

mod heuristic;
mod hidden;
mod options;
mod playouts;
mod rules;
mod score;
mod solve;
mod tensor;
#[cfg(test)]
mod tests;

pub use self::options::Pitch;
use self::rules::*;
use crate::common::PASS;

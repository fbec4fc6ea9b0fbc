//! Auction Pitch, as `docs/rules/pitch.md` has it.

mod cards;
mod draw;
mod heuristic;
mod hidden;
mod network;
mod options;
mod playouts;
mod redeal;
mod rules;
mod score;
mod solve;
mod solve_stakes;
mod solve_ten_point;
mod tensor;
#[cfg(test)]
mod tests;

use self::cards::*;
use self::draw::*;
pub use self::options::Pitch;
use self::rules::*;
use crate::common::PASS;

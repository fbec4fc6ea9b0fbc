//! Klabberjass, as `docs/rules/klabberjass.md` has it.

mod heuristic;
mod hidden;
mod network;
mod options;
mod playouts;
mod rules;
mod runs;
mod score;
mod solve;
mod tensor;
#[cfg(test)]
mod tests;

pub use self::options::Klabberjass;
use self::rules::*;
use self::runs::*;
use self::score::*;
use crate::common::PASS;

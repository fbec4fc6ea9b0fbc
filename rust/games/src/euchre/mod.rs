//! Euchre, as `docs/rules/euchre.md` has it.

mod heuristic;
mod hidden;
mod network;
mod opening;
mod options;
mod playouts;
mod rules;
mod score;
mod solve;
mod tensor;
#[cfg(test)]
mod tests;

use self::opening::*;
pub use self::options::Euchre;
use self::rules::*;
use crate::common::PASS;

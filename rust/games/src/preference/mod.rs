//! Austrian Préférence, as `docs/rules/preference.md` has it.

mod auction;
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

use self::auction::*;
pub use self::options::Preference;
use self::rules::*;
use self::score::*;
use crate::common::PASS;

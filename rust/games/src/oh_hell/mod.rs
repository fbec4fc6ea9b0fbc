//! Oh Hell, as `docs/rules/oh_hell.md` has it.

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

pub use self::options::OhHell;
use self::options::{Scoring, Sequence};
use self::rules::*;

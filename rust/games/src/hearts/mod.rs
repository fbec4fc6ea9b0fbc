//! Hearts, as `docs/rules/hearts.md` has it.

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

pub use self::options::Hearts;
use self::options::Moon;
use self::rules::*;
use self::score::*;

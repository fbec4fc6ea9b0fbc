//! The built-in bots.

pub mod heuristic;
pub mod strongest;

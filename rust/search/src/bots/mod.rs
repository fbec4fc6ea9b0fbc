//! The built-in bots.

pub mod heuristic;

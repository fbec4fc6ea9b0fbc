//! Bots, play-outs, the solver and batches for learning.

pub mod bots;
pub mod learning;
pub mod rollouts;
pub mod simulate;
pub mod solve;

//! Bots, advice, samples, play-outs and the solver.

pub mod advice;
pub mod bots;
pub mod rollouts;
mod samples;
pub mod simulate;
pub mod solve;

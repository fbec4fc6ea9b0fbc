//! Play-outs, sampling, solving and bots: written once against `Game`, and compiled for each game.

pub mod arena;
pub mod batch;
pub mod bots;
pub mod cpu;
pub mod lanes;
pub mod rollouts;
pub mod sample;
pub mod simulate;
pub mod solve;
pub mod tensor;
pub mod work;

//! Play-outs, sampling, solving, bots and tensors, for any game. This crate knows no game.
//!
//! Each algorithm asks for one trait, whose defaults need only a game's rules. A game overrides
//! them to get a fast path, and the `checks` modules test that against the plain one.

pub mod bots;
pub mod learn;
pub mod net;
pub mod playouts;
pub mod runtime;
pub mod sample;
pub mod solve;
#[cfg(test)]
mod toy;
pub mod tuning;

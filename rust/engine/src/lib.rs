//! The list of games, and every algorithm for whichever of them a user has chosen.
//!
//! The game is chosen once, outside the loop, so all below this crate is compiled for each game.

pub mod batch;
pub mod bots;
mod games;
pub mod playouts;
pub mod sample;
pub mod solve;
pub mod states;
pub mod tensor;
pub mod words;

pub use games::*;

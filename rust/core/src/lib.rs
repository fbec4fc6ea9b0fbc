//! Cards, tricks, deals and the [`Game`] trait. This crate knows no game.

mod cards;
mod deal;
pub mod example;
mod game;
mod rng;
pub mod testing;
mod tricks;

pub use cards::*;
pub use deal::*;
pub use game::*;
pub use rng::{Purpose, Rng, scramble};
pub use tricks::*;

//! Cards, sets of them, and how people write them.

mod card;
mod set;
pub mod text;

pub use card::{Card, Rank, Suit};
pub use set::{CallSet, CardSet, Members, SeatSet};

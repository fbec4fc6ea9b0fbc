//! Cards, sets of them, and how people write them.

mod card;
mod exchange;
mod set;
pub mod text;

pub use card::{Card, Rank, Suit};
pub use exchange::SuitExchange;
pub use set::{CallSet, CardSet, Members, SeatSet};

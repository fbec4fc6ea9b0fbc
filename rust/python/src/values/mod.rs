//! Cards, calls and sets of cards.

pub mod card;
pub mod card_set;
pub mod pictures;

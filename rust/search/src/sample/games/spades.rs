//! Spades has no stock, and no secrets but the hands.

use forehand_games::Spades;

use crate::sample::Hidden;

impl Hidden for Spades {}

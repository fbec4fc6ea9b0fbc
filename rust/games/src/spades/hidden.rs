//! Spades has no stock, and no secrets but the hands.

use forehand_core::View;
use forehand_search::sample::Hidden;

use super::*;

impl Hidden for Spades {
    #[inline]
    fn skips_replay(_: &View<Spades>) -> bool {
        true
    }
}

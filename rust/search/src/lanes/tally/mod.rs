//! What each game needs from the lanes to score a deal. The scoring itself stays with the game.

mod klabberjass;
mod pitch;

use forehand_core::{Card, CardSet, Game, PerSeat, Position, Scores, Suit, Table};
use forehand_games::{Euchre, Preference, Spades};

use super::batch::{Endings, MARKS};

/// The defaults serve a game of up to four that is scored by tricks alone. One that
/// [counts cards](Game::COUNTS_CARDS) replaces them.
pub trait Tally: Game {
    /// A bound on [`key`](Tally::key).
    const KEYS: usize = (Self::HAND + 1).pow(3);

    /// What `cards` are worth to their taker. It is a sum over the cards, each valued by its
    /// strength and by whether it is a trump.
    #[inline(always)]
    fn worth(&self, _cards: CardSet, _trump: Option<Suit>) -> u8 {
        0
    }

    /// The cards whose takers matter beyond their worth.
    #[inline(always)]
    fn marked(&self, _position: &Position<Self>) -> [Option<Card>; MARKS] {
        [None; MARKS]
    }

    /// The points of a finished deal in which each seat took cards of this `worth`.
    ///
    /// Of the table, the hands are stale, and the cards taken may lack all but the marked ones.
    #[inline(always)]
    fn score(&self, position: &Position<Self>, _worth: &PerSeat<u8>) -> Scores {
        self.points(position)
    }

    /// A number that two endings of `start` share only if they score the same.
    #[inline(always)]
    fn key(&self, _start: &Position<Self>, endings: &Endings, lane: usize) -> u16 {
        let seats = endings.tricks[..3].iter();
        seats.fold(0, |key, won| key * (Self::HAND as u16 + 1) + u16::from(won[lane]))
    }
}

impl Tally for Euchre {}
impl Tally for Preference {}
impl Tally for Spades {}

/// The cards that have been or will be played.
#[inline(always)]
pub fn in_play(table: &Table) -> CardSet {
    table.active.iter().fold(table.played, |cards, seat| cards | table.hands[seat])
}

//! What each game needs from the lanes to score a deal. The scoring itself stays with the game.

use forehand_core::{Card, CardSet, Game, PerSeat, Position, Scores, Suit, Table};

use super::batch::{Endings, MARKS};

/// With the defaults, a game that is scored by tricks alone is played in the lanes, if they can keep
/// its rules. Any other is played out plainly, one table at a time. A game that
/// [counts cards](Game::COUNTS_CARDS) gets the lanes by replacing the defaults.
pub trait LaneScoring: Game {
    /// Whether [`score`](LaneScoring::score) is right for a deal that the lanes have played.
    #[inline(always)]
    fn can_score_lanes(&self) -> bool {
        !Self::COUNTS_CARDS
    }

    /// A bound on [`key`](LaneScoring::key); none if endings have no keys, and each is scored anew.
    #[inline(always)]
    fn key_bound(&self) -> Option<usize> {
        (!Self::COUNTS_CARDS && self.players() <= 4)
            .then(|| (usize::from(self.max_tricks()) + 1).pow(3))
    }

    /// In a game that never has a trump, the one suit whose cards differ in [worth](Self::worth)
    /// from the others', or may not be led until it is broken.
    #[inline(always)]
    fn special_suit(&self) -> Option<Suit> {
        None
    }

    /// Takes any number of the next actions at once, with just the calls of `pick` that taking each
    /// by itself would make. It is tried once on each position, and only saves time.
    #[inline(always)]
    fn open_at_random(&self, _position: &mut Position<Self>, _pick: impl FnMut(CardSet) -> Card) {}

    /// What `cards` are worth to their taker. It is a sum over the cards, each valued by its
    /// strength and by whether it is a trump, or of the [special suit](Self::special_suit).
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
        seats.fold(0, |key, won| key * (u16::from(self.max_tricks()) + 1) + u16::from(won[lane]))
    }
}

/// The cards that have been or will be played.
#[inline(always)]
pub fn in_play(table: &Table) -> CardSet {
    table.active.iter().fold(table.played, |cards, seat| cards | table.hands[seat])
}

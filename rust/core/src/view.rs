//! What one seat knows of a deal, and nothing else.

use crate::{ActionSet, CardSet, Context, Game, History, Position, Seat};

/// Made by [`State::view`](crate::State::view). Secrets are erased, not merely kept private, so two
/// views are equal exactly when the seat cannot tell their states apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct View<G: Game> {
    pub game: G,
    pub context: Context<G>,
    pub seat: Seat,
    /// The seat's hand as first dealt.
    pub dealt: CardSet,
    /// Other seats' discards are hidden.
    pub history: History,
    /// Other seats' hands are empty, and the game's own part is [concealed](Game::conceal).
    pub position: Position<G>,
    /// In a match, how many more deals may follow this one.
    pub deals_left: Option<u32>,
}

impl<G: Game> View<G> {
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.position.table.hands[self.seat]
    }

    /// Nothing, unless the seat is to act.
    #[inline]
    pub fn legal(&self) -> ActionSet {
        if self.position.table.turn == self.seat {
            self.position.legal(&self.game)
        } else {
            ActionSet::default()
        }
    }
}

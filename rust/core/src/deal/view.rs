//! What one seat knows of a deal, and nothing else.

use crate::{ActionSet, CardSet, Context, Game, History, Position, Seat};

/// Made by [`State::view`](crate::State::view). Secrets are erased, not merely kept private, so two
/// views are equal exactly when the seat cannot tell their states apart.
///
/// ```
/// # use forehand_core::{Context, Seat, State, example::HighCard};
/// let state = State::shuffled(HighCard, Context::standalone(&HighCard), 7, 0);
/// let view = state.view(Seat::new(0));
/// assert_eq!(view.hand(), state.dealt()[Seat::new(0)]);
/// assert!(view.position.table.hands[Seat::new(1)].is_empty());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct View<G: Game> {
    pub game: G,
    pub context: Context<G>,
    pub seat: Seat,
    /// The seat's hand as first dealt; nothing while the seat is blind.
    pub dealt: CardSet,
    /// The cards that other seats discard face down or give are hidden, until they reach this seat.
    pub history: History<G>,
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

    /// This view less anything that was written into it and that its seat cannot know yet.
    pub fn concealed(mut self) -> View<G> {
        let seen = self.history.conceal(self.seat);
        self.position = self.position.conceal(&self.game, self.seat, seen);
        if self.position.table.blind.contains(self.seat) {
            self.dealt = CardSet::EMPTY;
        }
        self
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

//! What a player can do.

use crate::{CallSet, Card, CardSet};

/// Any action that is not a card: a position in its game's [`CALLS`](crate::Game::CALLS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call(u8);

impl Call {
    #[inline]
    pub const fn new(index: usize) -> Call {
        Call(index as u8 % 32)
    }

    #[inline]
    pub(crate) const fn from_index(index: u32) -> Call {
        Call::new(index as usize)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 32
    }
}

/// A card played or discarded, or a call. Actions sort in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Card(Card),
    Call(Call),
}

/// Cards and calls together: all that a game has, or all that are legal now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActionSet {
    pub cards: CardSet,
    pub calls: CallSet,
}

impl ActionSet {
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        match action {
            Action::Card(card) => self.cards.contains(card),
            Action::Call(call) => self.calls.contains(call),
        }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.cards.len() + self.calls.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.cards.is_empty() && self.calls.is_empty()
    }

    /// The cards, then the calls.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Action> + Clone {
        self.cards.iter().map(Action::Card).chain(self.calls.iter().map(Action::Call))
    }

    /// The member with `n` before it. Among all of a game's actions, that is the one with id `n`.
    #[inline]
    pub fn nth(self, n: usize) -> Option<Action> {
        match n.checked_sub(self.cards.len()) {
            None => self.cards.nth(n).map(Action::Card),
            Some(n) => self.calls.nth(n).map(Action::Call),
        }
    }

    /// How many members come before `action`. Among all of a game's actions, that is its id.
    #[inline]
    pub fn count_below(self, action: Action) -> usize {
        match action {
            Action::Card(card) => self.cards.count_below(card),
            Action::Call(call) => self.cards.len() + self.calls.count_below(call),
        }
    }
}

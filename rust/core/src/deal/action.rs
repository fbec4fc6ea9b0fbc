//! What a player can do.

use crate::{CallSet, Card, CardSet};

/// The most calls that a game can have.
pub const MAX_CALLS: usize = 127;

/// Any action that is not a card: a position in its game's [`CALLS`](crate::Game::CALLS).
///
/// ```
/// # use forehand_core::Call;
/// assert_eq!(Call::new(76).index(), 76);
/// ```
///
/// ```should_panic
/// forehand_core::Call::new(forehand_core::MAX_CALLS);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call(u8);

impl Call {
    #[inline]
    pub const fn new(index: usize) -> Call {
        assert!(index < MAX_CALLS, "a game has at most 127 calls");
        Call(index as u8)
    }

    #[inline]
    pub(crate) const fn from_index(index: u32) -> Call {
        Call(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares the shifts of a `CallSet` their checks.
        self.0 as usize % 128
    }
}

/// A card played or discarded, or a call. Actions sort in the order of their ids.
///
/// ```
/// # use forehand_core::{Action, Call, Card};
/// assert!(Action::Card(Card::BIG_JOKER) < Action::Call(Call::new(0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    Card(Card),
    Call(Call),
}

/// Cards and calls together: all that a game has, or all that are legal now.
///
/// ```
/// # use forehand_core::{Action, ActionSet, Call, CallSet, CardSet};
/// let pass = Call::new(0);
/// let all = ActionSet { cards: CardSet::STANDARD, calls: CallSet::of(pass) };
/// assert_eq!(all.count_below(Action::Call(pass)), 52);
/// ```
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

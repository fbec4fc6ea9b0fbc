//! Who did what, in a fixed and compact space.

use std::fmt;

use crate::{Action, Call, Card, CardSet, Seat};

/// More than the longest deal of any game: 56 actions, in Spades and eight-handed Pitch.
const CAPACITY: usize = 64;

const DISCARD: u8 = 0x40;
const CALL: u8 = 0x80;
const HIDDEN: u8 = 0xc0;

/// An action, as the history keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Call(Call),
    /// A card put away face down; none if the history is another seat's view of it.
    Discard(Option<Card>),
    Play(Card),
}

impl Event {
    /// The action, unless it is hidden.
    #[inline]
    pub fn action(self) -> Option<Action> {
        match self {
            Event::Call(call) => Some(Action::Call(call)),
            Event::Discard(card) => card.map(Action::Card),
            Event::Play(card) => Some(Action::Card(card)),
        }
    }

    /// One byte that differs for every event.
    #[inline]
    pub fn code(self) -> u8 {
        match self {
            Event::Play(card) => card.index() as u8,
            Event::Discard(Some(card)) => DISCARD | card.index() as u8,
            Event::Call(call) => CALL | call.index() as u8,
            Event::Discard(None) => HIDDEN,
        }
    }

    #[inline]
    fn from_code(code: u8) -> Event {
        let low = u32::from(code & !HIDDEN);
        match code & HIDDEN {
            0 => Event::Play(Card::from_index(low)),
            DISCARD => Event::Discard(Some(Card::from_index(low))),
            CALL => Event::Call(Call::from_index(low)),
            _ => Event::Discard(None),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct History {
    codes: [u8; CAPACITY],
    /// Half a byte for each event.
    seats: [u8; CAPACITY / 2],
    len: u8,
}

impl History {
    pub const EMPTY: History = History { codes: [0; CAPACITY], seats: [0; CAPACITY / 2], len: 0 };

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn push(&mut self, seat: Seat, event: Event) {
        let at = self.len();
        self.codes[at] = event.code();
        self.seats[at / 2] |= (seat.index() as u8) << (at % 2 * 4);
        self.len += 1;
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Seat, Event)> + DoubleEndedIterator + '_ {
        (0..self.len()).map(|at| (self.seat(at), Event::from_code(self.codes[at])))
    }

    #[inline]
    fn seat(&self, at: usize) -> Seat {
        Seat::new(usize::from(self.seats[at / 2] >> (at % 2 * 4)))
    }

    /// The cards played to tricks, in order.
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Card)> + '_ {
        self.iter().filter_map(|(seat, event)| match event {
            Event::Play(card) => Some((seat, card)),
            _ => None,
        })
    }

    /// The last `count` of the [`plays`](History::plays), of which there are at least so many.
    #[inline]
    pub fn last_plays(&self, count: usize) -> impl ExactSizeIterator<Item = (Seat, Card)> + '_ {
        let card = |at: usize| Card::from_index(u32::from(self.codes[at] & !HIDDEN));
        let play = move |at| (self.seat(at % CAPACITY), card(at % CAPACITY));
        (self.len() - count..self.len()).map(play)
    }

    /// Hides the discards of all but `viewer`, and returns the viewer's own.
    #[inline]
    pub fn conceal(&mut self, viewer: Seat) -> CardSet {
        let mut own = CardSet::EMPTY;
        for at in 0..self.len() {
            match Event::from_code(self.codes[at]) {
                Event::Discard(Some(card)) if self.seat(at) == viewer => own = own.with(card),
                Event::Discard(_) => self.codes[at] = HIDDEN,
                _ => {}
            }
        }
        own
    }

    /// Gives each hidden discard, in order, the card that `discard` names for its seat.
    #[inline]
    pub fn reveal(&mut self, mut discard: impl FnMut(Seat) -> Card) {
        for at in 0..self.len() {
            if self.codes[at] == HIDDEN {
                self.codes[at] = Event::Discard(Some(discard(self.seat(at)))).code();
            }
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

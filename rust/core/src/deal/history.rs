//! Who did what, in a fixed and compact space.

use std::fmt;

use crate::{Action, Call, Card, CardSet, Game, PerSeat, Seat, Value};

/// An action, as the history keeps it. A card is none in the view of a seat that may not know it.
///
/// ```
/// # use forehand_core::{Action, Card, Event};
/// assert_eq!(Event::FaceUp(Card::BIG_JOKER).action(), Some(Action::Card(Card::BIG_JOKER)));
/// assert_eq!(Event::Discard(None).action(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Call(Call),
    /// A card put away face down.
    Discard(Option<Card>),
    /// A card put away face up.
    FaceUp(Card),
    /// A card given face down. After one that `delivers`, all the cards given reach their hands.
    Give {
        to: Seat,
        card: Option<Card>,
        delivers: bool,
    },
    Play(Card),
}

impl Event {
    /// The card, unless it is hidden or this is a call.
    #[inline]
    pub fn card(self) -> Option<Card> {
        match self {
            Event::Call(_) => None,
            Event::Discard(card) | Event::Give { card, .. } => card,
            Event::FaceUp(card) | Event::Play(card) => Some(card),
        }
    }

    /// The action, unless it is hidden.
    #[inline]
    pub fn action(self) -> Option<Action> {
        match self {
            Event::Call(call) => Some(Action::Call(call)),
            _ => self.card().map(Action::Card),
        }
    }

    /// One byte that differs for all the events that could come at one point of a deal.
    ///
    /// Users store keys that are made of these, so they never change.
    #[inline]
    pub fn code(self) -> u8 {
        const HIDDEN_CARD: u8 = 0xc0;
        match self {
            Event::Play(card) => card.index() as u8,
            Event::FaceUp(card) => 0x40 | card.index() as u8,
            Event::Discard(card) | Event::Give { card, .. } => {
                card.map_or(HIDDEN_CARD, |card| 0x40 | card.index() as u8)
            }
            Event::Call(call) => {
                let code = 0x80 + call.index() as u8;
                code + u8::from(code >= HIDDEN_CARD)
            }
        }
    }
}

/// A seat and its [`Event`]. From the lowest bit: the card or call (7 bits), the kind of event, the
/// seat, and the seat given to (3 bits each).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventSlot(u16);

const PLAY: u16 = 0;
const CALL: u16 = 1;
const DISCARD: u16 = 2;
const FACE_UP: u16 = 3;
const GIVE: u16 = 4;
const DELIVER: u16 = 5;
/// In place of a card that is hidden. It has all seven bits set.
const HIDDEN: u16 = 0x7f;

impl EventSlot {
    #[inline(always)]
    fn new(seat: Seat, event: Event) -> EventSlot {
        let bits = |card: Option<Card>| card.map_or(HIDDEN, |card| card.index() as u16);
        let (kind, what, to) = match event {
            Event::Play(card) => (PLAY, bits(Some(card)), 0),
            Event::Call(call) => (CALL, call.index() as u16, 0),
            Event::Discard(card) => (DISCARD, bits(card), 0),
            Event::FaceUp(card) => (FACE_UP, bits(Some(card)), 0),
            Event::Give { to, card, delivers } => {
                (if delivers { DELIVER } else { GIVE }, bits(card), to.index() as u16)
            }
        };
        EventSlot(what | kind << 7 | (seat.index() as u16) << 10 | to << 13)
    }

    #[inline]
    fn kind(self) -> u16 {
        self.0 >> 7 & 7
    }

    #[inline]
    fn seat(self) -> Seat {
        Seat::new(usize::from(self.0 >> 10))
    }

    #[inline]
    fn card(self) -> Card {
        Card::from_index(u32::from(self.0 & HIDDEN))
    }

    #[inline]
    fn event(self) -> Event {
        let unless_hidden = (self.0 & HIDDEN != HIDDEN).then_some(self.card());
        match self.kind() {
            PLAY => Event::Play(self.card()),
            CALL => Event::Call(Call::from_index(u32::from(self.0 & HIDDEN))),
            DISCARD => Event::Discard(unless_hidden),
            FACE_UP => Event::FaceUp(self.card()),
            kind => {
                let to = Seat::new(usize::from(self.0 >> 13));
                Event::Give { to, card: unless_hidden, delivers: kind == DELIVER }
            }
        }
    }
}

/// The room in a game's history: an array with a slot for each action of its longest deal.
pub trait EventSlots: Value + AsRef<[EventSlot]> + AsMut<[EventSlot]> {
    const EMPTY: Self;
}

impl<const N: usize> EventSlots for [EventSlot; N] {
    const EMPTY: Self = {
        assert!(N <= u8::MAX as usize, "a deal has at most 255 actions");
        [EventSlot(0); N]
    };
}

/// The cards that have left hands other than by play, as far as one seat knows them.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeenCards {
    /// Its own discards, and all that are face up.
    pub discards: CardSet,
    /// The cards that it has given, and that have not yet reached a hand.
    pub in_transit: CardSet,
}

/// The events of one deal. All the cards played to tricks come after all the other events.
///
/// ```
/// # use forehand_core::{Card, Event, History, Seat, example::HighCard};
/// let mut history = History::<HighCard>::EMPTY;
/// history.push(Seat::new(0), Event::Discard(Some(Card::BIG_JOKER)));
/// history.conceal(Seat::new(1));
/// assert!(history.iter().eq([(Seat::new(0), Event::Discard(None))]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct History<G: Game> {
    slots: G::Events,
    len: u8,
}

impl<G: Game> History<G> {
    pub const EMPTY: History<G> = History { slots: G::Events::EMPTY, len: 0 };

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn push(&mut self, seat: Seat, event: Event) {
        let slot = self.slots.as_mut().get_mut(usize::from(self.len));
        *slot.expect("the game's `Events` must hold its longest deal") =
            EventSlot::new(seat, event);
        self.len += 1;
    }

    #[inline]
    fn used(&self) -> &[EventSlot] {
        &self.slots.as_ref()[..self.len()]
    }

    #[inline]
    pub fn get(&self, at: usize) -> (Seat, Event) {
        (self.used()[at].seat(), self.used()[at].event())
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Seat, Event)> + DoubleEndedIterator + '_ {
        self.used().iter().map(|slot| (slot.seat(), slot.event()))
    }

    /// The events before the first card is played.
    #[inline]
    pub fn opening(&self) -> impl Iterator<Item = (Seat, Event)> + '_ {
        let slots = self.used().iter().take_while(|slot| slot.kind() != PLAY);
        slots.map(|slot| (slot.seat(), slot.event()))
    }

    /// The discards and gifts, each with its place in the history.
    #[inline]
    pub fn cards_put_down(&self) -> impl Iterator<Item = (usize, Seat, Event)> + '_ {
        let slots = self.used().iter().take_while(|slot| slot.kind() != PLAY).enumerate();
        slots
            .filter(|(_, slot)| slot.kind() != CALL)
            .map(|(at, slot)| (at, slot.seat(), slot.event()))
    }

    /// The actions that are not hidden, which in a state are all of them.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        self.iter().filter_map(|(_, event)| event.action())
    }

    /// The cards played to tricks, in order.
    pub fn plays(&self) -> impl Iterator<Item = (Seat, Card)> + '_ {
        self.last_plays(self.len() - self.opening().count())
    }

    /// The last `count` of the [`plays`](History::plays), of which there are at least so many.
    #[inline]
    pub fn last_plays(&self, count: usize) -> impl ExactSizeIterator<Item = (Seat, Card)> + '_ {
        self.used()[self.len() - count..].iter().map(|slot| (slot.seat(), slot.card()))
    }

    /// Changes or hides the card of the discard or gift at `at`.
    #[inline]
    pub fn set_card(&mut self, at: usize, card: Option<Card>) {
        let slot = &mut self.slots.as_mut()[at];
        slot.0 = slot.0 & !HIDDEN | card.map_or(HIDDEN, |card| card.index() as u16);
    }

    /// Hides all that `viewer` does not know, and returns the cards that are left in sight.
    #[inline(always)]
    pub fn conceal(&mut self, viewer: Seat) -> SeenCards {
        let (mut seen, mut has_gifts) = (SeenCards::default(), false);
        // The unused slots read as plays.
        for slot in self.slots.as_mut().iter_mut().take_while(|slot| slot.kind() != PLAY) {
            match slot.kind() {
                CALL => {}
                DISCARD if slot.seat() != viewer => slot.0 |= HIDDEN,
                DISCARD | FACE_UP => seen.discards = seen.discards.with(slot.card()),
                _ => has_gifts = true,
            }
        }
        if has_gifts {
            seen.in_transit = self.conceal_gifts(viewer);
        }
        seen
    }

    /// A receiver learns the cards when they reach the hand, but not their order, so they are put in
    /// ascending order. Returns the viewer's own gifts that are still in transit.
    fn conceal_gifts(&mut self, viewer: Seat) -> CardSet {
        let (mut in_transit, mut first, before) = (CardSet::EMPTY, 0, *self);
        for (at, (seat, event)) in before.opening().enumerate() {
            let Event::Give { card, delivers, .. } = event else { continue };
            match card {
                Some(card) if seat == viewer => in_transit = in_transit.with(card),
                _ => self.set_card(at, None),
            }
            if delivers {
                let mut received = PerSeat::<CardSet>::default();
                let to_viewer = (first..=at).filter_map(|at| match before.get(at) {
                    (giver, Event::Give { to, card, .. }) if to == viewer => {
                        Some((at, giver, card?))
                    }
                    _ => None,
                });
                for (_, giver, card) in to_viewer.clone() {
                    received[giver] = received[giver].with(card);
                }
                for (at, giver, _) in to_viewer {
                    let lowest = received[giver].first();
                    received[giver] -= lowest.into_iter().collect();
                    self.set_card(at, lowest);
                }
                (in_transit, first) = (CardSet::EMPTY, at + 1);
            }
        }
        in_transit
    }
}

impl<G: Game> fmt::Debug for History<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

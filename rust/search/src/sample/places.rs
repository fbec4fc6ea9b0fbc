//! The places where unseen cards can be, each with the cards that it may have.

use forehand_core::{CardSet, MAX_SEATS, PerSeat, Seat};

/// Where a place's cards go in a [`Slots`]. A hand may be made up of two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(pub u8);

/// The hands by seat, then the stock, then each card that was put down unseen.
pub type Slots = [CardSet; 32];

impl Slot {
    pub const STOCK: Slot = Slot(MAX_SEATS as u8);

    #[inline]
    pub fn hand(seat: Seat) -> Slot {
        Slot(seat.index() as u8)
    }

    pub fn put_down(entry: usize) -> Slot {
        Slot((Slot::STOCK.index() + 1 + entry) as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub slot: Slot,
    pub needs: u8,
    pub allowed: CardSet,
}

/// Those of the `unseen` cards that each hand could have, when all `places` can be filled.
///
/// By Hall's theorem, a place can have all that it is allowed, less the cards of any group of other
/// places that is allowed no more than it needs.
pub(super) fn possible(unseen: CardSet, places: &[Place]) -> PerSeat<CardSet> {
    // A group with an unlimited place needs all that it is allowed only if it has all the places.
    let is_limited = |i: usize| u64::from(places[i].allowed != unseen) << i;
    let limited: u64 = (0..places.len()).map(is_limited).sum();
    let (mut taken, mut group) = ([CardSet::EMPTY; 64], limited);
    while group != 0 {
        let members = || places.iter().enumerate().filter(|(i, _)| group >> i & 1 == 1);
        let cards = members().fold(CardSet::EMPTY, |all, (_, place)| all | place.allowed);
        if cards.len() == members().map(|(_, place)| usize::from(place.needs)).sum() {
            (0..places.len()).filter(|i| group >> i & 1 == 0).for_each(|i| taken[i] |= cards);
        }
        group = (group - 1) & limited;
    }
    let mut hands = PerSeat::<CardSet>::default();
    for (place, &taken) in places.iter().zip(&taken) {
        if let Some(hand) = hands.0.get_mut(place.slot.index()) {
            *hand |= place.allowed - taken;
        }
    }
    hands
}

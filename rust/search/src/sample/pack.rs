//! Cards to draw from at random.

use forehand_core::{Card, CardSet, Rank, Rng, Suit};

/// A set of cards, also laid out in a row so that drawing one takes constant time.
#[derive(Clone, Copy, Debug)]
pub struct Pack {
    row: [Card; 64],
    len: usize,
    cards: CardSet,
}

impl Pack {
    /// What fills the unused places of an array of cards.
    pub(super) const FILLER: Card = Card::new(Rank::Two, Suit::Clubs);

    pub(super) const EMPTY: Pack = Pack { row: [Pack::FILLER; 64], len: 0, cards: CardSet::EMPTY };

    #[inline]
    pub fn of(cards: CardSet) -> Pack {
        let mut pack = Pack::EMPTY;
        pack.fill(cards);
        pack
    }

    pub(super) fn cards(&self) -> CardSet {
        self.cards
    }

    /// Makes this a pack of `cards`, in place: moving one that has just been written stalls the CPU.
    #[inline]
    pub(super) fn fill(&mut self, cards: CardSet) {
        let mut len = 0;
        for card in cards {
            self.row[len % 64] = card;
            len += 1;
        }
        (self.len, self.cards) = (len, cards);
    }

    /// `count` of `cards`, as a pack of them would give it.
    #[inline]
    pub fn choose(cards: CardSet, count: usize, rng: &mut Rng) -> CardSet {
        let mut pack = Pack::EMPTY;
        pack.fill(cards);
        pack.take(count, rng)
    }

    /// Removes one card; there must be one.
    #[inline]
    pub fn next(&mut self, rng: &mut Rng) -> Card {
        let at = rng.below(self.len) % 64;
        let card = self.row[at];
        self.len -= 1;
        self.row[at] = self.row[self.len % 64];
        self.cards = self.cards.without(card);
        card
    }

    /// Moves all the cards, in a random order, to the start of `row`. Returns how many there were.
    #[inline]
    pub fn shuffle_into(&mut self, row: &mut [Card], rng: &mut Rng) -> usize {
        let (count, mut local) = (self.len, rng.clone());
        for (place, last) in row[..count].iter_mut().zip((0..count).rev()) {
            let at = local.below(last + 1) % 64;
            (*place, self.row[at]) = (self.row[at], self.row[last % 64]);
        }
        (self.cards, self.len, *rng) = (CardSet::EMPTY, 0, local);
        count
    }

    /// Removes `count` cards; there must be as many.
    #[inline]
    pub fn take(&mut self, count: usize, rng: &mut Rng) -> CardSet {
        let (before, staying) = (self.cards, self.len - count);
        if count <= staying {
            // Working on copies lets these stay in registers.
            let (mut left, mut local) = (before, rng.clone());
            for last in (staying..self.len).rev() {
                let at = local.below(last + 1) % 64;
                left = left.without(self.row[at]);
                self.row[at] = self.row[last % 64];
            }
            (self.cards, self.len, *rng) = (left, staying, local);
        } else {
            // It is quicker to choose the cards that stay.
            self.cards = CardSet::EMPTY;
            for place in 0..staying {
                self.row.swap(place % 64, (place + rng.below(self.len - place)) % 64);
                self.cards = self.cards.with(self.row[place % 64]);
            }
            self.len = staying;
        }
        before - self.cards
    }
}

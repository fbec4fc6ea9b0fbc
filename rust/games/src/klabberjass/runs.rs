//! Klabberjass's sequences.

use forehand_core::{Card, CardSet, Rank, Suit};

/// The runs in one hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Runs(CardSet);

/// How a best run compares: by being four or more long, then its top card, then being trumps.
pub type RunRank = (bool, Rank, bool);

impl Runs {
    #[inline]
    pub fn of(hand: CardSet) -> Runs {
        // Runs go by printed rank, which is bit order, and unused bits keep the suits apart.
        let bits = hand.bits();
        let starts = bits & bits >> 1 & bits >> 2;
        Runs(CardSet::from_bits(starts | starts << 1 | starts << 2))
    }

    #[inline]
    pub fn cards(self) -> CardSet {
        self.0
    }

    #[inline]
    fn tops(self) -> CardSet {
        self.0 - CardSet::from_bits(self.0.bits() >> 1)
    }

    #[inline]
    fn long_tops(self) -> CardSet {
        self.tops() & CardSet::from_bits(self.0.bits() << 3)
    }

    #[inline]
    pub fn value(self) -> u32 {
        let long = self.long_tops();
        (50 * long.len() + 20 * (self.tops() - long).len()) as u32
    }

    #[inline]
    pub fn best(self, trump: Suit) -> Option<RunRank> {
        let long = self.long_tops();
        let tops = long.or(self.tops());
        // With the four suits laid over each other, the highest bit is the best rank.
        let halves = tops.bits() | tops.bits() >> 32;
        let rank = CardSet::from_bits((halves | halves >> 16) & 0xffff).last()?.rank()?;
        Some((!long.is_empty(), rank, tops.contains(Card::new(rank, trump))))
    }

    /// Each run by itself.
    pub fn split(self) -> impl Iterator<Item = CardSet> {
        let bits = self.0.bits();
        let bottoms = self.0 - CardSet::from_bits(bits << 1);
        // Adding a run's lowest bit carries through the whole run, and clears it.
        bottoms.iter().map(move |low| CardSet::from_bits(bits & !(bits + CardSet::of(low).bits())))
    }
}

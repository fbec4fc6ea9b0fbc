//! Giving the suits each other's names.

use crate::{Card, CardSet, Suit};

/// The suit that each suit becomes. Jokers stay as they are.
///
/// ```
/// # use forehand_core::SuitExchange;
/// assert_eq!(SuitExchange::all().filter(|exchange| exchange.keeps_colours()).count(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitExchange([Suit; 4]);

impl SuitExchange {
    /// The exchange that changes nothing.
    pub const NONE: SuitExchange = SuitExchange(Suit::ALL);

    /// All 24, starting with [`NONE`](SuitExchange::NONE).
    pub fn all() -> impl Iterator<Item = SuitExchange> {
        (0..24).map(|number| {
            let mut suits = Suit::ALL;
            suits.swap(0, number / 6);
            suits.swap(1, 1 + number / 2 % 3);
            suits.swap(2, 2 + number % 2);
            SuitExchange(suits)
        })
    }

    #[inline]
    pub fn suit(self, suit: Suit) -> Suit {
        self.0[suit.index()]
    }

    #[inline]
    pub fn card(self, card: Card) -> Card {
        card.rank().zip(card.suit()).map_or(card, |(rank, suit)| Card::new(rank, self.suit(suit)))
    }

    #[inline]
    pub fn cards(self, cards: CardSet) -> CardSet {
        let moved = |suit: Suit| {
            let ranks = (cards & CardSet::suit(suit)).bits() >> (16 * suit.index());
            CardSet::from_bits(ranks << (16 * self.suit(suit).index()))
        };
        Suit::ALL.into_iter().fold(cards & CardSet::JOKERS, |all, suit| all | moved(suit))
    }

    /// Whether two suits of one colour are still of one colour.
    pub fn keeps_colours(self) -> bool {
        self.suit(Suit::Clubs.mate()) == self.suit(Suit::Clubs).mate()
    }
}

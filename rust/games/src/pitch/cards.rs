//! The order of the trumps, the trumps that score, and who has had each card.

use forehand_core::{ACE_HIGH, Card, CardSet, PerSeat, Rank, Ranking, Seat, Suit, Trump};

use super::*;

const OFF_JACK: Trump = Trump::OfMate(Rank::Jack);
/// The trumps from the ace to the jack, which rank above the off-jack and any jokers.
const ABOVE_OFF_JACK: usize = 4;

static FIVE_POINT: Ranking = Ranking::ace_high_with(&[OFF_JACK], ABOVE_OFF_JACK);
static TEN_POINT: Ranking = Ranking::ace_high_with(
    &[OFF_JACK, Trump::Fixed(Card::BIG_JOKER), Trump::Fixed(Card::LITTLE_JOKER)],
    ABOVE_OFF_JACK,
);

impl Pitch {
    #[inline]
    pub(super) fn ranking(&self) -> &'static Ranking {
        match self.points {
            4 => &ACE_HIGH,
            5 => &FIVE_POINT,
            _ => &TEN_POINT,
        }
    }

    #[inline]
    pub(super) fn trumps(&self, trump: Suit) -> CardSet {
        self.ranking().under(Some(trump)).trumps()
    }

    /// The highest and the lowest trump among `cards`.
    #[inline]
    pub(super) fn high_and_low(&self, cards: CardSet, trump: Suit) -> [Option<Card>; 2] {
        if self.points == 4 {
            let trumps = cards & CardSet::suit(trump);
            return [trumps.last(), trumps.first()];
        }
        let order = self.ranking().under(Some(trump));
        let (trumps, strength) = (cards & order.trumps(), |&card: &Card| order.strength(card));
        [trumps.iter().max_by_key(strength), trumps.iter().min_by_key(strength)]
    }
}

#[inline]
pub const fn off_jack(trump: Suit) -> Card {
    Card::new(Rank::Jack, trump.mate())
}

/// The trumps that score in ten-point, in the order in which they count towards the match.
#[inline]
pub const fn scoring_trumps(trump: Suit) -> [Card; 8] {
    [
        Card::new(Rank::Ace, trump),
        Card::new(Rank::Two, trump),
        Card::new(Rank::Jack, trump),
        off_jack(trump),
        Card::BIG_JOKER,
        Card::LITTLE_JOKER,
        Card::new(Rank::Ten, trump),
        Card::new(Rank::Three, trump),
    ]
}

/// The [`scoring_trumps`] as a set.
#[inline]
pub fn scoring_set(trump: Suit) -> CardSet {
    const BY_SUIT: [CardSet; 4] = {
        let (mut sets, mut i) = ([CardSet::EMPTY; 4], 0);
        while i < 4 * 8 {
            sets[i / 8] = sets[i / 8].with(scoring_trumps(Suit::ALL[i / 8])[i % 8]);
            i += 1;
        }
        sets
    };
    BY_SUIT[trump.index()]
}

/// What `cards` score in ten-point.
#[inline]
pub fn trump_points(cards: CardSet, trump: Suit) -> u8 {
    let scoring = cards & scoring_set(trump);
    scoring.len() as u8 + 2 * u8::from(cards.contains(Card::new(Rank::Three, trump)))
}

/// The seat that was dealt or drew each card: one set of cards for each bit of a seat's number.
/// A card that nobody is known to have had reads as seat 0's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holders([CardSet; 3]);

impl Holders {
    #[inline]
    pub fn add(&mut self, seat: Seat, cards: CardSet) {
        for (bit, set) in self.0.iter_mut().enumerate() {
            if seat.index() >> bit & 1 == 1 {
                *set |= cards;
            }
        }
    }

    #[inline]
    pub fn add_hands(&mut self, hands: &PerSeat<CardSet>) {
        for (seat, &hand) in hands.0.iter().enumerate() {
            self.add(Seat::new(seat), hand);
        }
    }

    #[inline]
    pub fn of(&self, card: Card) -> Seat {
        Seat::new(self.0.iter().rfold(0, |seat, set| 2 * seat + usize::from(set.contains(card))))
    }

    /// Those of `cards` that `seat` has had.
    #[inline]
    pub fn share(&self, seat: Seat, cards: CardSet) -> CardSet {
        let narrow = |cards, (bit, &set): (usize, &CardSet)| {
            if seat.index() >> bit & 1 == 1 { cards & set } else { cards - set }
        };
        self.0.iter().enumerate().fold(cards, narrow)
    }

    /// With all but `cards` forgotten.
    #[inline]
    pub fn only(&self, cards: CardSet) -> Holders {
        Holders(self.0.map(|set| set & cards))
    }
}

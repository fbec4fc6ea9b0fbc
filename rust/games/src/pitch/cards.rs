//! The order of the trumps, the trumps that score, and who has had each card.

use forehand_core::{ACE_HIGH, Card, CardSet, PerSeat, Rank, Ranking, Seat, Suit, Trump};

use super::*;
use crate::common::DESCENDING;

/// Ace high, with the off-jack and then any jokers between the jack and the ten of trumps.
const fn with_off_jack<const TRUMPS: usize>() -> Ranking {
    let extras = [
        Trump::OfMate(Rank::Jack),
        Trump::Fixed(Card::BIG_JOKER),
        Trump::Fixed(Card::LITTLE_JOKER),
    ];
    let (mut trumps, plain) = ([extras[0]; TRUMPS], DESCENDING);
    let (mut step, added) = (0, TRUMPS - plain.len());
    while step < TRUMPS {
        trumps[step] = match step {
            0..4 => Trump::OfSuit(plain[step]),
            _ if step < 4 + added => extras[step - 4],
            _ => Trump::OfSuit(plain[step - added]),
        };
        step += 1;
    }
    Ranking::new(&plain, &trumps)
}

static FIVE_POINT: Ranking = with_off_jack::<14>();
static TEN_POINT: Ranking = with_off_jack::<16>();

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
pub fn off_jack(trump: Suit) -> Card {
    Card::new(Rank::Jack, trump.mate())
}

/// The trumps that score in ten-point, in the order in which they count towards the match.
#[inline]
pub fn scoring_trumps(trump: Suit) -> [Card; 8] {
    let [ace, two, jack, ten, three] = [Rank::Ace, Rank::Two, Rank::Jack, Rank::Ten, Rank::Three]
        .map(|rank| Card::new(rank, trump));
    [ace, two, jack, off_jack(trump), Card::BIG_JOKER, Card::LITTLE_JOKER, ten, three]
}

/// What `cards` score in ten-point.
#[inline]
pub fn trump_points(cards: CardSet, trump: Suit) -> u8 {
    let scoring = cards & scoring_trumps(trump).into_iter().collect();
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

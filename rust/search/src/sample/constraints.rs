//! What a user asks of the hands, beyond what the view says.

use std::fmt;

use forehand_core::{Card, CardSet, MAX_SEATS, Order, PerSeat, Seat, Suit, text};

/// One thing that is asked of the cards that a seat holds now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    Holds(Seat, Card),
    Lacks(Seat, Card),
    /// From the first number to the second of the cards that follow as this suit.
    Length(Seat, Suit, u8, u8),
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Constraint::Holds(seat, card) => write!(f, "{seat} holds {card}"),
            Constraint::Lacks(seat, card) => write!(f, "{seat} lacks {card}"),
            Constraint::Length(seat, suit, least, most) if least == most => {
                write!(f, "{seat} has {} in {suit}", text::count(least, "card"))
            }
            Constraint::Length(seat, suit, least, most) => {
                write!(f, "{seat} has {least} to {most} cards in {suit}")
            }
        }
    }
}

/// Any number of them together.
#[derive(Clone, Debug)]
pub struct Constraints {
    pub holds: PerSeat<CardSet>,
    pub lacks: PerSeat<CardSet>,
    /// The least and the most of each suit.
    lengths: PerSeat<[(u8, u8); 4]>,
    /// The cards that follow as each suit.
    pub suits: [CardSet; 4],
}

const ANY_LENGTHS: PerSeat<[(u8, u8); 4]> = PerSeat([[(0, u8::MAX); 4]; MAX_SEATS]);

impl Constraints {
    pub fn new(list: &[Constraint], order: &Order) -> Constraints {
        let (holds, lacks) = Default::default();
        let suits = Suit::ALL.map(|suit| order.suit(suit));
        let mut all = Constraints { holds, lacks, lengths: ANY_LENGTHS, suits };
        for &constraint in list {
            match constraint {
                Constraint::Holds(seat, card) => all.holds[seat] |= CardSet::of(card),
                Constraint::Lacks(seat, card) => all.lacks[seat] |= CardSet::of(card),
                Constraint::Length(seat, suit, least, most) => {
                    let range = &mut all.lengths[seat][suit.index()];
                    *range = (range.0.max(least), range.1.min(most));
                }
            }
        }
        all
    }

    /// Whether they ask more of `seat` than that it holds some cards.
    pub fn go_beyond_holds(&self, seat: Seat) -> bool {
        self.lengths[seat] != ANY_LENGTHS[seat] || !self.lacks[seat].is_empty()
    }

    #[inline]
    pub fn allow_length(&self, seat: Seat, suit: Suit, length: usize) -> bool {
        let (least, most) = self.lengths[seat][suit.index()];
        (least.into()..=most.into()).contains(&length)
    }

    /// Forgets the cards that `seat` lacks, and its lengths.
    pub fn loosen(&mut self, seat: Seat) {
        (self.lacks[seat], self.lengths[seat]) = (CardSet::EMPTY, ANY_LENGTHS[seat]);
    }

    #[inline]
    pub fn allow_hand(&self, seat: Seat, hand: CardSet) -> bool {
        let fits =
            |suit: Suit| self.allow_length(seat, suit, (hand & self.suits[suit.index()]).len());
        self.holds[seat].is_subset(hand)
            && !hand.meets(self.lacks[seat])
            && (self.lengths[seat] == ANY_LENGTHS[seat] || Suit::ALL.into_iter().all(fits))
    }

    #[inline]
    pub fn allow(&self, hands: &PerSeat<CardSet>) -> bool {
        (0..MAX_SEATS).map(Seat::new).all(|seat| self.allow_hand(seat, hands[seat]))
    }
}

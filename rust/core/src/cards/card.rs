//! Suits, ranks and cards.

use std::fmt;

/// A suit, in the order that sets of cards iterate.
///
/// ```
/// # use forehand_core::Suit;
/// assert_eq!(Suit::Hearts.mate(), Suit::Diamonds);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The other suit of the same colour.
    #[inline]
    pub const fn mate(self) -> Suit {
        Suit::ALL[3 - self.index()]
    }

    pub const fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self.index()]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A printed rank. How ranks compare in a trick is a game's [`Order`](crate::Order).
///
/// ```
/// # use forehand_core::Rank;
/// assert!(Rank::Ten < Rank::Jack);
/// assert_eq!(Rank::Ten.letter(), 'T');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };
    /// The ranks from high to low.
    pub const DESCENDING: [Rank; 13] = {
        use Rank::*;
        [Ace, King, Queen, Jack, Ten, Nine, Eight, Seven, Six, Five, Four, Three, Two]
    };

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn letter(self) -> char {
        b"23456789TJQKA"[self.index()] as char
    }
}

/// A card: its bit in a [`CardSet`](crate::CardSet). Each suit has 16 bits, and the jokers follow
/// the ace of spades.
///
/// ```
/// # use forehand_core::{Card, Rank, Suit};
/// let ace = Card::new(Rank::Ace, Suit::Spades);
/// assert_eq!((ace.to_string(), ace.suit()), ("AS".into(), Some(Suit::Spades)));
/// assert!(ace < Card::LITTLE_JOKER && Card::BIG_JOKER.suit().is_none());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    pub const LITTLE_JOKER: Card = Card(61);
    pub const BIG_JOKER: Card = Card(62);

    #[inline]
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card(suit as u8 * 16 + rank as u8)
    }

    #[inline]
    pub(crate) const fn from_index(index: u32) -> Card {
        Card(index as u8)
    }

    /// The card's bit, below 64.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline]
    pub const fn is_joker(self) -> bool {
        self.0 >= Card::LITTLE_JOKER.0
    }

    /// How many printed ranks are below this card's. The jokers count as the two above the ace.
    #[inline]
    pub const fn height(self) -> usize {
        self.index() % 16
    }

    /// None for a joker.
    #[inline]
    pub const fn rank(self) -> Option<Rank> {
        if self.height() < Rank::ALL.len() { Some(Rank::ALL[self.height()]) } else { None }
    }

    /// The printed suit; none for a joker.
    #[inline]
    pub const fn suit(self) -> Option<Suit> {
        if self.is_joker() { None } else { Some(Suit::ALL[self.index() / 16]) }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank().zip(self.suit()) {
            Some((rank, suit)) => write!(f, "{}{}", rank.letter(), b"CDHS"[suit.index()] as char),
            None => f.write_str(if *self == Card::BIG_JOKER { "BJ" } else { "LJ" }),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

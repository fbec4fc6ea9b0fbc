//! Sets of cards, seats and calls, each on one machine word.

use std::fmt;

use crate::{Call, Card, MAX_CALLS, Rank, Seat, Suit};

macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident($word:ty) of $item:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name($word);

        impl $name {
            pub const EMPTY: $name = $name(0);

            #[inline]
            pub const fn from_bits(bits: $word) -> $name {
                $name(bits)
            }

            #[inline]
            pub const fn bits(self) -> $word {
                self.0
            }

            #[inline]
            pub const fn of(item: $item) -> $name {
                $name(1 << item.index())
            }

            #[inline]
            pub const fn with(self, item: $item) -> $name {
                $name(self.0 | 1 << item.index())
            }

            #[inline]
            pub const fn with_if(self, item: $item, wanted: bool) -> $name {
                $name(self.0 | (wanted as $word) << item.index())
            }

            #[inline]
            pub const fn without(self, item: $item) -> $name {
                $name(self.0 & !(1 << item.index()))
            }

            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 == 1
            }

            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            #[inline]
            pub const fn is_subset(self, other: $name) -> bool {
                self.0 & !other.0 == 0
            }

            #[inline]
            pub const fn meets(self, other: $name) -> bool {
                self.0 & other.0 != 0
            }

            /// This set or, if it is empty, `other`.
            #[inline]
            pub const fn or(self, other: $name) -> $name {
                if self.0 != 0 { self } else { other }
            }

            #[inline]
            pub const fn first(self) -> Option<$item> {
                if self.0 == 0 { None } else { Some($item::from_index(self.0.trailing_zeros())) }
            }

            #[inline]
            pub const fn last(self) -> Option<$item> {
                if self.0 == 0 { None } else { Some($item::from_index(self.0.ilog2())) }
            }

            /// The member that has `n` members before it.
            #[inline]
            pub fn nth(self, n: usize) -> Option<$item> {
                $name((0..n.min(<$word>::BITS as usize)).fold(self.0, |bits, _| bits & bits.wrapping_sub(1))).first()
            }

            /// How many members come before `item`.
            #[inline]
            pub const fn count_below(self, item: $item) -> usize {
                (self.0 & ((1 << item.index()) - 1)).count_ones() as usize
            }

            #[inline]
            pub fn iter(self) -> Members<$name> {
                Members(self)
            }
        }

        impl Iterator for Members<$name> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let item = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(item)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl DoubleEndedIterator for Members<$name> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let item = self.0.last()?;
                self.0 = self.0.without(item);
                Some(item)
            }
        }

        impl ExactSizeIterator for Members<$name> {}

        impl IntoIterator for $name {
            type Item = $item;
            type IntoIter = Members<$name>;

            #[inline]
            fn into_iter(self) -> Members<$name> {
                Members(self)
            }
        }

        impl FromIterator<$item> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> $name {
                items.into_iter().fold($name::EMPTY, $name::with)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }

        bit_set!(@op $name, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        bit_set!(@op $name, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        bit_set!(@op $name, BitXor bitxor BitXorAssign bitxor_assign, |a, b| a ^ b);
        bit_set!(@op $name, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    (@op $name:ident, $op:ident $f:ident $assign:ident $g:ident, |$a:ident, $b:ident| $value:expr) => {
        impl std::ops::$op for $name {
            type Output = $name;

            #[inline]
            fn $f(self, other: $name) -> $name {
                let ($a, $b) = (self.0, other.0);
                $name($value)
            }
        }

        impl std::ops::$assign for $name {
            #[inline]
            fn $g(&mut self, other: $name) {
                *self = std::ops::$op::$f(*self, other);
            }
        }
    };
}

/// The members of a set, ascending.
#[derive(Clone, Debug)]
pub struct Members<S>(S);

bit_set! {
    /// Cards. Iterates clubs, diamonds, hearts, spades, each from low to high, and then the jokers.
    ///
    /// ```
    /// # use forehand_core::{CardSet, Suit, text};
    /// let hand = text::cards("AS 9H JH").unwrap();
    /// assert_eq!((hand & CardSet::suit(Suit::Hearts)).to_string(), "9H JH");
    /// ```
    CardSet(u64) of Card
}
bit_set! {
    /// Seats.
    ///
    /// ```
    /// # use forehand_core::{Seat, SeatSet};
    /// let playing = SeatSet::all(4).without(Seat::new(0));
    /// assert_eq!(playing.after(Seat::new(3)), Seat::new(1));
    /// ```
    SeatSet(u8) of Seat
}
bit_set! {
    /// Calls of one game.
    ///
    /// ```
    /// # use forehand_core::{Call, CallSet};
    /// let bids = CallSet::span(Call::new(18), Call::new(76));
    /// assert_eq!((bids.len(), bids.nth(58)), (59, Some(Call::new(76))));
    /// ```
    CallSet(u128) of Call
}

impl CardSet {
    /// The usual 52 cards.
    pub const STANDARD: CardSet = CardSet::from_rank(Rank::Two);
    pub const JOKERS: CardSet = CardSet::of(Card::LITTLE_JOKER).with(Card::BIG_JOKER);
    pub const ALL: CardSet = CardSet(CardSet::STANDARD.0 | CardSet::JOKERS.0);

    /// The deck of every card from `lowest` up to the ace.
    #[inline]
    pub const fn from_rank(lowest: Rank) -> CardSet {
        CardSet((0x2000 - (1 << lowest.index())) * 0x0001_0001_0001_0001)
    }

    /// The cards printed with `suit`.
    #[inline]
    pub const fn suit(suit: Suit) -> CardSet {
        CardSet(0x1fff << (16 * suit.index()))
    }

    /// The four cards of `rank`.
    #[inline]
    pub const fn rank(rank: Rank) -> CardSet {
        CardSet(0x0001_0001_0001_0001 << rank.index())
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, card) in self.iter().enumerate() {
            write!(f, "{}{card}", if i == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl SeatSet {
    /// Every seat at a table of `players`.
    #[inline]
    pub const fn all(players: usize) -> SeatSet {
        SeatSet(((1u32 << players) - 1) as u8)
    }

    /// The next member clockwise from `seat`, which is `seat` itself if there is no other.
    #[inline]
    pub const fn after(self, seat: Seat) -> Seat {
        let next = seat.index() as u32 + 1;
        Seat::from_index(next + self.0.rotate_right(next).trailing_zeros())
    }
}

impl CallSet {
    /// The first `count` calls.
    pub const fn below(count: usize) -> CallSet {
        assert!(count <= MAX_CALLS, "a game has at most 127 calls");
        CallSet((1 << count) - 1)
    }

    /// The calls from `first` to `last`, both included; none if `first` is the later.
    #[inline]
    pub const fn span(first: Call, last: Call) -> CallSet {
        CallSet((u128::MAX << first.index()) & (u128::MAX >> (127 - last.index())))
    }
}

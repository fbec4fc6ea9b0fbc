//! Seats, and values kept for each.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The most players at any table.
pub const MAX_SEATS: usize = 8;

/// A place at the table. Numbers rise clockwise.
///
/// ```
/// # use forehand_core::Seat;
/// assert_eq!(Seat::new(3).plus(2, 4), Seat::new(1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat numbered `index`, modulo [`MAX_SEATS`].
    #[inline]
    pub const fn new(index: usize) -> Seat {
        Seat((index % MAX_SEATS) as u8)
    }

    #[inline]
    pub(crate) const fn from_index(index: u32) -> Seat {
        Seat::new(index as usize)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % MAX_SEATS
    }

    /// The seat `steps` places to the left at a table of `players`; `steps` is at most `players`.
    #[inline]
    pub const fn plus(self, steps: usize, players: usize) -> Seat {
        let index = self.index() + steps;
        Seat::new(if index >= players { index - players } else { index })
    }

    /// How many places this seat is to the left of `origin`.
    #[inline]
    pub const fn steps_from(self, origin: Seat, players: usize) -> usize {
        self.plus(players - origin.index(), players).index()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// A value for each seat. Seats beyond the table keep the default.
///
/// ```
/// # use forehand_core::{PerSeat, Seat};
/// let scores = PerSeat::from_fn(3, |seat| 10 * seat.index());
/// assert_eq!((scores[Seat::new(2)], scores[Seat::new(3)]), (20, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerSeat<T>(pub [T; MAX_SEATS]);

impl<T: Copy + Default> PerSeat<T> {
    #[inline]
    pub fn from_fn(players: usize, mut value: impl FnMut(Seat) -> T) -> PerSeat<T> {
        let mut values = PerSeat::default();
        for index in 0..players {
            values[Seat::new(index)] = value(Seat::new(index));
        }
        values
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}

/// Points or match scores. Partners each show their team's.
pub type Scores = PerSeat<i64>;

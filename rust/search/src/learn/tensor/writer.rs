//! The cells of a tensor, and how they are marked.

use forehand_core::{Card, CardSet, Seat};

/// How a number from −1 to 1 is stored.
pub trait Cell: Copy + Default + Send {
    const ONE: Self;

    fn of(value: f32) -> Self;
}

impl Cell for f32 {
    const ONE: f32 = 1.0;

    #[inline(always)]
    fn of(value: f32) -> f32 {
        value
    }
}

/// The number times 127, rounded as NumPy rounds: a half goes to the even side.
impl Cell for i8 {
    const ONE: i8 = 127;

    #[inline(always)]
    fn of(value: f32) -> i8 {
        // Adding this leaves the rounded number in the lowest bits, which is quicker than a cast.
        const SHIFT: f32 = (3 << 22) as f32;
        (value * 127.0 + SHIFT).to_bits() as i8
    }
}

/// A tensor being written, with the positions that seats and cards have along their axes.
pub struct TensorWriter<'a, C> {
    pub(super) cells: &'a mut [C],
    pub(super) viewer: Seat,
    pub(super) seats: usize,
    pub(super) deck: CardSet,
}

impl<C: Cell> TensorWriter<'_, C> {
    #[inline(always)]
    pub(super) fn place(&self, seat: Seat) -> usize {
        seat.steps_from(self.viewer, self.seats)
    }

    #[inline(always)]
    pub(super) fn id(&self, card: Card) -> usize {
        self.deck.count_below(card)
    }

    /// Where `seat`'s row starts, in a part at `at` with a row of cards for each seat.
    #[inline(always)]
    pub fn row(&self, at: usize, seat: Seat) -> usize {
        at + self.place(seat) * self.deck.len()
    }

    #[inline(always)]
    pub fn mark(&mut self, at: usize) {
        self.cells[at] = C::ONE;
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, value: f32) {
        self.cells[at] = C::of(value);
    }

    #[inline(always)]
    pub fn mark_cards(&mut self, at: usize, cards: impl IntoIterator<Item = Card>) {
        for card in cards {
            self.mark(at + self.id(card));
        }
    }

    #[inline(always)]
    pub fn mark_seats(&mut self, at: usize, seats: impl IntoIterator<Item = Seat>) {
        for seat in seats {
            self.mark(at + self.place(seat));
        }
    }

    #[inline(always)]
    pub fn each_seat(&mut self, at: usize, value: impl Fn(Seat) -> f32) {
        for (place, cell) in self.cells[at..][..self.seats].iter_mut().enumerate() {
            *cell = C::of(value(self.viewer.plus(place, self.seats)));
        }
    }
}

/// `value` brought between −1 and 1, keeping its order among others; `scale` becomes one half.
#[inline]
pub fn squash(value: i64, scale: i64) -> f32 {
    value as f32 / (value.abs() + scale) as f32
}

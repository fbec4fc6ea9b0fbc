//! Each game's own parts of the tensor.

use forehand_core::Game;

use super::layout::OWN_PARTS;
use super::{Cell, Source, TensorWriter};

/// A name and a length.
pub type Part = (&'static str, usize);

/// The most that can happen before the play, under one choice of options. The tensor has cells for
/// no more than this, and writing more panics.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    /// The calls of one seat in one deal.
    pub calls: usize,
    /// The discards of all seats, face down and face up.
    pub discards: usize,
    /// The cards that one seat gives.
    pub gifts: usize,
    pub has_blind_seats: bool,
    pub has_no_trump: bool,
}

/// What a game adds to the parts that every tensor has.
pub trait Features: Game {
    fn opening(&self) -> Opening;
    /// The score that is written as one half.
    fn score_scale(&self) -> i64;

    /// The game's own parts, for a deck of `cards`. One that the options rule out has no length.
    fn parts(&self, _cards: usize) -> impl IntoIterator<Item = Part> {
        []
    }

    /// Writes those parts, which begin at `starts`.
    #[inline]
    fn write(
        _source: &Source<'_, Self>,
        _starts: [usize; OWN_PARTS],
        _tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
    }
}

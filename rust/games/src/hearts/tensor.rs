//! What Hearts adds to the tensor.

use forehand_core::Game;
use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter,
};

use super::*;

impl Features for Hearts {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { gifts: if self.passing { PASSED.into() } else { 0 }, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target.into()
    }

    fn parts(&self, _: usize) -> impl IntoIterator<Item = Part> {
        [("penalties", self.players())]
    }

    #[inline]
    fn write(
        source: &Source<'_, Hearts>,
        [penalties, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let table = source.table;
        tensor.each_seat(penalties, |seat| f32::from(penalty_taken(table, seat)) / f32::from(MOON));
    }
}

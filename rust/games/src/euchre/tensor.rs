//! What Euchre adds to the tensor.

use forehand_core::View;
use forehand_search::learn::tensor::{Features, OWN_PARTS, Opening, Part, TensorWriter};

use super::*;

impl Features for Euchre {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { calls: 3, discards: 1, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards)]
    }

    #[inline]
    fn write(view: &View<Euchre>, [upcard, ..]: [usize; OWN_PARTS], tensor: &mut TensorWriter<'_>) {
        tensor.mark_cards(upcard, [view.position.details.upcard]);
    }
}

//! What Euchre adds to the tensor.

use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter,
};

use super::*;

impl Features for Euchre {
    #[inline]
    fn opening(&self) -> Opening {
        Opening {
            calls: 3 + usize::from(self.go_under),
            discards: 1
                + usize::from(self.partners_best)
                + if self.go_under { UNDER_CARDS } else { 0 },
            gifts: self.partners_best.into(),
            has_blind_seats: self.joker,
            has_no_trump: self.no_trump,
        }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards), ("draw", if self.go_under { cards } else { 0 })]
    }

    #[inline]
    fn write(
        source: &Source<'_, Euchre>,
        [upcard, draw, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        tensor.mark_cards(upcard, [source.details.upcard]);
        tensor.mark_cards(draw, source.details.kitty);
    }
}

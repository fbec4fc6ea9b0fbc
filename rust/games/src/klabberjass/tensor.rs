//! What Klabberjass adds to the tensor.

use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter,
};

use super::*;

impl Features for Klabberjass {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { calls: 3, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards), ("bottom", cards), ("runs", 2 * cards), ("bela", 2)]
    }

    #[inline]
    fn write(
        source: &Source<'_, Klabberjass>,
        [upcard, bottom, runs, bela, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let details = &source.details;
        tensor.mark_cards(upcard, [details.upcard]);
        tensor.mark_cards(bottom, details.bottom);
        if let Some((seat, shown)) = details.runs {
            tensor.mark_cards(tensor.row(runs, seat), shown.cards());
        }
        tensor.mark_seats(bela, details.bela);
    }
}

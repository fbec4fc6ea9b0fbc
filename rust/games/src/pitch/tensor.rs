//! What Auction Pitch adds to the tensor.

use forehand_core::Game;
use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter,
};

use super::*;

impl Features for Pitch {
    #[inline]
    fn opening(&self) -> Opening {
        let discards = if self.is_ten_point() { MAX_BURNS } else { 0 };
        Opening { calls: 1 + usize::from(self.names_trump()), discards, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        let if_drawing = |len| if self.has_draw { len } else { 0 };
        [("draw", if_drawing(cards)), ("set_aside", if_drawing(self.players()))]
    }

    #[inline]
    fn write(
        source: &Source<'_, Pitch>,
        [draw, set_aside, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let (game, details) = (source.game, &source.details);
        if game.has_draw {
            tensor.mark_cards(draw, details.drawn);
            tensor.each_seat(set_aside, |seat| {
                f32::from(details.set_aside[seat]) / game.hand_size() as f32
            });
        }
    }
}

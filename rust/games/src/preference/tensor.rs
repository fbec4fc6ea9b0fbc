//! What Austrian Préférence adds to the tensor.

use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter, squash,
};

use super::*;

impl Features for Preference {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { calls: 5, discards: 2, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        10 * self.stake
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        [("talon", cards), ("pot", 2)]
    }

    #[inline]
    fn write(
        source: &Source<'_, Preference>,
        [talon, pot, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let (game, details) = (source.game, &source.details);
        tensor.mark_cards(talon, details.talon);
        tensor.set(pot, squash(details.pot, game.score_scale()));
        tensor.set(pot + 1, squash(game.played_for(details), game.score_scale()));
    }
}

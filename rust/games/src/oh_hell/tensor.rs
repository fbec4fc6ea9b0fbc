//! What Oh Hell adds to the tensor.

use forehand_core::Game;
use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter,
};

use super::OhHell;

impl Features for OhHell {
    #[inline]
    fn opening(&self) -> Opening {
        let deals_all = usize::from(self.max_cards) * self.players() == self.deck().len();
        Opening { calls: 1, has_no_trump: deals_all, ..Opening::default() }
    }

    /// About what a player scores in a match.
    fn score_scale(&self) -> i64 {
        i64::from(self.cycle()) * (i64::from(self.bonus) / 2 + 1)
    }

    fn parts(&self, cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards), ("hand_size", 1), ("bids", self.players())]
    }

    #[inline]
    fn write(
        source: &Source<'_, OhHell>,
        [upcard, hand_size, bids, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let (details, most) = (&source.details, f32::from(source.game.max_cards));
        tensor.mark_cards(upcard, details.upcard);
        tensor.set(hand_size, f32::from(details.hand_size) / most);
        tensor.each_seat(bids, |seat| f32::from(details.bids[seat].unwrap_or(0)) / most);
    }
}

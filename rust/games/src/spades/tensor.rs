//! What Spades adds to the tensor.

use forehand_core::{Game, View};
use forehand_search::learn::tensor::{Features, OWN_PARTS, Opening, Part, TensorWriter, squash};

use super::*;

impl Features for Spades {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { calls: 1, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(&self, _: usize) -> impl IntoIterator<Item = Part> {
        [("bids", 4), ("bags", 4)]
    }

    #[inline]
    fn write(
        view: &View<Spades>,
        [bids, bags, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_>,
    ) {
        let (game, details) = (&view.game, &view.position.details);
        let scale = game.bag_limit.unwrap_or(10).into();
        tensor.each_seat(bids, |seat| f32::from(details.bids[seat.index()].unwrap_or(0)) / 13.0);
        tensor.each_seat(bags, |seat| squash(details.bags[game.team(seat)], scale));
    }
}

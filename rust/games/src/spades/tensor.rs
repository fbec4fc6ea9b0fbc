//! What Spades adds to the tensor.

use forehand_core::Game;
use forehand_search::learn::tensor::{
    Cell, Features, OWN_PARTS, Opening, Part, Source, TensorWriter, squash,
};

use super::*;

impl Features for Spades {
    #[inline]
    fn opening(&self) -> Opening {
        Opening {
            calls: 1 + usize::from(self.blind_nil),
            gifts: self.blind_pass.into(),
            has_blind_seats: self.blind_nil,
            ..Opening::default()
        }
    }

    fn score_scale(&self) -> i64 {
        self.target.into()
    }

    fn parts(&self, _: usize) -> impl IntoIterator<Item = Part> {
        [("bids", self.players()), ("bags", self.players())]
    }

    #[inline]
    fn write(
        source: &Source<'_, Spades>,
        [bids, bags, ..]: [usize; OWN_PARTS],
        tensor: &mut TensorWriter<'_, impl Cell>,
    ) {
        let (game, details) = (source.game, &source.details);
        let scale = game.bag_limit.map_or(10, |limit| limit.get().into());
        tensor.each_seat(bids, |seat| {
            f32::from(details.bids[seat.index()].unwrap_or(0)) / f32::from(game.hand_size())
        });
        tensor.each_seat(bags, |seat| squash(details.bags[game.team(seat)], scale));
    }
}

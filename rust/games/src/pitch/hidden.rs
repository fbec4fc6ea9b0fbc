//! Pitch remembers the hands as dealt, for High and Low.

use forehand_core::{CardSet, PerSeat, Position, Rng, Seat, View};
use forehand_search::sample::{Hidden, Pack};

use super::*;

impl Hidden for Pitch {
    #[inline]
    fn skips_replay(_: &View<Pitch>) -> bool {
        true
    }

    #[inline]
    fn restore(
        position: &mut Position<Pitch>,
        _: Seat,
        _: &PerSeat<CardSet>,
        _: &mut Pack,
        _: &mut Rng,
    ) {
        for (dealt, hand) in position.details.dealt.0.iter_mut().zip(position.table.hands.0) {
            *dealt |= hand;
        }
    }
}

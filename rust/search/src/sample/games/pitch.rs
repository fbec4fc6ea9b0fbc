//! Pitch remembers the hands as dealt, for High and Low.

use forehand_core::{CardSet, PerSeat, Position, Rng, Seat};
use forehand_games::Pitch;

use crate::sample::{Hidden, Pack};

impl Hidden for Pitch {
    #[inline]
    fn restore(
        position: &mut Position<Pitch>,
        _: Seat,
        _: &PerSeat<CardSet>,
        _: &mut Pack,
        _: &mut Rng,
    ) {
        for (dealt, hand) in position.own.dealt.0.iter_mut().zip(position.table.hands.0) {
            *dealt |= hand;
        }
    }
}

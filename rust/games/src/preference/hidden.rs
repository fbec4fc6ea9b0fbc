//! Préférence's talon is seen only by a declarer who takes it.

use forehand_core::{CardSet, PerSeat, Position, Rng, Seat, StockPiles, View};
use forehand_search::sample::{Hidden, Pack, Sight};

use super::*;

const TALON: usize = 2;

impl Hidden for Preference {
    const SIGHTS: &'static [Sight] =
        &[Sight { name: "talon", size: Some(TALON), when: "that seat takes it as declarer" }];

    fn sight(view: &View<Preference>, _: usize) -> Option<CardSet> {
        (talon_taker(&view.position) == Some(view.seat)).then_some(view.position.details.talon)
    }

    fn place(_: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(0)
    }

    #[inline]
    fn skips_replay(_: &View<Preference>) -> bool {
        true
    }

    #[inline]
    fn restore(
        position: &mut Position<Preference>,
        view: &View<Preference>,
        played: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        let table = &position.table;
        position.details.talon = match talon_taker(position) {
            None => rest.take(TALON, rng),
            Some(seat) if seat == view.seat => return,
            // Any two of the declarer's twelve cards could have been the talon.
            Some(seat) => {
                Pack::choose(table.hands[seat] | played[seat] | table.discards, TALON, rng)
            }
        };
    }

    #[inline]
    fn undo_draws(position: &Position<Preference>, hands: &mut PerSeat<CardSet>) -> StockPiles {
        let mut stock = StockPiles::default();
        stock[0] = position.details.talon;
        hands.0.iter_mut().for_each(|hand| *hand -= stock[0]);
        stock
    }
}

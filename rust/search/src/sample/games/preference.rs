//! Préférence's talon is seen only by a declarer who takes it.

use forehand_core::{CardSet, PerSeat, Position, Rng, Seat, Stock, View};
use forehand_games::Preference;

use crate::sample::{Hidden, Pack, Sight};

const TALON: usize = 2;

#[inline]
fn taker(position: &Position<Preference>) -> Option<Seat> {
    position.table.declarer.filter(|_| position.own.said_hand.is_empty())
}

impl Hidden for Preference {
    const SIGHTS: &'static [Sight] =
        &[Sight { name: "talon", size: Some(TALON), when: "that seat takes it as declarer" }];

    fn sight(view: &View<Preference>, _: usize) -> Option<CardSet> {
        (taker(&view.position) == Some(view.seat)).then_some(view.position.own.talon)
    }

    fn place(_: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(0)
    }

    #[inline]
    fn drawn(position: &Position<Preference>, seat: Seat) -> usize {
        if taker(position) == Some(seat) { TALON } else { 0 }
    }

    #[inline]
    fn restore(
        position: &mut Position<Preference>,
        viewer: Seat,
        played: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        let table = &position.table;
        position.own.talon = match taker(position) {
            None => rest.take(TALON, rng),
            Some(seat) if seat == viewer => return,
            // Any two of the declarer's twelve cards could have been the talon.
            Some(seat) => {
                Pack::of(table.hands[seat] | played[seat] | table.discards).take(TALON, rng)
            }
        };
    }

    #[inline]
    fn undo_draws(position: &Position<Preference>, hands: &mut PerSeat<CardSet>) -> Stock {
        let mut stock = Stock::default();
        stock[0] = position.own.talon;
        hands.0.iter_mut().for_each(|hand| *hand -= stock[0]);
        stock
    }
}

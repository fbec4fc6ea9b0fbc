//! Euchre shows the upcard, which the dealer may take up and must then keep.

use forehand_core::{CardSet, PerSeat, Phase, Position, Seat, Stock, View};
use forehand_games::Euchre;

use crate::sample::{Hidden, Sight};

#[inline]
fn took_upcard(position: &Position<Euchre>, seat: Seat) -> bool {
    let Position { table, own } = position;
    let ordered = table.phase != Phase::Call && table.trump == Some(own.upcard.suit());
    ordered && seat == table.dealer && table.active.contains(seat)
}

impl Hidden for Euchre {
    const SIGHTS: &'static [Sight] =
        &[Sight { name: "upcard", size: Some(1), when: "the cards are dealt" }];

    fn sight(view: &View<Euchre>, _: usize) -> Option<CardSet> {
        Some(Euchre::face_up(&view.position))
    }

    fn place(_: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(0)
    }

    #[inline]
    fn drawn(position: &Position<Euchre>, seat: Seat) -> usize {
        took_upcard(position, seat).into()
    }

    #[inline]
    fn face_up(position: &Position<Euchre>) -> CardSet {
        CardSet::of(position.own.upcard)
    }

    #[inline]
    fn shown(position: &Position<Euchre>, seat: Seat) -> CardSet {
        CardSet::EMPTY.with_if(position.own.upcard, took_upcard(position, seat))
    }

    #[inline]
    fn undo_draws(position: &Position<Euchre>, hands: &mut PerSeat<CardSet>) -> Stock {
        let mut stock = Stock::default();
        stock[0] = Euchre::face_up(position);
        hands[position.table.dealer] -= stock[0];
        stock
    }
}

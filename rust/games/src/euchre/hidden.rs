//! Euchre shows the upcard, which the dealer may take up and must then keep.

use forehand_core::{CardSet, PerSeat, Position, Seat, StockPiles, View};
use forehand_search::sample::{Hidden, Sight};

use super::*;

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
    fn face_up(position: &Position<Euchre>) -> CardSet {
        CardSet::of(position.details.upcard)
    }

    #[inline]
    fn shown(position: &Position<Euchre>, seat: Seat) -> CardSet {
        CardSet::EMPTY.with_if(position.details.upcard, upcard_taker(position) == Some(seat))
    }

    #[inline]
    fn skips_replay(_: &View<Euchre>) -> bool {
        true
    }

    #[inline]
    fn undo_draws(position: &Position<Euchre>, hands: &mut PerSeat<CardSet>) -> StockPiles {
        let mut stock = StockPiles::default();
        stock[0] = Euchre::face_up(position);
        hands[position.table.dealer] -= stock[0];
        stock
    }
}

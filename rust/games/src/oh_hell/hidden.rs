//! Oh Hell shows the upcard, and its bids prove nothing about a hand.

use forehand_core::{CardSet, PerSeat, Position, Seat, StockPiles, View};
use forehand_search::sample::{Hidden, Sight};

use super::OhHell;

impl Hidden for OhHell {
    const SIGHTS: &'static [Sight] =
        &[Sight { name: "upcard", size: Some(1), when: "the deal leaves a stock" }];

    fn sight(view: &View<OhHell>, _: usize) -> Option<CardSet> {
        view.position.details.upcard.map(CardSet::of)
    }

    fn place(_: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(0)
    }

    #[inline]
    fn face_up(position: &Position<OhHell>) -> CardSet {
        position.details.upcard.into_iter().collect()
    }

    #[inline]
    fn skips_replay(_: &View<OhHell>) -> bool {
        true
    }

    #[inline]
    fn undo_draws(position: &Position<OhHell>, _: &mut PerSeat<CardSet>) -> StockPiles {
        let mut piles = StockPiles::default();
        piles[0] = OhHell::face_up(position);
        piles
    }
}

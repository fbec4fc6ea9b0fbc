//! Spades has no stock. Under mirror and whiz, a bid tells how many spades a hand has.

use forehand_core::{Call, CardSet, Position, Seat, View};
use forehand_search::sample::{Hidden, Holding};

use super::*;

impl Spades {
    /// What a bid of `tricks` says of a hand that has since played `played`.
    #[inline]
    fn spades_left(&self, tricks: u8, played: CardSet) -> Option<Holding> {
        let tells = self.bidding == Bidding::Mirror || self.bidding == Bidding::Whiz && tricks > 0;
        tells.then(|| {
            let number = usize::from(tricks).saturating_sub((played & self.trumps()).len());
            Holding { cards: self.trumps(), number, is_exact: true }
        })
    }
}

impl Hidden for Spades {
    fn call_needs(&self, _: &Position<Spades>, call: Call) -> Option<Holding> {
        self.spades_left(tricks_bid(call), CardSet::EMPTY)
    }

    #[inline]
    fn holding(&self, position: &Position<Spades>, seat: Seat, played: CardSet) -> Option<Holding> {
        self.spades_left(position.details.bids[seat.index()]?, played)
    }

    #[inline]
    fn skips_replay(_: &View<Spades>) -> bool {
        true
    }
}

//! Counting and drawing hands when some of them stand for more deals than others.

use forehand_core::{CardSet, Rng, SeatSet};

use super::graph::{DealGraph, SuitWeight, Uncounted};
use super::places::{Place, Slot, Slots};
use super::shares::{Shares, Weight};
use super::{Constraints, Odds, Pack};

/// Hands for a [`DealSource`](super::DealSource), in which some stand for more deals than others.
#[derive(Clone, Debug)]
pub struct WeightedHands {
    shares: Shares,
    /// If there is one, the hands are drawn from it.
    narrowed: Option<DealGraph>,
    /// The deals that all the ways to fill the places stand for.
    pub ways: f64,
    /// The cards that each of the hands could have.
    pub possible: Slots,
}

impl WeightedHands {
    /// Places are a number of cards and the cards allowed, and are numbered through `hands` and then
    /// `piles`. Each pile is allowed all that those before it are. `weight` is asked only about the
    /// hands, and only for their cards among the sets of `splits`. None if there is no way.
    pub fn count(
        unseen: CardSet,
        hands: &[(usize, CardSet)],
        piles: &[(usize, CardSet)],
        splits: &[CardSet],
        weight: impl Weight,
    ) -> Option<WeightedHands> {
        let place = |(i, &(needs, allowed)): (usize, &(usize, CardSet))| Place {
            slot: Slot(i as u8),
            needs: needs as u8,
            allowed: allowed & unseen,
        };
        let takers: Vec<_> = hands
            .iter()
            .chain(piles)
            .enumerate()
            .map(place)
            .filter(|place| place.needs > 0)
            .collect();
        if takers.iter().any(|taker| taker.allowed.len() < taker.needs.into()) {
            return None;
        }
        let sharing = takers.iter().filter(|taker| taker.slot.index() < hands.len()).count();
        let full: f64 =
            (0..hands.len()).filter(|&i| hands[i].0 == 0).map(|i| weight(i, &|_| 0)).product();
        let (shares, ways, cards) =
            Shares::weighted(unseen, takers.clone(), sharing, splits, weight);
        let mut possible = Slots::default();
        takers.iter().zip(cards).for_each(|(taker, cards)| possible[taker.slot.index()] = cards);
        (full * ways > 0.0).then_some(WeightedHands {
            shares,
            narrowed: None,
            ways: full * ways,
            possible,
        })
    }

    /// The cards of each place, and those left over.
    pub fn deal(&self, rng: &mut Rng) -> (Slots, Pack) {
        let (mut slots, mut rest) = (Slots::default(), Pack::EMPTY);
        match &self.narrowed {
            Some(graph) => graph.deal(&mut slots, &mut rest, rng),
            None => self.shares.deal(&mut slots, &mut rest, rng),
        }
        (slots, rest)
    }

    /// Adds `scale` times the chance that each hand has each card.
    pub fn add_odds(&self, scale: f64, seats: SeatSet, odds: &mut Odds) {
        self.shares.add_odds(scale, seats, odds);
    }

    /// These hands less the cards that `constraints` say that `seats` lack, and with each suit of each
    /// of those hands standing for `weight` deals. None if there is no way.
    ///
    /// If that is too much to count, they stay as they are. Only `ways` and `deal` ever change.
    pub fn narrowed(
        &self,
        seats: SeatSet,
        constraints: &Constraints,
        weight: SuitWeight<'_>,
    ) -> Option<WeightedHands> {
        let (unseen, places) = self.shares.places();
        match DealGraph::count(unseen, places, seats, constraints, weight) {
            Ok(graph) => {
                Some(WeightedHands { ways: graph.ways, narrowed: Some(graph), ..self.clone() })
            }
            Err(Uncounted::NoWay) => None,
            Err(Uncounted::TooLarge) => Some(self.clone()),
        }
    }
}

//! The chance that each seat holds each card, when every deal that fits a view is as likely.

use forehand_core::{CardSet, MAX_SEATS, PerSeat, Purpose, Rng, Seat, View};

use super::{Clues, Counts, Hidden, Sampler, WeightedHands};

/// The samples that stand in for a count where the clues are not complete. No chance then has a
/// standard error above 0.003.
const SAMPLES: usize = 30_000;

/// A number for each seat and each card's index.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds(pub PerSeat<[f64; 64]>);

impl Odds {
    pub const ZERO: Odds = Odds(PerSeat([[0.0; 64]; MAX_SEATS]));

    /// Adds `weight` for each card of `hands`.
    #[inline]
    pub fn add_hands(&mut self, hands: &PerSeat<CardSet>, weight: f64) {
        for (row, hand) in self.0.0.iter_mut().zip(hands.0) {
            hand.iter().for_each(|card| row[card.index()] += weight);
        }
    }

    pub fn cells(&mut self) -> impl Iterator<Item = &mut f64> {
        self.0.0.iter_mut().flatten()
    }
}

/// They are exact if the game [gives all its clues](Hidden::gives_all_clues).
pub fn odds<G: Hidden>(view: &View<G>) -> Odds {
    let (sampler, mut odds) = (Sampler::new(view), Odds::ZERO);
    let (clues, seats) = (&sampler.clues, view.game.seats());
    let has_minimum = clues.holdings.iter().any(|(_, holding)| !holding.is_exact);
    if !G::gives_all_clues(view) || has_minimum && !clues.strays.is_empty() {
        let rng = &mut Rng::new(0, Purpose::Sample, 0);
        (0..SAMPLES).for_each(|_| odds.add_hands(&sampler.position(rng).table.hands, 1.0));
        odds.cells().for_each(|cell| *cell /= SAMPLES as f64);
        return odds;
    }
    match &sampler.counts {
        Counts::Shares(_) if has_minimum => {
            hands_with_minimums(clues).add_odds(1.0, seats, &mut odds)
        }
        Counts::Shares(shares) => shares.add_odds(1.0, seats, &mut odds),
        Counts::Suits(suits) => suits.add_odds(&mut odds),
        Counts::Source(source) => source.add_odds(&mut odds),
        Counts::Graph(_) => unreachable!("only constraints need a graph"),
    }
    odds.add_hands(&clues.held, 1.0);
    // A certainty is a sum of many chances, each of which was rounded.
    odds.cells().filter(|cell| **cell > 1.0 - 1e-13).for_each(|cell| *cell = 1.0);
    odds
}

/// The sampler's own count has a hand more than once if it goes beyond the minimum that a call showed.
fn hands_with_minimums(clues: &Clues) -> WeightedHands {
    let seats = (0..MAX_SEATS).map(Seat::new);
    let hands: Vec<_> = seats.map(|seat| (clues.needs[seat].into(), clues.allowed[seat])).collect();
    let splits: Vec<_> = clues.holdings.iter().map(|(_, holding)| holding.cards).collect();
    let weight = |place: usize, among: &dyn Fn(CardSet) -> usize| {
        let mut own = clues.holdings.iter().filter(|(seat, _)| seat.index() == place);
        f64::from(own.all(|&(seat, holding)| {
            let count = (clues.held[seat] & holding.cards).len() + among(holding.cards);
            count == holding.number || count > holding.number && !holding.is_exact
        }))
    };
    WeightedHands::count(clues.unseen, &hands, &[], &splits, weight)
        .expect("the true deal fits its own view")
}

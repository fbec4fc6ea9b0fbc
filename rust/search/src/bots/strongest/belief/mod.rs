//! Samples of the hidden cards, each as likely as it makes the others' calls and plays.
//!
//! A Metropolis chain starts from a uniform sample and swaps two unseen cards at a time.

mod replays;
mod swaps;

use forehand_core::{Action, CardSet, Position, Rng, View};

use self::replays::ReplayChain;
use self::swaps::{MAX_TURNS, SwapChain};
use super::constants::{HALF_ODD, ODD_CARD, ODDEST_CALL};
use crate::bots::heuristic::{self, Heuristic};
use crate::sample::{Hidden, Sampler};
use crate::tuning::tuned;

/// Surprise is minus the logarithm of a chance, in parts of a bit of which there are this many.
const BIT: i32 = 16;
/// The swaps tried before a chain's first sample, for each hidden card.
const SETTLE: usize = 6;
/// The samples taken while one swap is tried for each hidden card.
const SAMPLES_PER_SWEEP: usize = 4;

pub enum Belief<G: Heuristic + Hidden> {
    Swaps(SwapChain<G>),
    Replays(ReplayChain<G>),
}

impl<G: Heuristic + Hidden> Belief<G> {
    pub fn new(view: &View<G>) -> Belief<G> {
        let sampler = Sampler::new(view);
        let clues = sampler.clues();
        let is_simple = sampler.skips_replay() && clues.holdings.is_empty() && !clues.has_gifts;
        if is_simple && view.history.len() < MAX_TURNS {
            Belief::Swaps(SwapChain::new(sampler))
        } else {
            Belief::Replays(ReplayChain::new(sampler))
        }
    }

    /// Starts a chain that owes nothing to the last, and lets it settle.
    pub fn restart(&mut self, rng: &mut Rng) {
        match self {
            Belief::Swaps(chain) => chain.restart(rng),
            Belief::Replays(chain) => chain.restart(rng),
        }
    }

    /// The chain's next sample, once it has been started.
    pub fn next(&mut self, rng: &mut Rng) -> Position<G> {
        match self {
            Belief::Swaps(chain) => chain.next(rng),
            Belief::Replays(chain) => chain.next(rng),
        }
    }
}

/// How surprising `action` is from a player who mostly follows the usual advice.
#[inline]
fn surprise<G: Heuristic>(game: &G, position: &Position<G>, action: Action) -> i32 {
    let Action::Call(call) = action else {
        let choices = position.legal(game).cards.len();
        let advised = choices == 1 || heuristic::choose(game, position) == action;
        return if advised { 0 } else { tuned!(ODD_CARD) + log2(choices as u64) };
    };
    match heuristic::regret(game, position, call) {
        Some(0) => 0,
        Some(regret) => BIT + (tuned!(ODDEST_CALL) - BIT) * regret / (regret + tuned!(HALF_ODD)),
        None => tuned!(ODDEST_CALL),
    }
}

/// A swap is made if it adds less surprise than this. That keeps a chain in balance.
#[inline]
fn allowance(rng: &mut Rng) -> i32 {
    32 * BIT - log2(rng.word() >> 32 | 1)
}

/// `cards` with each of `pair` in the other's stead.
#[inline]
fn swapped(cards: CardSet, pair: CardSet) -> CardSet {
    let held = cards & pair;
    if held.is_empty() || held == pair { cards } else { cards ^ pair }
}

/// In parts of a [`BIT`]: exact at powers of two, and straight between them.
#[inline]
fn log2(number: u64) -> i32 {
    let whole = number.ilog2();
    (whole as i32 - 1) * BIT + ((number * BIT as u64) >> whole) as i32
}

#[cfg(test)]
mod tests {
    use forehand_core::{Purpose, Seat, testing::random_deal};

    use super::*;
    use crate::toy::{Fast, Toy};

    #[test]
    fn both_chains_put_the_cards_in_the_same_hands() {
        const SAMPLES: usize = 6000;
        let (game, mut rng) = (Toy::<Fast>::default(), Rng::new(1, Purpose::Bot, 0));
        let mut inferred = 0.0_f64;
        for _ in 0..6 {
            let mut state = random_deal(game, &mut rng);
            while state.position().table.played.len() < 4 {
                state.apply_unchecked(heuristic::choose(&game, state.position()));
            }
            let view = state.view(Seat::new(0));
            let sampler = Sampler::new(&view);
            let mut shares = |next: &mut dyn FnMut(&mut Rng) -> Position<Toy<Fast>>| {
                let mut shares = [0.0; 64];
                for _ in 0..SAMPLES {
                    next(&mut rng).table.hands[Seat::new(1)]
                        .iter()
                        .for_each(|card| shares[card.index()] += 1.0 / SAMPLES as f64);
                }
                shares
            };
            let chains = [
                Belief::Swaps(SwapChain::new(sampler.clone())),
                Belief::Replays(ReplayChain::new(sampler.clone())),
            ];
            let [fast, plain] = chains.map(|mut chain| {
                shares(&mut |rng| {
                    chain.restart(rng);
                    chain.next(rng)
                })
            });
            let gap = |other: [f64; 64]| {
                (0..64).map(|i| f64::abs(plain[i] - other[i])).fold(0.0, f64::max)
            };
            assert!(gap(fast) < 0.05, "{view:?}");
            inferred = inferred.max(gap(shares(&mut |rng| sampler.position(rng))));
        }
        assert!(inferred > 0.1, "the play told nothing, so any two chains would agree");
    }
}

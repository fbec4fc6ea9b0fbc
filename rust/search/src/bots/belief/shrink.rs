//! Makes one set of odds from those of several chains, trusting them as far as they agree.
//!
//! A chain is slow to move in a large deal, so the plain mean of a few has much noise, and noise makes
//! odds too sure. Each card's odds are therefore shrunk towards the uniform ones, by the share of their
//! distance from those that noise would explain. This is the James–Stein estimator.
//!
//! With large hands, what is left is still too sure, since a player who searches then departs more from the
//! network. So each chance's ratio to the uniform one is last raised to a power, its *sharpness*.

use forehand_core::MAX_SEATS;

use crate::sample::Odds;

/// The least share of a card's odds that is the uniform ones, so that nothing possible has none.
const UNIFORM_SHARE: f64 = 0.02;
/// A card's noise and distance are themselves noisy, so this share of each is the mean over all cards.
const POOLED_SHARE: f64 = 0.5;
/// The sharpness for hands of five cards or fewer, and for those of thirteen or more. Between them it
/// is on a straight line. See docs/calibration.md for how they were chosen.
const SMALL_HANDS: (usize, f64) = (5, 1.0);
const LARGE_HANDS: (usize, f64) = (13, 0.88);
/// A chance or an error this small comes of rounding.
const TINY: f64 = 1e-12;
/// Balancing is slowest where some chances are very small, and stops after so many rounds.
const MOST_ROUNDS: usize = 2000;

/// One card's chance of being in each seat's hand, and last of being in none.
type Places = [f64; MAX_SEATS + 1];

/// What the chains say of one card.
struct Finding {
    uniform: Places,
    mean: Places,
    /// The variance of `mean`, summed over the places.
    noise: f64,
    /// The square of the distance from `uniform` to `mean`.
    distance: f64,
}

impl Finding {
    fn of(card: usize, chains: &[Odds], uniform: &Odds) -> Finding {
        let (uniform, count) = (places(uniform, card), chains.len() as f64);
        let each: Vec<Places> = chains.iter().map(|chain| places(chain, card)).collect();
        let mean = std::array::from_fn(|at| each.iter().map(|one| one[at]).sum::<f64>() / count);
        let from_mean =
            |other: &Places| (mean.iter().zip(other)).map(|(a, b)| (a - b) * (a - b)).sum();
        let noise = each.iter().map(from_mean).sum::<f64>() / (count * (count - 1.0));
        Finding { noise, distance: from_mean(&uniform), uniform, mean }
    }

    fn is_in_doubt(&self) -> bool {
        !self.uniform.contains(&1.0)
    }

    fn with_uniform(&self, share: f64) -> Places {
        std::array::from_fn(|at| self.mean[at] + share * (self.uniform[at] - self.mean[at]))
    }

    fn shrunk(&self, share: f64, sharpness: f64) -> Places {
        let mut chances = self.with_uniform(share);
        for (chance, uniform) in chances.iter_mut().zip(self.uniform) {
            if uniform > 0.0 {
                *chance = uniform * libm::pow(*chance / uniform, sharpness);
            }
        }
        scaled_to_one(chances)
    }
}

fn scaled_to_one(chances: Places) -> Places {
    let total: f64 = chances.iter().sum();
    chances.map(|chance| chance / total)
}

fn places(odds: &Odds, card: usize) -> Places {
    let rest = 1.0 - odds.0.0.iter().map(|row| row[card]).sum::<f64>();
    let in_no_hand = if rest > TINY { rest } else { 0.0 };
    std::array::from_fn(|at| odds.0.0.get(at).map_or(in_no_hand, |row| row[card]))
}

/// For a deal in which each seat is dealt so many cards.
pub fn sharpness(hand: usize) -> f64 {
    let ((fewest, small), (most, large)) = (SMALL_HANDS, LARGE_HANDS);
    small + (large - small) * (hand.clamp(fewest, most) - fewest) as f64 / (most - fewest) as f64
}

/// `chains` are two or more independent estimates that are as good as each other.
pub fn shrunk_mean(chains: &[Odds], uniform: &Odds, sharpness: f64) -> Odds {
    let findings: Vec<_> = (0..64).map(|card| Finding::of(card, chains, uniform)).collect();
    let in_doubt = findings.iter().filter(|finding| finding.is_in_doubt()).count().max(1);
    let pooled = |of: fn(&Finding) -> f64| {
        let mean = findings.iter().map(of).sum::<f64>() / in_doubt as f64;
        move |finding: &Finding| of(finding) + POOLED_SHARE * (mean - of(finding))
    };
    let (noise, distance) = (pooled(|finding| finding.noise), pooled(|finding| finding.distance));
    let share = |finding| (noise(finding) / distance(finding).max(TINY)).clamp(UNIFORM_SHARE, 1.0);
    let mut cards: Vec<_> =
        findings.iter().map(|each| each.shrunk(share(each), sharpness)).collect();
    let unshrunk: Vec<_> = findings.iter().map(|each| each.with_uniform(UNIFORM_SHARE)).collect();
    balance(&mut cards, hand_sizes(&unshrunk));

    let mut odds = Odds::ZERO;
    for (seat, row) in odds.0.0.iter_mut().enumerate() {
        *row = std::array::from_fn(|card| cards[card][seat]);
    }
    odds
}

fn hand_sizes(cards: &[Places]) -> [f64; MAX_SEATS] {
    std::array::from_fn(|seat| cards.iter().map(|card| card[seat]).sum())
}

/// Scales seats and cards in turn, until each hand has its size again and each card is in one place.
fn balance(cards: &mut [Places], wanted: [f64; MAX_SEATS]) {
    for _ in 0..MOST_ROUNDS {
        let sizes = hand_sizes(cards);
        if sizes.iter().zip(wanted).all(|(size, wanted)| (size - wanted).abs() < TINY) {
            return;
        }
        for card in cards.iter_mut() {
            for seat in (0..MAX_SEATS).filter(|&seat| sizes[seat] > 0.0) {
                card[seat] *= wanted[seat] / sizes[seat];
            }
            *card = scaled_to_one(*card);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Odds in which seat 0 has these chances of the first cards, and seat 1 the rest of each.
    fn split<const N: usize>(chances: [f64; N]) -> Odds {
        let mut odds = Odds::ZERO;
        odds.0.0[0][..N].copy_from_slice(&chances);
        odds.0.0[1][..N].copy_from_slice(&chances.map(|chance| 1.0 - chance));
        odds
    }

    fn assert_near(odds: &Odds, expected: &Odds) {
        let mut pairs = odds.0.0.iter().flatten().zip(expected.0.0.iter().flatten());
        assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-9), "{:?}", &odds.0.0[0][..6]);
    }

    #[test]
    fn chains_that_agree_are_believed_but_rule_nothing_out() {
        let chains = [split([1.0, 0.0]), split([1.0, 0.0])];
        assert_near(&shrunk_mean(&chains, &split([0.5, 0.5]), 1.0), &split([0.99, 0.01]));
    }

    #[test]
    fn a_mean_is_shrunk_by_the_share_that_noise_explains() {
        // The mean is 0.2 from the uniform odds with an error of 0.1, so a quarter of its square is noise.
        let chains = [split([0.8, 0.2]), split([0.6, 0.4])];
        assert_near(&shrunk_mean(&chains, &split([0.5, 0.5]), 1.0), &split([0.65, 0.35]));
        // A sharpness of 2 squares the odds of 13 to 7.
        let squared = split([169.0 / 218.0, 49.0 / 218.0]);
        assert_near(&shrunk_mean(&chains, &split([0.5, 0.5]), 2.0), &squared);
    }

    #[test]
    fn chains_that_contradict_each_other_tell_nothing() {
        let (chains, uniform) = ([split([1.0, 0.0]), split([0.2, 0.8])], split([0.5, 0.5]));
        assert_near(&shrunk_mean(&chains, &uniform, 1.0), &uniform);
    }

    #[test]
    fn hands_keep_their_sizes_when_cards_are_shrunk_by_different_shares() {
        let chains = [split([1.0, 0.8, 0.1, 0.1, 1.0]), split([1.0, 0.1, 0.8, 0.1, 1.0])];
        let odds = shrunk_mean(&chains, &split([0.5, 0.5, 0.5, 0.5, 1.0]), 1.1);
        let [first, second, ..] = odds.0.0;
        assert!((first.iter().sum::<f64>() - 3.0).abs() < 1e-9);
        assert!((0..5).all(|card| (first[card] + second[card] - 1.0).abs() < 1e-12));
        assert!(first[0] > 0.8 && first[3] < 0.3 && first[4] == 1.0, "{:?}", &first[..5]);
    }
}

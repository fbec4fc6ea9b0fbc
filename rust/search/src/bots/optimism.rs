//! Weights for samples, which take the optimism out of advice during the play.
//!
//! When a player who searches departs from the network, it is for a better card. The model of the other
//! players takes it for a slip, and the play-outs leave it out. So the samples that go well for the seat
//! to act are somewhat less likely than they seem, the more so the more has been played.

use forehand_core::{Game, View};

use super::evaluation::mean;

/// The optimism as the last card is played, in standard deviations of the payoff, and the share of it that
/// is left for a seat whose partner searches too. `docs/calibration.md` says how they were found.
const AT_THE_END: f64 = 0.17;
const WITH_A_PARTNER: f64 = 0.4;
/// A sample that is further from the mean, in standard deviations, is weighted as if it were this far.
const FURTHEST: f64 = 3.0;
const _: () = assert!(AT_THE_END * FURTHEST < 1.0, "no sample loses all its weight");

/// By how many standard deviations the samples of `view` overstate the payoff of its seat.
pub fn optimism<G: Game>(view: &View<G>) -> f64 {
    let (table, played) = (&view.position.table, view.history.plays().count());
    if played == 0 {
        return 0.0;
    }
    let tricks = usize::from(table.tricks_of(table.active) + table.tricks_left);
    let share = if view.game.partners(view.seat).len() > 1 { WITH_A_PARTNER } else { 1.0 };
    AT_THE_END * share * played as f64 / (tricks * table.active.len()) as f64
}

/// A weight for each sample, by which the mean of their `payoffs` falls by about `optimism` standard
/// deviations. The mean weight is 1.
pub fn weights(payoffs: &[f64], optimism: f64) -> Vec<f64> {
    let middle = mean(payoffs.iter().copied());
    let spread = mean(payoffs.iter().map(|payoff| (payoff - middle) * (payoff - middle))).sqrt();
    if spread == 0.0 {
        return vec![1.0; payoffs.len()];
    }
    let weight =
        |payoff: &f64| 1.0 - optimism * ((payoff - middle) / spread).clamp(-FURTHEST, FURTHEST);
    let usual = mean(payoffs.iter().map(weight));
    payoffs.iter().map(|payoff| weight(payoff) / usual).collect()
}

#[cfg(test)]
mod tests {
    use forehand_core::testing::{random_deal, random_game};
    use forehand_core::{Purpose, Rng, Seat};

    use super::*;
    use crate::bots::heuristic;
    use crate::toy::{Fast, Toy};

    #[test]
    fn the_mean_falls_by_so_many_standard_deviations() {
        // The mean is 1 and the standard deviation is 2.
        let payoffs = [0.0, 0.0, 5.0, 0.0, 0.0];
        let weighted = weights(&payoffs, 0.1)[2] * payoffs[2] / 5.0;
        assert!((weighted - 0.8).abs() < 1e-12, "{weighted}");
    }

    #[test]
    fn a_rare_windfall_keeps_about_half_of_its_weight() {
        let mut payoffs = [0.0; 96];
        payoffs[0] = 100.0;
        let weights = weights(&payoffs, AT_THE_END);
        assert!((0.45..0.55).contains(&weights[0]), "{}", weights[0]);
        assert!((weights.iter().sum::<f64>() - 96.0).abs() < 1e-9);
    }

    #[test]
    fn samples_count_alike_if_they_end_alike_or_there_is_no_optimism() {
        assert_eq!(weights(&[0.1; 3], AT_THE_END), [1.0; 3]);
        assert_eq!(weights(&[0.1, 7.0, -2.0], 0.0), [1.0; 3]);
    }

    #[test]
    fn optimism_begins_with_the_play_and_grows_with_each_card() {
        let mut rng = Rng::new(1, Purpose::Bot, 0);
        for _ in 0..50 {
            let game: Toy<Fast> = random_game(&mut rng);
            let (mut state, mut before) = (random_deal(game, &mut rng), 0.0);
            while !state.position().is_over() {
                let now = optimism(&state.view(Seat::new(0)));
                let has_begun = !state.position().table.played.is_empty();
                assert!(if has_begun { before < now } else { now == 0.0 });
                let most = if game.partners(Seat::new(0)).len() > 1 { 0.4 * 0.17 } else { 0.17 };
                assert!(now < most);
                before = now;
                state.apply_unchecked(heuristic::choose(&game, state.position()));
            }
        }
    }
}

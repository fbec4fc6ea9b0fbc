//! The checks of search that depend on this game's sizes or secrets.

use forehand_core::testing::default_game;
use forehand_core::{Purpose, Rng};
use forehand_search::sample::Sampler;
use forehand_search::sample::checks::{assert_uniform, finished, fitting_states};
use forehand_search::solve::checks::*;

use super::*;

#[test]
fn the_talon_and_the_order_of_discards_are_uniform() {
    let mut rng = Rng::new(5, Purpose::Sample, 0);
    let truth = finished(default_game::<Preference>(), &mut rng, |position| {
        position.details.said_hand.is_empty()
    });
    let declarer = truth.position().table.declarer.unwrap();
    // A defender knows neither which two of twelve cards lay where, nor which discard came first.
    for (seat, states) in [(declarer.plus(1, 3), 12 * 11 * 2), (declarer, 2)] {
        let all = fitting_states(&truth, seat, |state| *state);
        assert_eq!(all.len(), states);
        let sampler = Sampler::new(&truth.view(seat));
        assert_uniform(&all, 100, || sampler.state(&mut rng));
    }
}

#[test]
fn the_solver_matches_alpha_beta() {
    long_endings_match_alpha_beta::<Preference>(200, 13..17);
    // With more than seven tricks left, a need has no set.
    long_endings_match_alpha_beta::<Preference>(12, 24..28);
}

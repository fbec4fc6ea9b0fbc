//! The checks of search that depend on this game's sizes or secrets.

use forehand_core::testing::default_game;
use forehand_core::{Purpose, Rng};
use forehand_search::sample::Sampler;
use forehand_search::sample::checks::{assert_uniform, finished, fitting_states};
use forehand_search::solve::checks::*;

use super::*;

#[test]
fn the_kitty_and_the_dealers_discard_are_uniform() {
    let mut rng = Rng::new(4, Purpose::Sample, 0);
    let truth = finished(default_game::<Euchre>(), &mut rng, |position| {
        !position.table.discards.is_empty()
    });
    let seat = truth.position().table.eldest();
    let all = fitting_states(&truth, seat, |state| *state);
    assert_eq!(all.len(), 4 * 3 * 2);
    let sampler = Sampler::new(&truth.view(seat));
    assert_uniform(&all, 500, || sampler.state(&mut rng));
}

#[test]
fn the_solver_matches_alpha_beta() {
    long_endings_match_alpha_beta::<Euchre>(300, 14..21);
}

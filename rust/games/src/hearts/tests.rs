//! The checks of search that depend on this game's sizes or secrets.

use forehand_core::testing::random_game;
use forehand_core::{Purpose, Rng};
use forehand_search::playouts::lanes::checks::has_lanes;
use forehand_search::solve::checks::*;

use super::*;

#[test]
fn the_solver_matches_alpha_beta() {
    long_endings_match_alpha_beta::<Hearts>(150, 12..19);
}

#[test]
fn a_solve_can_be_stopped_and_resumed() {
    let rng = &mut Rng::new(2, Purpose::Playout, 0);
    let stopped = (0..20)
        .filter(|_| a_stopped_solver_keeps_nothing_false(random_game::<Hearts>(rng), 30, rng));
    assert!(stopped.count() > 0, "no solve was long enough to stop");
}

#[test]
fn the_lanes_take_every_option() {
    let rng = &mut Rng::new(3, Purpose::Playout, 0);
    assert!((0..100).all(|_| has_lanes(&random_game::<Hearts>(rng))));
}

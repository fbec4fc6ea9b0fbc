//! The checks of search that depend on this game's sizes.

use forehand_core::testing::random_game;
use forehand_core::{Purpose, Rng};
use forehand_search::playouts::simulate::checks::each_row_has_the_tricks_of_its_own_deal;
use forehand_search::solve::checks::*;

use super::*;

#[test]
fn the_solver_matches_alpha_beta() {
    long_endings_match_alpha_beta::<OhHell>(300, 12..22);
}

#[test]
fn simulated_hands_follow_the_cycle() {
    let rng = &mut Rng::new(2, Purpose::Playout, 0);
    for _ in 0..20 {
        each_row_has_the_tricks_of_its_own_deal(random_game::<OhHell>(rng), rng);
    }
}

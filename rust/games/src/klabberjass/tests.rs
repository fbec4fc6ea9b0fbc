//! The checks of search that depend on this game's sizes or secrets.

use forehand_core::testing::default_game;
use forehand_core::{Purpose, Rng, Seat, State};
use forehand_search::sample::Sampler;
use forehand_search::sample::checks::{assert_uniform, finished, fitting_states};
use forehand_search::solve::checks::*;

use super::*;

#[test]
fn the_other_players_draw_and_the_stock_are_uniform() {
    let mut rng = Rng::new(6, Purpose::Sample, 0);
    for swapped in [None, Some(Seat::new(0)), Some(Seat::new(1))] {
        let truth = finished(default_game::<Klabberjass>(), &mut rng, |position| {
            position.details.swapped == swapped
        });
        let sampler = Sampler::new(&truth.view(Seat::new(0)));
        let all = fitting_states(&truth, Seat::new(0), State::dealt);
        assert_eq!(all.len(), 9 * 8 * 7 / 6);
        assert_uniform(&all, 100, || sampler.state(&mut rng).dealt());
        let unseen = &truth.stock()[7..19];
        let pairs = unseen.iter().flat_map(|&a| unseen.iter().map(move |&b| (a, b)));
        assert_uniform(&pairs.filter(|(a, b)| a != b).collect(), 50, || {
            let state = sampler.state(&mut rng);
            (state.stock()[7], state.stock()[18])
        });
    }
}

#[test]
fn the_solver_matches_alpha_beta() {
    long_endings_match_alpha_beta::<Klabberjass>(100, 12..19);
}

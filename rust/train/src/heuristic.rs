//! Fits the weights of the heuristic's calls in self-play.
//!
//! A round plays deals with the current weights, half of them under random options, and at each
//! call plays out every alternative. It then moves one weight at a time to raise the total result of
//! the calls that the weights would choose.

use forehand_core::{Action, Phase, Position, Seat, payoff};
use forehand_search::bots::heuristic::{Heuristic, choose_with};
use forehand_search::bots::objective::carried;

use crate::deals::{TEST_SEED, deal, mixed_options, training_seed};
use crate::source::Change;
use crate::stats::{Summary, is_clear_gain};

/// The steps tried for each weight. Small ones keep a round near the play that it learns from.
const STEPS: [i32; 2] = [10, 4];

/// A turn to call, with the result of each legal call as a share of the game's swing.
struct Decision<G: Heuristic> {
    game: G,
    position: Position<G>,
    results: Vec<f32>,
}

/// Improves `weights` in `rounds` of `deals` each.
pub fn fit<G: Heuristic>(usual: G, weights: &mut [i32], rounds: u32, deals: u64) {
    for round in 0..rounds {
        let seed = training_seed(G::WEIGHTS.iter().copied().map(f64::from), round);
        improve(&decisions(usual, weights, seed, deals), weights);
    }
}

/// What a team with `weights` gains a deal against those in the source, in duplicate test deals.
pub fn gain<G: Heuristic>(game: G, weights: &[i32], deals: u64) -> Summary {
    let gain_in_deal = |index| {
        let start = deal(game, TEST_SEED, index);
        let gain_as = |team: Seat| {
            let weights_of =
                |seat| if game.partners(team).contains(seat) { weights } else { G::WEIGHTS };
            result(&game, &play_out(&game, start, weights_of), team)
        };
        (0..game.team_count()).map(Seat::new).map(gain_as).sum::<f64>() / game.team_count() as f64
    };
    Summary::of(&(0..deals).map(gain_in_deal).collect::<Vec<_>>())
}

/// The `gain` and `swing` of the game's `Pace`, when every seat has `weights`.
pub fn pace<G: Heuristic>(game: G, weights: &[i32], deals: u64) -> [f64; 2] {
    let (mut points, mut dealer_leads) = (Vec::new(), Vec::new());
    for index in 0..deals {
        let start = deal(game, TEST_SEED, index);
        let scored = play_out(&game, start, |_| weights).points(&game);
        points.extend(game.seats().iter().map(|seat| scored[seat] as f64));
        dealer_leads.push((scored[start.table.dealer] - scored[start.table.eldest()]) as f64);
    }
    [Summary::of(&points).mean, Summary::of(&dealer_leads).deviation]
}

/// What would put `weights` in the game's source file.
pub fn changes<G: Heuristic>(_game: G, weights: &[i32]) -> Vec<Change> {
    let change = |index: usize| Change {
        file: format!("rust/games/src/{}/heuristic.rs", G::NAME).into(),
        name: G::WEIGHT_NAMES[index],
        old: vec![G::WEIGHTS[index].into()],
        new: vec![weights[index].into()],
    };
    (0..weights.len()).map(change).collect()
}

fn play_out<'w, G: Heuristic>(
    game: &G,
    mut position: Position<G>,
    weights_of: impl Fn(Seat) -> &'w [i32],
) -> Position<G> {
    while let Some(seat) = position.table.to_act() {
        position.apply_unchecked(game, choose_with(game, &position, weights_of(seat)));
    }
    position
}

/// The payoff of a finished deal, with the worth of what it carries over.
fn result<G: Heuristic>(game: &G, end: &Position<G>, seat: Seat) -> f64 {
    payoff(game, end.table.dealer, &end.points(game), seat) + carried(game, end, seat)
}

/// Every turn with a choice of calls, in deals that are played with `weights`.
fn decisions<G: Heuristic>(usual: G, weights: &[i32], seed: u64, deals: u64) -> Vec<Decision<G>> {
    let mut decisions = Vec::new();
    for (index, game) in (0..deals).zip(mixed_options(usual)) {
        let mut position = deal(game, seed, index);
        let swing = game.pace(&position).swing;
        while matches!(position.table.phase, Phase::Call | Phase::Discard) {
            let (mut results, calls) = (vec![0.0; G::CALLS.len()], position.legal(&game).calls);
            for call in calls {
                let mut child = position;
                child.apply_unchecked(&game, Action::Call(call));
                let end = play_out(&game, child, |_| weights);
                results[call.index()] = (result(&game, &end, position.table.turn) / swing) as f32;
            }
            if calls.len() > 1 {
                decisions.push(Decision { game, position, results });
            }
            position.apply_unchecked(&game, choose_with(&game, &position, weights));
        }
    }
    decisions
}

/// The result of the call that `weights` choose in each decision.
fn chosen_results<G: Heuristic>(decisions: &[Decision<G>], weights: &[i32]) -> Vec<f32> {
    let chosen =
        |decision: &Decision<G>| match choose_with(&decision.game, &decision.position, weights) {
            Action::Call(call) => decision.results[call.index()],
            Action::Card(_) => unreachable!("every decision is a call"),
        };
    decisions.iter().map(chosen).collect()
}

/// Moves each weight by the steps that gain more than their standard error.
fn improve<G: Heuristic>(decisions: &[Decision<G>], weights: &mut [i32]) {
    let mut best = chosen_results(decisions, weights);
    for size in STEPS {
        for index in 0..weights.len() {
            for step in [size, -size] {
                weights[index] += step;
                let tried = chosen_results(decisions, weights);
                if is_clear_gain(tried.iter().zip(&best).map(|(new, old)| f64::from(new - old))) {
                    best = tried;
                    break;
                }
                weights[index] -= step;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use forehand_engine::{AnyGame, dispatch};

    use super::*;
    use crate::source::rewritten;

    fn shipped<G: Heuristic>(_game: G) -> Vec<i32> {
        G::WEIGHTS.to_vec()
    }

    #[test]
    fn spoilt_weights_are_improved() {
        dispatch!(AnyGame, AnyGame::defaults().next().unwrap(), game => {
            let mut weights: Vec<i32> = shipped(game).iter().map(|weight| weight + 25).collect();
            let before = gain(game, &weights, 1000);
            fit(game, &mut weights, 2, 300);
            let after = gain(game, &weights, 1000);
            assert!(after.mean - after.margin() > before.mean + before.margin(), "{before}, {after}");
        });
    }

    #[test]
    fn every_weight_of_every_game_is_found_in_its_source() {
        for game in AnyGame::defaults() {
            let texts = rewritten(&dispatch!(AnyGame, game, game => changes(game, &shipped(game))))
                .unwrap();
            assert_eq!(texts.len(), 1);
            assert!(
                texts.iter().all(|(path, text)| *text == std::fs::read_to_string(path).unwrap())
            );
        }
    }
}

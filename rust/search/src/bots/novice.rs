//! The easy level: the usual advice, from a player who misjudges close bids and counts no cards.

use forehand_core::{Action, Phase, Rng, View};

use super::heuristic::{Heuristic, Perspective};

/// The most by which a call's rating is off. A trick is about 100.
const MISJUDGEMENT: i32 = 50;

pub fn choose<G: Heuristic>(view: &View<G>, rng: &mut Rng) -> Action {
    let seen = Perspective::new(&view.game, &view.position).forgetful();
    match view.position.table.phase {
        Phase::Call => {
            let error = || rng.below(2 * MISJUDGEMENT as usize + 1) as i32 - MISJUDGEMENT;
            Action::Call(seen.best_call(G::WEIGHTS, error))
        }
        Phase::Discard => Action::Card(G::discard(&seen, G::WEIGHTS)),
        Phase::Play | Phase::Over => Action::Card(G::play(&seen)),
    }
}

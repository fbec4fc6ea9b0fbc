//! The network by itself, with no search.

use forehand_core::{Action, Rng, View};

use super::objective::Objective;
use crate::net::{Learnable, Line, Player, Situation};

/// The chance of each legal action of a seat that is to act, the likeliest first.
pub fn probabilities<G: Learnable>(view: &View<G>, temperature: f64) -> Vec<(Action, f64)> {
    let situation = Situation::new(&Objective::of(view));
    // At 0 the order is all that decides, so the chances may as well be the policy's own.
    let temperature = if temperature > 0.0 { temperature } else { 1.0 };
    let ranked = Player::new(G::network()).ranked(&Line::seen(&situation, view), temperature);
    ranked
        .iter()
        .flat_map(|(choice, chance)| choice.actions().map(|action| (action, *chance)))
        .collect()
}

/// The likeliest action at a temperature of 0, and otherwise one drawn by its chance.
pub fn choose<G: Learnable>(view: &View<G>, temperature: f64, rng: &mut Rng) -> Action {
    let chances = probabilities(view, temperature);
    let at =
        if temperature > 0.0 { rng.weighted(chances.iter().map(|&(_, chance)| chance)) } else { 0 };
    chances[at].0
}

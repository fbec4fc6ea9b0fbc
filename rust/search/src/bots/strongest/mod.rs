//! The strongest bot, and advice: price each action by playing on in deals that fit what was seen.
//!
//! `docs/strength.md` has the method. Every sum is made in a fixed order from the operations that
//! IEEE 754 rounds exactly, so a seed gives the same result on any CPU.

mod belief;
mod comparison;
pub mod constants;
mod means;
mod objective;

use forehand_core::{Action, Phase, View};

use self::comparison::Comparison;
use self::constants::{DOUBTFUL_BATCHES, DROP, FIRST_BATCHES, TRUST};
use self::objective::Objective;
pub use self::objective::carried;
use super::{Playable, heuristic};
use crate::runtime::work::{Halt, StopCheck};
use crate::tuning::tuned;

/// The most play-outs for a card, and for a call or a discard, at an effort of 1.
const CARD_PLAY_OUTS: f64 = 4500.0;
const CALL_PLAY_OUTS: f64 = 18000.0;
/// The batches behind advice at an effort of 1, and the fewest that give an honest error.
const ADVICE_BATCHES: (f64, u64) = (256.0, 32);
/// An error allows for one more batch, this share of a deal's usual swing from the mean. Without it,
/// a result that is rare enough to be missing from the samples would leave the error too small.
const UNSEEN: f64 = 0.5;

/// An action's expected payoff.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub action: Action,
    pub value: f64,
    /// The standard error of `value`.
    pub error: f64,
}

/// The action for a view whose seat is to act.
pub fn choose<G: Playable>(
    view: &View<G>,
    seed: u64,
    effort: f64,
    stop: &StopCheck<'_>,
) -> Result<Action, Halt> {
    let advised = heuristic::choose(&view.game, &view.position);
    if view.legal().len() < 2 {
        return Ok(advised);
    }
    let usual = view.legal().count_below(advised);
    let mut comparison = Comparison::new(view, Objective::of(view), seed);
    let play_outs =
        if view.position.table.phase == Phase::Play { CARD_PLAY_OUTS } else { CALL_PLAY_OUTS };
    let mut budget = play_outs * effort;
    loop {
        stop.check()?;
        budget -= comparison.run_batch(stop)? as f64;
        let Comparison { means, live, .. } = &mut comparison;
        // Noise alone should not overrule the usual advice.
        let merit = |&i: &usize| means.mean(i) - tuned!(TRUST) * means.error_between(i, usual);
        let better = |best, next| if merit(&next) > merit(&best) { next } else { best };
        let leader =
            live.iter().copied().fold(if live.contains(&usual) { usual } else { live[0] }, better);
        if means.batches() >= tuned!(FIRST_BATCHES) {
            let doubt = tuned!(DROP) * (1.0 + tuned!(DOUBTFUL_BATCHES) / means.batches() as f64);
            let hope = |i| means.mean(i) + doubt * means.error_between(i, leader);
            live.retain(|&i| i == leader || hope(i) > means.mean(leader));
        }
        if live.len() == 1 || budget <= 0.0 {
            return Ok(comparison.actions[leader]);
        }
    }
}

/// The expected payoff of each legal action, best first; none unless the view's seat is to act.
pub fn advise<G: Playable>(
    view: &View<G>,
    seed: u64,
    effort: f64,
    stop: &StopCheck<'_>,
) -> Result<Vec<Estimate>, Halt> {
    if view.legal().is_empty() {
        return Ok(Vec::new());
    }
    let mut comparison = Comparison::new(view, Objective::Payoff, seed);
    for _ in 0..((ADVICE_BATCHES.0 * effort) as u64).max(ADVICE_BATCHES.1) {
        stop.check()?;
        comparison.run_batch(stop)?;
    }
    let Comparison { actions, means, .. } = comparison;
    let unseen = UNSEEN * view.game.pace(&view.position).swing / means.batches() as f64;
    let error = |i| (means.error(i) * means.error(i) + unseen * unseen).sqrt();
    let estimate = |(i, action)| Estimate { action, value: means.mean(i), error: error(i) };
    let mut estimates: Vec<_> = actions.into_iter().enumerate().map(estimate).collect();
    let advised = heuristic::choose(&view.game, &view.position);
    estimates.sort_by_key(|estimate| estimate.action != advised);
    estimates.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(estimates)
}

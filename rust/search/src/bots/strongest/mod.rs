//! The strongest bot, and advice: price each action by playing on in deals that fit what was seen.
//!
//! `docs/strength.md` has the method. Every sum is made in a fixed order from the operations that
//! IEEE 754 rounds exactly, so a seed gives the same result on any CPU.

mod comparison;
pub mod constants;
mod means;

use forehand_core::{Action, Phase, View};

use self::comparison::Comparison;
use self::constants::{DOUBTFUL_BATCHES, DROP, FIRST_BATCHES, TRUST};
use super::objective::Objective;
use super::{Limits, Playable};
use crate::net::{Line, Player, Situation};
use crate::runtime::work::{Halt, StopCheck};
use crate::tuning::tuned;

/// The most work at an effort of 1, in decisions of the network: for a card, and for a call or a discard.
const CARD_WORK: f64 = 50_000.0;
const CALL_WORK: f64 = 150_000.0;
/// The samples in a batch, which come from one chain. Under a time limit a batch must be short.
const BATCH: usize = 24;
const TIMED_BATCH: usize = 6;
/// A choice to which the network gives less chance than this may be dropped after two batches.
const UNLIKELY: f64 = 1e-4;
/// The most samples behind advice at an effort of 1, and the most work on their play-outs.
const ADVICE_SAMPLES: f64 = 6144.0;
const ADVICE_WORK: f64 = 400_000.0;
/// What the chain's work on a sample counts for, in play-outs of a whole deal.
const CHAIN_WORK: usize = 3;
/// The fewest batches that give an honest error.
const ADVICE_BATCHES: usize = 32;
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

/// The size of a batch, when `samples` are to make at least so many `batches`.
fn batch_size(samples: usize, batches: usize, limits: &Limits) -> usize {
    samples.div_ceil(batches).clamp(1, if limits.time.is_some() { TIMED_BATCH } else { BATCH })
}

/// The action for a view whose seat is to act.
pub fn choose<G: Playable>(
    view: &View<G>,
    seed: u64,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Action, Halt> {
    let objective = Objective::of(view);
    let situation = Situation::new(&objective);
    let choices = Player::new(G::network()).ranked(&Line::seen(&situation, view));
    let actions: Vec<_> = choices.iter().map(|(choice, _)| choice.action).collect();
    let mut best = actions[0];
    if actions.len() == 1 {
        return Ok(best);
    }
    let work = if view.position.table.phase == Phase::Play { CARD_WORK } else { CALL_WORK };
    let mut budget = work * limits.effort;
    // The less the network likes a choice, the more standard errors it must lead by.
    let distrust = |&(_, chance): &(_, f64)| {
        tuned!(TRUST) * libm::log(choices[0].1 / chance.max(UNLIKELY)).max(0.0).sqrt()
    };
    let distrust: Vec<f64> = choices.iter().map(distrust).collect();
    limits.run(stop, |stop| {
        let mut comparison = Comparison::new(view, &objective, &situation, actions, seed);
        let samples = budget as usize / (choices.len() * comparison.depth);
        let size = batch_size(samples, tuned!(FIRST_BATCHES) as usize, limits);
        while comparison.live.len() > 1 && budget > 0.0 {
            stop.check()?;
            budget -= comparison.run_batch(size, stop)? as f64;
            let Comparison { means, live, actions, .. } = &mut comparison;
            // A single batch has no error, and noise alone should not overrule the network.
            if means.batches() < 2 {
                continue;
            }
            let doubt = 1.0 + tuned!(DOUBTFUL_BATCHES) / means.batches() as f64;
            let merit =
                |&i: &usize| means.mean(i) - distrust[i] * doubt * means.error_between(i, 0);
            let better = |best, next| if merit(&next) > merit(&best) { next } else { best };
            let leader = live.iter().copied().fold(live[0], better);
            let has_hope = |i: usize| {
                let is_early = choices[i].1 >= UNLIKELY && means.batches() < tuned!(FIRST_BATCHES);
                let hope = means.mean(i) + tuned!(DROP) * doubt * means.error_between(i, leader);
                is_early || hope > means.mean(leader)
            };
            live.retain(|&i| i == leader || has_hope(i));
            best = actions[leader];
        }
        Ok(())
    })?;
    Ok(best)
}

/// The expected payoff of each legal action, best first; none unless the view's seat is to act.
pub fn advise<G: Playable>(
    view: &View<G>,
    seed: u64,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Vec<Estimate>, Halt> {
    if view.legal().is_empty() {
        return Ok(Vec::new());
    }
    let objective = Objective::payoff(view.game, &view.position);
    let situation = Situation::new(&objective);
    let choices = Player::new(G::network()).ranked(&Line::seen(&situation, view));
    let actions = choices.iter().map(|(choice, _)| choice.action).collect();
    let mut comparison = Comparison::new(view, &objective, &situation, actions, seed);
    let work_each = choices.len() * comparison.depth + CHAIN_WORK * view.history.len();
    let samples =
        (ADVICE_SAMPLES.min(ADVICE_WORK / work_each as f64) * limits.effort).ceil() as usize;
    let size = batch_size(samples, ADVICE_BATCHES, limits);
    limits.run(stop, |stop| {
        for _ in 0..(samples / size).max(ADVICE_BATCHES) {
            stop.check()?;
            comparison.run_batch(size, stop)?;
        }
        Ok(())
    })?;
    // However short the time, an error takes two batches.
    while comparison.means.batches() < 2 {
        comparison.run_batch(1, stop)?;
    }
    let (means, mut estimates) = (comparison.means, Vec::new());
    let unseen = UNSEEN * objective.pace.swing / means.batches() as f64;
    for (i, (choice, _)) in choices.iter().enumerate() {
        let (value, error) =
            (means.mean(i), (means.error(i) * means.error(i) + unseen * unseen).sqrt());
        estimates.extend(choice.actions().map(|action| Estimate { action, value, error }));
    }
    estimates.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(estimates)
}

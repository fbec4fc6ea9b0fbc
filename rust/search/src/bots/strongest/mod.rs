//! The strongest bot: it prices each action by playing on in deals that fit what was seen.
//!
//! `docs/strength.md` has the method. Every sum is made in a fixed order from the operations that
//! IEEE 754 rounds exactly, so a seed gives the same result on any CPU.

mod comparison;
pub mod constants;

use forehand_core::{Action, Phase, View};

use self::comparison::Comparison;
pub(super) use self::comparison::{play_out_depth, search_rng};
use self::constants::{DOUBTFUL_BATCHES, DROP, FIRST_BATCHES, TRUST};
use super::objective::Objective;
use super::{Limits, Playable};
use crate::net::{Line, Player, Situation};
use crate::runtime::work::{Halt, StopCheck};
use crate::tuning::tuned;

/// The most work at an effort of 1, in decisions of the network: for a card, and for a call or a discard.
const CARD_WORK: f64 = 50_000.0;
const CALL_WORK: f64 = 150_000.0;
/// The most samples in a batch, which come from one chain.
const BATCH: usize = 24;
/// A choice to which the network gives less chance than this may be dropped after two batches.
const UNLIKELY: f64 = 1e-4;

/// The action for a view whose seat is to act.
pub fn choose<G: Playable>(
    view: &View<G>,
    seed: u64,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Action, Halt> {
    let objective = Objective::of(view);
    let situation = Situation::new(&objective);
    let choices = Player::new(G::network()).ranked(&Line::seen(&situation, view), 1.0);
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
        let size = limits.batch_size(samples.div_ceil(tuned!(FIRST_BATCHES) as usize).min(BATCH));
        while comparison.live.len() > 1 && budget > 0.0 {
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

//! The strongest bot, and advice: price each action by playing on in deals that fit what was seen.
//!
//! `docs/strength.md` has the method. Every sum is made in a fixed order from the operations that
//! IEEE 754 rounds exactly, so a seed gives the same result on any CPU.

mod aim;
mod belief;
mod tally;

use forehand_core::{Action, Event, Phase, Position, Purpose, Rng, View, scramble};

use self::aim::Aim;
pub use self::aim::carried;
use self::belief::Belief;
use self::tally::Tally;
use super::heuristic::{self, Knowledge};
use crate::sample::Hidden;
use crate::work::{Halt, Watch};

/// The samples in a batch, which come from one chain.
const BATCH: usize = 24;
/// The most play-outs for a card, and for a call or a discard, at an effort of 1.
const CARD_PLAY_OUTS: f64 = 3000.0;
const CALL_PLAY_OUTS: f64 = 6000.0;
/// The standard errors by which an action must trail to be dropped.
const DROP: f64 = 2.5;
/// The standard errors by which an action must lead to overrule the heuristic.
const TRUST: f64 = 0.5;
/// The batches behind advice at an effort of 1, and the fewest that give an honest error.
const ADVICE_BATCHES: (f64, u64) = (256.0, 32);
/// The batches that every action gets before any is dropped.
const FIRST_BATCHES: u64 = 6;

/// An action's expected payoff.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub action: Action,
    pub value: f64,
    /// The standard error of `value`.
    pub error: f64,
}

/// The action for a view whose seat is to act.
pub fn choose<G: Knowledge + Hidden>(
    view: &View<G>,
    seed: u64,
    effort: f64,
    watch: &Watch<'_>,
) -> Result<Action, Halt> {
    let advised = heuristic::choose(&view.game, &view.position);
    if view.legal().len() < 2 {
        return Ok(advised);
    }
    let usual = view.legal().count_below(advised);
    let mut trial = Trial::new(view, Aim::of(view), seed);
    let play_outs =
        if view.position.table.phase == Phase::Play { CARD_PLAY_OUTS } else { CALL_PLAY_OUTS };
    let mut budget = play_outs * effort;
    loop {
        watch.check()?;
        budget -= trial.run_batch() as f64;
        let Trial { tally, live, .. } = &mut trial;
        // Noise alone should not overrule the usual advice.
        let merit = |&i: &usize| tally.mean(i) - TRUST * tally.error_between(i, usual);
        let better = |best, next| if merit(&next) > merit(&best) { next } else { best };
        let leader =
            live.iter().copied().fold(if live.contains(&usual) { usual } else { live[0] }, better);
        if tally.batches() >= FIRST_BATCHES {
            let doubt = DROP * (1.0 + 4.0 / tally.batches() as f64);
            let hope = |i| tally.mean(i) + doubt * tally.error_between(i, leader);
            live.retain(|&i| i == leader || hope(i) > tally.mean(leader));
        }
        if live.len() == 1 || budget <= 0.0 {
            return Ok(trial.actions[leader]);
        }
    }
}

/// The expected payoff of each legal action, best first; none unless the view's seat is to act.
pub fn advise<G: Knowledge + Hidden>(
    view: &View<G>,
    seed: u64,
    effort: f64,
    watch: &Watch<'_>,
) -> Result<Vec<Estimate>, Halt> {
    if view.legal().is_empty() {
        return Ok(Vec::new());
    }
    let mut trial = Trial::new(view, Aim::Payoff, seed);
    for _ in 0..((ADVICE_BATCHES.0 * effort) as u64).max(ADVICE_BATCHES.1) {
        watch.check()?;
        trial.run_batch();
    }
    let Trial { actions, tally, .. } = trial;
    let estimate = |(i, action)| Estimate { action, value: tally.mean(i), error: tally.error(i) };
    let mut estimates: Vec<_> = actions.into_iter().enumerate().map(estimate).collect();
    let advised = heuristic::choose(&view.game, &view.position);
    estimates.sort_by_key(|estimate| estimate.action != advised);
    estimates.sort_by(|a, b| b.value.total_cmp(&a.value));
    Ok(estimates)
}

/// The legal actions, tried on the same samples.
struct Trial<'a, G: Knowledge + Hidden> {
    view: &'a View<G>,
    aim: Aim,
    belief: Belief<G>,
    rng: Rng,
    actions: Vec<Action>,
    /// The places in `actions` of those still being tried.
    live: Vec<usize>,
    tally: Tally,
}

impl<'a, G: Knowledge + Hidden> Trial<'a, G> {
    fn new(view: &'a View<G>, aim: Aim, seed: u64) -> Trial<'a, G> {
        let mix = |hash: u64, (_, event): (_, Event)| scramble(hash ^ u64::from(event.code()));
        let stream = view.history.iter().fold(scramble(view.dealt.bits()), mix);
        let actions: Vec<_> = view.legal().iter().collect();
        Trial {
            view,
            aim,
            belief: Belief::new(view),
            rng: Rng::new(seed, Purpose::Bot, stream),
            live: (0..actions.len()).collect(),
            tally: Tally::new(actions.len()),
            actions,
        }
    }

    /// Tallies one batch, which is independent of the others. Returns the play-outs made.
    fn run_batch(&mut self) -> usize {
        let mut sums = [0.0; tally::MAX_ACTIONS];
        self.belief.restart(&mut self.rng);
        for _ in 0..BATCH {
            let sample = self.belief.next(&mut self.rng);
            for &i in &self.live {
                sums[i] += self.price(sample, self.actions[i]);
            }
        }
        self.tally.add(&self.live, sums.map(|sum| sum / BATCH as f64));
        BATCH * self.live.len()
    }

    fn price(&self, mut position: Position<G>, action: Action) -> f64 {
        position.apply_unchecked(&self.view.game, action);
        heuristic::play_out(&self.view.game, &mut position);
        self.aim.worth(self.view, &position)
    }
}

//! Samples and odds as users ask for them: uniform or inferred, and perhaps constrained.

use std::ops::Range;

use forehand_core::{Purpose, Rng, State, View};

use super::shrink::{sharpness, shrunk_mean};
use super::{Inference, THOROUGH_STEPS, has_others_acted, step_work};
use crate::bots::objective::Objective;
use crate::net::{Learnable, Situation};
use crate::runtime::work::{Halt, StopCheck, collect};
use crate::sample::{self, ConstrainedSampler, Constraint, Odds, SampleError, Sampler};

/// The samples in one job. Inferred ones are taken in turn from so many chains, so that neighbours in
/// a list are independent.
const BLOCK: usize = 512;
const CHAINS: usize = 8;
/// The most work on a chain before it counts. Work is in decisions of a network.
const SETTLING_WORK: usize = 6000;
/// The work on the steps between two samples of a chain, and on all those that count towards the odds.
const SAMPLE_WORK: usize = 90;
const ODDS_WORK: usize = 54_000;
/// A chain counts towards the odds for this many times as long as it took to settle.
const ODDS_SPAN: usize = 3;
// The noise in the odds is judged from the spread between chains.
const _: () = assert!(ODDS_WORK >= 2 * ODDS_SPAN * SETTLING_WORK);

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub count: usize,
    pub seed: u64,
    pub constraints: &'a [Constraint],
    pub is_inferred: bool,
    pub threads: usize,
}

fn settling_steps<G: Learnable>(view: &View<G>) -> usize {
    THOROUGH_STEPS.min(SETTLING_WORK / step_work(view))
}

/// With one seed, a longer list starts with a shorter one, whatever the threads.
pub fn samples<G: Learnable>(
    view: &View<G>,
    request: &Request<'_>,
    stop: &StopCheck<'_>,
) -> Result<Vec<State<G>>, SampleError> {
    let Request { count, seed, constraints, is_inferred, threads } = *request;
    let constrained = (!constraints.is_empty())
        .then(|| ConstrainedSampler::new(view, constraints))
        .transpose()?;
    let sampler =
        constrained.as_ref().map_or_else(|| Sampler::new(view), |it| it.sampler().clone());
    let rng = |index: usize| Rng::new(seed, Purpose::Sample, index as u64);
    let uniform = |rng: &mut Rng| match &constrained {
        Some(constrained) => constrained.state(rng, stop),
        None => Ok::<_, SampleError>(sampler.state(rng)),
    };
    let situation = Situation::new(&Objective::of(view));
    let block = |span: Range<usize>, made: &mut Vec<State<G>>| {
        let first = made.len();
        if is_inferred && has_others_acted(view) {
            let mut chain = Inference::learned(sampler.clone(), &situation);
            chain.constraints = constrained.as_ref().map(ConstrainedSampler::constraints);
            for number in 0..CHAINS.min(span.len()) {
                stop.check()?;
                let rng = &mut rng(span.start + number);
                let mut state = uniform(rng)?;
                made.resize(first + span.len(), state);
                chain.begin(&state);
                let mut steps = settling_steps(view);
                for sample in made[first + number..].iter_mut().step_by(CHAINS) {
                    chain.walk(&mut state, steps, rng);
                    (*sample, steps) = (state, SAMPLE_WORK.div_ceil(step_work(view)));
                }
            }
        } else if constrained.is_some() {
            for index in span {
                made.push(uniform(&mut rng(index))?);
            }
        } else {
            made.extend(span.map(|index| sampler.state(&mut rng(index))));
        }
        Ok(())
    };
    collect(count, BLOCK, threads, stop, &block)
}

/// The chance that each seat holds each card, given how the others have called and played.
pub fn inferred_odds<G: Learnable>(
    view: &View<G>,
    seed: u64,
    stop: &StopCheck<'_>,
) -> Result<Odds, Halt> {
    let uniform = sample::odds(view);
    if !has_others_acted(view) {
        return Ok(uniform);
    }
    let (situation, mut chains) = (Situation::new(&Objective::of(view)), Vec::new());
    let mut chain = Inference::learned(Sampler::new(view), &situation);
    let (rng, steps) = (&mut Rng::new(seed, Purpose::Sample, 0), settling_steps(view));
    let span = ODDS_SPAN * steps;
    for _ in 0..ODDS_WORK.div_ceil(span * step_work(view)) {
        stop.check()?;
        let mut state = chain.sampler.state(rng);
        chain.begin(&state);
        chain.walk(&mut state, steps, rng);
        let mut odds = Odds::ZERO;
        for _ in 0..span {
            chain.step(&mut state, rng);
            odds.add_hands(&state.position().table.hands, 1.0);
        }
        odds.cells().for_each(|cell| *cell /= span as f64);
        chains.push(odds);
    }
    Ok(shrunk_mean(&chains, &uniform, sharpness(view.game.dealing(view.context.number).hand)))
}

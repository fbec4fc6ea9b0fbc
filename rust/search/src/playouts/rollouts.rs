//! The mean payoff of each legal action, when all play on at random, or by bots.

use forehand_core::{Action, Position, Purpose, Rng, State, View};

use crate::bots::Playable;
use crate::bots::lineup::{Lineup, Occasion};
use crate::playouts::lanes::{LaneScoring, PayoffSum, PlayOuts};
use crate::runtime::cpu::Cpu;
use crate::runtime::work::{Halt, StopCheck, run_jobs};
use crate::sample::{Hidden, Sampler};

/// The play-outs of each action in one job, from a state and from a view.
const STATE_CHUNK: u64 = 8192;
const VIEW_CHUNK: u64 = 512;

/// The legal actions in the order of their ids, each with its mean payoff to the seat to act.
pub type Means = Vec<(Action, f64)>;

/// How much to do: `count`, which is 1 or more, play-outs for each action.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub count: u64,
    pub seed: u64,
    pub cpu: Cpu,
    pub threads: usize,
    pub stop: &'a StopCheck<'a>,
}

/// Play-outs with the cards as they lie.
pub fn from_state<G: LaneScoring>(state: &State<G>, settings: Settings<'_>) -> Result<Means, Halt> {
    let (game, position) = (state.game(), state.position());
    run(state.legal().iter().collect(), STATE_CHUNK, settings, &|actions, totals, count, rng| {
        let mut play_outs = PlayOuts::new(*game, settings.cpu);
        for (&action, total) in actions.iter().zip(totals) {
            let mut child = *position;
            child.apply_unchecked(game, action);
            total.add(play_outs.total(&child, position.table.turn, count, rng));
        }
        Ok(())
    })
}

/// Play-outs of a fresh sample each. All actions are tried on the same samples, so that luck of the
/// cards does not come between them.
pub fn from_view<G: Hidden + LaneScoring>(
    view: &View<G>,
    settings: Settings<'_>,
) -> Result<Means, Halt> {
    let sampler = Sampler::new(view);
    run(view.legal().iter().collect(), VIEW_CHUNK, settings, &|actions, totals, count, rng| {
        add_sampled(&sampler, settings.cpu, actions, totals, count, rng);
        Ok(())
    })
}

/// Play-outs by bots, each of a `state` or, without one, of a fresh sample of `view`.
pub fn by_bots<G: Playable>(
    view: &View<G>,
    state: Option<&State<G>>,
    lineup: &Lineup,
    settings: Settings<'_>,
) -> Result<Means, Halt> {
    let (sampler, chunk) = (Sampler::new(view), lineup.job_size() as u64);
    run(view.legal().iter().collect(), chunk, settings, &|actions, totals, count, rng| {
        let deal = |_| (state.copied().unwrap_or_else(|| sampler.state(rng)), rng.word());
        let (deals, seeds): (Vec<_>, Vec<_>) = (0..count).map(deal).unzip();
        let occasion = |at: usize| Occasion { seed: seeds[at], deals_left: view.deals_left };
        for (&action, total) in actions.iter().zip(totals) {
            let mut children = deals.clone();
            children.iter_mut().for_each(|child| child.apply_unchecked(action));
            lineup.play(&mut children, &occasion, settings.stop)?;
            for end in &children {
                total.add(PayoffSum::of(&view.game, end.position(), view.seat));
            }
        }
        Ok(())
    })
}

fn add_sampled<G: Hidden + LaneScoring>(
    sampler: &Sampler<G>,
    cpu: Cpu,
    actions: &[Action],
    totals: &mut [PayoffSum],
    count: usize,
    rng: &mut Rng,
) {
    let (game, seat) = (&sampler.view().game, sampler.view().seat);
    let samples: Vec<_> = (0..count).map(|_| sampler.position(rng)).collect();
    let mut play_outs = PlayOuts::new(*game, cpu);
    for (&action, total) in actions.iter().zip(totals) {
        let mut start = |i, position: &mut Position<G>| {
            *position = samples[i];
            position.apply_unchecked(game, action);
            rng.fork()
        };
        total.add(play_outs.total_of_many(seat, count, &mut start));
    }
}

/// Adds a number of play-outs to the total of each action.
type Job<'a> = dyn Fn(&[Action], &mut [PayoffSum], usize, &mut Rng) -> Result<(), Halt> + Sync + 'a;

/// Each job has a stream of its own and the totals are exact, so threads cannot change the result.
fn run(
    actions: Vec<Action>,
    chunk: u64,
    settings: Settings<'_>,
    job: &Job<'_>,
) -> Result<Means, Halt> {
    let Settings { count, seed, threads, stop, .. } = settings;
    let blank = || vec![PayoffSum::default(); actions.len()];
    let work = |totals: &mut Vec<PayoffSum>, index| {
        let count = chunk.min(count - index * chunk) as usize;
        job(&actions, totals, count, &mut Rng::new(seed, Purpose::Rollouts, index))
    };
    let jobs = if actions.is_empty() { 0 } else { count.div_ceil(chunk) };
    let mut totals = blank();
    for part in run_jobs(0..jobs, threads, stop, blank, work)? {
        totals.iter_mut().zip(part).for_each(|(total, part)| total.add(part));
    }
    Ok(actions.into_iter().zip(totals.into_iter().map(PayoffSum::mean)).collect())
}

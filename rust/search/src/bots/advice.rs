//! Advice: what each action leads to, when the network plays on in deals that fit what was seen.
//!
//! Every action gets the same samples and the same work, where `strongest` drops those that trail.

use std::collections::BTreeMap;

use forehand_core::{Action, Game, Position, Rng, Seat, State, View, margin};

use super::belief::{Belief, GAP_SHARE, Inference};
use super::evaluation::{Ending, PlayOuts, RunningMean, weighted_mean};
use super::means::BatchMeans;
use super::objective::Objective;
use super::optimism::{optimism, weights};
use super::strongest::{play_out_depth, search_rng};
use super::{Limits, Playable};
use crate::net::{Line, Player, Situation};
use crate::runtime::work::{Halt, StopCheck};
use crate::sample::Sampler;

/// The most samples at an effort of 1, and the most work, in decisions of the network.
const SAMPLES: f64 = 6144.0;
const WORK: f64 = 400_000.0;
/// The least that the chain's work on a sample counts for, for each action so far.
const CHAIN_WORK: usize = 3;
/// The fewest batches that give an honest error, and the most samples in one.
const BATCHES: usize = 32;
const BATCH: usize = 96;
/// An error allows for one more batch, this share of a deal's usual swing from the mean. Without it,
/// a result that is rare enough to be missing from the samples would leave the error too small.
const UNSEEN: f64 = 0.5;

/// What advice ranks the actions by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Payoff,
    Match,
}

/// A mean, with its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub mean: f64,
    pub error: f64,
}

/// What an action leads to for the seat that takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub action: Action,
    pub payoff: Figure,
    /// The chance of winning the match, if that is the aim.
    pub chance: Option<Figure>,
    /// Each payoff and each [outcome](Game::outcome) with its chance, the best first.
    pub payoffs: Vec<(f64, f64)>,
    pub outcomes: Vec<(&'static str, f64)>,
    /// The mean tricks of the seat's side.
    pub tricks: f64,
}

/// How often each thing has come of one action. A sample counts for its weight.
#[derive(Clone, Default)]
struct Counts {
    /// By the payoff as a fraction.
    payoffs: BTreeMap<(i64, u32), f64>,
    /// With the sum of their payoffs.
    outcomes: BTreeMap<&'static str, (f64, f64)>,
    /// Its weight is that of all the samples.
    tricks: RunningMean,
}

impl Counts {
    fn add<G: Game>(&mut self, game: &G, end: &Position<G>, seat: Seat, weight: f64) {
        let (lead, rivals) = margin(game, end.table.dealer, &end.points(game), seat);
        let outcome = self.outcomes.entry(game.outcome(end, seat)).or_default();
        *outcome = (outcome.0 + weight, outcome.1 + weight * lead as f64 / f64::from(rivals));
        *self.payoffs.entry((lead, rivals)).or_default() += weight;
        self.tricks.add(game.side_tricks(end, seat).into(), weight);
    }

    fn estimate(&self, action: Action, error: f64, chance: Option<Figure>) -> Estimate {
        let share = |count: f64| count / self.tricks.weight;
        let payoff = |(&(lead, rivals), &count)| (lead as f64 / f64::from(rivals), share(count));
        let payoffs: Vec<_> = self.payoffs.iter().rev().map(payoff).collect();
        let mut outcomes: Vec<_> = self.outcomes.iter().collect();
        outcomes.sort_by(|(_, a), (_, b)| (b.1 / b.0).total_cmp(&(a.1 / a.0)));
        Estimate {
            action,
            payoff: Figure {
                mean: payoffs.iter().map(|(payoff, chance)| payoff * chance).sum(),
                error,
            },
            chance,
            payoffs,
            outcomes: outcomes
                .into_iter()
                .map(|(&text, &(count, _))| (text, share(count)))
                .collect(),
            tricks: self.tricks.mean,
        }
    }
}

/// The actions of one decision, and all that has come of them so far.
struct Study<'a, G: Playable> {
    belief: Inference<'a, G, Player<'static>>,
    play_outs: PlayOuts<'a, G, Player<'static>>,
    /// The work of trying every action on one sample.
    work_each: usize,
    optimism: f64,
    rng: Rng,
    deals: Vec<State<G>>,
    actions: Vec<Action>,
    counts: Vec<Counts>,
    payoffs: BatchMeans,
    chances: BatchMeans,
    worths: BatchMeans,
}

impl<G: Playable> Study<'_, G> {
    /// A batch that is cut off adds nothing.
    fn run_batch(&mut self, size: usize, stop: &StopCheck<'_>) -> Result<(), Halt> {
        self.belief.draw(size, self.work_each, &mut self.rng, &mut self.deals, stop)?;
        self.play_outs.finish(&self.deals, &self.actions, stop)?;
        let (all, deal): (Vec<_>, _) = ((0..self.actions.len()).collect(), &self.deals[0]);
        // A weight belongs to a sample, and is the same for every action.
        let weights = weights(&self.play_outs.payoffs_by_deal(all.len()), self.optimism);
        let means = |part: fn(&Ending) -> f64| -> Vec<f64> {
            let parts = |at| self.play_outs.results_of(at, all.len()).map(part);
            all.iter().map(|&at| weighted_mean(parts(at).zip(weights.iter().copied()))).collect()
        };
        self.payoffs.add(&all, &means(|ending| ending.payoff));
        self.chances.add(&all, &means(|ending| ending.chance));
        self.worths.add(&all, &means(|ending| ending.worth));
        for (at, counts) in self.counts.iter_mut().enumerate() {
            for (end, &weight) in self.play_outs.ends_of(at, all.len()).zip(&weights) {
                counts.add(deal.game(), end, deal.position().table.turn, weight);
            }
        }
        Ok(())
    }
}

/// An estimate for each legal action, best first; none unless the view's seat is to act.
pub fn advise<G: Playable>(
    view: &View<G>,
    aim: Aim,
    seed: u64,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Vec<Estimate>, Halt> {
    if view.legal().is_empty() {
        return Ok(Vec::new());
    }
    // Whatever is asked, the actions so far were taken for the match if there is one.
    let (objective, so_far) = match aim {
        Aim::Payoff => (Objective::payoff(view.game, &view.position), Objective::of(view)),
        Aim::Match => (Objective::winning(view), Objective::winning(view)),
    };
    let (situation, so_far, network) =
        (Situation::new(&objective), Situation::new(&so_far), G::network());
    let choices = Player::new(network).ranked(&Line::seen(&situation, view), 1.0);
    let means = || BatchMeans::new(choices.len());
    let mut study = Study {
        belief: Inference::learned(Sampler::new(view), &so_far).with_chains(BATCHES).thorough(),
        play_outs: PlayOuts::new(&objective, &situation, &network.race, Player::new(network)),
        work_each: choices.len() * play_out_depth(view),
        optimism: optimism(view),
        rng: search_rng(view, seed),
        deals: Vec::new(),
        actions: choices.iter().map(|(choice, _)| choice.action).collect(),
        counts: vec![Counts::default(); choices.len()],
        payoffs: means(),
        chances: means(),
        worths: means(),
    };
    let chain_work = (CHAIN_WORK * view.history.len()) as f64;
    let work_each = study.work_each as f64 + chain_work.max(GAP_SHARE * study.work_each as f64);
    let samples = (SAMPLES.min(WORK / work_each) * limits.effort).ceil() as usize;
    let size = limits.batch_size(samples.div_ceil(BATCHES).min(BATCH));
    limits.run(stop, |stop| {
        (0..(samples / size).max(BATCHES)).try_for_each(|_| study.run_batch(size, stop))
    })?;
    // However short the time, an error takes two batches.
    while study.worths.batches() < 2 {
        study.run_batch(1, stop)?;
    }
    let error = |means: &BatchMeans, at, swing: f64| {
        let unseen = UNSEEN * swing / means.batches() as f64;
        (means.error(at) * means.error(at) + unseen * unseen).sqrt()
    };
    let mut ranked = Vec::new();
    for (at, (choice, _)) in choices.iter().enumerate() {
        let chance = objective.race().map(|race| Figure {
            mean: study.chances.mean(at),
            error: error(&study.chances, at, race.chance_of_a_swing()),
        });
        for action in choice.actions() {
            let payoff_error = error(&study.payoffs, at, objective.pace.swing);
            let estimate = study.counts[at].estimate(action, payoff_error, chance);
            // Between equal chances the useful payoff decides, and then the more modest call.
            let boldness = if let Action::Call(call) = action { call.index() } else { 0 };
            let merit = chance.map_or([estimate.payoff.mean, 0.0, 0.0], |chance| {
                [chance.mean, study.worths.mean(at), -(boldness as f64)]
            });
            ranked.push((merit, estimate));
        }
    }
    ranked.sort_by(|(a, _), (b, _)| b.partial_cmp(a).expect("every mean is a number"));
    Ok(ranked.into_iter().map(|(_, estimate)| estimate).collect())
}

//! The legal actions, tried on the same samples: by play-outs and, late in a deal, by the solver.

use forehand_core::{Action, Event, Phase, Purpose, Rng, View, scramble};

use super::belief::Belief;
use super::constants::OPEN_HANDS;
use super::means::BatchMeans;
use super::objective::{Fit, Objective};
use crate::bots::{Playable, heuristic};
use crate::runtime::work::{Halt, StopCheck};
use crate::solve::Solver;
use crate::tuning::tuned;

/// The samples in a batch, which come from one chain.
const BATCH: usize = 24;
/// How many of them are also solved, once that is cheap.
const SOLVED: usize = 3;

pub struct Comparison<'a, G: Playable> {
    view: &'a View<G>,
    objective: Objective,
    belief: Belief<G>,
    rng: Rng,
    solver: Option<Solver>,
    pub actions: Vec<Action>,
    /// The places in `actions` of those still being tried.
    pub live: Vec<usize>,
    pub means: BatchMeans,
}

impl<'a, G: Playable> Comparison<'a, G> {
    pub fn new(view: &'a View<G>, objective: Objective, seed: u64) -> Comparison<'a, G> {
        let mix = |hash: u64, (_, event): (_, Event)| scramble(hash ^ u64::from(event.code()));
        let stream = view.history.iter().fold(scramble(view.dealt.bits()), mix);
        let (table, actions) = (&view.position.table, view.legal().iter().collect::<Vec<_>>());
        let solved_tricks = G::SOLVED_TRICKS;
        #[cfg(feature = "tuning")]
        let solved_tricks = crate::tuning::SOLVED_TRICKS.get().unwrap_or(solved_tricks);
        let solves = table.phase == Phase::Play && table.tricks_left <= solved_tricks;
        Comparison {
            view,
            objective,
            belief: Belief::new(view),
            rng: Rng::new(seed, Purpose::Bot, stream),
            solver: solves.then(Solver::new),
            live: (0..actions.len()).collect(),
            means: BatchMeans::new(actions.len()),
            actions,
        }
    }

    /// Tallies one batch, which is independent of the others. Returns the play-outs made.
    pub fn run_batch(&mut self, stop: &StopCheck<'_>) -> Result<usize, Halt> {
        let (view, game, mut fit) = (self.view, &self.view.game, Fit::default());
        let [mut worths, mut payoffs, mut solved] = [(); 3].map(|()| vec![0.0; self.actions.len()]);
        self.belief.restart(&mut self.rng);
        for number in 1..=BATCH {
            let sample = self.belief.next(&mut self.rng);
            for &i in &self.live {
                let mut end = sample;
                end.apply_unchecked(game, self.actions[i]);
                heuristic::play_out(game, &mut end);
                let (payoff, worth) = self.objective.judge(view, &end);
                fit.add(payoff, worth);
                add_to_mean(&mut payoffs[i], payoff, number);
                add_to_mean(&mut worths[i], worth, number);
            }
            if let Some(solver) = self.solver.as_mut().filter(|_| number % (BATCH / SOLVED) == 0) {
                let values = solver.own_payoffs(game, &sample, view.seat, stop)?;
                for (mean, (_, value)) in solved.iter_mut().zip(values) {
                    add_to_mean(mean, value, number / (BATCH / SOLVED));
                }
            }
        }
        // The solver knows only payoffs, so what it adds to them is converted at the play-outs' rate.
        let rate = if self.solver.is_some() {
            tuned!(OPEN_HANDS) * self.objective.rate(&fit)
        } else {
            0.0
        };
        let risk = |i: usize| self.objective.unseen_risk(self.actions[i]);
        let value = |i: usize| worths[i] + rate * (solved[i] - payoffs[i]) - risk(i);
        self.means.add(&self.live, &(0..self.actions.len()).map(value).collect::<Vec<_>>());
        Ok(BATCH * self.live.len())
    }
}

/// Takes the `count`th value into a mean. Unlike a sum divided later, this leaves a mean of equal
/// values exactly that value.
#[inline]
fn add_to_mean(mean: &mut f64, value: f64, count: usize) {
    *mean += (value - *mean) / count as f64;
}

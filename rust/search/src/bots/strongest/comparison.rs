//! The choices of one decision, tried on the same samples.

use forehand_core::{Action, Event, Game, Phase, Purpose, Rng, State, View, scramble};

use crate::bots::Playable;
use crate::bots::belief::{Belief, Inference};
use crate::bots::evaluation::{Evaluation, PlayOuts};
use crate::bots::means::BatchMeans;
use crate::bots::objective::Objective;
use crate::net::{Player, Situation};
use crate::runtime::work::{Halt, StopCheck};
use crate::sample::Sampler;

/// What each step along a game's list of calls costs in a match. Of two calls that do equally well,
/// the bolder has risks that are too rare to be sampled, and games list the more modest one first.
const BOLDNESS_COST: f64 = 1e-9;

/// The chains from which the batches come in turn.
const CHAINS: usize = 6;

/// The generator of a search, which differs from turn to turn.
pub fn search_rng<G: Game>(view: &View<G>, seed: u64) -> Rng {
    let mix = |hash: u64, (_, event): (_, Event)| scramble(hash ^ u64::from(event.code()));
    Rng::new(seed, Purpose::Bot, view.history.iter().fold(scramble(view.dealt.bits()), mix))
}

/// About how many decisions a play-out from `view` takes.
pub fn play_out_depth<G: Game>(view: &View<G>) -> usize {
    let table = &view.position.table;
    let tricks = if table.phase == Phase::Play {
        table.tricks_left.into()
    } else {
        view.game.dealing(view.context.number).hand
    };
    1 + 2 * tricks * table.active.len() / 3
}

pub struct Comparison<'a, G: Game> {
    belief: Box<dyn Belief<G> + 'a>,
    evaluation: Box<dyn Evaluation<G> + 'a>,
    rng: Rng,
    deals: Vec<State<G>>,
    boldness_cost: f64,
    /// About how many decisions a play-out takes.
    pub depth: usize,
    pub actions: Vec<Action>,
    /// The places in `actions` of those still being tried.
    pub live: Vec<usize>,
    pub means: BatchMeans,
}

impl<'a, G: Playable> Comparison<'a, G> {
    /// Compares `actions` by the shipped network.
    pub fn new(
        view: &View<G>,
        objective: &'a Objective<G>,
        situation: &'a Situation<G>,
        actions: Vec<Action>,
        seed: u64,
    ) -> Comparison<'a, G> {
        let network = G::network();
        let play_outs = PlayOuts::new(objective, situation, &network.race, Player::new(network));
        Comparison {
            belief: Box::new(Inference::learned(Sampler::new(view), situation).with_chains(CHAINS)),
            evaluation: Box::new(play_outs),
            rng: search_rng(view, seed),
            deals: Vec::new(),
            boldness_cost: if objective.race().is_some() { BOLDNESS_COST } else { 0.0 },
            depth: play_out_depth(view),
            live: (0..actions.len()).collect(),
            means: BatchMeans::new(actions.len()),
            actions,
        }
    }

    /// Tallies a batch of `size` samples. Returns the work done, counted in decisions of the network.
    pub fn run_batch(&mut self, size: usize, stop: &StopCheck<'_>) -> Result<usize, Halt> {
        let work_each = self.live.len() * self.depth;
        let work = self.belief.draw(size, work_each, &mut self.rng, &mut self.deals, stop)?;
        let actions: Vec<_> = self.live.iter().map(|&at| self.actions[at]).collect();
        let mut values = vec![0.0; self.actions.len()];
        let worths = self.evaluation.evaluate(&self.deals, &actions, stop)?;
        for (&at, worth) in self.live.iter().zip(worths) {
            let boldness = if let Action::Call(call) = self.actions[at] { call.index() } else { 0 };
            values[at] = worth - self.boldness_cost * boldness as f64;
        }
        self.means.add(&self.live, &values);
        Ok(work + size * work_each)
    }
}

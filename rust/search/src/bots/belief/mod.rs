//! What a seat believes of the hidden cards, as a source of whole deals.

mod players;
pub mod samples;
mod shrink;
mod swap;

use std::collections::VecDeque;

use forehand_core::{Action, CardSet, Event, Game, Rng, Seat, State, View};

use self::players::{Chances, likelihood};
use self::swap::Swap;
use super::heuristic::Heuristic;
use super::policy::{Policy, RulesOfThumb};
use crate::net::{Learnable, Line, Player, Situation};
use crate::runtime::work::{Halt, StopCheck};
use crate::sample::{Constraints, Hidden, Sampler};

/// A *sweep* tries one swap for each hidden card. A new chain settles for so many, if they take no more
/// than this work for each sample that it is to give.
const SETTLING_SWEEPS: usize = 12;
const SETTLING_WORK_EACH: usize = 40;
/// The steps in which a chain settles thoroughly, if its work allows so many. They are not counted in sweeps,
/// since few swaps are taken late in a deal, when a sweep is short.
const THOROUGH_STEPS: usize = 1000;
/// The sweeps after which a chain has mostly forgotten where it was. Each draw starts with as many.
const FORGETTING_SWEEPS: usize = 4;
/// The fewest and the most sweeps between one sample and the next.
const GAP: (f64, f64) = (0.25, 1.5);
/// Within those, the chain does this share of the work that is to be spent on each sample. Trying a sample
/// that is much like the last tells little.
pub const GAP_SHARE: f64 = 0.6;
/// A replay takes about as long as one decision of a network for each so many of its actions.
const ACTIONS_PER_DECISION: usize = 12;

/// Draws deals that fit a view.
pub trait Belief<G: Game> {
    /// Replaces `deals` with `count` that owe little or nothing to earlier ones, but may be like each other.
    /// The caller will spend `work_each` on each. Returns the work done. Work is counted in decisions of a network.
    fn draw(
        &mut self,
        count: usize,
        work_each: usize,
        rng: &mut Rng,
        deals: &mut Vec<State<G>>,
        stop: &StopCheck<'_>,
    ) -> Result<usize, Halt>;
}

/// Every deal that the rules allow is as likely.
impl<G: Hidden> Belief<G> for Sampler<G> {
    fn draw(
        &mut self,
        count: usize,
        _: usize,
        rng: &mut Rng,
        deals: &mut Vec<State<G>>,
        _: &StopCheck<'_>,
    ) -> Result<usize, Halt> {
        deals.clear();
        deals.extend((0..count).map(|_| self.state(rng)));
        Ok(count)
    }
}

/// Another seat's turn, as it was if the chain's deal is the true one.
#[derive(Clone, Copy)]
struct Turn {
    seat: Seat,
    secrets: [CardSet; 3],
    action: Action,
    chances: Chances,
}

/// A deal is as likely as it makes the other seats' actions, if they mostly play by a policy.
///
/// A Metropolis chain starts from a uniform sample and swaps two cards at a time. What a seat does
/// depends on its own cards alone, so only the turns that a swap changes are judged again.
pub struct Inference<'a, G: Hidden, P> {
    sampler: Sampler<G>,
    situation: &'a Situation<G>,
    policy: P,
    constraints: Option<&'a Constraints>,
    /// Where each chain that is to be taken up again has got to, the next first.
    chains: VecDeque<State<G>>,
    most_chains: usize,
    /// The steps for which a new chain settles, if that is more than its sweeps.
    least_settling: usize,
    turns: Vec<Turn>,
    /// The chance of all of `turns`.
    likelihood: f64,
    /// The turns as they would be after a swap.
    proposed: Vec<Turn>,
    work: usize,
    /// The turns that a swap changes: their places in `proposed`, their lines and their actions.
    places: Vec<usize>,
    lines: Vec<Line<'a, G>>,
    actions: Vec<Action>,
    chances: [Vec<f64>; 2],
}

impl<G: Hidden + Heuristic, P: Policy<G>> Belief<G> for Inference<'_, G, P> {
    fn draw(
        &mut self,
        count: usize,
        work_each: usize,
        rng: &mut Rng,
        deals: &mut Vec<State<G>>,
        stop: &StopCheck<'_>,
    ) -> Result<usize, Halt> {
        if !has_others_acted(self.sampler.view()) {
            return self.sampler.draw(count, work_each, rng, deals, stop);
        }
        let is_new = self.chains.len() < self.most_chains;
        let mut state = if is_new {
            self.sampler.state(rng)
        } else {
            self.chains.pop_front().expect("there is a chain")
        };
        let sweep = self.begin(&state);
        let affordable = SETTLING_WORK_EACH * count / step_work(self.sampler.view());
        let settling = (SETTLING_SWEEPS * sweep).max(self.least_settling).min(affordable);
        let steps = (FORGETTING_SWEEPS * sweep).max(if is_new { settling } else { 0 });
        for done in (0..steps).step_by(sweep) {
            stop.check()?;
            self.walk(&mut state, sweep.min(steps - done), rng);
        }
        let affordable = GAP_SHARE * (work_each * steps) as f64 / self.work.max(1) as f64;
        let gap = affordable.clamp(GAP.0 * sweep as f64, GAP.1 * sweep as f64).ceil() as usize;
        deals.clear();
        deals.push(state);
        while deals.len() < count {
            stop.check()?;
            self.walk(&mut state, gap, rng);
            deals.push(state);
        }
        self.chains.push_back(state);
        Ok(self.work + count)
    }
}

/// About the most work in a step of a chain for `view`: a replay, and the turns of two seats. After
/// gifts, a step tries more kinds of swap.
fn step_work<G: Game>(view: &View<G>) -> usize {
    let has_gifts = view.history.opening().any(|(_, event)| matches!(event, Event::Give { .. }));
    (2 + view.history.len() * 3 / (2 * view.game.players())) * (1 + usize::from(has_gifts))
}

/// If not, there is nothing to infer.
fn has_others_acted<G: Game>(view: &View<G>) -> bool {
    view.history.iter().any(|(seat, _)| seat != view.seat)
}

impl<'a, G: Learnable> Inference<'a, G, Player<'static>> {
    /// For players who mostly draw their actions from the shipped network.
    pub fn learned(sampler: Sampler<G>, situation: &'a Situation<G>) -> Self {
        Inference::new(sampler, situation, Player::new(G::network()))
    }
}

impl<'a, G: Hidden + Heuristic, P: Policy<G>> Inference<'a, G, P> {
    pub fn new(sampler: Sampler<G>, situation: &'a Situation<G>, policy: P) -> Inference<'a, G, P> {
        let (
            constraints,
            chains,
            turns,
            likelihood,
            proposed,
            work,
            places,
            lines,
            actions,
            chances,
        ) = Default::default();
        Inference {
            sampler,
            situation,
            policy,
            constraints,
            chains,
            most_chains: 1,
            least_settling: 0,
            turns,
            likelihood,
            proposed,
            work,
            places,
            lines,
            actions,
            chances,
        }
    }

    /// Has its draws take turns among so many chains. With few, each goes on for long and comes nearer to
    /// the rare deals that explain a bold call, at the price of draws that are a little alike.
    pub fn with_chains(self, most_chains: usize) -> Self {
        Inference { most_chains, ..self }
    }

    /// Has new chains settle thoroughly, for figures that are to be reported and not only compared.
    pub fn thorough(self) -> Self {
        Inference { least_settling: THOROUGH_STEPS, ..self }
    }

    /// Starts a chain at `state`. Returns the steps in a sweep.
    fn begin(&mut self, state: &State<G>) -> usize {
        (self.work, self.turns) = (0, Vec::new());
        self.judge(state, 0.0);
        swap::held(&self.sampler, state).len().max(1)
    }

    fn walk(&mut self, state: &mut State<G>, steps: usize, rng: &mut Rng) {
        (0..steps).for_each(|_| self.step(state, rng));
    }

    fn step(&mut self, state: &mut State<G>, rng: &mut Rng) {
        for draw in [Swap::of_unseen, Swap::in_one_hand, Swap::of_put_down] {
            let Some(swap) = draw(&self.sampler, state, rng) else { continue };
            self.work += 1 + state.history().len() / ACTIONS_PER_DECISION;
            let is_wanted = |next: &State<G>| {
                self.constraints.is_none_or(|wanted| wanted.allow(&next.position().table.hands))
            };
            if let Some(next) = swap.apply(&self.sampler, state).filter(is_wanted)
                && self.judge(&next, rng.unit())
            {
                *state = next;
            }
        }
    }

    /// Whether `state` is more than `least` times as likely as the chain's deal. If so, it is noted.
    fn judge(&mut self, state: &State<G>, least: f64) -> bool {
        self.find_changed_turns(state);
        let [by_policy, by_thumb] = &mut self.chances;
        self.policy.chances(&self.lines, &self.actions, by_policy);
        RulesOfThumb.chances(&self.lines, &self.actions, by_thumb);
        for (at, line) in self.lines.iter().enumerate() {
            let legal = line.position.legal(line.game()).len();
            self.proposed[self.places[at]].chances =
                Chances::of_action(by_policy[at], by_thumb[at], legal);
            self.work += usize::from(legal > 1);
        }
        let likelihood = likelihood(self.proposed.iter().map(|turn| (turn.seat, turn.chances)));
        let is_taken = likelihood >= least * self.likelihood;
        if is_taken {
            self.likelihood = likelihood;
            std::mem::swap(&mut self.turns, &mut self.proposed);
        }
        is_taken
    }

    /// Lists the other seats' turns in `state` as `proposed`, and notes those that need judging anew.
    fn find_changed_turns(&mut self, state: &State<G>) {
        let (mut line, viewer) =
            (Line::start(self.situation, *state.at(0).position()), self.sampler.view().seat);
        self.places.clear();
        self.lines.clear();
        self.actions.clear();
        self.proposed.clear();
        for action in state.history().actions() {
            let (seat, place) = (line.position.table.turn, self.proposed.len());
            if seat != viewer {
                let secrets = line.secrets();
                let same = self
                    .turns
                    .get(place)
                    .filter(|old| (old.secrets, old.action) == (secrets, action));
                let chances = same.map_or(Chances::CERTAIN, |old| old.chances);
                self.proposed.push(Turn { seat, secrets, action, chances });
                if same.is_none() {
                    self.places.push(place);
                    self.lines.push(line);
                    self.actions.push(action);
                }
            }
            line.apply_unchecked(action);
        }
    }
}

#[cfg(test)]
mod tests {
    use forehand_core::testing::{random_deal, random_game};
    use forehand_core::{Purpose, SeatSet};

    use super::*;
    use crate::bots::heuristic;
    use crate::bots::objective::Objective;
    use crate::toy::{Fast, Toy};

    /// Follows the heuristic half of the time, so that a short chain can cross between likely deals.
    struct Unsure;

    impl Policy<Toy<Fast>> for Unsure {
        fn advance(&mut self, _: &mut [Line<'_, Toy<Fast>>], _: SeatSet) -> bool {
            unreachable!("a belief plays nothing out")
        }

        fn chances(
            &mut self,
            lines: &[Line<'_, Toy<Fast>>],
            actions: &[Action],
            chances: &mut Vec<f64>,
        ) {
            RulesOfThumb.chances(lines, actions, chances);
            for (chance, line) in chances.iter_mut().zip(lines) {
                *chance = 0.5 * (*chance + 1.0 / line.position.legal(line.game()).len() as f64);
            }
        }
    }

    /// The chance of the other seats' actions in `state`, with every turn judged afresh.
    fn likelihood(state: &State<Toy<Fast>>, viewer: Seat) -> f64 {
        let (game, mut position, mut turns) = (state.game(), *state.at(0).position(), Vec::new());
        for action in state.history().actions() {
            let (seat, legal) = (position.table.turn, position.legal(game).len());
            let by_thumb = f64::from(heuristic::choose(game, &position) == action);
            let by_policy = 0.5 * (by_thumb + 1.0 / legal as f64);
            turns.push((seat, Chances::of_action(by_policy, by_thumb, legal)));
            position.apply_unchecked(game, action);
        }
        players::likelihood(turns.into_iter().filter(|&(seat, _)| seat != viewer))
    }

    #[test]
    fn the_chain_agrees_with_uniform_samples_that_are_weighted() {
        let (mut rng, mut most_inferred) = (Rng::new(1, Purpose::Bot, 0), 0.0_f64);
        let mut compared = 0;
        while compared < 10 {
            let game: Toy<Fast> = random_game(&mut rng);
            let mut state = random_deal(game, &mut rng);
            while state.position().table.played.len() < 3 && !state.position().is_over() {
                state.apply_unchecked(heuristic::choose(&game, state.position()));
            }
            let view = state.view(Seat::new(0));
            let (mut sampler, mut deals) = (Sampler::new(&view), Vec::new());
            // How often seat 1 holds each card, and how often it was dealt it.
            let shares = |deals: &[State<Toy<Fast>>], weight: &dyn Fn(&State<Toy<Fast>>) -> f64| {
                let (mut sums, mut total) = ([0.0; 128], 0.0);
                for deal in deals {
                    let (weight, seat) = (weight(deal), Seat::new(1));
                    deal.position().table.hands[seat]
                        .iter()
                        .for_each(|card| sums[card.index()] += weight);
                    deal.dealt()[seat].iter().for_each(|card| sums[64 + card.index()] += weight);
                    total += weight;
                }
                sums.map(|sum| sum / total)
            };
            sampler.draw(30_000, 0, &mut rng, &mut deals, &StopCheck::never()).unwrap();
            // Where a few samples have most of the weight, their mean is no standard for the chain.
            let weights: Vec<f64> = deals.iter().map(|deal| likelihood(deal, view.seat)).collect();
            let squares: f64 = weights.iter().map(|weight| weight * weight).sum();
            if weights.iter().sum::<f64>().powi(2) / squares < 3000.0 {
                continue;
            }
            compared += 1;
            let (uniform, weighted) =
                (shares(&deals, &|_| 1.0), shares(&deals, &|deal| likelihood(deal, view.seat)));
            let situation = Situation::new(&Objective::payoff(game, &view.position));
            let (mut chain, mut all) =
                (Inference::new(sampler, &situation, Unsure).with_chains(30), Vec::new());
            for _ in 0..30 {
                chain.draw(400, 0, &mut rng, &mut deals, &StopCheck::never()).unwrap();
                all.append(&mut deals);
            }
            let gap = |other: [f64; 128]| {
                (0..128).map(|at| f64::abs(weighted[at] - other[at])).fold(0.0, f64::max)
            };
            assert!(gap(shares(&all, &|_| 1.0)) < 0.05, "{view:?}");
            most_inferred = most_inferred.max(gap(uniform));
        }
        assert!(most_inferred > 0.15, "the play told nothing, so any chain would agree");
    }
}

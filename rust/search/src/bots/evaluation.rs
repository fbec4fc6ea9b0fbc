//! What actions are worth in deals whose cards are all known.

use forehand_core::{Action, Game, Position, Seat, State, payoff};

use super::heuristic::Heuristic;
use super::objective::Objective;
use super::policy::{Policy, SIDE_BY_SIDE};
use crate::net::race::RaceWeights;
use crate::net::{Line, Situation};
use crate::runtime::work::{Halt, StopCheck};

/// What a deal's usual swing is worth beside the chance, so that a settled match is played well.
const PAYOFF_WEIGHT: f64 = 0.002;

/// Values the actions of the seat to act.
pub trait Evaluation<G: Game> {
    /// The mean worth of each of `actions` over `deals`.
    fn evaluate(
        &mut self,
        deals: &[State<G>],
        actions: &[Action],
        stop: &StopCheck<'_>,
    ) -> Result<Vec<f64>, Halt>;
}

/// A policy finishes each deal, with every seat seeing only its own cards.
pub struct PlayOuts<'a, G: Heuristic, P> {
    objective: &'a Objective<G>,
    situation: &'a Situation<G>,
    weights: RaceWeights,
    policy: P,
    lines: Vec<Line<'a, G>>,
    /// That of each of `lines`, which has all the actions of one deal together.
    results: Vec<Ending>,
}

/// What the end of a deal gives the seat that was to act.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub payoff: f64,
    /// The chance of winning the match, or 0 if the deal is not played for one.
    pub chance: f64,
    /// What the seat plays for.
    pub worth: f64,
}

impl<'a, G: Heuristic, P: Policy<G>> PlayOuts<'a, G, P> {
    /// `weights` are as they were fitted, to matches between networks.
    pub fn new(
        objective: &'a Objective<G>,
        situation: &'a Situation<G>,
        weights: &RaceWeights,
        policy: P,
    ) -> PlayOuts<'a, G, P> {
        let weights = weights.times(objective.game.lead_safety());
        PlayOuts { objective, situation, weights, policy, lines: Vec::new(), results: Vec::new() }
    }

    /// Plays each of `deals` out after each of `actions`.
    pub fn finish(
        &mut self,
        deals: &[State<G>],
        actions: &[Action],
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        self.lines.clear();
        for deal in deals {
            let line = Line::of(self.situation, deal);
            self.lines.extend(actions.iter().map(|&action| line.after(action)));
        }
        for lines in self.lines.chunks_mut(SIDE_BY_SIDE) {
            stop.check()?;
            self.policy.play_out(lines);
        }
        let seat = deals[0].position().table.turn;
        self.results = self.lines.iter().map(|end| self.judge(&end.position, seat)).collect();
        Ok(())
    }

    fn judge(&self, end: &Position<G>, seat: Seat) -> Ending {
        let (objective, game) = (self.objective, &self.objective.game);
        let points = end.points(game);
        let payoff = payoff(game, end.table.dealer, &points, seat);
        let Some(race) = objective.race() else {
            return Ending { payoff, chance: 0.0, worth: payoff };
        };
        let useful = objective.useful_payoff(end, &points, seat) / objective.pace.swing;
        let chance = race.chances_after(&self.weights, end, &points).0[game.team(seat)];
        Ending { payoff, chance, worth: chance + PAYOFF_WEIGHT * useful }
    }

    /// The last positions of one of `count` actions.
    pub fn ends_of(&self, action: usize, count: usize) -> impl Iterator<Item = &Position<G>> {
        self.lines[action..].iter().step_by(count).map(|line| &line.position)
    }

    /// The mean payoff of `count` actions in each of the last deals.
    pub fn payoffs_by_deal(&self, count: usize) -> Vec<f64> {
        self.results.chunks(count).map(|ends| mean(ends.iter().map(|end| end.payoff))).collect()
    }

    /// The last results of one of `count` actions.
    pub fn results_of(&self, action: usize, count: usize) -> impl Iterator<Item = &Ending> {
        self.results[action..].iter().step_by(count)
    }
}

impl<G: Heuristic, P: Policy<G>> Evaluation<G> for PlayOuts<'_, G, P> {
    fn evaluate(
        &mut self,
        deals: &[State<G>],
        actions: &[Action],
        stop: &StopCheck<'_>,
    ) -> Result<Vec<f64>, Halt> {
        self.finish(deals, actions, stop)?;
        let worth =
            |action| mean(self.results_of(action, actions.len()).map(|ending| ending.worth));
        Ok((0..actions.len()).map(worth).collect())
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    weighted_mean(values.map(|value| (value, 1.0)))
}

/// Of values, each with a weight above zero.
pub fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut running = RunningMean::default();
    values.for_each(|(value, weight)| running.add(value, weight));
    running.mean
}

/// A weighted mean so far. Unlike a sum that is divided, it leaves a mean of equal values exactly that value.
#[derive(Clone, Copy, Default)]
pub struct RunningMean {
    pub mean: f64,
    pub weight: f64,
}

impl RunningMean {
    /// `weight` is above zero.
    #[inline]
    pub fn add(&mut self, value: f64, weight: f64) {
        self.weight += weight;
        self.mean += (value - self.mean) / (self.weight / weight);
    }
}

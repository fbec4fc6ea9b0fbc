//! One deal at each table, and the policy gradient that they give.
//!
//! The seats draw their actions from the policy. At each decision the likeliest choice and some of the
//! others are also played out, in the same deal, with every seat then taking its likeliest action. The
//! differences between those endings have no luck of the cards in them, so no critic is needed.

use forehand_core::{Action, MAX_SEATS, PerSeat, Position, Rng, Seat, SeatSet};
use forehand_search::bots::policy::{Policy, play_against};
use forehand_search::net::layers::LOGIT_ONE;
use forehand_search::net::{
    Choice, DealPart, Decisions, Learnable, Line, Network, Player, Situation, best, softmax,
};

use super::model::{Model, Weights};
use super::tables::{Assignment, Menu, Table, rewards};

/// A choice's weight in the gradient is its chance at this temperature, in the opening and in the play.
/// Above 1, a choice that has fallen out of favour can still come back.
const BREADTH: [f64; 2] = [2.5, 1.6];
/// A choice is played out with this many times its weight as the chance.
const TRIALS: f64 = 3.0;
/// The share of the choices that are made at random, so that the play after odd calls is learned too.
const ODD_SHARE: [f64; 2] = [0.02, 0.0];

/// What is played, and how.
pub struct Lesson<'a, G> {
    pub model: &'a Model,
    pub network: &'a Network,
    /// If there is one, it plays every team but that of seat 0.
    pub frozen: Option<&'a Network>,
    pub menu: &'a Menu<G>,
    /// The reward for entropy. The policy is best when its logits are the values divided by this.
    pub entropy: f64,
}

/// A choice that is compared with the likeliest one of its decision.
struct Trial {
    choice: usize,
    ending: usize,
    /// The choice's weight in the gradient, and the chance that it would be tried.
    weight: f64,
    chance: f64,
    /// Its logit, less the highest.
    gap: f64,
}

/// A decision that is learned from.
struct Example {
    seat: Seat,
    /// The ending of the likeliest choice.
    ending: usize,
    trials: std::ops::Range<usize>,
}

/// The examples of one part of a deal.
#[derive(Default)]
struct Examples {
    decisions: Decisions,
    examples: Vec<Example>,
    /// The weight of each choice.
    weights: Vec<f64>,
}

/// The deals in progress, and the lines that have branched from them.
struct Round<'a, G: Learnable> {
    /// The table of each ending. The first of each table has only likeliest actions.
    endings: Vec<usize>,
    /// The ending that each table is heading for, if it takes only likeliest actions from now on.
    heading: Vec<usize>,
    branches: Vec<Line<'a, G>>,
    branch_endings: Vec<usize>,
    trials: Vec<Trial>,
    parts: [Examples; 2],
    chances: Vec<f64>,
    weights: Vec<f64>,
}

impl<G: Learnable> Lesson<'_, G> {
    /// Plays a deal at each table and adds to `gradient`. Returns the decisions that were learned from.
    pub fn play(&self, tables: &mut [Table<G>], rng: &mut Rng, gradient: &mut Weights) -> u64 {
        let deals: Vec<_> =
            tables.iter_mut().map(|table| table.next_deal(self.menu, rng)).collect();
        let situations: Vec<_> = deals.iter().map(|deal| Situation::new(&deal.objective)).collect();
        let mut lines: Vec<_> = situations
            .iter()
            .zip(&deals)
            .map(|(situation, deal)| Line::start(situation, deal.start))
            .collect();
        let (mut player, mut frozen) = (Player::new(self.network), self.frozen.map(Player::new));
        let (learners, mut round) =
            (deals[0].objective.game.partners(Seat::new(0)), Round::new(lines.len()));
        let mut actions = Vec::new();
        while lines.iter().any(|line| !line.position.is_over()) {
            while frozen.as_mut().is_some_and(|frozen| {
                frozen.advance(&mut lines, SeatSet::all(MAX_SEATS) - learners)
            }) {}
            player.rate(&lines, |at, features, choices, logits| {
                let choice = if choices.len() == 1 {
                    0
                } else {
                    round.decide(at, &lines[at], features, choices, logits, rng)
                };
                actions.push((at, choices[choice].any_action(rng)));
            });
            for (at, action) in actions.drain(..) {
                lines[at].apply_unchecked(action);
                if deals[at].is_of_match {
                    tables[at].contest().apply(action).expect("the network keeps the rules");
                }
            }
        }
        match &mut frozen {
            Some(frozen) => play_against(&mut round.branches, &mut player, learners, frozen),
            None => player.play_out(&mut round.branches),
        }
        let mut rewards_by_ending = vec![PerSeat::default(); round.endings.len()];
        for (line, &ending) in
            lines.iter().zip(&round.heading).chain(round.branches.iter().zip(&round.branch_endings))
        {
            let deal = &deals[round.endings[ending]];
            rewards_by_ending[ending] =
                rewards(&deal.objective, &self.network.race, &line.position);
            if ending < deals.len() {
                self.add_race_gradient(deal, &line.position, gradient);
            }
        }
        for (part, examples) in DealPart::ALL.into_iter().zip(&round.parts) {
            let slopes = self.slopes(examples, &round.trials, &rewards_by_ending);
            self.model.add_gradient(self.network, part, &examples.decisions, &slopes, gradient);
        }
        round.parts.iter().map(|part| part.examples.len() as u64).sum()
    }

    /// For each choice, how much the reward rises with its logit.
    fn slopes(&self, part: &Examples, trials: &[Trial], rewards: &[PerSeat<f64>]) -> Vec<f32> {
        let mut slopes = vec![0.0; part.weights.len()];
        for (at, example) in part.examples.iter().enumerate() {
            let (span, mut mean) = (part.decisions.span(at), 0.0);
            for trial in &trials[example.trials.clone()] {
                let gain =
                    rewards[trial.ending][example.seat] - rewards[example.ending][example.seat];
                let advantage = trial.weight * (gain - self.entropy * trial.gap) / trial.chance;
                slopes[span.start + trial.choice] = advantage as f32;
                mean += advantage;
            }
            span.for_each(|choice| slopes[choice] -= (part.weights[choice] * mean) as f32);
        }
        slopes
    }

    /// Moves the chances of winning before a deal towards those after its `end`.
    fn add_race_gradient(&self, deal: &Assignment<G>, end: &Position<G>, gradient: &mut Weights) {
        let Some(race) = deal.objective.race() else { return };
        let (weights, mut slopes) = (&self.network.race, gradient.race_mut());
        let (before, after) =
            (race.chances(weights), race.chances_after(weights, end, &end.points(&race.game)));
        race.terms(|team, at, size| slopes[at] += ((after[team] - before[team]) * size) as f32);
    }
}

impl<'a, G: Learnable> Round<'a, G> {
    fn new(tables: usize) -> Round<'a, G> {
        let (branches, branch_endings, trials, parts, chances, weights) = Default::default();
        Round {
            endings: (0..tables).collect(),
            heading: (0..tables).collect(),
            branches,
            branch_endings,
            trials,
            parts,
            chances,
            weights,
        }
    }

    /// Draws the choice that `table` takes, and branches off those that are to be tried.
    fn decide(
        &mut self,
        table: usize,
        line: &Line<'a, G>,
        features: &[u16],
        choices: &[Choice],
        logits: &[i32],
        rng: &mut Rng,
    ) -> usize {
        let part = DealPart::of(line.position.table.phase).expect("the deal is not over");
        softmax(choices, logits, 1.0, &mut self.chances);
        softmax(choices, logits, BREADTH[part as usize], &mut self.weights);
        let odd_share = ODD_SHARE[part as usize];
        self.chances
            .iter_mut()
            .for_each(|chance| *chance += odd_share * (1.0 / choices.len() as f64 - *chance));
        let (likeliest, taken) = (best(logits), rng.weighted(self.chances.iter().copied()));
        let (ending, first_trial) = (self.heading[table], self.trials.len());
        for choice in (0..choices.len()).filter(|&choice| choice != likeliest) {
            let (weight, tried) = (self.weights[choice], (TRIALS * self.weights[choice]).min(1.0));
            if choice == taken {
                self.branch(line, choices[likeliest].action, ending);
                self.heading[table] = self.endings.len();
            } else if rng.unit() < tried {
                self.branch(line, choices[choice].action, self.endings.len());
            } else {
                continue;
            }
            let chance = 1.0 - (1.0 - tried) * (1.0 - self.chances[choice]);
            let gap = f64::from(logits[choice] - logits[likeliest]) / f64::from(LOGIT_ONE);
            self.trials.push(Trial { choice, ending: self.endings.len(), weight, chance, gap });
            self.endings.push(table);
        }
        if self.trials.len() > first_trial {
            let part = &mut self.parts[part as usize];
            part.decisions.push_parts(features, choices);
            part.weights.extend(&self.weights);
            part.examples.push(Example {
                seat: line.position.table.turn,
                ending,
                trials: first_trial..self.trials.len(),
            });
        }
        taken
    }

    fn branch(&mut self, line: &Line<'a, G>, action: Action, ending: usize) {
        self.branches.push(line.after(action));
        self.branch_endings.push(ending);
    }
}

//! Asks a network about many lines at once, which is faster than one at a time.

use std::cmp::Reverse;

use forehand_core::{Action, Position, SeatSet};

use super::layers::LOGIT_ONE;
use super::{Choice, DealPart, Decisions, Learnable, Line, Network};
use crate::bots::policy::Policy;
use crate::bots::strongest::constants::{LOOSE_CALL, LOOSE_CARD, LOOSE_TEMPERATURE};
use crate::runtime::cpu::Cpu;
use crate::tuning::tuned;

/// A network, with room to work.
pub struct Player<'n> {
    network: &'n Network,
    cpu: Cpu,
    decisions: Decisions,
    logits: Vec<i32>,
    /// The line of each decision.
    owners: Vec<usize>,
}

impl<'n> Player<'n> {
    pub fn new(network: &'n Network) -> Player<'n> {
        let (decisions, logits, owners) = Default::default();
        Player { network, cpu: Cpu::chosen(), decisions, logits, owners }
    }

    /// Finds the choices of the seat to act in each of `lines` whose deal is not over, and their logits.
    ///
    /// `hear` is told each line's place, and the features, choices and logits, in no fixed order. A
    /// lone choice has no features.
    pub fn rate<G: Learnable>(
        &mut self,
        lines: &[Line<'_, G>],
        mut hear: impl FnMut(usize, &[u16], &[Choice], &[i32]),
    ) {
        for part in DealPart::ALL {
            self.clear();
            for (at, line) in lines.iter().enumerate() {
                if DealPart::of(line.position.table.phase) == Some(part)
                    && let Some(only) = self.add(at, line)
                {
                    hear(at, &[], &[only], &[0]);
                }
            }
            self.evaluate(part);
            for (decision, &at) in self.owners.iter().enumerate() {
                let (decisions, logits) =
                    (&self.decisions, &self.logits[self.decisions.span(decision)]);
                hear(at, decisions.features(decision), decisions.choices(decision), logits);
            }
        }
    }

    /// The choices of the seat to act, with the chance of each of their actions. The likeliest is first.
    /// `temperature`, which is above zero, divides the logits before they become chances.
    pub fn ranked<G: Learnable>(
        &mut self,
        line: &Line<'_, G>,
        temperature: f64,
    ) -> Vec<(Choice, f64)> {
        let (mut ranked, mut chances) = (Vec::new(), Vec::new());
        self.rate(std::slice::from_ref(line), |_, _, choices, logits| {
            softmax(choices, logits, temperature, &mut chances);
            let mut order: Vec<_> = (0..choices.len()).collect();
            order.sort_by_key(|&at| Reverse(logits[at]));
            ranked.extend(
                order.into_iter().map(|at| (choices[at], chances[at] / choices[at].size() as f64)),
            );
        });
        ranked
    }

    /// [`Policy::advance`], which also tells each line's place and each action taken in it.
    pub fn act<G: Learnable>(
        &mut self,
        lines: &mut [Line<'_, G>],
        seats: SeatSet,
        tell: &mut dyn FnMut(usize, Action),
    ) -> bool {
        let part_of = |Line { position: Position { table, .. }, .. }: &Line<'_, G>| {
            DealPart::of(table.phase).filter(|_| seats.contains(table.turn))
        };
        let Some(part) = lines.iter().filter_map(part_of).min_by_key(|&part| part as usize) else {
            return false;
        };
        self.clear();
        for (at, line) in lines.iter_mut().enumerate() {
            while part_of(line) == Some(part)
                && let Some(only) = self.add(at, line)
            {
                line.apply_unchecked(only.action);
                tell(at, only.action);
            }
        }
        self.evaluate(part);
        for (decision, &at) in self.owners.iter().enumerate() {
            let logits = &self.logits[self.decisions.span(decision)];
            let action = self.decisions.choices(decision)[best(logits)].action;
            lines[at].apply_unchecked(action);
            tell(at, action);
        }
        true
    }

    fn clear(&mut self) {
        self.decisions.clear();
        self.owners.clear();
    }

    /// Adds the decision of the line at `at` or, if it has only one choice, returns that.
    #[inline(never)]
    fn add<G: Learnable>(&mut self, at: usize, line: &Line<'_, G>) -> Option<Choice> {
        let only = self.cpu.run(
            #[inline(always)]
            || self.decisions.push(line),
        );
        self.owners.extend(only.is_none().then_some(at));
        only
    }

    fn evaluate(&mut self, part: DealPart) {
        self.network.layers(part).evaluate(self.cpu, &self.decisions, &mut self.logits);
    }
}

/// In a play-out every seat takes its likeliest action.
impl<G: Learnable> Policy<G> for Player<'_> {
    fn advance(&mut self, lines: &mut [Line<'_, G>], seats: SeatSet) -> bool {
        self.act(lines, seats, &mut |_, _| ())
    }

    /// A player who searches mostly takes the network's likeliest choice, and otherwise one that it
    /// thinks nearly as good. So these chances mix a sharp policy with a loose one.
    fn chances(&mut self, lines: &[Line<'_, G>], actions: &[Action], chances: &mut Vec<f64>) {
        let temperature = tuned!(LOOSE_TEMPERATURE) * f64::from(LOGIT_ONE);
        chances.resize(lines.len(), 0.0);
        self.rate(lines, |at, _, choices, logits| {
            let (highest, mut taken, mut totals) = (logits[best(logits)], [0.0; 2], [0.0; 2]);
            for (choice, &logit) in choices.iter().zip(logits) {
                let loose = libm::exp(f64::from(logit - highest) / temperature);
                let weights = [(loose * loose) * (loose * loose), loose];
                totals = [0, 1].map(|kind| totals[kind] + choice.size() as f64 * weights[kind]);
                if choice.contains(actions[at]) {
                    taken = weights;
                }
            }
            let [sharp, loose] = [0, 1].map(|kind| taken[kind] / totals[kind]);
            let is_call = matches!(actions[at], Action::Call(_));
            let share = if is_call { tuned!(LOOSE_CALL) } else { tuned!(LOOSE_CARD) };
            chances[at] = sharp + share * (loose - sharp);
        });
    }
}

/// The place of the first of the highest logits.
#[inline]
pub fn best(logits: &[i32]) -> usize {
    (1..logits.len()).fold(0, |best, at| if logits[at] > logits[best] { at } else { best })
}

/// Replaces `chances` with that of each choice: of all its actions together. They are the same on any CPU.
#[inline]
pub fn softmax(choices: &[Choice], logits: &[i32], temperature: f64, chances: &mut Vec<f64>) {
    let highest = logits[best(logits)];
    let weight = |(choice, &logit): (&Choice, &i32)| {
        choice.size() as f64
            * libm::exp(f64::from(logit - highest) / (temperature * f64::from(LOGIT_ONE)))
    };
    chances.clear();
    chances.extend(choices.iter().zip(logits).map(weight));
    let total: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance /= total);
}

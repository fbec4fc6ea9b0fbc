//! Fits the weights that order the solver's moves, to make its searches small.
//!
//! It solves deals that the heuristic has bid, half of them under random options. The method is
//! simultaneous perturbation (SPSA): each deal is solved with every weight moved up or down at random,
//! and again with every weight moved the other way. A weight then goes towards the side on which a
//! round's searches were smaller. Sizes count by their logarithms, so that no few deals decide.

use std::str::FromStr;

use forehand_core::{Context, Contract, Phase, Position, Purpose, RawContext, Rng, State, Table};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::{Playable, heuristic};
use forehand_search::runtime::work::{Halt, StopCheck};
use forehand_search::solve::{DealSolver, Goal, Solver, points, tricks};
use forehand_search::tuning::{NODES_LEFT, Tunable};

use crate::deals::{TEST_SEED, deal, mixed_options};
use crate::settings::Settings;
use crate::stats::Summary;

/// No weight goes further from zero than this, since some tables hold bytes.
const LARGEST_WEIGHT: f64 = 127.0;
/// A round moves a weight by this share of its [`reach`] for each standard error of evidence: at first,
/// and at the end.
const RATES: [f64; 2] = [0.15, 0.02];
/// What a search costs before its first node, in nodes.
const OVERHEAD: f64 = 10.0;

/// How far a trial moves `weight`. Small weights are often those of large features.
fn reach(weight: f64) -> f64 {
    (4.0 + weight.abs() / 5.0).round()
}

/// What is solved for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Payoff,
    Tricks,
    /// The tricks with no trump, as in bridge. Only for two pairs and a pack of 52.
    NoTrump,
}

impl Task {
    pub const ALL: [Task; 3] = [Task::Payoff, Task::Tricks, Task::NoTrump];

    pub fn suits(self, game: AnyGame) -> bool {
        fn is_like_bridge<G: Playable>(game: G) -> bool {
            (game.players(), game.team_count(), game.deck().len()) == (4, 2, 52)
        }
        self != Task::NoTrump || dispatch!(AnyGame, game, game => is_like_bridge(game))
    }
}

impl FromStr for Task {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Task, Self::Err> {
        let place = ["payoff", "tricks", "no-trump"].iter().position(|&name| name == text);
        place.map(|place| Task::ALL[place]).ok_or("a task is payoff, tricks or no-trump")
    }
}

/// The weights of both searches.
pub fn tunables() -> Vec<Tunable> {
    [tricks::weights::TUNABLES, points::weights::TUNABLES].concat()
}

/// The positions to solve.
pub struct Workload {
    pub games: Vec<AnyGame>,
    pub tasks: Vec<Task>,
    /// For each game and task.
    pub deals: u64,
    /// The heuristic plays on until no more tricks than this are left.
    pub tricks: u8,
    /// A search is cut off here and counts as this many nodes, because a few would take minutes.
    pub most_nodes: u64,
}

/// The mean nodes of one game and task on the test deals.
pub struct Row {
    pub game: &'static str,
    pub task: Task,
    pub before: f64,
    pub after: f64,
    /// The searches that were cut off, before and after.
    pub cut_off: [usize; 2],
}

type Search = dyn Fn(&StopCheck<'_>) -> Result<f64, Halt> + Sync;

struct Problem {
    game: &'static str,
    task: Task,
    search: Box<Search>,
}

struct Outcome {
    nodes: f64,
    /// None if the search was cut off.
    value: Option<f64>,
    /// For each weight, whether the search used it.
    used: Vec<bool>,
}

impl Workload {
    /// `start`, improved for so many `rounds`, each on new deals. `done` is told of each.
    pub fn fit(&self, start: &Settings, rounds: u32, done: impl Fn(u32)) -> Settings {
        let mut weights: Vec<f64> = start.0.iter().flat_map(|(_, table)| table.clone()).collect();
        for round in 0..rounds {
            let rate = RATES[0] + (RATES[1] - RATES[0]) * f64::from(round) / f64::from(rounds);
            let evidence = self.evidence(start, &weights, start.training_seed(round));
            for (weight, evidence) in weights.iter_mut().zip(evidence) {
                let moved = *weight + rate * reach(*weight) * evidence;
                *weight = moved.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
            done(round + 1);
        }
        with_weights(start, weights.into_iter())
    }

    /// For each of `weights`, how much better a higher value does, in standard errors.
    fn evidence(&self, settings: &Settings, weights: &[f64], seed: u64) -> Vec<f64> {
        let problems: Vec<_> = (0..).zip(self.problems(seed)).collect();
        let trials = settings.run(&problems, |(index, problem)| {
            let mut rng = Rng::new(seed, Purpose::Bot, *index);
            let signs: Vec<f64> = weights.iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect();
            let [up, down] = [1.0, -1.0].map(|way| {
                let moved = weights.iter().zip(&signs).map(|(&w, sign)| w + way * sign * reach(w));
                let tried = with_weights(settings, moved);
                tried.0.iter().for_each(|(tunable, values)| (tunable.set)(values));
                self.solve(&tried, problem)
            });
            // A search that never reads a weight says nothing about it.
            let (saving, used) = (saving(&down, &up), up.used.iter().zip(&down.used));
            let credit = |(sign, (up, down)): (f64, _)| sign * saving * f64::from(up | down);
            signs
                .into_iter()
                .zip(used.map(|(&up, &down)| (up, down)))
                .map(credit)
                .collect::<Vec<_>>()
        });
        let evidence = |weight: usize| {
            let credits = trials.iter().map(|trial| trial[weight]);
            let squares: f64 = credits.clone().map(|credit| credit * credit).sum();
            credits.sum::<f64>() / squares.sqrt().max(f64::MIN_POSITIVE)
        };
        (0..weights.len()).map(evidence).collect()
    }

    /// The nodes with each of two settings on the test deals, and the mean logarithm of their ratio.
    pub fn compare(&self, before: &Settings, after: &Settings) -> (Vec<Row>, Summary) {
        let problems = self.problems(TEST_SEED);
        let [old, new] = [before, after]
            .map(|values| values.run(&problems, |problem| self.solve(values, problem)));
        let row = |first: usize| {
            let [old, new] = [&old, &new].map(|all| &all[first..][..self.deals as usize]);
            let Problem { game, task, .. } = problems[first];
            let cut_off =
                [old, new].map(|all| all.iter().filter(|outcome| outcome.value.is_none()).count());
            Row { game, task, before: mean_nodes(old), after: mean_nodes(new), cut_off }
        };
        let savings: Vec<_> = old.iter().zip(&new).map(|(old, new)| saving(old, new)).collect();
        ((0..old.len()).step_by(self.deals as usize).map(row).collect(), Summary::of(&savings))
    }

    /// The problems of each game and task in turn.
    fn problems(&self, seed: u64) -> Vec<Problem> {
        let of_game = |game: &AnyGame| {
            let has = |task: &&Task| task.suits(*game);
            let of_task =
                |&task| dispatch!(AnyGame, *game, game => self.problems_of(game, task, seed));
            self.tasks.iter().filter(has).flat_map(of_task).collect::<Vec<_>>()
        };
        self.games.iter().flat_map(of_game).collect()
    }

    fn problems_of<G: Playable>(&self, usual: G, task: Task, seed: u64) -> Vec<Problem> {
        let positions = (0..).zip(mixed_options(usual)).filter_map(|(index, game)| {
            let game = if task == Task::NoTrump { usual } else { game };
            Some((game, self.play_to_start(&game, deal_with_bags(game, seed, index))?))
        });
        let problem = |(game, position): (G, Position<G>)| {
            let side = game.side(&position, position.table.turn);
            let search = move |stop: &StopCheck<'_>| match task {
                Task::Payoff => Solver::new().value(&game, &position, side, Goal::Payoff, stop),
                Task::Tricks => Solver::new().value(&game, &position, side, Goal::Tricks, stop),
                Task::NoTrump => {
                    let table = Table { contract: Contract::Undecided, ..position.table };
                    let rules = game.trick_rules().unrestricted();
                    DealSolver::for_tricks(&mut Solver::new(), rules, side, stop).value(&table)
                }
            };
            Problem { game: G::NAME, task, search: Box::new(search) }
        };
        positions.take(self.deals as usize).map(problem).collect()
    }

    /// Where the solver takes over from the heuristic; none if the deal ends first.
    fn play_to_start<G: Playable>(
        &self,
        game: &G,
        mut position: Position<G>,
    ) -> Option<Position<G>> {
        while position.table.phase != Phase::Play || position.table.tricks_left > self.tricks {
            position.table.to_act()?;
            position.apply_unchecked(game, heuristic::choose(game, &position));
        }
        Some(position)
    }

    /// `settings` must have been set on this thread.
    fn solve(&self, settings: &Settings, problem: &Problem) -> Outcome {
        NODES_LEFT.set(self.most_nodes);
        let value = (problem.search)(&StopCheck::never());
        assert_ne!(value, Err(Halt::OutOfMemory));
        let used = |(tunable, table): &(Tunable, Vec<f64>)| (0..table.len()).map(tunable.was_read);
        Outcome {
            nodes: (self.most_nodes - NODES_LEFT.replace(u64::MAX)) as f64,
            value: value.ok(),
            used: settings.0.iter().flat_map(used).collect(),
        }
    }
}

/// A deal. In a game with bags, one in four starts with both teams close to the penalty.
fn deal_with_bags<G: Playable>(game: G, seed: u64, index: u64) -> Position<G> {
    let raw = RawContext { dealer: None, scores: None, carry: Some(vec![9, 8, 9, 8]), number: 0 };
    match Context::for_deal(&game, &raw) {
        Ok(context) if index.is_multiple_of(4) => {
            *State::shuffled(game, context, seed, index).position()
        }
        _ => deal(game, seed, index),
    }
}

/// The tables of `settings`, filled with the nearest numbers to `weights` that they can hold.
fn with_weights(settings: &Settings, mut weights: impl Iterator<Item = f64>) -> Settings {
    let mut filled = settings.clone();
    for (tunable, table) in &mut filled.0 {
        for (number, weight) in table.iter_mut().zip(&mut weights) {
            // Adding zero turns −0 into 0.
            *number =
                weight.round().clamp(tunable.least.max(-LARGEST_WEIGHT), LARGEST_WEIGHT) + 0.0;
        }
    }
    filled
}

fn mean_nodes(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| outcome.nodes).sum::<f64>() / outcomes.len() as f64
}

/// The logarithm of how many times smaller `new` is than `old`, on the same problem.
fn saving(old: &Outcome, new: &Outcome) -> f64 {
    if let (Some(old), Some(new)) = (old.value, new.value) {
        assert_eq!(old, new, "the order of the moves changed a value");
    }
    ((old.nodes + OVERHEAD) / (new.nodes + OVERHEAD)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workload(deals: u64, tricks: u8) -> Workload {
        let (games, tasks) = (AnyGame::defaults().collect(), Task::ALL.into());
        Workload { games, tasks, deals, tricks, most_nodes: 2000 }
    }

    fn spoilt(name: &str, spoil: fn(f64) -> f64) -> Settings {
        let mut settings = Settings::shipped(&tunables(), Some(name)).unwrap();
        settings.0[0].1.iter_mut().for_each(|weight| *weight = spoil(*weight));
        settings
    }

    #[test]
    fn a_spoilt_weight_is_improved() {
        let start = spoilt("LED_SUITS", |_| 8.0);
        let fitted = workload(20, 5).fit(&start, 6, |_| ());
        let (_, saved) = workload(150, 5).compare(&start, &fitted);
        assert!(saved.mean > saved.margin(), "{saved}");
    }

    #[test]
    fn reversed_weights_cost_nodes() {
        let shipped = Settings::shipped(&tunables(), None).unwrap();
        let (_, saved) = workload(60, 5).compare(&shipped, &spoilt("LEADS", |weight| -weight));
        assert!(saved.mean < -saved.margin(), "{saved}");
    }

    #[test]
    fn the_workload_reaches_every_weight_and_its_counts_repeat() {
        let (workload, shipped) = (workload(60, 8), Settings::shipped(&tunables(), None).unwrap());
        let problems = workload.problems(TEST_SEED);
        let outcomes = shipped.run(&problems, |problem| workload.solve(&shipped, problem));
        let names =
            shipped.0.iter().flat_map(|(tunable, table)| table.iter().map(|_| tunable.name));
        for (weight, name) in names.enumerate() {
            assert!(outcomes.iter().any(|outcome| outcome.used[weight]), "{name}, weight {weight}");
        }
        assert_eq!(workload.compare(&shipped, &shipped).1.deviation, 0.0);
    }
}

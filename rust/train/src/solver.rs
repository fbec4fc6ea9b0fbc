//! Fits the weights that order the solver's moves, to make its searches small.
//!
//! A round solves deals that the heuristic has bid, half of them under random options, for each game
//! and goal. It moves one weight at a time, and keeps a step that saves more nodes than its standard
//! error. Nodes count as a share of the mean of their game and goal, so that each of those has the
//! same say.

use forehand_core::{Phase, Position};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::{Playable, heuristic};
use forehand_search::runtime::work::{Halt, StopCheck};
use forehand_search::solve::{Goal, Solver, points, tricks};
use forehand_search::tuning::{NODES_LEFT, Tunable};

use crate::deals::{TEST_SEED, deal, mixed_options};
use crate::settings::Settings;
use crate::stats::{Summary, is_clear_gain};

/// The steps tried for each weight.
const STEPS: [f64; 2] = [16.0, 4.0];
/// No weight goes further from zero than this, since some tables hold bytes.
const LARGEST_WEIGHT: f64 = 127.0;

/// The weights of both searches.
pub fn tunables() -> Vec<Tunable> {
    [tricks::weights::TUNABLES, points::weights::TUNABLES].concat()
}

/// The positions to solve.
pub struct Workload {
    pub games: Vec<AnyGame>,
    /// For each game and goal.
    pub deals: u64,
    /// The heuristic plays on until no more tricks than this are left.
    pub tricks: u8,
    /// A search is cut off here and counts as this many nodes, because a few would take minutes.
    pub most_nodes: u64,
}

/// The mean nodes of one game and goal on the test deals.
pub struct Row {
    pub game: &'static str,
    pub goal: Goal,
    pub before: f64,
    pub after: f64,
    /// The searches that were cut off, before and after.
    pub cut_off: [usize; 2],
}

type Search = dyn Fn(&StopCheck<'_>) -> Result<f64, Halt> + Sync;

struct Problem {
    game: &'static str,
    goal: Goal,
    search: Box<Search>,
}

struct Outcome {
    nodes: f64,
    /// None if the search was cut off.
    value: Option<f64>,
    /// For each of the settings, whether the search used it.
    used: Vec<bool>,
}

impl Workload {
    /// Improves `settings` on the deals of `round`.
    pub fn improve(&self, settings: &mut Settings, round: u32) {
        let problems = self.problems(settings.training_seed(round));
        let mut best = self.solve(settings, &problems.iter().collect::<Vec<_>>());
        let scales = self.scales(&best);
        let sizes = settings.0.iter().map(|(_, weights)| weights.len()).enumerate();
        let places: Vec<_> =
            sizes.flat_map(|(table, size)| (0..size).map(move |at| (table, at))).collect();
        for size in STEPS {
            for &(table, at) in &places {
                // A search that never reads a table cannot change with it. One that was cut off
                // would take most of the time, and nearly always be cut off again.
                let is_served = |&i: &usize| best[i].used[table] && best[i].value.is_some();
                let served: Vec<_> = (0..best.len()).filter(is_served).collect();
                let jobs: Vec<_> = served.iter().map(|&i| &problems[i]).collect();
                for step in [size, -size] {
                    let mut tried = settings.clone();
                    let (tunable, weights) = &mut tried.0[table];
                    weights[at] = (weights[at] + step)
                        .clamp(tunable.least.max(-LARGEST_WEIGHT), LARGEST_WEIGHT);
                    let outcomes = self.solve(&tried, &jobs);
                    let savings = served
                        .iter()
                        .zip(&outcomes)
                        .map(|(&i, new)| saving(&best[i], new) / scales[i]);
                    if is_clear_gain(savings) {
                        served.iter().zip(outcomes).for_each(|(&i, new)| best[i] = new);
                        *settings = tried;
                        break;
                    }
                }
            }
        }
    }

    /// The nodes with each of two settings on the test deals, and the mean share of them saved.
    pub fn compare(&self, before: &Settings, after: &Settings) -> (Vec<Row>, Summary) {
        let problems = self.problems(TEST_SEED);
        let jobs: Vec<_> = problems.iter().collect();
        let (old, new) = (self.solve(before, &jobs), self.solve(after, &jobs));
        let row = |first: usize| {
            let [old, new] = [&old, &new].map(|all| &all[first..][..self.deals as usize]);
            let Problem { game, goal, .. } = problems[first];
            let cut_off =
                [old, new].map(|all| all.iter().filter(|outcome| outcome.value.is_none()).count());
            Row { game, goal, before: mean_nodes(old), after: mean_nodes(new), cut_off }
        };
        let scales = self.scales(&old);
        let savings: Vec<_> =
            (0..old.len()).map(|i| saving(&old[i], &new[i]) / scales[i]).collect();
        ((0..old.len()).step_by(self.deals as usize).map(row).collect(), Summary::of(&savings))
    }

    /// The problems of each game and goal in turn. No two of a game have the same deal.
    fn problems(&self, seed: u64) -> Vec<Problem> {
        let of_game =
            |game: &AnyGame| dispatch!(AnyGame, *game, game => self.problems_of(game, seed));
        self.games.iter().flat_map(of_game).collect()
    }

    fn problems_of<G: Playable>(&self, usual: G, seed: u64) -> Vec<Problem> {
        let positions = (0..).zip(mixed_options(usual)).filter_map(|(index, game)| {
            Some((game, self.play_to_start(&game, deal(game, seed, index))?))
        });
        let goals = [Goal::Payoff, Goal::Tricks].into_iter();
        let goals = goals.flat_map(|goal| std::iter::repeat_n(goal, self.deals as usize));
        let problem = |(goal, (game, position)): (Goal, (G, Position<G>))| {
            let side = game.side(&position, position.table.turn);
            let search =
                move |stop: &StopCheck<'_>| Solver::new().value(&game, &position, side, goal, stop);
            Problem { game: G::NAME, goal, search: Box::new(search) }
        };
        goals.zip(positions).map(problem).collect()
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

    fn solve(&self, settings: &Settings, problems: &[&Problem]) -> Vec<Outcome> {
        settings.run(problems, |problem| {
            NODES_LEFT.set(self.most_nodes);
            let value = (problem.search)(&StopCheck::never());
            assert_ne!(value, Err(Halt::OutOfMemory));
            Outcome {
                nodes: (self.most_nodes - NODES_LEFT.replace(u64::MAX)) as f64,
                value: value.ok(),
                used: settings.0.iter().map(|(tunable, _)| (tunable.was_read)()).collect(),
            }
        })
    }

    /// For each outcome, the mean nodes of its game and goal.
    fn scales(&self, outcomes: &[Outcome]) -> Vec<f64> {
        let groups = outcomes.chunks(self.deals as usize);
        groups.flat_map(|group| vec![mean_nodes(group).max(1.0); group.len()]).collect()
    }
}

fn mean_nodes(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| outcome.nodes).sum::<f64>() / outcomes.len() as f64
}

/// The nodes that `new` saves on the same problem as `old`.
fn saving(old: &Outcome, new: &Outcome) -> f64 {
    if let (Some(old), Some(new)) = (old.value, new.value) {
        assert_eq!(old, new, "the order of the moves changed a value");
    }
    old.nodes - new.nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workload(deals: u64, tricks: u8) -> Workload {
        Workload { games: AnyGame::defaults().collect(), deals, tricks, most_nodes: 2000 }
    }

    fn spoilt(name: &str, spoil: fn(f64) -> f64) -> Settings {
        let mut settings = Settings::shipped(&tunables(), Some(name)).unwrap();
        settings.0[0].1.iter_mut().for_each(|weight| *weight = spoil(*weight));
        settings
    }

    #[test]
    fn a_spoilt_weight_is_improved() {
        let start = spoilt("EACH_REPLY", |_| 8.0);
        let mut fitted = start.clone();
        workload(80, 5).improve(&mut fitted, 0);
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
    fn the_workload_reaches_every_table_and_its_counts_repeat() {
        let (workload, shipped) = (workload(40, 6), Settings::shipped(&tunables(), None).unwrap());
        let problems = workload.problems(TEST_SEED);
        let outcomes = workload.solve(&shipped, &problems.iter().collect::<Vec<_>>());
        for (table, (tunable, _)) in shipped.0.iter().enumerate() {
            let serves = |outcome: &Outcome| outcome.value.is_some() && outcome.used[table];
            assert!(outcomes.iter().any(serves), "{}", tunable.name);
        }
        assert_eq!(workload.compare(&shipped, &shipped).1.deviation, 0.0);
    }
}

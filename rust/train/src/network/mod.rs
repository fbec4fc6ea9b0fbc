//! Trains a game's network by self-play. `docs/strength.md` has the method.

mod checkpoint;
mod duplicate;
mod model;
mod optimiser;
mod self_play;
mod tables;

use forehand_core::{Purpose, Rng};
use forehand_search::net::{Learnable, Network};
use rayon::prelude::*;

pub use self::duplicate::duplicate;
use self::model::{Model, Weights};
use self::self_play::Lesson;
pub use self::tables::Menu;
use self::tables::Table;

/// The deals in a step, which the threads share.
const TABLES: u64 = 384;
/// The learning rate rises to this over so many steps, and falls to nothing by the end of the run.
const RATE: f64 = 1e-3;
const WARM_UP: f64 = 100.0;
/// The reward for entropy as a run begins and as it ends, in swings. With much less, a policy settles
/// early on poor choices.
const ENTROPY: (f64, f64) = (0.07, 0.015);

/// What decides a run. With the same CPU, the same plan gives the same weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub seed: u64,
    /// The decisions to learn from.
    pub decisions: u64,
    pub threads: u64,
    /// Whether it starts from the shipped weights, and not from nothing.
    pub is_from_shipped: bool,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub steps: u64,
    pub deals: u64,
    pub decisions: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub plan: Plan,
    pub progress: Progress,
    model: Model,
}

impl Run {
    pub fn new<G: Learnable>(plan: Plan) -> Run {
        let start = plan.is_from_shipped.then(G::network);
        let model = Model::new(
            Network::sizes::<G>(),
            start,
            &mut Rng::new(plan.seed, Purpose::Bot, u64::MAX),
        );
        Run { plan, progress: Progress::default(), model }
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f64 {
        (self.progress.decisions as f64 / self.plan.decisions as f64).min(1.0)
    }

    pub fn network(&self) -> Network {
        self.model.rounded()
    }

    /// Takes up to `steps` steps: against `frozen` if there is one, and otherwise against itself. The
    /// tables begin new matches, so a run can be saved and resumed between two rounds.
    pub fn play_round<G: Learnable>(
        &mut self,
        steps: u64,
        menu: &Menu<G>,
        frozen: Option<&Network>,
    ) {
        let mut rng = Rng::new(self.plan.seed, Purpose::Bot, self.progress.steps);
        let tables_each = TABLES.div_ceil(self.plan.threads);
        let worker = |_| {
            let tables: Vec<Table<G>> = (0..tables_each).map(|_| Table::new()).collect();
            (tables, rng.fork(), Weights::zeros(Network::sizes::<G>()))
        };
        let mut workers: Vec<_> = (0..self.plan.threads).map(worker).collect();
        for _ in 0..steps {
            let done = self.share_done();
            if done >= 1.0 {
                break;
            }
            let (network, entropy) =
                (self.model.rounded(), ENTROPY.0 * (ENTROPY.1 / ENTROPY.0).powf(done));
            let lesson = Lesson { model: &self.model, network: &network, frozen, menu, entropy };
            let play =
                |(tables, rng, gradient): &mut (Vec<_>, _, _)| lesson.play(tables, rng, gradient);
            self.progress.decisions += workers.par_iter_mut().map(play).sum::<u64>();
            self.progress.deals += tables_each * self.plan.threads;
            let ((_, _, gradient), others) = workers.split_first_mut().expect("there is a thread");
            others.iter_mut().for_each(|(_, _, other)| gradient.take_from(other));
            self.progress.steps += 1;
            let warmth = (self.progress.steps as f64 / WARM_UP).min(1.0);
            self.model.step(gradient, (RATE * warmth * (1.0 - done)) as f32, &mut rng);
        }
    }
}

#[cfg(test)]
mod tests {
    use forehand_core::testing::default_game;
    use forehand_engine::{AnyGame, dispatch};
    use forehand_search::net::Player;

    use super::*;

    const PLAN: Plan = Plan { seed: 1, decisions: 1 << 40, threads: 2, is_from_shipped: false };

    /// Runs a check on the first game, which has short deals.
    macro_rules! check {
        ($check:ident) => {
            dispatch!(AnyGame, AnyGame::defaults().next().unwrap(), game => $check(game))
        };
    }

    #[test]
    fn a_short_run_beats_the_network_that_it_began_as() {
        fn learns<G: Learnable>(game: G) {
            let mut run = Run::new::<G>(PLAN);
            let before = run.network();
            run.play_round::<G>(25, &Menu::Plain, None);
            let gain =
                duplicate(game, &mut Player::new(&run.network()), &mut Player::new(&before), 500);
            assert!(gain.mean > 2.0 * gain.margin(), "{gain}");
        }
        check!(learns);
    }

    #[test]
    fn a_resumed_run_is_the_same_as_one_that_never_stopped() {
        fn resumes<G: Learnable>(_: G) {
            let (menu, mut run) = (Menu::Mixed(vec![default_game::<G>()]), Run::new::<G>(PLAN));
            let path =
                std::env::temp_dir().join(format!("forehand-{}.checkpoint", std::process::id()));
            run.play_round(2, &menu, None);
            run.save(&path).unwrap();
            let (mut resumed, saved) = (Run::load::<G>(&path).unwrap(), run.clone());
            run.play_round(2, &menu, None);
            resumed.play_round(2, &menu, None);
            assert!(resumed == run && run.model != saved.model);
            std::fs::write(&path, [0; 100]).unwrap();
            assert!(Run::load::<G>(&path).is_err());
            std::fs::remove_file(path).unwrap();
        }
        check!(resumes);
    }

    #[test]
    fn a_run_from_the_shipped_weights_begins_with_them() {
        fn begins<G: Learnable>(_: G) {
            assert!(
                Run::new::<G>(Plan { is_from_shipped: true, ..PLAN }).network() == *G::network()
            );
        }
        check!(begins);
    }
}

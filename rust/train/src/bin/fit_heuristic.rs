//! Fits the weights of the heuristic's calls in self-play, and tests them on other deals.
//!
//!     cargo run --profile quick --bin fit_heuristic -- GAME [ROUNDS] [DEALS] [--write]
//!
//! A round plays deals with the current weights, half of them under random options, and at each
//! call plays out every alternative. It then moves one weight at a time to raise the total of the
//! calls that the weights would choose. `--write` puts the result in the game's source file.

use std::{env, fs};

use forehand_core::testing::variants;
use forehand_core::{Action, Context, Phase, Position, Purpose, Rng, Seat, State, payoff};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::heuristic::{Heuristic, choose_with};
use forehand_search::bots::strongest::carried;

/// Far above the seed of any round, so that its deals are never tuned on.
const TEST_SEED: u64 = 1 << 40;
/// The moves tried for each weight. Small ones keep a round near the play that it learns from.
const STEPS: [i32; 2] = [10, 4];

/// A turn to call, with what each call came to.
struct Lesson<G: Heuristic> {
    game: G,
    position: Position<G>,
    results: Vec<f32>,
}

fn deal<G: Heuristic>(game: G, seed: u64, index: u64) -> Position<G> {
    *State::shuffled(game, Context::standalone(&game).at_index(&game, index), seed, index)
        .position()
}

fn finish<'w, G: Heuristic>(
    game: &G,
    mut position: Position<G>,
    weights: impl Fn(Seat) -> &'w [i32],
) -> Position<G> {
    while let Some(seat) = position.table.to_act() {
        position.apply_unchecked(game, choose_with(game, &position, weights(seat)));
    }
    position
}

/// The payoff of a finished deal, with the worth of what it carries over.
fn result<G: Heuristic>(game: &G, end: &Position<G>, seat: Seat) -> f64 {
    payoff(game, end.table.dealer, &end.points(game), seat) + carried(game, end, seat)
}

fn lessons<G: Heuristic>(games: &[G], weights: &[i32], seed: u64, deals: u64) -> Vec<Lesson<G>> {
    let mut lessons = Vec::new();
    for (index, &game) in (0..deals).zip(games.iter().cycle()) {
        let mut position = deal(game, seed, index);
        let swing = game.pace(&position).swing;
        while matches!(position.table.phase, Phase::Call | Phase::Discard) {
            let (mut results, calls) = (vec![0.0; G::CALLS.len()], position.legal(&game).calls);
            for call in calls {
                let mut child = position;
                child.apply_unchecked(&game, Action::Call(call));
                let end = finish(&game, child, |_| weights);
                results[call.index()] = (result(&game, &end, position.table.turn) / swing) as f32;
            }
            if calls.len() > 1 {
                lessons.push(Lesson { game, position, results });
            }
            position.apply_unchecked(&game, choose_with(&game, &position, weights));
        }
    }
    lessons
}

fn marks<G: Heuristic>(lessons: &[Lesson<G>], weights: &[i32]) -> Vec<f32> {
    let mark = |lesson: &Lesson<G>| match choose_with(&lesson.game, &lesson.position, weights) {
        Action::Call(call) => lesson.results[call.index()],
        Action::Card(_) => unreachable!("every lesson is a call"),
    };
    lessons.iter().map(mark).collect()
}

/// Moves each weight by the steps that gain more than their standard error.
fn improve<G: Heuristic>(lessons: &[Lesson<G>], weights: &mut [i32]) {
    let mut best = marks(lessons, weights);
    for step in STEPS {
        for index in 0..weights.len() {
            for step in [step, -step] {
                weights[index] += step;
                let tried = marks(lessons, weights);
                let gains = || tried.iter().zip(&best).map(|(new, old)| f64::from(new - old));
                if gains().sum::<f64>() > gains().map(|gain| gain * gain).sum::<f64>().sqrt() {
                    best = tried;
                    break;
                }
                weights[index] -= step;
            }
        }
    }
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

/// Prints what `weights` gain over those in the source, in duplicate play, and the game's pace.
fn report<G: Heuristic>(game: G, weights: &[i32], deals: u64) {
    let (mut gains, mut points, mut leads) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..deals {
        let start = deal(game, TEST_SEED, index);
        let teams = (0..game.team_count()).map(Seat::new);
        let as_team = |team: Seat| {
            let of = |seat| if game.partners(team).contains(seat) { weights } else { G::WEIGHTS };
            result(&game, &finish(&game, start, of), team)
        };
        gains.push(teams.map(as_team).sum::<f64>() / game.team_count() as f64);
        let end = finish(&game, start, |_| weights);
        let (scored, dealer, eldest) =
            (end.points(&game), start.table.dealer, start.table.eldest());
        points.extend(game.seats().iter().map(|seat| scored[seat] as f64));
        leads.push((scored[dealer] - scored[eldest]) as f64);
    }
    let (gain, deviation) = mean_and_deviation(&gains);
    let (edge, swing) = mean_and_deviation(&leads);
    let margin = 1.96 * deviation / (deals as f64).sqrt();
    println!("against the weights in the source: {gain:+.4} ± {margin:.4} a deal");
    println!(
        "pace: gain {:.2}, swing {swing:.2}, deal_worth {:.2}",
        mean_and_deviation(&points).0,
        edge / 2.0
    );
}

fn write<G: Heuristic>(weights: &[i32]) -> std::io::Result<()> {
    let path = format!("{}/../games/src/{}/heuristic.rs", env!("CARGO_MANIFEST_DIR"), G::NAME);
    let mut source = fs::read_to_string(&path)?;
    for ((name, old), new) in G::WEIGHT_NAMES.iter().zip(G::WEIGHTS).zip(weights) {
        source = source.replace(&format!("    {name} = {old};"), &format!("    {name} = {new};"));
    }
    fs::write(path, source)
}

fn tune<G: Heuristic>(usual: G, rounds: u64, deals: u64, save: bool) -> std::io::Result<()> {
    let mut rng = Rng::new(0, Purpose::Bot, 0);
    let games: Vec<G> =
        variants(usual, 500, &mut rng).into_iter().flat_map(|game| [usual, game]).collect();
    let mut weights = G::WEIGHTS.to_vec();
    // Weights that were tuned before get deals of their own.
    let first = weights.iter().map(|&weight| u64::from(weight.unsigned_abs())).sum::<u64>() << 8;
    for round in 0..rounds {
        improve(&lessons(&games, &weights, first + round, deals), &mut weights);
    }
    for (name, weight) in G::WEIGHT_NAMES.iter().zip(&weights) {
        print!("{name}={weight} ");
    }
    println!();
    report(usual, &weights, deals);
    if save { write::<G>(&weights) } else { Ok(()) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, words): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|word| word == "--write");
    let named =
        AnyGame::NAMES.iter().position(|name| words.first().is_some_and(|word| word == name));
    let game = named.and_then(|index| AnyGame::defaults().nth(index));
    let game = game.ok_or_else(|| format!("name a game: {}", AnyGame::NAMES.join(", ")))?;
    let number = |index: usize, usual| words.get(index).map_or(Ok(usual), |word| word.parse());
    let (rounds, deals) = (number(1, 8)?, number(2, 40_000)?);
    Ok(dispatch!(AnyGame, game, game => tune(game, rounds, deals, !flags.is_empty()))?)
}

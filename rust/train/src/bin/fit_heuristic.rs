//! Fits the weights of the heuristic's calls, and tests them on other deals.

use std::process::ExitCode;

use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::heuristic::Heuristic;
use forehand_train::{Result, cli, heuristic, source};

const USAGE: &str = "\
usage: fit_heuristic [GAME...] [OPTIONS]
  --rounds N  rounds of self-play (8)
  --deals N   deals in each round, and in the test (40000)
  --write     put the weights in each game's source, if they clearly gain in the test";

fn fit_game<G: Heuristic>(game: G, rounds: u32, deals: u64, write: bool) -> Result<()> {
    let mut weights = G::WEIGHTS.to_vec();
    heuristic::fit(game, &mut weights, rounds, deals);
    println!("{}", G::NAME);
    let changes = heuristic::changes(game, &weights);
    source::print(&changes);
    let gain = heuristic::gain(game, &weights, deals);
    println!("  against the weights in the source: {gain} a deal");
    let [points, swing] = heuristic::pace(game, &weights, deals);
    println!("  pace: gain {points:.2}, swing {swing:.2}");
    if write { source::write_if_better(&changes, gain) } else { Ok(()) }
}

fn main() -> ExitCode {
    cli::run(USAGE, |mut arguments| {
        let rounds = cli::option(&mut arguments, "--rounds")?.unwrap_or(8);
        let deals = cli::deals(&mut arguments, 40_000)?;
        let write = arguments.contains("--write");
        for game in cli::games(arguments)? {
            dispatch!(AnyGame, game, game => fit_game(game, rounds, deals, write))?;
        }
        Ok(())
    })
}

//! Fits the constants of the strongest bot, and tests them on other deals.

use std::process::ExitCode;

use forehand_search::bots::MAX_EFFORT;
use forehand_train::settings::Settings;
use forehand_train::stats::Summary;
use forehand_train::strongest::{TUNABLES, Trial, Workload};
use forehand_train::{cli, source};

const USAGE: &str = "\
usage: fit_strongest [GAME...] [OPTIONS]
  --rounds N         passes over the constants, each on new deals (1)
  --deals N          deals for each game, in each trial and in the test (2000)
  --effort X         the effort of every bot (1)
  --only A,B         fit only the constants with these names
  --write            put the constants in the source, if they clearly gain in the test";

fn main() -> ExitCode {
    cli::run(USAGE, |mut arguments| {
        let rounds = cli::option(&mut arguments, "--rounds")?.unwrap_or(1);
        let deals = cli::deals(&mut arguments, 2000)?;
        let effort = cli::option(&mut arguments, "--effort")?.unwrap_or(1.0);
        let only: Option<String> = cli::option(&mut arguments, "--only")?;
        let write = arguments.contains("--write");
        if !(effort > 0.0 && effort <= MAX_EFFORT) {
            return Err(format!("--effort must be above 0 and at most {MAX_EFFORT}").into());
        }
        let workload = Workload { games: cli::games(arguments)?, deals, effort };
        let shipped = Settings::shipped(TUNABLES, only.as_deref())?;
        let mut fitted = shipped.clone();
        println!("results are shares of a deal's swing, with 95% intervals");
        for round in 0..rounds {
            println!("round {} of {rounds}", round + 1);
            workload.improve(&mut fitted, round, |Trial { name, value, gain, is_kept }| {
                println!(
                    "  {name} = {value}: {gain}, {}",
                    if is_kept { "kept" } else { "not kept" }
                );
            });
        }
        source::print(&fitted.changes());
        let (before, after) = (workload.test(&shipped), workload.test(&fitted));
        println!("lead over the rivals on the test deals, before → after");
        let by_game = before.chunks(deals as usize).zip(after.chunks(deals as usize));
        for (game, (old, new)) in workload.games.iter().zip(by_game) {
            let (name, gain) = (cli::name(*game), Summary::of_gains(new, old));
            println!("  {name:14}{} → {}    gain: {gain}", Summary::of(old), Summary::of(new));
        }
        let gain = Summary::of_gains(&after, &before);
        println!("gain over all games: {gain}");
        if write { source::write_if_better(&fitted.changes(), gain) } else { Ok(()) }
    })
}

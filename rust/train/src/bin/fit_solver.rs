//! Fits the weights that order the solver's moves, and tests them on other deals.

use std::num::{NonZeroU8, NonZeroU64};
use std::process::ExitCode;

use forehand_train::settings::Settings;
use forehand_train::solver::{Row, Workload, tunables};
use forehand_train::{cli, source};

const USAGE: &str = "\
usage: fit_solver [GAME...] [OPTIONS]
  --rounds N    passes over the weights, each on new deals (2)
  --deals N     deals for each game and goal, in each round and in the test (200)
  --tricks N    solve only the last N tricks (all)
  --nodes N     cut a search off after N nodes (200000)
  --only A,B    fit only the tables with these names
  --write       put the weights in the source, if they clearly save nodes in the test";

fn main() -> ExitCode {
    cli::run(USAGE, |mut arguments| {
        let rounds = cli::option(&mut arguments, "--rounds")?.unwrap_or(2);
        let only: Option<String> = cli::option(&mut arguments, "--only")?;
        let write = arguments.contains("--write");
        let workload = Workload {
            deals: cli::deals(&mut arguments, 200)?,
            tricks: cli::option(&mut arguments, "--tricks")?.map_or(u8::MAX, NonZeroU8::get),
            most_nodes: cli::option(&mut arguments, "--nodes")?.map_or(200_000, NonZeroU64::get),
            games: cli::games(arguments)?,
        };
        let shipped = Settings::shipped(&tunables(), only.as_deref())?;
        let mut fitted = shipped.clone();
        for round in 0..rounds {
            println!("round {} of {rounds}", round + 1);
            workload.improve(&mut fitted, round);
        }
        source::print(&fitted.changes());
        let (rows, saved) = workload.compare(&shipped, &fitted);
        println!("mean nodes on the test deals, before → after");
        for Row { game, goal, before, after, cut_off: [old, new] } in rows {
            let name = format!("{game}, {goal:?}");
            println!("  {name:24}{before:9.1} → {after:9.1}    cut off: {old} → {new}");
        }
        println!("share of nodes saved: {saved}");
        if write { source::write_if_better(&fitted.changes(), saved) } else { Ok(()) }
    })
}

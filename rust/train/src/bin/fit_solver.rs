//! Fits the weights that order the solver's moves, and tests them on other deals.

use std::num::{NonZeroU8, NonZeroU64};
use std::process::ExitCode;

use forehand_train::settings::Settings;
use forehand_train::solver::{Row, Task, Workload, tunables};
use forehand_train::{cli, source};

const USAGE: &str = "\
usage: fit_solver [GAME...] [OPTIONS]
  --rounds N    steps of all the weights, each on new deals (100)
  --deals N     deals for each game and task in a round; the test has five times as many (200)
  --task T      solve only for payoff, tricks or no-trump
  --tricks N    solve only the last N tricks (all)
  --nodes N     cut a search off after N nodes (200000)
  --only A,B    fit only the tables with these names
  --write       put the weights in the source, if they clearly save nodes in the test";

fn main() -> ExitCode {
    cli::run(USAGE, |mut arguments| {
        let rounds = cli::option(&mut arguments, "--rounds")?.unwrap_or(100);
        let only: Option<String> = cli::option(&mut arguments, "--only")?;
        let write = arguments.contains("--write");
        let mut workload = Workload {
            tasks: cli::option(&mut arguments, "--task")?
                .map_or(Task::ALL.into(), |task| vec![task]),
            deals: cli::deals(&mut arguments, 200)?,
            tricks: cli::option(&mut arguments, "--tricks")?.map_or(u8::MAX, NonZeroU8::get),
            most_nodes: cli::option(&mut arguments, "--nodes")?.map_or(200_000, NonZeroU64::get),
            games: cli::games(arguments)?,
        };
        let shipped = Settings::shipped(&tunables(), only.as_deref())?;
        if !workload.tasks.iter().any(|task| workload.games.iter().any(|&game| task.suits(game))) {
            return Err("the task no-trump needs a game for two pairs with 52 cards".into());
        }
        let fitted = workload.fit(&shipped, rounds, |round| println!("round {round} of {rounds}"));
        workload.deals *= 5;
        source::print(&fitted.changes());
        let (rows, saved) = workload.compare(&shipped, &fitted);
        println!("mean nodes on the test deals, before → after");
        for Row { game, task, before, after, cut_off: [old, new] } in rows {
            let name = format!("{game}, {task:?}");
            println!("  {name:24}{before:9.1} → {after:9.1}    cut off: {old} → {new}");
        }
        println!("mean logarithm of the ratio: {saved}");
        if write { source::write_if_better(&fitted.changes(), saved) } else { Ok(()) }
    })
}

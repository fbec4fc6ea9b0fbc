//! Trains a game's network by self-play, and tests it on other deals.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use forehand_core::{Setting, Settings};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::policy::RulesOfThumb;
use forehand_search::net::{Learnable, Network, Player};
use forehand_train::network::{Menu, Plan, Run, duplicate};
use forehand_train::{Result, cli, source};

const USAGE: &str = "\
usage: train_network GAME [OPTIONS]
  --millions N     millions of decisions to learn from (150)
  --seed N         the seed of the first weights and of the deals (0)
  --threads N      threads that play (2)
  --preset A=B,C=D options that get a share of the deals; give it once for each preset
  --folder PATH    where the run is kept, and found again if it was stopped (target/train)
  --from-shipped   start from the shipped weights, and not from nothing
  --best-response  learn to beat the shipped network, in standalone deals under the defaults
  --deals N        deals in the final test (100000)
  --write          put the weights in the source, if they clearly beat the shipped ones";

const ROUND_STEPS: u64 = 150;
/// How often progress is shown and the run is saved.
const REPORT: Duration = Duration::from_secs(30);
const REPORT_DEALS: u64 = 4000;

struct Request {
    plan: Plan,
    presets: Vec<Settings>,
    folder: PathBuf,
    is_best_response: bool,
    deals: u64,
    write: bool,
}

fn main() -> ExitCode {
    cli::run(USAGE, |mut arguments| {
        let millions: f64 = cli::option(&mut arguments, "--millions")?.unwrap_or(150.0);
        let plan = Plan {
            seed: cli::option(&mut arguments, "--seed")?.unwrap_or(0),
            decisions: (millions * 1e6) as u64,
            threads: cli::option(&mut arguments, "--threads")?.unwrap_or(2),
            is_from_shipped: arguments.contains("--from-shipped"),
        };
        let request = Request {
            plan,
            presets: arguments.values_from_fn("--preset", read_settings)?,
            folder: cli::option(&mut arguments, "--folder")?.unwrap_or("target/train".into()),
            is_best_response: arguments.contains("--best-response"),
            deals: cli::deals(&mut arguments, 100_000)?,
            write: arguments.contains("--write"),
        };
        if plan.decisions == 0 {
            return Err("--millions must be above 0".into());
        } else if !(1..=64).contains(&plan.threads) {
            return Err("--threads must be from 1 to 64".into());
        } else if request.write && request.is_best_response {
            return Err("--best-response only measures, so it cannot go with --write".into());
        }
        let [game] = cli::games(arguments)?[..] else { return Err("name one game".into()) };
        dispatch!(AnyGame, game, game => train(game, &request))
    })
}

/// Options as Python writes their values: `players=3,joker=True`.
fn read_settings(text: &str) -> Result<Settings> {
    let read = |pair: &str| {
        let (name, value) =
            pair.split_once('=').ok_or("each option needs a name, = and a value")?;
        let setting = match value {
            "True" | "False" => Setting::Flag(value == "True"),
            "None" => Setting::None,
            _ => value.parse().map_or(Setting::Text(value.to_owned().into()), Setting::Number),
        };
        Ok((name.to_owned(), setting))
    };
    text.split(',').map(read).collect()
}

fn train<G: Learnable>(game: G, request: &Request) -> Result<()> {
    let presets = request.presets.iter().map(G::new).collect::<std::result::Result<_, _>>()?;
    let (menu, frozen, name) = if request.is_best_response {
        (Menu::Plain, Some(G::network()), format!("{}-response", G::NAME))
    } else {
        (Menu::Mixed(presets), None, G::NAME.to_owned())
    };
    fs::create_dir_all(&request.folder)
        .map_err(|error| format!("{}: {error}", request.folder.display()))?;
    let path = request.folder.join(name).with_extension("checkpoint");
    let mut run = if path.exists() { Run::load::<G>(&path)? } else { Run::new::<G>(request.plan) };
    if run.plan != request.plan {
        return Err(format!(
            "{} is of another run, {:?}; remove it to start anew",
            path.display(),
            run.plan
        )
        .into());
    }
    let measure = |network: &Network, deals| match frozen {
        Some(frozen) => format!(
            "{} over the shipped network",
            duplicate(game, &mut Player::new(network), &mut Player::new(frozen), deals)
        ),
        None => format!(
            "{} over Heuristic",
            duplicate(game, &mut Player::new(network), &mut RulesOfThumb, deals)
        ),
    };
    let (start, mut reported) = (Instant::now(), Instant::now());
    while run.share_done() < 1.0 {
        run.play_round(ROUND_STEPS, &menu, frozen);
        if reported.elapsed() >= REPORT || run.share_done() >= 1.0 {
            run.save(&path)?;
            let (percent, minutes) =
                (100.0 * run.share_done(), start.elapsed().as_secs_f64() / 60.0);
            println!(
                "{percent:5.1}%  {minutes:5.1} min  {:>11} deals  {}",
                run.progress.deals,
                measure(&run.network(), REPORT_DEALS)
            );
            reported = Instant::now();
        }
    }
    let network = run.network();
    println!("payoff a deal, with its 95% interval: {}", measure(&network, request.deals));
    if request.write { write_if_better(game, &network, request.deals) } else { Ok(()) }
}

fn write_if_better<G: Learnable>(game: G, network: &Network, deals: u64) -> Result<()> {
    let path = source::workspace().join(format!("rust/games/src/{}/network.bin", G::NAME));
    // Weights that were made for other features cannot play, so any new ones are better.
    if let Ok(shipped) = Network::from_bytes::<G>(&fs::read(&path)?) {
        let gain = duplicate(game, &mut Player::new(network), &mut Player::new(&shipped), deals);
        println!("{gain} over the shipped network");
        if !source::is_worth_writing(gain) {
            return Ok(());
        }
    }
    fs::write(&path, network.to_bytes::<G>())?;
    println!("wrote {}", path.display());
    Ok(())
}

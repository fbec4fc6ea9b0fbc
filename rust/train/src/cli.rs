//! The parts of a command line that the fitters share.

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use forehand_core::Game;
use forehand_engine::{AnyGame, dispatch};
use pico_args::Arguments;

use crate::Result;

/// Runs `program`, or prints `usage` if help is asked for.
pub fn run(usage: &str, program: fn(Arguments) -> Result<()>) -> ExitCode {
    let mut arguments = Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{usage}");
    } else if let Err(error) = program(arguments) {
        eprintln!("error: {error}\n\n{usage}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The value of `flag`, if it is given.
pub fn option<T: FromStr<Err: Display>>(
    arguments: &mut Arguments,
    flag: &'static str,
) -> Result<Option<T>> {
    Ok(arguments.opt_value_from_str(flag).map_err(|error| format!("{flag}: {error}"))?)
}

/// The value of `--deals`. One deal would give no interval, and the results are all kept in memory.
pub fn deals(arguments: &mut Arguments, usual: u64) -> Result<u64> {
    match option(arguments, "--deals")?.unwrap_or(usual) {
        deals @ 2..=1_000_000 => Ok(deals),
        deals => Err(format!("--deals must be from 2 to 1000000, not {deals}").into()),
    }
}

/// The games that the remaining arguments name, or every game if there are none.
pub fn games(arguments: Arguments) -> Result<Vec<AnyGame>> {
    let named = |word: std::ffi::OsString| {
        let found = AnyGame::NAMES.iter().zip(AnyGame::defaults()).find(|(name, _)| word == **name);
        let names = AnyGame::NAMES.join(", ");
        Ok(found.ok_or_else(|| format!("{word:?} is neither an option nor one of {names}"))?.1)
    };
    let words = arguments.finish();
    if words.is_empty() {
        Ok(AnyGame::defaults().collect())
    } else {
        words.into_iter().map(named).collect()
    }
}

/// The name by which the command line knows `game`.
pub fn name(game: AnyGame) -> &'static str {
    fn name_of<G: Game>(_game: G) -> &'static str {
        G::NAME
    }
    dispatch!(AnyGame, game, game => name_of(game))
}

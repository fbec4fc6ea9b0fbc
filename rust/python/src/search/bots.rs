//! The built-in bots, and arenas between built-in bots.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use forehand_core::{Action, Game, MAX_SEATS, PerSeat, SeatSet, View};
use forehand_engine::{AnyView, bots, dispatch};
use forehand_search::bots::arena::{self, Arena, MAX_ROUNDS, Round};
use forehand_search::bots::lineup::Lineup;
use forehand_search::bots::{Bot, Limits, MAX_EFFORT, Method};
use forehand_search::runtime::work::StopCheck;
use pyo3::prelude::*;

use crate::convert::args::{self, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects;
use crate::deal::view::PyView;
use crate::runtime::bulk;
use crate::values::card::Interned;

/// A bot's method, its seed, its effort or temperature if it has one, and its limit on time.
pub type Description<'py> = (
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("WIN", arena::WIN)?;
    module.add_function(wrap_pyfunction!(read_seed, module)?)?;
    module.add_function(wrap_pyfunction!(read_threads, module)?)?;
    module.add_function(wrap_pyfunction!(read_rounds, module)?)?;
    module.add_function(wrap_pyfunction!(read_effort, module)?)?;
    module.add_function(wrap_pyfunction!(read_time, module)?)?;
    module.add_function(wrap_pyfunction!(read_temperature, module)?)?;
    module.add_function(wrap_pyfunction!(choose, module)?)?;
    module.add_function(wrap_pyfunction!(probabilities, module)?)?;
    module.add_function(wrap_pyfunction!(match_seed, module)?)?;
    module.add_function(wrap_pyfunction!(play_rounds, module)?)
}

#[pyfunction]
fn read_seed(seed: Option<Arg<'_, '_>>) -> Result<u64> {
    args::seed(seed)
}

#[pyfunction]
fn read_threads(threads: Option<Arg<'_, '_>>) -> Result<usize> {
    bulk::threads(threads)
}

#[pyfunction]
fn read_rounds(what: &str, rounds: Arg<'_, '_>) -> Result<usize> {
    args::count(what, rounds, 1, MAX_ROUNDS)
}

#[pyfunction]
pub fn read_effort(effort: Arg<'_, '_>) -> Result<f64> {
    let number = args::real("effort", "a number", effort)?;
    let refusal = || Error::value(format!("effort must be above 0 and at most {MAX_EFFORT}"));
    (number > 0.0 && number <= MAX_EFFORT).then_some(number).ok_or_else(refusal)
}

#[pyfunction]
fn read_time(time: Arg<'_, '_>) -> Result<f64> {
    args::seconds("time", time)
}

#[pyfunction]
fn read_temperature(temperature: Arg<'_, '_>) -> Result<f64> {
    let number = args::real("temperature", "a number", temperature)?;
    let refusal = || Error::value("temperature must be a finite number, 0 or more");
    (number >= 0.0 && number.is_finite()).then_some(number).ok_or_else(refusal)
}

pub fn read_bot((method, seed, setting, time): &Description<'_>) -> Result<Bot> {
    let method = match args::try_text(method)?.as_deref() {
        Some("random") => Method::Random,
        Some("novice") => Method::Novice,
        Some("heuristic") => Method::Heuristic,
        Some("network") => {
            Method::Network { temperature: setting.as_ref().map_or(Ok(0.0), read_temperature)? }
        }
        Some("pimc") => Method::Pimc,
        Some("ismcts") => Method::Ismcts,
        Some("strongest") => Method::Strongest,
        _ => return Err(Error::value(format!("there is no built-in bot called {method}"))),
    };
    // For a bot that draws nothing, asking the system for a seed would cost more than its move.
    let draws = !matches!(method, Method::Heuristic | Method::Network { temperature: 0.0 });
    let seed = if draws { args::seed(seed.as_ref())? } else { 0 };
    let effort = setting.as_ref().filter(|_| method.searches()).map_or(Ok(1.0), read_effort)?;
    Ok(Bot {
        method,
        seed,
        limits: Limits { effort, time: args::time_limit("time", time.as_ref())? },
    })
}

/// The bots of a description for each seat, in which `None` is a seat that has none.
pub fn read_lineup(seats: Option<Vec<Option<Description<'_>>>>) -> Result<Option<Lineup>> {
    let Some(seats) = seats else { return Ok(None) };
    let mut lineup = Lineup { bots: PerSeat::default(), unseeded: SeatSet::EMPTY };
    for (seat, description) in SeatSet::all(MAX_SEATS).iter().zip(&seats) {
        let Some(description) = description else { continue };
        lineup.bots[seat] = Some(read_bot(description)?);
        lineup.unseeded = lineup.unseeded.with_if(seat, description.1.is_none());
    }
    Ok(Some(lineup))
}

/// The lineup of a user's `bot`, which is one built-in bot or one for each of so many `players`.
pub fn lineup_of(bot: Option<Arg<'_, '_>>, players: usize) -> Result<Option<Lineup>> {
    let Some(bot) = bot else { return Ok(None) };
    let describe = objects::helper(bot.py(), "forehand._search.lineup", "describe_seats")?;
    read_lineup(describe.call1((bot, players))?.extract()?)
}

/// Refuses a view whose seat is not to act.
pub fn check_acting(view: &AnyView) -> Result<()> {
    fn check<G: Game>(view: &View<G>) -> Result<()> {
        match view.position.table.to_act() {
            Some(seat) if seat == view.seat => Ok(()),
            Some(seat) => {
                Err(Error::deal(format!("{seat} is to act, but the view is {}'s", view.seat)))
            }
            None => Err(Error::deal("the deal is over, so there is nothing to choose")),
        }
    }
    dispatch!(AnyView, view, view => check(view))
}

/// A view whose seat is to act.
pub fn acting_view<'a>(value: Arg<'a, '_>) -> Result<&'a AnyView> {
    let wrong = |_| Error::wrong_type("view", "a View, such as state.view()", value);
    let view = &value.cast_exact::<PyView>().map_err(wrong)?.get().inner;
    check_acting(view)?;
    Ok(view)
}

pub fn action_object(py: Python<'_>, view: &AnyView, action: Action) -> Result<Py<PyAny>> {
    fn object<G: Game>(py: Python<'_>, _: &View<G>, action: Action) -> Result<Py<PyAny>> {
        Ok(Interned::get(py)?.action::<G>(action).clone_ref(py))
    }
    dispatch!(AnyView, view, view => object(py, view, action))
}

#[pyfunction]
fn choose(bot: Description<'_>, view: Arg<'_, '_>) -> Result<Py<PyAny>> {
    let (py, bot, view) = (view.py(), read_bot(&bot)?, acting_view(view)?);
    let action = if bot.method.searches() {
        bulk::detached(py, None, |stop| bots::choose(&bot, view, stop))?
    } else {
        // Making one reads the clock, which takes as long as the move.
        static UNUSED: LazyLock<StopCheck<'static>> = LazyLock::new(StopCheck::never);
        bots::choose(&bot, view, &UNUSED)?
    };
    action_object(py, view, action)
}

/// Each legal action with its chance, the likeliest first.
#[pyfunction]
fn probabilities(view: Arg<'_, '_>, temperature: Arg<'_, '_>) -> Result<Vec<(Py<PyAny>, f64)>> {
    let (py, view) = (view.py(), acting_view(view)?);
    let chances = bots::probabilities(view, read_temperature(temperature)?);
    chances
        .into_iter()
        .map(|(action, chance)| Ok((action_object(py, view, action)?, chance)))
        .collect()
}

#[pyfunction]
fn match_seed(seed: u64, index: u64) -> u64 {
    arena::match_seed(seed, index)
}

/// The sum of the results of `rounds`, and of their squares. `report` hears how many are done.
#[pyfunction]
fn play_rounds(
    game: Arg<'_, '_>,
    bots: (Description<'_>, Description<'_>),
    length: (bool, Option<i64>),
    seed: u64,
    rounds: (u64, u64),
    threads: usize,
    report: Option<Py<PyAny>>,
) -> Result<(i128, i128)> {
    let (py, game) = (game.py(), args::game(game)?);
    let round = match length {
        (true, max_deals) => Round::Match { max_deals },
        (false, _) => Round::Deal,
    };
    let (challenger, field) = (read_bot(&bots.0)?, read_bot(&bots.1)?);
    let arena = Arena { challenger, field, round, seed };
    let (done, reported) = (AtomicU64::new(0), AtomicU64::new(0));
    let tell = |py: Python<'_>| {
        let done = done.load(Relaxed);
        match &report {
            Some(report) if reported.swap(done, Relaxed) < done => {
                report.call1(py, (done,)).map(drop)
            }
            _ => Ok(()),
        }
    };
    let play = |stop: &StopCheck<'_>| {
        bots::play_arena(&arena, &game, rounds.0..rounds.1, threads, &done, stop)
    };
    let sums = bulk::polled(py, None, tell, play)?;
    tell(py)?;
    Ok((sums.sum, sums.squares))
}

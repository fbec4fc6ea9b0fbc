//! `simulate`.

use forehand_core::Game;
use forehand_engine::{AnyGame, dispatch};
use forehand_search::playouts::simulate::Rows;
use numpy::PyArrayMethods;
use pyo3::prelude::*;

use crate::convert::args::{self, Arg};
use crate::convert::arrays::{Array, zeros};
use crate::convert::errors::Result;
use crate::runtime::bulk;
use crate::search::bots::lineup_of;

/// The most deals in one call. Their results take up to 7.3 GB; longer runs are split by `start`.
const MAX_DEALS: usize = 100_000_000;

/// The points, tricks and declarer of each of `deals` deals.
#[pyfunction]
pub fn simulate<'py>(
    game: Arg<'_, 'py>,
    deals: Arg<'_, 'py>,
    seed: Option<Arg<'_, 'py>>,
    start: Arg<'_, 'py>,
    threads: Option<Arg<'_, 'py>>,
    bot: Option<Arg<'_, 'py>>,
) -> Result<(Array<'py, i64>, Array<'py, i8>, Array<'py, i8>)> {
    let (py, game) = (game.py(), args::game(game)?);
    let deals = args::count("deals", deals, 0, MAX_DEALS)?;
    let (span, threads) = (args::deals(seed, start, "deals", deals)?, bulk::threads(threads)?);
    let shape = [deals, dispatch!(AnyGame, &game, game => game.players())];
    let lineup = lineup_of(bot, shape[1])?;
    let arrays = (zeros(py, &shape)?, zeros(py, &shape)?, zeros(py, &shape[..1])?);
    let (mut points, mut tricks, mut declarers) =
        (arrays.0.readwrite(), arrays.1.readwrite(), arrays.2.readwrite());
    let rows = Rows {
        points: points.as_slice_mut()?,
        tricks: tricks.as_slice_mut()?,
        declarers: declarers.as_slice_mut()?,
    };
    bulk::detached(py, None, |stop| {
        forehand_engine::playouts::simulate(&game, lineup.as_ref(), span, rows, threads, stop)
    })?;
    Ok(arrays)
}

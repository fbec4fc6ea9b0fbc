//! `rollouts`.

use forehand_core::Game;
use forehand_engine::playouts::{from_state, from_state_by_bots, from_view, from_view_by_bots};
use forehand_engine::{AnyState, AnyView, dispatch};
use forehand_search::playouts::rollouts::{Means, Settings};
use forehand_search::runtime::work::{Halt, StopCheck};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::args::{self, Arg};
use crate::convert::errors::{Error, Result};
use crate::deal::state::PyState;
use crate::deal::view::PyView;
use crate::runtime::bulk;
use crate::search::bots::{action_object, check_acting, lineup_of};

/// The most play-outs for each action: hours of work, and far from overflowing an exact sum.
const MAX_COUNT: usize = 1_000_000_000_000;

/// The mean payoff of each legal action.
#[pyfunction]
pub fn rollouts<'py>(
    state_or_view: Arg<'_, 'py>,
    n: Arg<'_, 'py>,
    seed: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
    bot: Option<Arg<'_, 'py>>,
) -> Result<Bound<'py, PyDict>> {
    let py = state_or_view.py();
    let count = args::count("n", n, 1, MAX_COUNT)? as u64;
    let (seed, cpu, threads) = (args::seed(seed)?, bulk::cpu()?, bulk::threads(threads)?);
    let run = |work: &(dyn Fn(Settings<'_>) -> std::result::Result<Means, Halt> + Sync)| {
        let planned = |stop: &StopCheck<'_>| work(Settings { count, seed, cpu, threads, stop });
        bulk::detached(py, None, planned)
    };
    let lineup =
        |view: &AnyView| lineup_of(bot, dispatch!(AnyView, view, view => view.game.players()));
    let (view, means) = if let Ok(state) = state_or_view.cast::<PyState>() {
        // A copy, since another thread may change the state meanwhile.
        let state = state.try_borrow()?.inner;
        let view = dispatch!(AnyState, &state, s => s.view(s.position().table.turn).into());
        check_acting(&view)?;
        let means = match lineup(&view)? {
            Some(lineup) => run(&|settings| from_state_by_bots(&state, &lineup, settings)),
            None => run(&|settings| from_state(&state, settings)),
        };
        (view, means?)
    } else if let Ok(view) = state_or_view.cast::<PyView>() {
        let view = view.get().inner;
        check_acting(&view)?;
        let means = match lineup(&view)? {
            Some(lineup) => run(&|settings| from_view_by_bots(&view, &lineup, settings)),
            None => run(&|settings| from_view(&view, settings)),
        };
        (view, means?)
    } else {
        return Err(Error::wrong_type("state_or_view", "a State or a View", state_or_view));
    };
    let dict = PyDict::new(py);
    for (action, mean) in means {
        dict.set_item(action_object(py, &view, action)?, mean)?;
    }
    Ok(dict)
}

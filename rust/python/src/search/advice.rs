//! `advise`.

use forehand_core::text;
use forehand_engine::bots;
use forehand_search::bots::Limits;
use forehand_search::bots::advice::{Aim, Estimate};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use crate::convert::args::{self, Arg};
use crate::convert::errors::{Error, Result};
use crate::runtime::bulk;
use crate::search::bots::{acting_view, action_object, read_effort};

fn read_aim(goal: Arg<'_, '_>) -> Result<Aim> {
    const GOALS: &str = "\"payoff\" or \"match\"";
    match args::try_text(goal)?.as_deref() {
        Some("payoff") => Ok(Aim::Payoff),
        Some("match") => Ok(Aim::Match),
        Some(other) => {
            Err(Error::value(format!("goal must be {GOALS}, not {}", text::quote(other))))
        }
        None => Err(Error::wrong_type("goal", GOALS, goal)),
    }
}

/// The fields of each `Estimate`, in order.
#[pyfunction]
pub fn advise<'py>(
    view: Arg<'_, 'py>,
    seed: Option<Arg<'_, 'py>>,
    effort: Arg<'_, 'py>,
    goal: Arg<'_, 'py>,
    time: Option<Arg<'_, 'py>>,
) -> Result<Vec<Bound<'py, PyTuple>>> {
    let (py, view) = (view.py(), acting_view(view)?);
    let (seed, aim) = (args::seed(seed)?, read_aim(goal)?);
    let limits = Limits { effort: read_effort(effort)?, time: args::time_limit("time", time)? };
    let advice = bulk::detached(py, None, |stop| bots::advise(view, aim, seed, &limits, stop))?;
    let fields = |Estimate { action, payoff, chance, payoffs, outcomes, tricks }| {
        let (chance, chance_error) = chance.map(|chance| (chance.mean, chance.error)).unzip();
        let (payoffs, outcomes) = (payoffs.into_py_dict(py)?, outcomes.into_py_dict(py)?);
        let action = action_object(py, view, action)?;
        let all =
            (action, payoff.mean, payoff.error, chance, chance_error, payoffs, outcomes, tricks);
        Ok(all.into_pyobject(py)?)
    };
    advice.into_iter().map(fields).collect()
}

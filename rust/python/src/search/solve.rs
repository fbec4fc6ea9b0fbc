//! The open-hand solver.

use forehand_core::Card;
use forehand_engine::solve::{Problem, moves_of_each, value_of_each};
use forehand_search::solve::Goal;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::convert::args::{self, Arg};
use crate::convert::errors::{self, Error, Result};
use crate::convert::objects::{self, Object, Tuple};
use crate::deal::state::PyState;
use crate::runtime::bulk;
use crate::runtime::shutdown;
use crate::values::card::Interned;
use crate::values::card_set::PyCardSet;

/// The most states in one call. Their copies take about 300 MB.
const MAX_STATES: usize = 1_000_000;
/// So many of `solve_moves`' results, at about 1 kB each, fit easily in so many bytes.
const DICTS_PER_CHECK: usize = 1024;
const ROOM_FOR_DICTS: usize = 4 << 20;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyProblem>()?;
    module.add_function(wrap_pyfunction!(state_problem, module)?)?;
    module.add_function(wrap_pyfunction!(layout_problem, module)?)?;
    module.add_function(wrap_pyfunction!(solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(solve_moves, module)?)
}

fn goal(value: Arg<'_, '_>) -> Result<Goal> {
    match args::try_text(value)?.as_deref() {
        Some("payoff") => Ok(Goal::Payoff),
        Some("tricks") => Ok(Goal::Tricks),
        Some(other) => Err(Error::value(format!(
            "goal must be \"payoff\" or \"tricks\", not {}",
            forehand_core::text::quote(other)
        ))),
        None => Err(Error::wrong_type("goal", "\"payoff\" or \"tricks\"", value)),
    }
}

fn seat(value: Option<Arg<'_, '_>>) -> Result<Option<i64>> {
    value.map(|seat| args::integer("seat", seat)).transpose()
}

fn state<'py>(what: &str, value: Arg<'_, 'py>) -> Result<PyRef<'py, PyState>> {
    let state =
        value.cast_exact::<PyState>().map_err(|_| Error::wrong_type(what, "a State", value));
    Ok(state?.try_borrow()?)
}

/// A problem for `states` if it is one state, and otherwise for each of them.
fn problems(states: Arg<'_, '_>, seat: Option<i64>, goal: Goal) -> Result<Vec<Problem>> {
    if states.is_exact_instance_of::<PyState>() {
        return Ok(vec![Problem::new(&state("state", states)?.inner, seat, goal)?]);
    }
    shutdown::guard_thread();
    let items = states.try_iter().ok().filter(|_| !states.is_instance_of::<PyString>());
    let items =
        items.ok_or_else(|| Error::wrong_type("states", "a State or a list of them", states))?;
    let mut problems = Vec::new();
    for (i, item) in items.enumerate() {
        if i == MAX_STATES {
            return Err(Error::value(format!("one call solves at most {MAX_STATES} states")));
        }
        let problem = Problem::new(&state("each of states", &item?)?.inner, seat, goal);
        problems.try_reserve(1).map_err(|_| Error::no_memory(i + 1, "states"))?;
        problems.push(problem.map_err(|error| Error::deal(format!("states[{i}]: {error}")))?);
    }
    Ok(problems)
}

/// Tricks are whole, and payoffs need not be.
fn number(py: Python<'_>, value: f64, goal: Goal) -> Object<'_> {
    match goal {
        Goal::Tricks => (value as i64).into_bound_py_any(py),
        Goal::Payoff => value.into_bound_py_any(py),
    }
}

fn by_card<'py>(py: Python<'py>, moves: &[(Card, f64)], goal: Goal) -> Object<'py> {
    let (interned, values) = (Interned::get(py)?, PyDict::new(py));
    for &(card, value) in moves {
        values.set_item(interned.card(card), number(py, value, goal)?)?;
    }
    Ok(values.into_any())
}

/// A position and a side, checked and ready to solve.
#[pyclass(name = "Problem", module = "forehand._native", frozen)]
struct PyProblem {
    problem: Problem,
    goal: Goal,
    /// The function that makes it, and arguments that nobody else can change.
    recipe: (&'static str, Py<PyTuple>),
}

#[pymethods]
impl PyProblem {
    /// The value, and the best card.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<Arg<'_, 'py>>,
    ) -> Result<Bound<'py, PyAny>> {
        let timeout = args::time_limit("timeout", timeout)?;
        let (value, best) = bulk::detached(py, timeout, |stop| self.problem.solve(stop))?;
        let interned = Interned::get(py)?;
        let best = best.map(|card| interned.card(card));
        Ok((number(py, value, self.goal)?, best).into_bound_py_any(py)?)
    }

    /// The value after each legal card.
    fn moves<'py>(&self, py: Python<'py>, timeout: Option<Arg<'_, 'py>>) -> Object<'py> {
        let (problems, timeout) =
            (std::slice::from_ref(&self.problem), args::time_limit("timeout", timeout)?);
        let answers = bulk::detached(py, timeout, |stop| moves_of_each(problems, 1, stop))?;
        by_card(py, &answers[0], self.goal)
    }

    /// Best play, given the value.
    fn line<'py>(&self, py: Python<'py>, value: f64, timeout: Option<Arg<'_, 'py>>) -> Tuple<'py> {
        let timeout = args::time_limit("timeout", timeout)?;
        let line = bulk::detached(py, timeout, |stop| self.problem.line(value, stop))?;
        let interned = Interned::get(py)?;
        PyTuple::new(py, line.into_iter().map(|card| interned.card(card)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Object<'py> {
        let (function, arguments) = &self.recipe;
        (objects::helper(py, "forehand._native", function)?, arguments).into_bound_py_any(py)
    }
}

#[pyfunction]
fn state_problem(
    state: Arg<'_, '_>,
    seat: Option<Arg<'_, '_>>,
    goal: Arg<'_, '_>,
) -> Result<PyProblem> {
    let (py, seat, goal_text, goal) = (state.py(), self::seat(seat)?, goal, self::goal(goal)?);
    let state = self::state("state", state)?;
    let problem = Problem::new(&state.inner, seat, goal)?;
    let copy = PyState { inner: state.inner, game: state.game.clone_ref(py) };
    drop(state);
    let arguments = (copy, seat, goal_text).into_pyobject(py)?.unbind();
    Ok(PyProblem { problem, goal, recipe: ("state_problem", arguments) })
}

#[pyfunction]
fn layout_problem(
    game: Arg<'_, '_>,
    hands: Arg<'_, '_>,
    trump: Option<Arg<'_, '_>>,
    leader: Arg<'_, '_>,
    side: Arg<'_, '_>,
) -> Result<PyProblem> {
    let (rules, hands) = (args::game(game)?, args::hands(hands)?);
    let (suit, leader) = (trump.map(args::suit).transpose()?, args::integer("leader", leader)?);
    let side = match args::try_integer(side) {
        Some(seat) => vec![seat],
        None => args::items("side", side, |seat| args::integer("each seat of side", seat))?,
    };
    let problem = Problem::layout(&rules, &hands, suit, leader, &side)?;
    let hands: Vec<_> = hands.into_iter().map(PyCardSet).collect();
    let arguments = (game, hands, trump, leader, side).into_pyobject(game.py())?.unbind();
    Ok(PyProblem { problem, goal: Goal::Tricks, recipe: ("layout_problem", arguments) })
}

/// An array with the value of each of `states`.
#[pyfunction]
fn solve_many<'py>(
    states: Arg<'_, 'py>,
    seat: Option<Arg<'_, 'py>>,
    goal: Arg<'_, 'py>,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
) -> Result<Bound<'py, PyAny>> {
    if states.is_exact_instance_of::<PyState>() {
        return Err(Error::wrong_type("states", "a list of states", states));
    }
    let (py, goal, timeout) =
        (states.py(), self::goal(goal)?, args::time_limit("timeout", timeout)?);
    let (threads, problems) = (bulk::threads(threads)?, problems(states, self::seat(seat)?, goal)?);
    crate::convert::arrays::need_numpy(py)?;
    let values = bulk::detached(py, timeout, |stop| value_of_each(&problems, threads, stop))?;
    let whole = |values: Vec<f64>| values.into_iter().map(|value| value as i64).collect::<Vec<_>>();
    Ok(match goal {
        Goal::Tricks => whole(values).into_pyarray(py).into_any(),
        Goal::Payoff => values.into_pyarray(py).into_any(),
    })
}

/// The value of each legal card in a state, or a list of those for several states.
#[pyfunction]
fn solve_moves<'py>(
    states: Arg<'_, 'py>,
    seat: Option<Arg<'_, 'py>>,
    goal: Arg<'_, 'py>,
    timeout: Option<Arg<'_, 'py>>,
    threads: Option<Arg<'_, 'py>>,
) -> Result<Bound<'py, PyAny>> {
    let (py, goal, timeout) =
        (states.py(), self::goal(goal)?, args::time_limit("timeout", timeout)?);
    // Counting the processors takes longer than a small solve, and one state has no use for them.
    let is_one = states.is_exact_instance_of::<PyState>();
    let threads = if is_one && threads.is_none() { 1 } else { bulk::threads(threads)? };
    let problems = problems(states, self::seat(seat)?, goal)?;
    let answers = bulk::detached(py, timeout, |stop| moves_of_each(&problems, threads, stop))?;
    if is_one {
        return Ok(by_card(py, &answers[0], goal)?);
    }
    let dict = |(index, moves): (usize, &Vec<_>)| {
        // PyO3 panics if it cannot make a dict or a float, so stop while there is still room.
        if index.is_multiple_of(DICTS_PER_CHECK) {
            errors::check_room(ROOM_FOR_DICTS)?;
        }
        by_card(py, moves, goal)
    };
    Ok(objects::long_list(py, answers.iter().enumerate().map(dict))?.into_any())
}

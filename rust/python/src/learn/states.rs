//! `StateBatch`: many states of one game.

use std::sync::OnceLock;

use forehand_core::{Game, text};
use forehand_engine::states::{self, AnyStates};
use forehand_engine::{AnyState, AnyView, dispatch};
use forehand_search::bots::belief::samples::Request;
use forehand_search::bots::lineup::Lineup;
use forehand_search::learn::states::{Column, Widths};
use numpy::{Element, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};

use super::shared::SharedStates;
use crate::convert::args::{self, ActionArg, Arg};
use crate::convert::arrays::{self, Array};
use crate::convert::errors::{Error, Result};
use crate::convert::objects::{self, Object};
use crate::deal::state::PyState;
use crate::runtime::{bulk, shutdown};
use crate::search::bots::{Description, lineup_of, read_lineup};
use crate::values::card::{PyCall, PyCard};

/// The most states in a batch or in a list of samples. Each takes about 600 bytes.
pub const MAX_STATES: usize = 1_000_000;

/// Uniform samples that have been asked for. Their hands can be read without making their states.
pub struct Samples {
    pub view: AnyView,
    pub seed: u64,
    pub threads: usize,
}

/// Up to 1,000,000 states of one game, which are stepped together and read as arrays.
#[pyclass(name = "StateBatch", module = "forehand", generic, frozen, sequence)]
pub struct PyStateBatch {
    /// Only a batch of `samples` can be without its states, until they are first needed.
    states: OnceLock<SharedStates>,
    samples: Option<Box<Samples>>,
    #[pyo3(get)]
    game: Py<PyAny>,
    /// Neither of these ever changes.
    count: usize,
    widths: Widths,
}

impl PyStateBatch {
    pub fn of(states: AnyStates, game: Py<PyAny>) -> PyStateBatch {
        let (count, widths) = (states.count(), states.widths());
        PyStateBatch {
            states: SharedStates::new(states).into(),
            samples: None,
            game,
            count,
            widths,
        }
    }

    pub fn of_samples(samples: Samples, count: usize, game: Py<PyAny>) -> PyStateBatch {
        let widths = states::widths_for(&samples.view);
        PyStateBatch {
            states: OnceLock::new(),
            samples: Some(Box::new(samples)),
            game,
            count,
            widths,
        }
    }

    #[inline]
    pub fn shared(&self, py: Python<'_>) -> Result<&SharedStates> {
        if let Some(states) = self.states.get() {
            return Ok(states);
        }
        let Samples { view, seed, threads } =
            self.samples.as_deref().expect("a batch has states or samples");
        let request = Request {
            count: self.count,
            seed: *seed,
            constraints: &[],
            is_inferred: false,
            threads: *threads,
        };
        // No lock is held meanwhile. If another thread is quicker, its states are kept.
        let states = bulk::detached(py, None, |stop| AnyStates::sample(view, &request, stop))?;
        Ok(self.states.get_or_init(|| SharedStates::new(states)))
    }

    /// The row that an index names, counting from the end if it is below zero.
    fn row(&self, index: i64) -> Result<usize> {
        let row = if index < 0 { index.saturating_add(self.count as i64) } else { index };
        usize::try_from(row).ok().filter(|&row| row < self.count).ok_or_else(|| {
            let message =
                format!("there is no state {} in a batch of {}", text::number(index), self.count);
            PyIndexError::new_err(message).into()
        })
    }

    fn of_rows(&self, py: Python<'_>, rows: &[usize]) -> Result<PyStateBatch> {
        let states = self.shared(py)?.snapshot();
        Ok(PyStateBatch::of(py.detach(|| states.take(rows))?, self.game.clone_ref(py)))
    }

    /// A fresh array with a row of this `shape` for each state.
    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        column: fn(&mut [T]) -> Column<'_>,
    ) -> Result<Array<'py, T>> {
        let is_overwritten = matches!(column(&mut []), Column::Tensor(_));
        let make = if is_overwritten { arrays::empty } else { arrays::zeros };
        let array = make(py, &[&[self.count], shape].concat())?;
        let (states, mut cells) = (self.shared(py)?.snapshot(), array.readwrite());
        let column = column(cells.as_slice_mut()?);
        bulk::detached(py, None, |stop| states.write(column, stop))?;
        Ok(array)
    }

    fn play_on(
        &self,
        py: Python<'_>,
        lineup: Option<Lineup>,
        seed: Option<Arg<'_, '_>>,
        threads: Option<Arg<'_, '_>>,
    ) -> Result<()> {
        let (seed, threads, before) =
            (args::seed(seed)?, bulk::threads(threads)?, self.shared(py)?.snapshot());
        let after = bulk::detached(py, None, |stop| {
            before.played_out(lineup.as_ref(), seed, threads, stop)
        })?;
        let changed = || Error::value("this StateBatch was changed while it was being played out");
        self.shared(py)?.replace(&before, after).then_some(()).ok_or_else(changed)
    }

    /// The id of one action for all the states, if that is what `value` is.
    fn one_id(&self, value: Arg<'_, '_>) -> Result<Option<i64>> {
        let is_word = value.is_instance_of::<PyString>()
            || value.is_exact_instance_of::<PyCard>()
            || value.is_exact_instance_of::<PyCall>();
        if !is_word {
            return Ok(args::try_integer(value));
        }
        let (action, states) = (ActionArg::read(value)?, self.shared(value.py())?.snapshot());
        if self.count == 0 {
            return Ok(Some(0));
        }
        dispatch!(AnyState, states.state(0), state => {
            let (game, position) = (state.game(), state.position());
            let action = action.resolve(game, position)?;
            if !game.actions().contains(action) {
                position.check(game, action)?;
            }
            Ok(Some(game.actions().count_below(action) as i64))
        })
    }
}

#[pymethods]
impl PyStateBatch {
    #[new]
    fn new(states: Arg<'_, '_>) -> Result<PyStateBatch> {
        shutdown::guard_thread();
        let items = states.try_iter().ok().filter(|_| !states.is_instance_of::<PyString>());
        let items = items.ok_or_else(|| Error::wrong_type("states", "a list of states", states))?;
        let mut batch: Option<(AnyStates, Py<PyAny>)> = None;
        for (row, item) in items.enumerate() {
            let item = item?;
            let wrong = |_| Error::wrong_type(&format!("states[{row}]"), "a State", &item);
            let state = item.cast_exact::<PyState>().map_err(wrong)?.try_borrow()?;
            let Some((all, _)) = &mut batch else {
                batch = Some((AnyStates::of(&state.inner), state.game.clone_ref(states.py())));
                continue;
            };
            if row == MAX_STATES {
                return Err(Error::value(format!("a batch has at most {MAX_STATES} states")));
            } else if !all.push(&state.inner)? {
                let other = "is of another game than states[0], or has other options";
                return Err(Error::value(format!("states[{row}] {other}")));
            }
        }
        let (all, game) =
            batch.ok_or_else(|| Error::value("states is empty, so it has no game"))?;
        Ok(PyStateBatch::of(all, game))
    }

    /// A batch whose state *i* is `game.deal(seed, index=start + i)`.
    #[staticmethod]
    #[pyo3(signature = (game, n, *, seed = None, start = None, threads = None))]
    #[pyo3(text_signature = "(game, n, *, seed=None, start=0, threads=None)")]
    fn deal<'py>(
        game: Arg<'_, 'py>,
        n: Arg<'_, 'py>,
        seed: Option<Arg<'_, 'py>>,
        start: Option<Arg<'_, 'py>>,
        threads: Option<Arg<'_, 'py>>,
    ) -> Result<PyStateBatch> {
        let (py, rules, count) =
            (game.py(), args::game(game)?, args::count("n", n, 0, MAX_STATES)?);
        let zero = 0.into_bound_py_any(py)?;
        let (deals, threads) =
            (args::deals(seed, start.unwrap_or(&zero), "n", count)?, bulk::threads(threads)?);
        let states =
            bulk::detached(py, None, |stop| AnyStates::deal(&rules, count, deals, threads, stop))?;
        Ok(PyStateBatch::of(states, game.clone().unbind()))
    }

    fn __len__(&self) -> usize {
        self.count
    }

    /// A copy of one state or, for a slice, a new batch.
    fn __getitem__<'py>(&self, index: Arg<'_, 'py>) -> Result<Bound<'py, PyAny>> {
        let py = index.py();
        if let Ok(slice) = index.cast::<PySlice>() {
            shutdown::guard_thread();
            let span = slice.indices(self.count as isize)?;
            let row = |number: usize| (span.start + number as isize * span.step) as usize;
            let rows: Vec<_> = (0..span.slicelength).map(row).collect();
            return Ok(self.of_rows(py, &rows)?.into_bound_py_any(py)?);
        }
        let row = self.row(args::integer("an index", index)?)?;
        let inner = self.shared(py)?.read(|states| states.state(row));
        Ok(PyState { inner, game: self.game.clone_ref(py) }.into_bound_py_any(py)?)
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        let rows = objects::helper(slf.py(), "builtins", "range")?.call1((slf.get().count,))?;
        objects::helper(slf.py(), "builtins", "map")?.call1((slf.getattr("__getitem__")?, rows))
    }

    /// A new batch with a copy of the state at each of `indices`, which may repeat.
    fn take(&self, indices: Arg<'_, '_>) -> Result<PyStateBatch> {
        let numbers = arrays::integers("indices", indices, (0, MAX_STATES), "index")?;
        let rows: Vec<_> =
            numbers.into_iter().map(|index| self.row(index)).collect::<Result<_>>()?;
        self.of_rows(indices.py(), &rows)
    }

    fn copy(&self, py: Python<'_>) -> Result<PyStateBatch> {
        let states = self.shared(py)?.snapshot();
        Ok(PyStateBatch::of(py.detach(|| states.try_clone())?, self.game.clone_ref(py)))
    }

    /// The seat to act in each state, or −1 where the deal is over.
    #[getter]
    fn to_act<'py>(&self, py: Python<'py>) -> Result<Array<'py, i64>> {
        self.array(py, &[], |cells| Column::ToAct(cells))
    }

    /// Which ids are legal in each state.
    fn legal_mask<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        self.array(py, &[self.widths.actions], |cells| Column::LegalMask(cells))
    }

    /// The tensor of the seat to act in each state, or zeros where the deal is over.
    fn tensor<'py>(&self, py: Python<'py>) -> Result<Array<'py, f32>> {
        self.array(py, &[self.widths.tensor], |cells| Column::Tensor(cells))
    }

    /// Whether each seat holds each card now: states × seats × cards.
    fn hands<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let Widths { players, cards, .. } = self.widths;
        let (None, Some(Samples { view, seed, threads })) =
            (self.states.get(), self.samples.as_deref())
        else {
            return self.array(py, &[players, cards], |cells| Column::Hands(cells));
        };
        let array = arrays::zeros(py, &[self.count, players, cards])?;
        let mut cells = array.readwrite();
        let cells = cells.as_slice_mut()?;
        bulk::detached(py, None, |stop| {
            states::write_sampled_hands(view, *seed, cells, *threads, stop)
        })?;
        Ok(array)
    }

    /// What the rules award each seat in each state: zeros until its deal is over.
    fn points<'py>(&self, py: Python<'py>) -> Result<Array<'py, i64>> {
        self.array(py, &[self.widths.players], |cells| Column::Points(cells))
    }

    /// Each seat's payoff in each state: zeros until its deal is over.
    fn payoffs<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        self.array(py, &[self.widths.players], |cells| Column::Payoffs(cells))
    }

    /// Takes an action in each state: an id for each, or one action for all. −1 leaves a state as it
    /// is. One illegal id refuses the whole call.
    fn apply(&self, ids: Arg<'_, '_>) -> Result<()> {
        let py = ids.py();
        let ids = match self.one_id(ids)? {
            Some(id) => vec![id; self.count],
            None => arrays::integers("ids", ids, (self.count, self.count), "state")?,
        };
        let applied = self.shared(py)?.change(|states| states.apply(&ids))?;
        applied.map_err(|refusal| Error::refused("state", refusal, self.widths.actions))
    }

    /// Finishes every deal in place: at random, or by a built-in bot, or by a list of them by seat.
    #[pyo3(signature = (bot = None, *, seed = None, threads = None))]
    fn play_out(
        &self,
        py: Python<'_>,
        bot: Option<Arg<'_, '_>>,
        seed: Option<Arg<'_, '_>>,
        threads: Option<Arg<'_, '_>>,
    ) -> Result<()> {
        self.play_on(py, lineup_of(bot, self.widths.players)?, seed, threads)
    }

    /// Has the bots that `seats` describes act, until each deal is over or waits for a seat with none.
    fn _play_seats(
        &self,
        seats: Vec<Option<Description<'_>>>,
        seed: Arg<'_, '_>,
        threads: Arg<'_, '_>,
    ) -> Result<()> {
        match read_lineup(Some(seats))? {
            Some(lineup) if !lineup.searches() => {
                let (py, seed) = (seed.py(), args::word("seed", seed)?);
                Ok(self.shared(py)?.change(|states| states.play_in_place(&lineup, seed))??)
            }
            lineup => self.play_on(seed.py(), lineup, Some(seed), Some(threads)),
        }
    }

    /// The starts of an arena's rounds from `first` up to `end`, which must be few.
    #[staticmethod]
    fn _of_arena(game: Arg<'_, '_>, seed: u64, first: u64, end: u64) -> Result<PyStateBatch> {
        let states = AnyStates::of_arena(&args::game(game)?, seed, first..end);
        Ok(PyStateBatch::of(states, game.clone().unbind()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        shutdown::guard_thread();
        let name = self.game.getattr(py, "name")?;
        Ok(format!("<StateBatch: {} of {name}>", text::count(self.count as i64, "state")))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        let (py, this) = (slf.py(), slf.get());
        if this.count == 0 {
            return (slf.get_type().getattr("deal")?, (&this.game, 0)).into_bound_py_any(py);
        }
        let states = objects::helper(py, "builtins", "list")?.call1((slf,))?;
        (slf.get_type(), (states,)).into_bound_py_any(py)
    }

    fn __copy__(&self, py: Python<'_>) -> Result<PyStateBatch> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: Arg<'_, '_>) -> Result<PyStateBatch> {
        self.copy(_memo.py())
    }
}

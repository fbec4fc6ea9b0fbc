//! The native half of `BatchEnv`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use forehand_engine::batch::AnyBatch;
use forehand_search::learn::batch::{Change, Observations, Outputs, Plan};
use forehand_search::learn::states::Widths;
use forehand_search::runtime::work::{Halt, StopCheck};
use numpy::PyArrayMethods;
use pyo3::prelude::*;

use crate::convert::args::{self, Arg};
use crate::convert::arrays::{self, Array, empty, writable, zeros};
use crate::convert::errors::{Error, Result};
use crate::deal::state::PyState;
use crate::runtime::bulk;
use crate::runtime::forks::ForkDelay;
use crate::search::bots::{Description, read_bot};

/// The most tables in a batch. A step without a search cannot be interrupted, and this keeps it short.
const MAX_TABLES: usize = 65_536;

#[pyclass(name = "Batch", module = "forehand._native", frozen)]
pub struct PyBatch {
    game: Py<PyAny>,
    #[pyo3(get)]
    size: usize,
    widths: Widths,
    has_bytes: bool,
    searches: bool,
    /// A quick step takes the tables out, and puts them back before it asks for the GIL again.
    tables: Mutex<Option<AnyBatch>>,
    /// A step with a search works on a copy, which it may keep only if no other step was made meanwhile.
    searches_done: AtomicU64,
}

/// The arrays of a `BatchStep`, in order.
type Arrays<'py> = [Bound<'py, PyAny>; 5];

/// Two steps at once have no meaning, so the second does not wait.
fn in_use() -> Error {
    Error::value("another thread is using this BatchEnv")
}

impl PyBatch {
    fn tables(&self) -> MutexGuard<'_, Option<AnyBatch>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fresh_arrays<'py>(&self, py: Python<'py>) -> Result<Arrays<'py>> {
        let (size, widths) = (self.size, self.widths);
        let observations = if self.has_bytes {
            empty::<i8>(py, &[size, widths.tensor])?.into_any()
        } else {
            empty::<f32>(py, &[size, widths.tensor])?.into_any()
        };
        // NumPy's `empty` may leave bytes that are no `bool`, so those arrays start as zeros.
        Ok([
            observations,
            zeros::<bool>(py, &[size, widths.actions])?.into_any(),
            empty::<i64>(py, &[size])?.into_any(),
            empty::<f32>(py, &[size, widths.players])?.into_any(),
            zeros::<bool>(py, &[size])?.into_any(),
        ])
    }

    /// Makes `change`, without the GIL, and reports it in the arrays of `out` or in fresh ones.
    fn advance<'py>(
        &self,
        py: Python<'py>,
        change: Change<'_>,
        out: Option<Arrays<'py>>,
    ) -> Result<Arrays<'py>> {
        let (size, widths) = (self.size, self.widths);
        let arrays = out.map_or_else(|| self.fresh_arrays(py), Ok)?;
        let (mut floats, mut bytes, shape) = (None, None, [size, widths.tensor]);
        let observations = if self.has_bytes {
            let cells = bytes.insert(writable("out.observation", &arrays[0], &shape)?);
            Observations::Bytes(cells.as_slice_mut()?)
        } else {
            let cells = floats.insert(writable("out.observation", &arrays[0], &shape)?);
            Observations::Floats(cells.as_slice_mut()?)
        };
        let mut masks = writable("out.mask", &arrays[1], &[size, widths.actions])?;
        let mut to_act = writable("out.to_act", &arrays[2], &[size])?;
        let mut rewards = writable("out.reward", &arrays[3], &[size, widths.players])?;
        let mut done = writable("out.done", &arrays[4], &[size])?;
        let out = Outputs {
            observations,
            masks: masks.as_slice_mut()?,
            to_act: to_act.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            done: done.as_slice_mut()?,
        };
        let work = |tables: &mut AnyBatch, stop: &StopCheck<'_>| {
            if let Change::Step(ids) = change {
                tables
                    .check(ids)
                    .map_err(|refusal| Error::refused("table", refusal, widths.actions))?;
            }
            Ok::<(), Error>(tables.advance(change, out, stop)?)
        };
        if self.searches {
            let before = self.searches_done.load(Relaxed);
            let mut copy = self.tables().as_ref().ok_or_else(in_use)?.try_clone()?;
            bulk::detached(py, None, |stop| work(&mut copy, stop))?;
            self.searches_done
                .compare_exchange(before, before + 1, Relaxed, Relaxed)
                .map_err(|_| in_use())?;
            *self.tables() = Some(copy);
        } else {
            let delay = ForkDelay::new(py);
            let mut tables = self.tables().take().ok_or_else(in_use)?;
            py.detach(|| {
                let result = work(&mut tables, &StopCheck::never());
                *self.tables() = Some(tables);
                drop(delay);
                result
            })?;
        }
        Ok(arrays)
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(
        game: Arg<'_, '_>,
        size: Arg<'_, '_>,
        seed: Option<Arg<'_, '_>>,
        threads: Option<Arg<'_, '_>>,
        opponent: Option<Description<'_>>,
        matches: Arg<'_, '_>,
        has_bytes: bool,
    ) -> Result<PyBatch> {
        let (rules, size) = (args::game(game)?, args::count("size", size, 1, MAX_TABLES)?);
        let (seed, threads) = (args::seed(seed)?, bulk::threads(threads)?);
        let read = |bot: Description<'_>| Ok::<_, Error>((read_bot(&bot)?, bot.1.is_some()));
        let (opponent, plays_matches) =
            (opponent.map(read).transpose()?, args::flag("matches", matches)?);
        let plan = Plan { size, seed, threads, opponent, plays_matches };
        let tables = game.py().detach(|| AnyBatch::new(&rules, plan));
        let tables = tables.map_err(|_: Halt| Error::no_memory(size, "tables"))?;
        Ok(PyBatch {
            game: game.clone().unbind(),
            size,
            widths: tables.widths(),
            has_bytes,
            searches: opponent.is_some_and(|(bot, _)| bot.method.searches()),
            tables: Mutex::new(Some(tables)),
            searches_done: AtomicU64::new(0),
        })
    }

    fn reset<'py>(&self, py: Python<'py>, seed: Option<Arg<'_, 'py>>) -> Result<Arrays<'py>> {
        let seed = seed.map(|seed| args::word("seed", seed)).transpose()?;
        self.advance(py, Change::Reset(seed), None)
    }

    fn step<'py>(&self, ids: Arg<'_, 'py>, out: Option<Arrays<'py>>) -> Result<Arrays<'py>> {
        let copy = arrays::integers("ids", ids, (self.size, self.size), "table")?;
        self.advance(ids.py(), Change::Step(&copy), out)
    }

    fn hands<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let array = zeros(py, &[self.size, self.widths.players, self.widths.cards])?;
        let mut cells = array.readwrite();
        self.tables().as_ref().ok_or_else(in_use)?.write_hands(cells.as_slice_mut()?);
        Ok(array)
    }

    fn state(&self, table: Arg<'_, '_>) -> Result<PyState> {
        let number = args::count("the table", table, 0, self.size - 1)?;
        let inner = self.tables().as_ref().ok_or_else(in_use)?.state(number);
        Ok(PyState { inner, game: self.game.clone_ref(table.py()) })
    }
}

//! Tensors, and the native half of `BatchEnv`.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use forehand_engine::batch::AnyBatch;
use forehand_engine::tensor;
use forehand_search::learn::batch::{Outputs, Refusal, Widths};
use numpy::{
    BorrowError, PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::convert::args::{self, Arg};
use crate::convert::arrays::{Array, empty};
use crate::convert::errors::{Error, Result};
use crate::deal::rules::PyRules;
use crate::deal::state::PyState;
use crate::deal::view::PyView;
use crate::runtime::bulk;
use crate::runtime::forks::ForkDelay;

/// The most tables in a batch. A step cannot be interrupted, and this keeps it short.
const MAX_TABLES: usize = 65_536;

thread_local! {
    /// Where a new tensor is written, kept to spare an allocation.
    static SCRATCH: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

#[pymethods]
impl PyRules {
    /// The name and length of each part of a tensor, in order.
    fn tensor_parts(&self) -> Vec<(&'static str, usize)> {
        tensor::layout(&self.0)
    }
}

#[pymethods]
impl PyView {
    /// The view as a `float32` array of shape `game.tensor_shape`, written into `out` if given.
    #[pyo3(signature = (out = None))]
    fn tensor<'py>(
        &self,
        py: Python<'py>,
        out: Option<Arg<'_, 'py>>,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        crate::convert::arrays::need_numpy(py)?;
        let (view, size) = (&self.inner, || tensor::size(&self.inner));
        let unfit =
            || Error::value(format!("out must be writable, contiguous and of shape ({},)", size()));
        let Some(out) = out else {
            // Copying is quicker than registering a borrow of the new array.
            let mut cells = SCRATCH.try_with(Cell::take).unwrap_or_default();
            cells.resize(size(), 0.0);
            tensor::write(view, &mut cells);
            let array = PyArray1::from_slice(py, &cells);
            let _ = SCRATCH.try_with(|scratch| scratch.set(cells));
            return Ok(array);
        };
        let array: Bound<'py, PyArray1<f32>> =
            out.cast().cloned().map_err(|_| match out.cast::<PyUntypedArray>() {
                Ok(array) if array.ndim() != 1 => unfit(),
                Ok(array) => {
                    let message = format!("out must have the dtype float32, not {}", array.dtype());
                    pyo3::exceptions::PyTypeError::new_err(message).into()
                }
                Err(_) => Error::wrong_type("out", "a NumPy array", out),
            })?;
        let mut cells = array.try_readwrite().map_err(|error| match error {
            BorrowError::AlreadyBorrowed => Error::value("out is in use by other native code"),
            _ => unfit(),
        })?;
        cells.as_slice_mut().ok().and_then(|cells| tensor::write(view, cells)).ok_or_else(unfit)?;
        Ok(array)
    }
}

#[pyclass(name = "Batch", module = "forehand._native", frozen)]
pub struct PyBatch {
    game: Py<PyAny>,
    #[pyo3(get)]
    size: usize,
    widths: Widths,
    /// A step takes the tables out, and puts them back before it asks for the GIL again.
    tables: Mutex<Option<AnyBatch>>,
}

type Arrays<'py> =
    (Array<'py, f32>, Array<'py, bool>, Array<'py, i64>, Array<'py, f32>, Array<'py, bool>);

/// Two steps at once have no meaning, so the second does not wait.
fn in_use() -> Error {
    Error::value("another thread is using this BatchEnv")
}

impl PyBatch {
    fn tables(&self) -> MutexGuard<'_, Option<AnyBatch>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has `work` fill fresh arrays, without the GIL.
    fn fill<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut AnyBatch, Outputs<'_>) -> std::result::Result<(), Refusal> + Send,
    ) -> Result<Arrays<'py>> {
        let (size, widths) = (self.size, self.widths);
        // NumPy's `empty` may leave bytes that are no `bool`, so those arrays start as zeros.
        let arrays = (
            empty(py, &[size, widths.tensor])?,
            crate::convert::arrays::zeros(py, &[size, widths.actions])?,
            empty(py, &[size])?,
            empty(py, &[size, widths.players])?,
            crate::convert::arrays::zeros(py, &[size])?,
        );
        let (mut observations, mut masks) = (arrays.0.readwrite(), arrays.1.readwrite());
        let (mut to_act, mut rewards) = (arrays.2.readwrite(), arrays.3.readwrite());
        let mut done = arrays.4.readwrite();
        let out = Outputs {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            to_act: to_act.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            done: done.as_slice_mut()?,
        };
        let delay = ForkDelay::new(py);
        let mut tables = self.tables().take().ok_or_else(in_use)?;
        let result = py.detach(|| {
            let result = work(&mut tables, out);
            *self.tables() = Some(tables);
            drop(delay);
            result
        });
        result.map_err(|Refusal { table, id, reason }| {
            let unknown = || args::no_such_id(id, widths.actions);
            let reason = reason.map_or_else(unknown, |reason| reason.to_string());
            Error::illegal(format!("table {table}: {reason}"))
        })?;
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
    ) -> Result<PyBatch> {
        let (rules, size) = (args::game(game)?, args::count("size", size, 1, MAX_TABLES)?);
        let (seed, threads) = (args::seed(seed)?, bulk::threads(threads)?);
        let tables = game.py().detach(|| AnyBatch::new(&rules, size, seed, threads));
        let tables = tables.ok_or_else(|| Error::no_memory(size, "tables"))?;
        let (widths, tables) = (tables.widths(), Mutex::new(Some(tables)));
        Ok(PyBatch { game: game.clone().unbind(), size, widths, tables })
    }

    fn reset<'py>(&self, py: Python<'py>, seed: Option<Arg<'_, 'py>>) -> Result<Arrays<'py>> {
        let seed = seed.map(|seed| args::word("seed", seed)).transpose()?;
        self.fill(py, |tables, out| {
            tables.reset(seed, out);
            Ok(())
        })
    }

    fn step<'py>(&self, ids: PyReadonlyArray1<'py, i64>) -> Result<Arrays<'py>> {
        if ids.len() != self.size {
            let (size, given) = (self.size, ids.len());
            return Err(Error::value(format!("{size} tables need an id each, not {given} ids")));
        }
        // A copy, so that no other thread can change an id between its check and its use.
        let mut copy = Vec::new();
        copy.try_reserve_exact(self.size).map_err(|_| Error::no_memory(self.size, "ids"))?;
        copy.extend_from_slice(ids.as_slice()?);
        self.fill(ids.py(), |tables, out| tables.step(&copy, out))
    }

    fn state(&self, table: Arg<'_, '_>) -> Result<PyState> {
        let number = args::count("the table", table, 0, self.size - 1)?;
        let inner = self.tables().as_ref().ok_or_else(in_use)?.state(number);
        Ok(PyState { inner, game: self.game.clone_ref(table.py()) })
    }
}

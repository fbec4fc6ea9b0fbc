//! Tensors of single views.

use std::cell::Cell;

use forehand_engine::tensor;
use numpy::{BorrowError, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::convert::args::Arg;
use crate::convert::errors::{Error, Result};
use crate::deal::rules::PyRules;
use crate::deal::view::PyView;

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

//! Making NumPy arrays without a panic, which is how rust-numpy reports that it cannot.

use numpy::{Element, PyArrayDyn};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::convert::errors::{Error, Result};
use crate::convert::objects;
use crate::runtime::shutdown;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Imports NumPy. Call it before any use of rust-numpy, whose own import panics if NumPy is
/// missing or Ctrl-C comes in the middle.
#[inline]
pub fn need_numpy(py: Python<'_>) -> PyResult<()> {
    shutdown::guard_thread();
    static IMPORTED: PyOnceLock<()> = PyOnceLock::new();
    if IMPORTED.get(py).is_none() {
        numpy::get_array_module(py)?;
        IMPORTED.get_or_init(py, || ());
    }
    Ok(())
}

pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> Result<Array<'py, T>> {
    make(py, "zeros", shape)
}

/// An array for a caller that overwrites every cell.
pub fn empty<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> Result<Array<'py, T>> {
    make(py, "empty", shape)
}

fn make<'py, T: Element>(py: Python<'py>, maker: &str, shape: &[usize]) -> Result<Array<'py, T>> {
    match objects::helper(py, "numpy", maker)?.call1((shape, T::get_dtype(py))) {
        Ok(array) => Ok(array.cast_into()?),
        Err(error) if error.is_instance_of::<PyMemoryError>(py) => {
            Err(Error::no_memory(shape[0], "rows of results"))
        }
        Err(error) => Err(error.into()),
    }
}

//! Making and reading NumPy arrays without a panic, which is how rust-numpy reports that it cannot.

use forehand_search::runtime::memory::try_copy;
use numpy::{
    BorrowError, Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::convert::args::Arg;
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

/// A copy of a user's array or sequence of integers, so that no other thread can change one between its
/// check and its use. There must be from `least` to `most` of them, each for what is called a `noun`.
pub fn integers(
    what: &str,
    value: Arg<'_, '_>,
    (least, most): (usize, usize),
    noun: &str,
) -> Result<Vec<i64>> {
    need_numpy(value.py())?;
    let as_they_are = value.cast_exact::<PyArray1<i64>>().ok().filter(|array| {
        array.is_c_contiguous() && array.is_aligned() && (least..=most).contains(&array.len())
    });
    let array = match as_they_are {
        Some(array) => array.clone(),
        None => objects::helper(value.py(), "forehand._search.integers", "read_integers")?
            .call1((what, value, least, most, noun))?
            .cast_into()?,
    };
    let cells = array.try_readonly().map_err(|_| in_use(what))?;
    Ok(try_copy(cells.as_slice()?)?)
}

/// A user's array to be written, if it has this `shape` and the right type, and lies in one piece.
pub fn writable<'py, T: Element>(
    what: &str,
    value: Arg<'_, 'py>,
    shape: &[usize],
) -> Result<PyReadwriteArrayDyn<'py, T>> {
    let unfit = || {
        let dtype = T::get_dtype(value.py());
        Error::value(format!(
            "{what} must be a writable, contiguous {dtype} array of shape {shape:?}"
        ))
    };
    let array = value.cast::<PyArrayDyn<T>>().ok();
    let fits = |array: &&Array<'py, T>| {
        array.shape() == shape && array.is_c_contiguous() && array.is_aligned()
    };
    array.filter(fits).ok_or_else(unfit)?.try_readwrite().map_err(|error| match error {
        BorrowError::AlreadyBorrowed => in_use(what),
        _ => unfit(),
    })
}

fn in_use(what: &str) -> Error {
    Error::value(format!("{what} is in use by other native code"))
}

//! Making NumPy arrays without a panic, which is how rust-numpy reports that it cannot, and filling
//! a caller's. That takes the project's only `unsafe` code.

use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_WRITEABLE};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::{Error, Result};
use crate::objects;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Imports NumPy. Call it before any use of rust-numpy, whose own import panics if NumPy is
/// missing or Ctrl-C comes in the middle.
#[inline]
pub fn need_numpy(py: Python<'_>) -> PyResult<()> {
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

/// Has `write` fill `array`, if that is writable and contiguous.
///
/// rust-numpy's register of borrows would take as long as writing a whole tensor. Like NumPy's own
/// functions with an `out`, this does without it.
#[inline]
#[expect(unsafe_code)]
pub fn overwrite(
    array: &Bound<'_, PyArray1<f32>>,
    write: impl FnOnce(&mut [f32]) -> Option<()> + Send,
) -> Option<()> {
    // SAFETY: the pointer is to a live array, whose flags are where NumPy 1 and 2 both have them.
    let flags = unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags };
    if flags & NPY_ARRAY_WRITEABLE == 0 {
        return None;
    }
    // SAFETY: the GIL is held, and `write`, being `Send`, holds no token with which to run Python
    // code. No other slice of ours is of an array that Python code can yet reach.
    unsafe { array.as_slice_mut() }.ok().and_then(write)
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

//! `View`: what one seat knows. What it shares with `State` is in `public`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use forehand_games::{AnyView, dispatch};
use pyo3::prelude::*;

use crate::card_set::PyCardSet;
use crate::objects::{self, Object};

/// What one seat knows of a deal, and nothing else.
#[pyclass(name = "View", module = "forehand", frozen)]
pub struct PyView {
    pub inner: AnyView,
    /// The Python game, which has the same rules as `inner`.
    pub game: Py<PyAny>,
}

#[pymethods]
impl PyView {
    #[getter]
    fn seat(&self) -> usize {
        dispatch!(AnyView, &self.inner, view => view.seat.index())
    }

    /// The cards that the seat holds now.
    #[getter]
    fn hand(&self) -> PyCardSet {
        PyCardSet(dispatch!(AnyView, &self.inner, view => view.hand()))
    }

    /// How many more deals the match may have after this one; `None` outside a match.
    #[getter]
    fn deals_left(&self) -> Option<u32> {
        dispatch!(AnyView, &self.inner, view => view.deals_left)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.inner)
    }

    fn __str__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._diagram", "view_diagram")?.call1((slf,))
    }

    fn __repr__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._diagram", "summary")?.call1((slf,))
    }
}

//! `View`: what one seat knows. What it shares with `State` is in `public`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::OnceLock;

use forehand_core::{Fact, Game};
use forehand_engine::sample::{self, AnySampler};
use forehand_engine::{AnyView, dispatch};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use crate::convert::args::{self, Arg};
use crate::convert::errors::Result;
use crate::convert::objects::{self, Object, Tuple};
use crate::runtime::shutdown;
use crate::values::card_set::PyCardSet;

/// What one seat knows of a deal, and nothing else.
#[pyclass(name = "View", module = "forehand", generic, frozen)]
pub struct PyView {
    pub inner: AnyView,
    /// The Python game, which has the same rules as `inner`.
    pub game: Py<PyAny>,
    /// Kept from the first sample on, where making one costs as much as many samples.
    sampler: OnceLock<Box<AnySampler>>,
}

impl PyView {
    #[inline(always)]
    pub fn new(inner: AnyView, game: Py<PyAny>) -> PyView {
        PyView { inner, game, sampler: OnceLock::new() }
    }

    #[inline]
    pub fn kept_sampler(&self) -> Option<&AnySampler> {
        let make = || Box::new(AnySampler::new(&self.inner));
        sample::is_slow_to_count(&self.inner).then(|| &**self.sampler.get_or_init(make))
    }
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

    /// Short bytes that name this information set: seats count from the dealer, and the match
    /// scores are left out.
    ///
    /// With `symmetric`, it is the same for views that differ only by an exchange of suits that the
    /// rules cannot tell apart.
    #[pyo3(signature = (symmetric = false))]
    fn key<'py>(&self, py: Python<'py>, symmetric: bool) -> Bound<'py, PyBytes> {
        let key = if symmetric { sample::symmetric_key } else { sample::key };
        PyBytes::new(py, &key(&self.inner))
    }

    /// The legal ids, in an order that agrees between views with the same symmetric key.
    fn symmetric_ids<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        shutdown::guard_thread();
        PyTuple::new(py, sample::symmetric_ids(&self.inner))
    }

    /// Exactly the cards that `seat` could be holding.
    fn possible(&self, seat: Arg<'_, '_>) -> Result<PyCardSet> {
        let seat = args::integer("seat", seat)?;
        let seat = dispatch!(AnyView, &self.inner, view => view.game.seat(seat))?;
        Ok(PyCardSet(sample::possible(&self.inner, seat)))
    }

    /// All that a client draws for this seat, as plain JSON data.
    fn table<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._serving", "view_table")?.call1((slf,))
    }

    /// A record of plain JSON data, which `forehand.from_dict` reads.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._records", "view_to_dict")?.call1((slf,))
    }

    /// The cards that `game.view` must be told, by keyword; `None` for those not yet seen.
    fn _seen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let seen = PyDict::new(py);
        let hand = dispatch!(AnyView, &self.inner, view => {
            (!view.position.table.blind.contains(view.seat)).then_some(view.dealt)
        });
        seen.set_item("hand", hand.map(PyCardSet))?;
        for (sight, cards) in sample::sights(&self.inner) {
            seen.set_item(sight.name, cards.map(PyCardSet))?;
        }
        Ok(seen)
    }

    /// The numbers that `game.view` must be told, by keyword; `None` for those not yet heard.
    fn _counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        shutdown::guard_thread();
        let counts = PyDict::new(py);
        for (name, count) in sample::counts(&self.inner) {
            counts.set_item(name, objects::fact(py, count.unwrap_or(Fact::None))?)?;
        }
        Ok(counts)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.inner)
    }

    fn __str__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._present.text", "view_diagram")?.call1((slf,))
    }

    fn __repr__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._present.text", "view_repr")?.call1((slf,))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::reduce(slf)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: Arg<'_, '_>) -> Py<Self> {
        slf
    }
}

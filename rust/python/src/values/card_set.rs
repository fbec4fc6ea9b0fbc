//! `CardSet`: a Python set on one machine word.

use forehand_core::{CardSet, text};
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyIterator, PyString, PyType};

use crate::convert::args::{self, Arg};
use crate::convert::errors::Result;
use crate::convert::objects;
use crate::values::card::PyCall;

/// An immutable set of cards, from text or an iterable.
#[pyclass(name = "CardSet", module = "forehand", frozen)]
#[derive(Clone, Copy)]
pub struct PyCardSet(pub CardSet);

impl PyCardSet {
    fn frozenset<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        PyFrozenSet::new(py, objects::cards(py, self.0)?)
    }
}

/// The cards among `actions`, so that a hand can be set against `legal_actions()` in any phase.
fn cards_among(actions: Arg<'_, '_>) -> Result<CardSet> {
    if args::is_cards(actions) {
        return args::cards(actions);
    }
    let card = |item: Arg<'_, '_>| match item.is_exact_instance_of::<PyCall>() {
        true => Ok(None),
        false => args::card(item).map(Some),
    };
    let mut cards = args::items("cards", actions, card)?.into_iter().flatten();
    Ok(cards.try_fold(CardSet::EMPTY, text::add_once)?)
}

#[pymethods]
impl PyCardSet {
    #[new]
    #[pyo3(signature = (cards = None, /))]
    fn new(cards: Option<Arg<'_, '_>>) -> Result<PyCardSet> {
        Ok(PyCardSet(cards.map(args::cards).transpose()?.unwrap_or_default()))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __contains__(&self, card: Arg<'_, '_>) -> bool {
        args::card(card).is_ok_and(|card| self.0.contains(card))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        objects::cards(py, self.0)?.try_iter()
    }

    /// Whether no card is in both.
    #[pyo3(signature = (other, /))]
    fn isdisjoint(&self, other: Arg<'_, '_>) -> Result<bool> {
        Ok(!self.0.meets(cards_among(other)?))
    }

    fn __and__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        Ok(PyCardSet(self.0 & cards_among(other)?))
    }

    fn __or__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        Ok(PyCardSet(self.0 | args::cards(other)?))
    }

    fn __xor__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        Ok(PyCardSet(self.0 ^ args::cards(other)?))
    }

    fn __sub__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        Ok(PyCardSet(self.0 - cards_among(other)?))
    }

    fn __rand__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        self.__and__(other)
    }

    fn __ror__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        self.__or__(other)
    }

    fn __rxor__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        self.__xor__(other)
    }

    fn __rsub__(&self, other: Arg<'_, '_>) -> Result<PyCardSet> {
        Ok(PyCardSet(args::cards(other)? - self.0))
    }

    fn __richcmp__(&self, other: Arg<'_, '_>, op: CompareOp) -> Result<Py<PyAny>> {
        let (py, own) = (other.py(), self.0);
        // Text is never equal to a set, as the two could not hash alike.
        let by_text =
            other.is_instance_of::<PyString>() && !matches!(op, CompareOp::Eq | CompareOp::Ne);
        if by_text || other.is_exact_instance_of::<PyCardSet>() {
            let other = args::cards(other)?;
            let holds = match op {
                CompareOp::Eq => own == other,
                CompareOp::Ne => own != other,
                CompareOp::Le => own.is_subset(other),
                CompareOp::Lt => own.is_subset(other) && own != other,
                CompareOp::Ge => other.is_subset(own),
                CompareOp::Gt => other.is_subset(own) && own != other,
            };
            Ok(holds.into_py_any(py)?)
        } else if other.is_instance(&objects::helper(py, "collections.abc", "Set")?)? {
            Ok(self.frozenset(py)?.rich_compare(other, op)?.unbind())
        } else {
            Ok(py.NotImplemented())
        }
    }

    /// The hash of the `frozenset` that it equals.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.frozenset(py)?.hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("CardSet('{}')", self.0)
    }

    fn __format__<'py>(&self, spec: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(spec.py(), &self.__str__()).call_method1("__format__", (spec,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

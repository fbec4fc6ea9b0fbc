//! `Card` and `Call`: each is made once, and equals its own text.

use std::collections::HashMap;

use forehand_core::{Action, Card, CardSet, Game};
use forehand_engine::AnyGame;
use forehand_engine::words::{self, CALLS};
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyString, PyType};

use crate::convert::args::{self, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects;
use crate::runtime::shutdown;

/// A playing card, such as `Card("JH")`.
#[pyclass(name = "Card", module = "forehand", frozen)]
pub struct PyCard {
    pub card: Card,
    text: Text,
}

/// Any action that is not a card, such as `Call("pass")`.
#[pyclass(name = "Call", module = "forehand", frozen)]
pub struct PyCall {
    pub name: &'static str,
    text: Text,
}

struct Text {
    string: Py<PyString>,
    hash: isize,
}

impl Text {
    fn new(py: Python<'_>, text: &str) -> PyResult<Text> {
        let string = PyString::intern(py, text);
        Ok(Text { hash: string.hash()?, string: string.unbind() })
    }

    /// Equality with the one object `own`, and with its text.
    fn compare(&self, own: Arg<'_, '_>, other: Arg<'_, '_>, op: CompareOp) -> PyResult<Py<PyAny>> {
        let py = own.py();
        let equal = match op {
            CompareOp::Eq | CompareOp::Ne if other.get_type_ptr() == own.get_type_ptr() => {
                own.is(other)
            }
            CompareOp::Eq | CompareOp::Ne if other.is_instance_of::<PyString>() => {
                self.string.bind(py).as_any().eq(other)?
            }
            _ => return Ok(py.NotImplemented()),
        };
        Ok(PyBool::new(py, equal == matches!(op, CompareOp::Eq)).to_owned().into_any().unbind())
    }
}

/// The one object for each card and call.
pub struct Interned {
    /// By the card's index; `None` in the gaps.
    cards: [Py<PyAny>; 64],
    calls: HashMap<&'static str, Py<PyCall>>,
    /// Each game's calls, in its own order.
    by_game: Vec<Vec<Py<PyAny>>>,
}

/// Where `G` is in the list of games.
#[inline]
pub fn game_number<G: Game>() -> usize {
    AnyGame::NAMES.iter().position(|&name| name == G::NAME).expect("every game is registered")
}

impl Interned {
    #[inline]
    pub fn get(py: Python<'_>) -> PyResult<&'static Interned> {
        shutdown::guard_thread();
        static INTERNED: PyOnceLock<Interned> = PyOnceLock::new();
        INTERNED.get_or_try_init(py, || Interned::new(py))
    }

    #[cold]
    fn new(py: Python<'_>) -> PyResult<Interned> {
        let mut cards = [(); 64].map(|()| py.None());
        for card in CardSet::ALL {
            let text = Text::new(py, &card.to_string())?;
            cards[card.index()] = Py::new(py, PyCard { card, text })?.into_any();
        }
        let mut calls = HashMap::new();
        for &name in CALLS.iter() {
            calls.insert(name, Py::new(py, PyCall { name, text: Text::new(py, name)? })?);
        }
        let objects = |names: &&[&str]| -> Vec<_> {
            names.iter().map(|name| calls[name].clone_ref(py).into_any()).collect()
        };
        Ok(Interned { cards, by_game: AnyGame::CALLS.iter().map(objects).collect(), calls })
    }

    #[inline]
    pub fn card(&self, card: Card) -> &Py<PyAny> {
        &self.cards[card.index()]
    }

    /// The calls of the game with this [`game_number`], by their index.
    #[inline]
    pub fn calls(&self, game: usize) -> &[Py<PyAny>] {
        &self.by_game[game]
    }

    #[inline]
    pub fn action<G: Game>(&self, action: Action) -> &Py<PyAny> {
        match action {
            Action::Card(card) => self.card(card),
            Action::Call(call) => &self.calls(game_number::<G>())[call.index()],
        }
    }
}

macro_rules! equals_its_text {
    ($class:ident $name:literal) => {
        #[pymethods]
        impl $class {
            fn __str__(&self) -> &Py<PyString> {
                &self.text.string
            }

            fn __repr__(&self) -> String {
                format!("{}('{}')", $name, self.text.string)
            }

            fn __format__<'py>(&self, spec: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
                self.text.string.bind(spec.py()).call_method1("__format__", (spec,))
            }

            fn __hash__(&self) -> isize {
                self.text.hash
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&Py<PyString>,)) {
                (py.get_type::<Self>(), (&self.text.string,))
            }
        }
    };
}
equals_its_text!(PyCard "Card");
equals_its_text!(PyCall "Call");

#[pymethods]
impl PyCard {
    #[new]
    #[pyo3(signature = (text, /))]
    fn new(text: Arg<'_, '_>) -> Result<Py<PyCard>> {
        let card = Interned::get(text.py())?.card(args::card(text)?);
        Ok(card.bind(text.py()).cast::<PyCard>()?.clone().unbind())
    }

    #[getter]
    fn rank(&self, py: Python<'_>) -> PyResult<Option<&'static Py<PyAny>>> {
        self.card.rank().map(|rank| objects::rank(py, rank)).transpose()
    }

    /// Whether this is `BJ` or `LJ`, which have no rank and no suit.
    #[getter]
    fn is_joker(&self) -> bool {
        self.card.is_joker()
    }

    /// The suit as printed.
    #[getter]
    fn suit(&self, py: Python<'_>) -> PyResult<Option<&'static Py<PyAny>>> {
        self.card.suit().map(|suit| objects::suit(py, suit)).transpose()
    }

    fn __richcmp__(
        slf: &Bound<'_, Self>,
        other: Arg<'_, '_>,
        op: CompareOp,
    ) -> PyResult<Py<PyAny>> {
        match other.cast_exact::<PyCard>() {
            Ok(other) => {
                let holds = op.matches(slf.get().card.cmp(&other.get().card));
                Ok(PyBool::new(slf.py(), holds).to_owned().into_any().unbind())
            }
            Err(_) => slf.get().text.compare(slf, other, op),
        }
    }
}

#[pymethods]
impl PyCall {
    #[new]
    #[pyo3(signature = (text, /))]
    fn new(text: Arg<'_, '_>) -> Result<Py<PyCall>> {
        if let Ok(call) = text.cast_exact::<PyCall>() {
            return Ok(call.clone().unbind());
        }
        let wrong = || Error::wrong_type("a call", "a Call or text", text);
        let name = words::call(&args::try_text(text)?.ok_or_else(wrong)?)?;
        Ok(Interned::get(text.py())?.calls[name].clone_ref(text.py()))
    }

    fn __richcmp__(
        slf: &Bound<'_, Self>,
        other: Arg<'_, '_>,
        op: CompareOp,
    ) -> PyResult<Py<PyAny>> {
        slf.get().text.compare(slf, other, op)
    }
}

/// The name of the suit that a name, letter or symbol stands for.
#[pyfunction]
pub fn suit_name(text: Arg<'_, '_>) -> Result<&'static str> {
    Ok(args::suit(text)?.name())
}

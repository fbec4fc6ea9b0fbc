//! Rust values as Python objects.

use std::sync::OnceLock;

use forehand_core::{
    ActionSet, CardSet, Fact, Facts, Game, PerSeat, Phase, Rank, Seat, SeatSet, Suit,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::runtime::shutdown;
use crate::values::card::{Interned, game_number};
use crate::values::card_set::PyCardSet;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;
pub type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

/// The members of an enum of `forehand._values`, which are in the order of the Rust enum's.
struct Members(&'static str, PyOnceLock<Vec<Py<PyAny>>>);

impl Members {
    fn get(&'static self, py: Python<'_>, index: usize) -> PyResult<&'static Py<PyAny>> {
        // No lock is held while Python runs, so a fork or a signal handler cannot find it taken.
        if let Some(members) = self.1.get(py) {
            return Ok(&members[index]);
        }
        let members = helper(py, "forehand._values", self.0)?.try_iter()?;
        let members = members.map(|member| Ok(member?.unbind())).collect::<PyResult<_>>()?;
        Ok(&self.1.get_or_init(py, || members)[index])
    }
}

pub fn suit(py: Python<'_>, suit: Suit) -> PyResult<&'static Py<PyAny>> {
    static SUITS: Members = Members("Suit", PyOnceLock::new());
    SUITS.get(py, suit.index())
}

pub fn rank(py: Python<'_>, rank: Rank) -> PyResult<&'static Py<PyAny>> {
    static RANKS: Members = Members("Rank", PyOnceLock::new());
    RANKS.get(py, rank.index())
}

pub fn phase(py: Python<'_>, phase: Phase) -> PyResult<&'static Py<PyAny>> {
    static PHASES: Members = Members("Phase", PyOnceLock::new());
    PHASES.get(py, phase as usize)
}

/// Something from the Python side of the package, which does all that is not hot.
pub fn helper<'py>(py: Python<'py>, module: &str, name: &str) -> Object<'py> {
    shutdown::guard_thread();
    py.import(module)?.getattr(name)
}

/// What `__reduce__` returns for an object that pickles as its record.
pub fn reduce<'py>(object: &Bound<'py, PyAny>) -> Object<'py> {
    let py = object.py();
    (helper(py, "forehand", "from_dict")?, (object.call_method0("to_dict")?,)).into_bound_py_any(py)
}

#[inline]
pub fn cards(py: Python<'_>, cards: CardSet) -> Tuple<'_> {
    // Most tuples of legal cards have one or two, so each of those is made once, by its two ends.
    static SHORT: [[OnceLock<Py<PyTuple>>; 64]; 64] =
        [const { [const { OnceLock::new() }; 64] }; 64];
    let ends = cards.first().zip(cards.last());
    let kept = ends.filter(|&(low, high)| cards == CardSet::of(low).with(high));
    let kept = kept.map(|(low, high)| &SHORT[low.index()][high.index()]);
    if let Some(tuple) = kept.and_then(OnceLock::get) {
        return Ok(tuple.bind(py).clone());
    }
    let interned = Interned::get(py)?;
    let tuple = PyTuple::new(py, cards.iter().map(|card| interned.card(card)))?;
    if let Some(kept) = kept {
        kept.get_or_init(|| tuple.clone().unbind());
    }
    Ok(tuple)
}

/// The legal actions of any game: cards or calls, never both.
pub struct Legal {
    game: usize,
    actions: ActionSet,
}

impl Legal {
    #[inline]
    pub fn new<G: Game>(_: &G, actions: ActionSet) -> Legal {
        Legal { game: game_number::<G>(), actions }
    }

    #[inline]
    pub fn tuple(self, py: Python<'_>) -> Tuple<'_> {
        if self.actions.calls.is_empty() {
            return cards(py, self.actions.cards);
        }
        let calls = Interned::get(py)?.calls(self.game);
        PyTuple::new(py, self.actions.calls.iter().map(|call| &calls[call.index()]))
    }
}

/// A list that may not fit in memory. PyO3 panics if it cannot allocate a whole list or tuple,
/// whereas appending raises `MemoryError`.
pub fn long_list<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<T>>,
) -> PyResult<Bound<'py, PyList>> {
    shutdown::guard_thread();
    let list = PyList::empty(py);
    for item in items {
        list.append(item?)?;
    }
    Ok(list)
}

pub fn seats(py: Python<'_>, seats: SeatSet) -> Tuple<'_> {
    shutdown::guard_thread();
    PyTuple::new(py, seats.iter().map(Seat::index))
}

pub fn per_seat<'py, G: Game, T: Copy + IntoPyObject<'py>>(
    py: Python<'py>,
    game: &G,
    values: &PerSeat<T>,
) -> Tuple<'py> {
    shutdown::guard_thread();
    PyTuple::new(py, values.0[..game.players()].iter().copied())
}

pub fn fact(py: Python<'_>, value: Fact) -> Object<'_> {
    match value {
        Fact::None => Ok(py.None().into_bound(py)),
        Fact::Flag(flag) => flag.into_bound_py_any(py),
        Fact::Number(number) => number.into_bound_py_any(py),
        Fact::Seat(seat) => seat.index().into_bound_py_any(py),
        Fact::Text(text) => text.into_bound_py_any(py),
        Fact::Card(card) => Interned::get(py)?.card(card).into_bound_py_any(py),
        Fact::Cards(cards) => PyCardSet(cards).into_bound_py_any(py),
        Fact::List(list) => Ok(facts(py, list)?.into_any()),
    }
}

fn facts(py: Python<'_>, list: Vec<Fact>) -> Tuple<'_> {
    shutdown::guard_thread();
    PyTuple::new(py, list.into_iter().map(|value| fact(py, value)).collect::<PyResult<Vec<_>>>()?)
}

/// The carry with its name, if the game has one.
pub fn named_carry<G: Game>(game: &G, carry: &G::Carry) -> Option<(&'static str, Fact)> {
    G::CARRY.map(|name| (name, game.carry_fact(*carry)))
}

/// The carry as the keyword argument that would give it, if the game has one.
pub fn carry<'py, G: Game>(
    py: Python<'py>,
    game: &G,
    carry: G::Carry,
) -> PyResult<Bound<'py, PyDict>> {
    shutdown::guard_thread();
    let keywords = PyDict::new(py);
    if let Some((name, carry)) = named_carry(game, &carry) {
        keywords.set_item(name, fact(py, carry)?)?;
    }
    Ok(keywords)
}

/// An instance of `class` with these fields. They are set as pickle sets them, which is several
/// times as fast as calling a frozen dataclass with keywords.
pub fn dataclass<'py>(class: &Bound<'py, PyAny>, fields: Facts) -> Object<'py> {
    shutdown::guard_thread();
    let py = class.py();
    let instance = class.call_method1(intern!(py, "__new__"), (class,))?;
    let attributes = instance.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
    // Interning a name costs more than setting a field, so the class's own names are used.
    let declared = class.getattr(intern!(py, "__match_args__"))?.cast_into::<PyTuple>()?;
    let mut declared = declared.iter().filter_map(|name| name.cast_into::<PyString>().ok());
    for (name, value) in fields {
        let key = declared.next().filter(|key| key == name);
        attributes.set_item(key.unwrap_or_else(|| PyString::intern(py, name)), fact(py, value)?)?;
    }
    Ok(instance)
}

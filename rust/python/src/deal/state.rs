//! `State`: one deal. What it shares with `View` is in `public`.

use forehand_core::{Game, PerSeat, Purpose, Rng, Seat, State};
use forehand_engine::{AnyState, dispatch};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::args::{self, ActionArg, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects::{self, Object, Tuple};
use crate::deal::view::PyView;
use crate::values::card::Interned;
use crate::values::card_set::PyCardSet;

/// One deal, with every card in sight. Make one with `game.deal()`.
#[pyclass(name = "State", module = "forehand", generic)]
pub struct PyState {
    pub inner: AnyState,
    /// The Python game, which has the same rules as `inner`.
    pub game: Py<PyAny>,
}

impl PyState {
    #[inline]
    fn step(inner: &mut AnyState, action: ActionArg) -> Result<()> {
        dispatch!(AnyState, inner, state => {
            Ok(state.apply(action.resolve(state.game(), state.position())?)?)
        })
    }

    #[inline(always)]
    fn duplicate(&self, py: Python<'_>) -> PyState {
        // A game's own state is smaller than the enum, and so quicker to copy.
        let inner = dispatch!(AnyState, &self.inner, state => (*state).into());
        PyState { inner, game: self.game.clone_ref(py) }
    }

    fn actions_taken(&self) -> usize {
        dispatch!(AnyState, &self.inner, state => state.history().len())
    }

    fn rewound(&self, count: usize) -> AnyState {
        dispatch!(AnyState, &self.inner, state => state.at(count).into())
    }
}

/// The seat numbered `seat`, or by default the one to act.
pub fn viewer<G: Game>(state: &State<G>, seat: Option<i64>) -> Result<Seat> {
    let nobody = || Error::deal("nobody is to act once play is over, so name a seat");
    match seat {
        Some(seat) => Ok(state.game().seat(seat)?),
        None => state.position().table.to_act().ok_or_else(nobody),
    }
}

#[pymethods]
impl PyState {
    /// Takes an action, given as itself, its text or its id.
    fn apply(slf: &Bound<'_, Self>, action: Arg<'_, '_>) -> Result<()> {
        let action = ActionArg::read(action)?;
        PyState::step(&mut slf.try_borrow_mut()?.inner, action)
    }

    /// Takes back the last action.
    fn undo(&mut self) -> Result<()> {
        let nothing = || Error::illegal("there is nothing to undo");
        self.inner = self.rewound(self.actions_taken().checked_sub(1).ok_or_else(nothing)?);
        Ok(())
    }

    fn copy(slf: &Bound<'_, Self>) -> PyState {
        slf.borrow().duplicate(slf.py())
    }

    /// A copy in which `action` has been taken.
    fn child<'py>(slf: &Bound<'py, Self>, action: Arg<'_, '_>) -> Result<Bound<'py, Self>> {
        let action = ActionArg::read(action)?;
        let mut child = PyState::copy(slf);
        PyState::step(&mut child.inner, action)?;
        Ok(Bound::new(slf.py(), child)?)
    }

    /// A copy as it was after the first `n` actions.
    fn at(slf: &Bound<'_, Self>, n: Arg<'_, '_>) -> Result<PyState> {
        let n = args::integer("n", n)?;
        let state = slf.borrow();
        let taken = state.actions_taken();
        let out_of_range = || Error::deal(format!("n must be from 0 to the {taken} actions taken"));
        let n = usize::try_from(n).ok().filter(|&n| n <= taken).ok_or_else(out_of_range)?;
        Ok(PyState { inner: state.rewound(n), game: state.game.clone_ref(slf.py()) })
    }

    /// The cards that `seat` holds now.
    fn hand(slf: &Bound<'_, Self>, seat: Arg<'_, '_>) -> Result<PyCardSet> {
        let seat = args::integer("seat", seat)?;
        dispatch!(AnyState, &slf.borrow().inner, state => {
            Ok(PyCardSet(state.position().table.hands[state.game().seat(seat)?]))
        })
    }

    /// The hands as first dealt.
    #[getter]
    fn dealt<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        let (py, inner) = PyState::copy_of(slf);
        dispatch!(AnyState, &inner, state => {
            objects::per_seat(py, state.game(), &PerSeat(state.dealt().0.map(PyCardSet)))
        })
    }

    /// The stock as first dealt, in order.
    #[getter]
    fn stock<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        let (py, inner) = PyState::copy_of(slf);
        let interned = Interned::get(py)?;
        let stock = dispatch!(AnyState, &inner, state => state.stock());
        PyTuple::new(py, stock.iter().map(|&card| interned.card(card)))
    }

    /// Finishes the deal in place with uniformly random legal actions.
    #[pyo3(signature = (seed = None))]
    fn playout(slf: &Bound<'_, Self>, seed: Option<Arg<'_, '_>>) -> Result<()> {
        let mut rng = Rng::new(args::seed(seed)?, Purpose::Playout, 0);
        dispatch!(AnyState, &mut slf.try_borrow_mut()?.inner, state => state.play_out(&mut rng));
        Ok(())
    }

    /// What `seat` knows; by default, the seat to act.
    #[pyo3(signature = (seat = None))]
    fn view(slf: &Bound<'_, Self>, seat: Option<Arg<'_, '_>>) -> Result<PyView> {
        let seat = seat.map(|seat| args::integer("seat", seat)).transpose()?;
        let this = slf.borrow();
        let inner =
            dispatch!(AnyState, &this.inner, state => state.view(viewer(state, seat)?).into());
        Ok(PyView::new(inner, this.game.clone_ref(slf.py())))
    }

    /// All that a client draws for `seat`, as plain JSON data. `None` is a spectator, who sees no hand.
    fn table<'py>(slf: &Bound<'py, Self>, seat: Arg<'_, 'py>) -> Object<'py> {
        let copy = PyState::copy(slf);
        objects::helper(slf.py(), "forehand._serving", "state_table")?.call1((copy, seat))
    }

    /// A record of plain JSON data, which `forehand.from_dict` reads.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        let copy = PyState::copy(slf);
        objects::helper(slf.py(), "forehand._records", "state_to_dict")?.call1((copy,))
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        slf.borrow().inner == other.borrow().inner
    }

    fn __str__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        let copy = PyState::copy(slf);
        objects::helper(slf.py(), "forehand._present.text", "state_diagram")?.call1((copy,))
    }

    fn __repr__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._present.text", "summary")?.call1((slf,))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::reduce(slf)
    }

    fn __copy__(slf: &Bound<'_, Self>) -> PyState {
        PyState::copy(slf)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: &Bound<'_, Self>, _memo: Arg<'_, '_>) -> PyState {
        PyState::copy(slf)
    }
}

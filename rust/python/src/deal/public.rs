//! The parts of a deal that everybody can see, which `State` and `View` both have.
//!
//! No borrow lasts while Python code can run, so another thread never finds a state in use. That
//! includes making a tuple, a dict or a state, which before Python 3.12 can start the garbage collector.
//! A method that takes `&self` keeps its borrow while its result is made, so it returns none of those.

use forehand_core::{
    ActionSet, Context, Game, History, OpenTrick, Position, ScoreLine, Seat, State, View,
};
use forehand_engine::{AnyState, AnyView, dispatch};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::args::{self, Arg};
use crate::convert::errors::Result;
use crate::convert::objects::{self, Legal, Object, Tuple};
use crate::deal::state::PyState;
use crate::deal::view::PyView;
use crate::runtime::shutdown;
use crate::values::card::Interned;

struct Parts<'a, G: Game> {
    game: &'a G,
    context: &'a Context<G>,
    history: &'a History<G>,
    position: &'a Position<G>,
}

#[inline]
fn of_state<G: Game>(state: &State<G>) -> Parts<'_, G> {
    let (game, context) = (state.game(), state.context());
    Parts { game, context, history: state.history(), position: state.position() }
}

#[inline]
fn of_view<G: Game>(view: &View<G>) -> Parts<'_, G> {
    let View { game, context, history, position, .. } = view;
    Parts { game, context, history, position }
}

type Play = (usize, &'static Py<PyAny>);

impl<G: Game> Parts<'_, G> {
    fn history<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let interned = Interned::get(py)?;
        let object = |action| interned.action::<G>(action);
        PyTuple::new(
            py,
            self.history.iter().map(|(seat, e)| (seat.index(), e.action().map(object))),
        )
    }

    /// The cards of each finished trick, with its winner.
    fn tricks(&self, py: Python<'_>) -> PyResult<Vec<(Vec<Play>, Seat)>> {
        let (interned, table) = (Interned::get(py)?, &self.position.table);
        let order = self.game.trick_rules().order(table.trump());
        let plays: Vec<_> = self.history.plays().collect();
        let trick = |plays: &[(Seat, _)]| {
            let after = |trick, &(seat, card)| Some(OpenTrick::after(trick, order, seat, card));
            let objects = plays.iter().map(|&(seat, card)| (seat.index(), interned.card(card)));
            Some((objects.collect(), plays.iter().fold(None, after)?.winner))
        };
        Ok(plays.chunks_exact(table.active.len()).filter_map(trick).collect())
    }

    fn open_trick<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let size = self.position.table.trick.map_or(0, |trick| trick.cards.len());
        let interned = Interned::get(py)?;
        let plays = self.history.last_plays(size);
        PyTuple::new(py, plays.map(|(seat, card)| (seat.index(), interned.card(card))))
    }

    fn score_lines<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let class = objects::helper(py, "forehand._values", "ScoreLine")?;
        let lines =
            if self.position.is_over() { self.game.explain(self.position) } else { Vec::new() };
        let make = |line: ScoreLine| {
            class.call1((objects::seats(py, line.seats)?, line.text, line.points))
        };
        PyTuple::new(py, lines.into_iter().map(make).collect::<PyResult<Vec<_>>>()?)
    }

    fn finished_tricks<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let class = objects::helper(py, "forehand._values", "Trick")?;
        let tricks = self.tricks(py)?;
        let make =
            |(plays, winner): (_, Seat)| class.call1((PyTuple::new(py, plays)?, winner.index()));
        PyTuple::new(py, tricks.into_iter().map(make).collect::<PyResult<Vec<_>>>()?)
    }
}

macro_rules! public_parts {
    ($class:ident, $any:ident, $parts:ident) => {
        impl $class {
            pub fn copy_of<'py>(slf: &Bound<'py, Self>) -> (Python<'py>, $any) {
                (slf.py(), slf.borrow().inner)
            }

            /// The legal actions and all of the game's, from which their ids follow.
            fn legal_among(&self) -> (ActionSet, ActionSet) {
                dispatch!($any, &self.inner, d => (d.legal(), $parts(d).game.actions()))
            }
        }

        #[pymethods]
        impl $class {
            #[getter]
            fn game(&self) -> &Py<PyAny> {
                &self.game
            }

            #[getter]
            fn dealer(&self) -> usize {
                dispatch!($any, &self.inner, d => $parts(d).context.dealer.index())
            }

            /// The match score as the deal began, for each seat.
            #[getter]
            fn scores<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => {
                    objects::per_seat(py, $parts(d).game, &$parts(d).context.scores)
                })
            }

            /// The seat to act, or `None` when the deal is over.
            #[getter]
            fn to_act(&self) -> Option<usize> {
                dispatch!($any, &self.inner, d => $parts(d).position.table.to_act().map(Seat::index))
            }

            #[getter]
            fn is_over(&self) -> bool {
                dispatch!($any, &self.inner, d => $parts(d).position.is_over())
            }

            #[getter]
            fn phase(slf: &Bound<'_, Self>) -> PyResult<&'static Py<PyAny>> {
                let phase = dispatch!($any, &slf.borrow().inner, d => $parts(d).position.table.phase);
                objects::phase(slf.py(), phase)
            }

            #[getter]
            fn trump(slf: &Bound<'_, Self>) -> PyResult<Option<&'static Py<PyAny>>> {
                let trump = dispatch!($any, &slf.borrow().inner, d => $parts(d).position.table.trump());
                trump.map(|suit| objects::suit(slf.py(), suit)).transpose()
            }

            #[getter]
            fn declarer(&self) -> Option<usize> {
                dispatch!($any, &self.inner, d => $parts(d).position.table.declarer.map(Seat::index))
            }

            #[getter]
            fn sitting_out<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let out = dispatch!($any, &slf.borrow().inner, d => $parts(d).position.sitting_out($parts(d).game));
                objects::seats(slf.py(), out)
            }

            /// The seats that play together with `seat` in this deal, ascending.
            fn side<'py>(slf: &Bound<'py, Self>, seat: Arg<'_, 'py>) -> Result<Bound<'py, PyTuple>> {
                let seat = args::integer("seat", seat)?;
                let side = dispatch!($any, &slf.borrow().inner, d => {
                    let Parts { game, position, .. } = $parts(d);
                    game.side(position, game.seat(seat)?)
                });
                Ok(objects::seats(slf.py(), side)?)
            }

            /// The legal actions, in the order of their ids.
            fn legal_actions<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let legal = dispatch!($any, &slf.borrow().inner, d => Legal::new($parts(d).game, d.legal()));
                legal.tuple(slf.py())
            }

            /// The ids of the legal actions.
            fn legal_ids<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                shutdown::guard_thread();
                let (py, (legal, all)) = (slf.py(), slf.borrow().legal_among());
                if legal.calls.is_empty() {
                    return PyTuple::new(py, legal.cards.iter().map(|card| all.cards.count_below(card)));
                }
                let first = all.cards.len();
                PyTuple::new(py, legal.calls.iter().map(|call| first + all.calls.count_below(call)))
            }

            /// A NumPy `bool` for each of the game's actions: whether it is legal.
            fn legal_mask<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray1<bool>>> {
                let (legal, all) = slf.borrow().legal_among();
                crate::convert::arrays::need_numpy(slf.py())?;
                let mask = PyArray1::zeros(slf.py(), all.len(), false);
                let mut cells = mask.readwrite();
                let cells = cells.as_slice_mut()?;
                legal.iter().for_each(|action| cells[all.count_below(action)] = true);
                Ok(mask)
            }

            /// The open trick, as `(seat, card)` pairs.
            #[getter]
            fn trick<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => $parts(d).open_trick(py))
            }

            /// The finished tricks.
            #[getter]
            fn tricks<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => $parts(d).finished_tricks(py))
            }

            #[getter]
            fn tricks_won<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => {
                    objects::per_seat(py, $parts(d).game, &$parts(d).position.table.tricks)
                })
            }

            /// Every `(seat, action)` so far.
            #[getter]
            fn history<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => $parts(d).history(py))
            }

            /// What everybody knows that is peculiar to this game.
            #[getter]
            fn facts<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
                let (py, game) = (slf.py(), slf.borrow().game.bind(slf.py()).clone());
                let facts = dispatch!($any, &slf.borrow().inner, d => $parts(d).game.facts($parts(d).position));
                objects::dataclass(&game.getattr(pyo3::intern!(py, "_facts"))?, facts)
            }

            /// Why the deal scored as it did: lines with `seats`, `text` and `points`. A seat's lines
            /// sum to its points. There are none until the deal is over.
            fn explain<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => $parts(d).score_lines(py))
            }

            /// What the rules award each seat: zeros until the deal is over.
            fn points<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => {
                    let Parts { game, position, .. } = $parts(d);
                    objects::per_seat(py, game, &position.points(game))
                })
            }

            /// Each seat's points less the mean points of the seats on other teams.
            fn payoffs<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => {
                    let Parts { game, position, .. } = $parts(d);
                    objects::per_seat(py, game, &position.payoffs(game))
                })
            }

            fn _carry<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
                let (py, inner) = Self::copy_of(slf);
                dispatch!($any, &inner, d => {
                    objects::carry(py, $parts(d).game, $parts(d).context.carry)
                })
            }
        }
    };
}

public_parts!(PyState, AnyState, of_state);
public_parts!(PyView, AnyView, of_view);

//! `Match`: deals until somebody wins. As in `public`, no borrow lasts while an object is made.

use forehand_core::{Game, Match, Seat};
use forehand_engine::{AnyMatch, AnyState, dispatch};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::args::{self, ActionArg, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects::{self, Legal, Object, Tuple};
use crate::deal::state::{PyState, viewer};
use crate::deal::view::PyView;

/// Deals, one after another, until somebody wins. Make one with `game.match()`.
#[pyclass(name = "Match", module = "forehand", generic)]
pub struct PyMatch {
    pub inner: AnyMatch,
    /// The Python game, which has the same rules as `inner`.
    pub game: Py<PyAny>,
    /// How many events there had been by the end of each finished deal, as far as they have been
    /// counted. With these, finding an event does not take longer as the match goes on.
    event_totals: Vec<u64>,
}

fn apply<G: Game>(contest: &mut Match<G>, action: ActionArg, seat: Option<i64>) -> Result<()> {
    let (game, position) = (contest.current().game(), contest.current().position());
    let seat = seat.map(|seat| game.seat(seat)).transpose()?;
    let Some(turn) = position.table.to_act() else {
        return Err(Error::illegal("the match is over, so no action is allowed"));
    };
    if let Some(seat) = seat.filter(|&seat| seat != turn) {
        return Err(Error::illegal(format!("{seat} cannot act: it is {turn}'s turn")));
    }
    let action = action.resolve(game, position)?;
    contest.reserve()?;
    Ok(contest.apply(action)?)
}

impl PyMatch {
    pub fn new(inner: AnyMatch, game: Py<PyAny>) -> PyMatch {
        PyMatch { inner, game, event_totals: Vec::new() }
    }

    fn state(&self, py: Python<'_>, inner: impl Into<AnyState>) -> PyState {
        PyState { inner: inner.into(), game: self.game.clone_ref(py) }
    }

    fn carry<'py>(slf: &Bound<'py, Self>, name: &str) -> Object<'py> {
        let carry = dispatch!(AnyMatch, &slf.borrow().inner, m => {
            objects::named_carry(m.current().game(), &m.context().carry)
        });
        match carry {
            Some((own, carry)) if own == name => objects::fact(slf.py(), carry),
            _ => Err(PyAttributeError::new_err(format!("this game has no {name}"))),
        }
    }
}

#[pymethods]
impl PyMatch {
    #[getter]
    fn game(&self) -> &Py<PyAny> {
        &self.game
    }

    /// The seat to act, or `None` when the match is over.
    #[getter]
    fn to_act(&self) -> Option<usize> {
        dispatch!(AnyMatch, &self.inner, m => m.current().position().table.to_act().map(Seat::index))
    }

    #[getter]
    fn is_over(&self) -> bool {
        dispatch!(AnyMatch, &self.inner, m => m.is_over())
    }

    #[getter]
    fn scores<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        let (scores, players) = dispatch!(AnyMatch, &slf.borrow().inner, m => {
            (m.context().scores, m.current().game().players())
        });
        PyTuple::new(slf.py(), &scores.0[..players])
    }

    /// The winning seats: none until the match is over.
    #[getter]
    fn winners<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        let winners = dispatch!(AnyMatch, &slf.borrow().inner, m => m.winners());
        objects::seats(slf.py(), winners)
    }

    /// The pot now, in a game that has one.
    #[getter]
    fn pot<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        PyMatch::carry(slf, "pot")
    }

    /// Each seat's bags now, in a game that has them.
    #[getter]
    fn bags<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        PyMatch::carry(slf, "bags")
    }

    /// Copies of the finished deals.
    #[getter]
    fn deals<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        // Each is fetched under a borrow of its own, so an `undo` on another thread may end the list.
        let deal = |index| PyMatch::_deal(slf, index).map(Ok);
        objects::long_list(slf.py(), (0..).map_while(deal))?.as_sequence().to_tuple()
    }

    /// A copy of the current deal, or of the last once the match is over.
    fn snapshot(slf: &Bound<'_, Self>) -> PyState {
        let this = slf.borrow();
        dispatch!(AnyMatch, &this.inner, m => this.state(slf.py(), *m.current()))
    }

    /// The legal actions, in the order of their ids.
    fn legal_actions<'py>(slf: &Bound<'py, Self>) -> Tuple<'py> {
        let legal = dispatch!(AnyMatch, &slf.borrow().inner, m => {
            Legal::new(m.current().game(), m.current().legal())
        });
        legal.tuple(slf.py())
    }

    /// Takes an action, if given only for `seat`, and starts the next deal when one ends.
    ///
    /// A server should always give `seat`. Without it, the error for an illegal action lists the
    /// acting player's legal cards, whoever sent the action.
    #[pyo3(signature = (action, *, seat = None))]
    fn apply(slf: &Bound<'_, Self>, action: Arg<'_, '_>, seat: Option<Arg<'_, '_>>) -> Result<()> {
        let action = ActionArg::read(action)?;
        let seat = seat.map(|seat| args::integer("seat", seat)).transpose()?;
        dispatch!(AnyMatch, &mut slf.try_borrow_mut()?.inner, m => apply(m, action, seat))
    }

    /// Takes back the last action, which may be the last of the deal before.
    fn undo(&mut self) -> Result<()> {
        if !dispatch!(AnyMatch, &mut self.inner, m => m.undo()) {
            return Err(Error::illegal("there is nothing to undo"));
        }
        self.event_totals.truncate(self._deals_done());
        Ok(())
    }

    /// All that a client draws for `seat`, as plain JSON data. `None` is a spectator, who sees no hand.
    fn table<'py>(slf: &Bound<'py, Self>, seat: Arg<'_, 'py>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._serving", "match_table")?.call1((slf, seat))
    }

    /// What `seat` has seen happen, as plain JSON events from the number `since` on.
    #[pyo3(signature = (seat, since = None), text_signature = "($self, seat, since=0)")]
    fn events<'py>(
        slf: &Bound<'py, Self>,
        seat: Arg<'_, 'py>,
        since: Option<Arg<'_, 'py>>,
    ) -> Result<Bound<'py, PyAny>> {
        let since = since.map_or(Ok(0), |since| args::integer("since", since))?;
        let since = u64::try_from(since).map_err(|_| Error::value("since must be 0 or more"))?;
        Ok(objects::helper(slf.py(), "forehand._serving", "match_events")?
            .call1((slf, seat, since))?)
    }

    fn _deals_done(&self) -> usize {
        dispatch!(AnyMatch, &self.inner, m => m.finished().len())
    }

    /// A copy of one finished deal, if there is one at `index`.
    fn _deal(slf: &Bound<'_, Self>, index: usize) -> Option<PyState> {
        let this = slf.borrow();
        dispatch!(AnyMatch, &this.inner, m => Some(this.state(slf.py(), *m.finished().get(index)?)))
    }

    /// The deal that has event `number` or, if that is later, the first whose events are not yet
    /// counted. With it goes the number of its first event.
    fn _find_event(slf: &Bound<'_, Self>, number: u64) -> (usize, u64) {
        let totals = &slf.borrow().event_totals;
        let deal = totals.partition_point(|&total| total <= number);
        (deal, deal.checked_sub(1).map_or(0, |before| totals[before]))
    }

    /// Notes the `total` of events by the end of a finished `deal`, if it is the next to be counted.
    fn _note_events(&mut self, deal: usize, total: u64) -> Result<()> {
        if deal == self.event_totals.len() && deal < self._deals_done() {
            self.event_totals.try_reserve(1)?;
            self.event_totals.push(total);
        }
        Ok(())
    }

    /// What `seat` knows of the current deal; by default, the seat to act.
    #[pyo3(signature = (seat = None))]
    fn view(slf: &Bound<'_, Self>, seat: Option<Arg<'_, '_>>) -> Result<PyView> {
        let seat = seat.map(|seat| args::integer("seat", seat)).transpose()?;
        let this = slf.borrow();
        let inner =
            dispatch!(AnyMatch, &this.inner, m => m.view(viewer(m.current(), seat)?).into());
        Ok(PyView::new(inner, this.game.clone_ref(slf.py())))
    }

    fn copy(slf: &Bound<'_, Self>) -> Result<PyMatch> {
        let this = slf.borrow();
        let inner = dispatch!(AnyMatch, &this.inner, m => m.try_clone()?.into());
        Ok(PyMatch::new(inner, this.game.clone_ref(slf.py())))
    }

    /// A record of plain JSON data, which `forehand.from_dict` reads. It shows the cards to come.
    fn to_dict<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        let copy = PyMatch::copy(slf)?;
        objects::helper(slf.py(), "forehand._records", "match_to_dict")?.call1((copy,))
    }

    /// The arguments of `game.match` that began this match. Ask a copy, as the borrow lasts.
    fn _origin<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dispatch!(AnyMatch, &self.inner, m => {
            let (game, origin) = (m.current().game(), m.origin());
            let keywords = PyDict::new(py);
            keywords.set_item("seed", m.seed())?;
            keywords.set_item("dealer", origin.dealer.index())?;
            keywords.set_item("scores", objects::per_seat(py, game, &origin.scores)?)?;
            keywords.update(objects::carry(py, game, origin.carry)?.as_mapping())?;
            keywords.set_item("max_deals", m.max_deals())?;
            Ok(keywords)
        })
    }

    fn _redeal(
        slf: &Bound<'_, Self>,
        hands: Option<Arg<'_, '_>>,
        stock: Option<Arg<'_, '_>>,
    ) -> Result<()> {
        let fixed = args::fixed(hands, stock)?;
        Ok(dispatch!(AnyMatch, &mut slf.try_borrow_mut()?.inner, m => m.redeal(&fixed))?)
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        slf.borrow().inner == other.borrow().inner
    }

    fn __repr__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::helper(slf.py(), "forehand._present.text", "match_summary")?.call1((slf,))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Object<'py> {
        objects::reduce(slf)
    }

    fn __copy__(slf: &Bound<'_, Self>) -> Result<PyMatch> {
        PyMatch::copy(slf)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: &Bound<'_, Self>, _memo: Arg<'_, '_>) -> Result<PyMatch> {
        PyMatch::copy(slf)
    }
}

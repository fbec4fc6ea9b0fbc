//! A view's samples and odds.

use forehand_core::{Game, Seat};
use forehand_engine::sample::{self, AnySampler};
use forehand_engine::states::AnyStates;
use forehand_engine::{AnyView, dispatch};
use forehand_search::bots::belief::samples::Request;
use forehand_search::runtime::work::Halt;
use forehand_search::sample::Constraint;
use numpy::PyArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping};

use crate::convert::args::{self, Arg};
use crate::convert::arrays::{Array, zeros};
use crate::convert::errors::{Error, Result};
use crate::convert::objects;
use crate::deal::state::PyState;
use crate::deal::view::PyView;
use crate::learn::states::{MAX_STATES, PyStateBatch, Samples};
use crate::runtime::{bulk, shutdown};

/// How many samples are drawn between looks for Ctrl-C: a few milliseconds' worth.
const SAMPLES_PER_LOOK: usize = 4096;
/// More cards than any suit has.
const MAX_LENGTH: usize = 54;

/// What samples are asked to fit beside the view.
struct Wishes<'a, 'py> {
    is_inferred: bool,
    holds: Option<Arg<'a, 'py>>,
    lacks: Option<Arg<'a, 'py>>,
    lengths: Option<Arg<'a, 'py>>,
}

impl Wishes<'_, '_> {
    #[inline]
    fn are_none(&self) -> bool {
        !self.is_inferred && self.holds.is_none() && self.lacks.is_none() && self.lengths.is_none()
    }

    fn constraints(&self, view: &AnyView) -> Result<Vec<Constraint>> {
        let mut all = Vec::new();
        let kinds: [(_, _, fn(_, _) -> _); 2] =
            [("holds", self.holds, Constraint::Holds), ("lacks", self.lacks, Constraint::Lacks)];
        for (what, given, constraint) in kinds {
            for (seat, cards) in by_seat(what, given, view)? {
                let cards = args::cards(&cards)?;
                dispatch!(AnyView, view, view => view.game.check_in_deck(cards))?;
                all.extend(cards.iter().map(|card| constraint(seat, card)));
            }
        }
        for (seat, suits) in by_seat("lengths", self.lengths, view)? {
            for (suit, length) in entries(&format!("lengths[{}]", seat.index()), "suit", &suits)? {
                let (suit, (least, most)) = (args::suit(&suit)?, read_length(&length)?);
                all.push(Constraint::Length(seat, suit, least, most));
            }
        }
        Ok(all)
    }

    fn draw(
        &self,
        view: &AnyView,
        py: Python<'_>,
        count: usize,
        seed: u64,
        threads: usize,
    ) -> Result<AnyStates> {
        let constraints = &self.constraints(view)?;
        let request = Request { count, seed, constraints, is_inferred: self.is_inferred, threads };
        bulk::detached(py, None, |stop| AnyStates::sample(view, &request, stop))
    }
}

type Entry<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// The entries of a short mapping from what is called a `key`.
fn entries<'py>(what: &str, key: &str, value: Arg<'_, 'py>) -> Result<Vec<Entry<'py>>> {
    shutdown::guard_thread();
    if value.cast::<PyMapping>().is_err() {
        return Err(Error::wrong_type(what, &format!("a dict by {key}"), value));
    }
    args::items(what, &value.call_method0("items")?, |entry| Ok(entry.extract()?))
}

fn by_seat<'py>(
    what: &str,
    value: Option<Arg<'_, 'py>>,
    view: &AnyView,
) -> Result<Vec<(Seat, Bound<'py, PyAny>)>> {
    let read = |(seat, value): Entry<'py>| {
        let seat = args::integer(&format!("each key of {what}"), &seat)?;
        Ok((dispatch!(AnyView, view, view => view.game.seat(seat))?, value))
    };
    value.map_or(Ok(Vec::new()), |value| {
        entries(what, "seat", value)?.into_iter().map(read).collect()
    })
}

/// One number, or the least and the most.
fn read_length(value: Arg<'_, '_>) -> Result<(u8, u8)> {
    let read = |number: Arg<'_, '_>| Ok(args::count("a length", number, 0, MAX_LENGTH)? as u8);
    if args::try_integer(value).is_some() {
        return read(value).map(|length| (length, length));
    }
    match args::sequence("a length that is not a number", value, read)?[..] {
        [least, most] if least <= most => Ok((least, most)),
        _ => Err(Error::value("a length must be a number, or a pair of the least and the most")),
    }
}

#[pymethods]
impl PyView {
    /// A state with this same view. See `samples`.
    #[pyo3(signature = (seed = None, *, inferred = false, holds = None, lacks = None, lengths = None))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        seed: Option<Arg<'_, 'py>>,
        inferred: bool,
        holds: Option<Arg<'_, 'py>>,
        lacks: Option<Arg<'_, 'py>>,
        lengths: Option<Arg<'_, 'py>>,
    ) -> Result<PyState> {
        let (seed, wishes) =
            (args::seed(seed)?, Wishes { is_inferred: inferred, holds, lacks, lengths });
        let inner = if !wishes.are_none() {
            wishes.draw(&self.inner, py, 1, seed, 1)?.state(0)
        } else if let Some(sampler) = self.kept_sampler() {
            sampler.state(seed, 0)
        } else {
            sample::first(&self.inner, seed)
        };
        Ok(PyState { inner, game: self.game.clone_ref(py) })
    }

    /// A list of up to 1,000,000 states with this same view, uniform over all that fit it.
    ///
    /// With `inferred`, a deal is as likely as it makes the others' calls and plays. `holds={2: "JH"}`,
    /// `lacks={1: "AS KS"}` and `lengths={1: {"spades": (4, 6)}}` constrain the cards held now.
    #[pyo3(signature = (n, seed = None, *, inferred = false, holds = None, lacks = None, lengths = None))]
    fn samples<'py>(
        &self,
        n: Arg<'_, 'py>,
        seed: Option<Arg<'_, 'py>>,
        inferred: bool,
        holds: Option<Arg<'_, 'py>>,
        lacks: Option<Arg<'_, 'py>>,
        lengths: Option<Arg<'_, 'py>>,
    ) -> Result<Bound<'py, PyList>> {
        let (py, n, seed) = (n.py(), args::count("n", n, 0, MAX_STATES)?, args::seed(seed)?);
        let wishes = Wishes { is_inferred: inferred, holds, lacks, lengths };
        if !wishes.are_none() {
            let states = wishes.draw(&self.inner, py, n, seed, 1)?;
            let state =
                |row| Ok(PyState { inner: states.state(row), game: self.game.clone_ref(py) });
            return Ok(objects::long_list(py, (0..n).map(state))?);
        }
        let mut fresh = None;
        let sampler =
            self.kept_sampler().unwrap_or_else(|| fresh.insert(AnySampler::new(&self.inner)));
        shutdown::guard_thread();
        let states = PyList::empty(py);
        for index in 0..n {
            if index.is_multiple_of(SAMPLES_PER_LOOK) {
                py.check_signals()?;
            }
            let inner = sampler.state(seed, index as u64);
            states.append(PyState { inner, game: self.game.clone_ref(py) })?;
        }
        Ok(states)
    }

    /// The same states as `samples` gives, in a `StateBatch`.
    #[pyo3(signature = (n, seed = None, *, inferred = false, holds = None, lacks = None, lengths = None, threads = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sample_batch<'py>(
        &self,
        n: Arg<'_, 'py>,
        seed: Option<Arg<'_, 'py>>,
        inferred: bool,
        holds: Option<Arg<'_, 'py>>,
        lacks: Option<Arg<'_, 'py>>,
        lengths: Option<Arg<'_, 'py>>,
        threads: Option<Arg<'_, 'py>>,
    ) -> Result<PyStateBatch> {
        let (py, n, seed) = (n.py(), args::count("n", n, 0, MAX_STATES)?, args::seed(seed)?);
        let wishes = Wishes { is_inferred: inferred, holds, lacks, lengths };
        let (threads, game) = (bulk::threads(threads)?, self.game.clone_ref(py));
        if wishes.are_none() {
            return Ok(PyStateBatch::of_samples(
                Samples { view: self.inner, seed, threads },
                n,
                game,
            ));
        }
        Ok(PyStateBatch::of(wishes.draw(&self.inner, py, n, seed, threads)?, game))
    }

    /// The chance that each seat holds each card now, as an array of seats × cards.
    ///
    /// With `inferred`, it is estimated from the others' calls and plays. Without, it is exact for
    /// uniform samples.
    #[pyo3(signature = (*, inferred = true, seed = None))]
    fn odds<'py>(
        &self,
        py: Python<'py>,
        inferred: bool,
        seed: Option<Arg<'_, 'py>>,
    ) -> Result<Array<'py, f64>> {
        let (view, seed) = (&self.inner, args::seed(seed)?);
        let (players, deck) =
            dispatch!(AnyView, view, view => (view.game.players(), view.game.deck()));
        let odds = bulk::detached(py, None, |stop| {
            if inferred {
                sample::inferred_odds(view, seed, stop)
            } else {
                Ok::<_, Halt>(sample::odds(view))
            }
        })?;
        let array = zeros(py, &[players, deck.len()])?;
        let chances = odds.0.0.iter().flat_map(|row| deck.iter().map(|card| row[card.index()]));
        array
            .readwrite()
            .as_slice_mut()?
            .iter_mut()
            .zip(chances)
            .for_each(|(cell, chance)| *cell = chance);
        Ok(array)
    }
}

//! Arguments, checked into Rust values. Each tries the native type first and text last.

use std::borrow::Cow;
use std::time::Duration;

use forehand_core::{Action, Card, CardSet, Fixed, Game, Position, RawContext, Suit, text};
use forehand_engine::AnyGame;
use forehand_engine::words::Word;
use pyo3::exceptions::{PyOSError, PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};

use crate::convert::errors::{self, Error, Result};
use crate::deal::rules::PyRules;
use crate::runtime::shutdown;
use crate::values::card::{PyCall, PyCard};
use crate::values::card_set::PyCardSet;

pub type Arg<'a, 'py> = &'a Bound<'py, PyAny>;

/// More items than any list of cards, seats or actions has. Reading stops here, so an endless
/// iterator is refused.
const MAX_ITEMS: usize = 256;
/// Longer text is read only if there is room for the copies that parsing it and its error make.
const SHORT_TEXT: usize = 1024;
const ROOM_PER_CHARACTER: usize = 32;

/// The text of a `str`. A lone surrogate becomes U+FFFD, which nothing reads.
pub fn try_text<'a>(value: Arg<'a, '_>) -> Result<Option<Cow<'a, str>>> {
    let Ok(text) = value.cast::<PyString>() else { return Ok(None) };
    shutdown::guard_thread();
    let length = text.len()?;
    if length > SHORT_TEXT {
        errors::check_room(length.saturating_mul(ROOM_PER_CHARACTER))?;
    }
    Ok(Some(text.to_string_lossy()))
}

/// An `int`, or anything but a `bool` that stands for one, such as a NumPy integer.
fn try_int<'py>(value: Arg<'_, 'py>) -> Option<Bound<'py, PyInt>> {
    if let Ok(int) = value.cast_exact::<PyInt>() {
        return Some(int.clone());
    } else if value.is_instance_of::<PyBool>() {
        return None;
    }
    shutdown::guard_thread();
    value.call_method0(intern!(value.py(), "__index__")).ok()?.cast_into().ok()
}

/// An integer, clamped to a word: no limit of ours is so high, so it is refused all the same.
pub fn try_integer(value: Arg<'_, '_>) -> Option<i64> {
    let int = try_int(value)?;
    let clamped = || if int.lt(0).unwrap_or(false) { i64::MIN } else { i64::MAX };
    Some(int.extract().unwrap_or_else(|_| clamped()))
}

pub fn integer(what: &str, value: Arg<'_, '_>) -> Result<i64> {
    try_integer(value).ok_or_else(|| Error::wrong_type(what, "an integer", value))
}

/// An integer from `least` to `most`.
pub fn count(what: &str, value: Arg<'_, '_>, least: usize, most: usize) -> Result<usize> {
    let count = usize::try_from(integer(what, value)?).ok().filter(|n| (least..=most).contains(n));
    count.ok_or_else(|| Error::value(format!("{what} must be from {least} to {most}")))
}

/// A seed, or the index of a deal.
pub fn word(what: &str, value: Arg<'_, '_>) -> Result<u64> {
    let int = try_int(value).ok_or_else(|| Error::wrong_type(what, "an integer", value))?;
    int.extract().map_err(|_| Error::deal(format!("{what} must be from 0 to 2**64 - 1")))
}

/// The seed given, or one from the system.
pub fn seed(value: Option<Arg<'_, '_>>) -> Result<u64> {
    match value {
        Some(value) => word("seed", value),
        None => getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string()).into()),
    }
}

/// The seed of a `count` of deals, which is called `what`, and the index at which they `start`.
pub fn deals(
    seed: Option<Arg<'_, '_>>,
    start: Arg<'_, '_>,
    what: &str,
    count: usize,
) -> Result<(u64, u64)> {
    let (seed, start) = (self::seed(seed)?, word("start", start)?);
    match start.checked_add(count.saturating_sub(1) as u64) {
        Some(_) => Ok((seed, start)),
        None => Err(Error::deal(format!("start + {what} must be at most 2**64"))),
    }
}

pub fn flag(what: &str, value: Arg<'_, '_>) -> Result<bool> {
    shutdown::guard_thread();
    value.extract().map_err(|_| Error::wrong_type(what, "True or False", value))
}

/// Each item of a short iterable, read by `read`.
pub fn items<'py, T>(
    what: &str,
    value: Arg<'_, 'py>,
    mut read: impl FnMut(&Bound<'py, PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    shutdown::guard_thread();
    let unlike_a_list = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyDict>();
    let iterator = value.try_iter().ok().filter(|_| !unlike_a_list);
    let mut items = Vec::new();
    for item in iterator.ok_or_else(|| Error::wrong_type(what, "a sequence", value))? {
        if items.len() == MAX_ITEMS {
            return Err(Error::deal(format!("{what} has more than {MAX_ITEMS} entries")));
        }
        items.push(read(&item?)?);
    }
    Ok(items)
}

/// As [`items`], where the order matters. That of a set changes from one run to the next.
pub fn sequence<'py, T>(
    what: &str,
    value: Arg<'_, 'py>,
    read: impl FnMut(&Bound<'py, PyAny>) -> Result<T>,
) -> Result<Vec<T>> {
    if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        return Err(Error::wrong_type(what, "a sequence", value));
    }
    items(what, value, read)
}

pub fn game(value: Arg<'_, '_>) -> Result<AnyGame> {
    shutdown::guard_thread();
    let rules = value.getattr(intern!(value.py(), "_rules")).ok();
    match rules.as_ref().and_then(|rules| rules.cast_exact::<PyRules>().ok()) {
        Some(rules) => Ok(rules.get().0),
        None => {
            let expected = format!("a game such as forehand.{}()", AnyGame::CLASS_NAMES[0]);
            Err(Error::wrong_type("game", &expected, value))
        }
    }
}

pub fn suit(value: Arg<'_, '_>) -> Result<Suit> {
    let text =
        try_text(value)?.ok_or_else(|| Error::wrong_type("a suit", "a Suit or text", value))?;
    Ok(text::suit(&text)?)
}

pub fn card(value: Arg<'_, '_>) -> Result<Card> {
    if let Ok(card) = value.cast_exact::<PyCard>() {
        return Ok(card.get().card);
    }
    let text =
        try_text(value)?.ok_or_else(|| Error::wrong_type("a card", "a Card or text", value))?;
    Ok(text::card(&text)?)
}

/// Cards in the order given, as text or an iterable, none of them twice.
pub fn card_list(value: Arg<'_, '_>) -> Result<Vec<Card>> {
    let mut seen = CardSet::EMPTY;
    let mut once = |card| {
        seen = text::add_once(seen, card)?;
        Ok(card)
    };
    match try_text(value)? {
        Some(text) => text::words(&text).map(|word| once(text::card(word)?)).collect(),
        None => items("cards", value, |item| once(card(item)?)),
    }
}

/// Whether `value` stands for cards as a whole, and not item by item.
pub fn is_cards(value: Arg<'_, '_>) -> bool {
    value.is_exact_instance_of::<PyCardSet>()
        || value.is_exact_instance_of::<PyCard>()
        || value.is_instance_of::<PyString>()
}

pub fn cards(value: Arg<'_, '_>) -> Result<CardSet> {
    match value.cast_exact::<PyCardSet>() {
        Ok(cards) => Ok(cards.get().0),
        Err(_) if value.is_exact_instance_of::<PyCard>() => card(value).map(CardSet::of),
        Err(_) => Ok(card_list(value)?.into_iter().collect()),
    }
}

/// A hand for each seat, with `None` for one that has no cards given.
pub fn hands(value: Arg<'_, '_>) -> Result<Vec<CardSet>> {
    sequence("hands", value, |hand| if hand.is_none() { Ok(CardSet::EMPTY) } else { cards(hand) })
}

pub fn fixed(given: Option<Arg<'_, '_>>, stock: Option<Arg<'_, '_>>) -> Result<Fixed> {
    let place = |item: Arg<'_, '_>| if item.is_none() { Ok(None) } else { card(item).map(Some) };
    let stock = match stock {
        None => Vec::new(),
        Some(text) if text.is_instance_of::<PyString>() => {
            card_list(text)?.into_iter().map(Some).collect()
        }
        Some(list) => sequence("stock", list, place)?,
    };
    Ok(Fixed { hands: given.map(hands).transpose()?, stock })
}

/// The dealer, the scores, and the pot or bags.
pub fn context<G: Game>(
    game: &G,
    dealer: Option<Arg<'_, '_>>,
    scores: Option<Arg<'_, '_>>,
    carry: Option<Arg<'_, '_>>,
) -> Result<RawContext> {
    let numbers =
        |what: &str, list| sequence(what, list, |n| integer(&format!("each of {what}"), n));
    let carry = match (carry, G::CARRY) {
        (None, _) => None,
        (Some(_), None) => {
            return Err(PyTypeError::new_err(format!("{} has no pot or bags", G::NAME)).into());
        }
        (Some(carry), Some(what)) => match game.carry_fact(game.read_carry(None)?) {
            forehand_core::Fact::List(_) => Some(numbers(what, carry)?),
            _ => Some(vec![integer(what, carry)?]),
        },
    };
    Ok(RawContext {
        dealer: dealer.map(|dealer| integer("dealer", dealer)).transpose()?,
        scores: scores.map(|scores| numbers("scores", scores)).transpose()?,
        carry,
        number: 0,
    })
}

/// An action as given, before a game says what it means.
#[derive(Clone, Copy)]
pub enum ActionArg {
    Word(Word),
    Id(i64),
}

impl ActionArg {
    #[inline]
    pub fn read(value: Arg<'_, '_>) -> Result<ActionArg> {
        if let Ok(card) = value.cast_exact::<PyCard>() {
            Ok(ActionArg::Word(Word::Card(card.get().card)))
        } else if let Ok(call) = value.cast_exact::<PyCall>() {
            Ok(ActionArg::Word(Word::Call(call.get().name)))
        } else if let Some(text) = try_text(value)? {
            Ok(ActionArg::Word(Word::parse(&text)?))
        } else {
            let wrong = || Error::wrong_type("an action", "a Card, a Call, text or an id", value);
            try_integer(value).map(ActionArg::Id).ok_or_else(wrong)
        }
    }

    /// The action in this game. It may still be illegal at `position`.
    #[inline]
    pub fn resolve<G: Game>(self, game: &G, position: &Position<G>) -> Result<Action> {
        match self {
            ActionArg::Word(word) => Ok(word.action_at(game, position)?),
            ActionArg::Id(id) => by_id(game, id),
        }
    }
}

#[inline]
pub fn by_id<G: Game>(game: &G, id: i64) -> Result<Action> {
    let action = usize::try_from(id).ok().and_then(|id| game.actions().nth(id));
    action.ok_or_else(|| Error::illegal(no_such_id(id, game.actions().len())))
}

#[cold]
pub fn no_such_id(id: i64, actions: usize) -> String {
    format!("no action has the id {}: ids are 0 to {}", text::number(id), actions - 1)
}

/// A real number that is not a bool. One too large for a float is infinite.
pub fn real(what: &str, expected: &str, value: Arg<'_, '_>) -> Result<f64> {
    shutdown::guard_thread();
    match value.extract::<f64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Ok(if value.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY })
        }
        _ => Err(Error::wrong_type(what, expected, value)),
    }
}

/// A number of seconds that is not negative.
pub fn seconds(what: &str, value: Arg<'_, '_>) -> Result<f64> {
    let seconds = real(what, "a number of seconds or None", value)?;
    let refusal = || Error::value(format!("{what} must be zero seconds or more"));
    (seconds >= 0.0).then_some(seconds).ok_or_else(refusal)
}

/// A limit on time, which is none if it is too long for any clock.
pub fn time_limit(what: &str, value: Option<Arg<'_, '_>>) -> Result<Option<Duration>> {
    let seconds = value.map(|value| seconds(what, value)).transpose()?;
    Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
}

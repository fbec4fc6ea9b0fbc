//! `Rules`: the native half of a Python `Game`.

use forehand_core::{
    Card, CardSet, Context, Contract, Deal, Game, Match, OpenTrick, OptionSpec, Seat, Setting,
    State, Suit, TrickRules, text,
};
use forehand_engine::{AnyGame, dispatch};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::args::{self, ActionArg, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects::{self, Tuple};
use crate::deal::matches::PyMatch;
use crate::deal::state::PyState;
use crate::values::card::Interned;
use crate::values::card_set::PyCardSet;

/// A game's rules under checked options.
#[pyclass(name = "Rules", module = "forehand._native", frozen)]
pub struct PyRules(pub AnyGame);

fn setting(name: &str, value: Arg<'_, '_>) -> Result<Setting> {
    if value.is_none() {
        Ok(Setting::None)
    } else if let Ok(flag) = value.extract() {
        Ok(Setting::Flag(flag))
    } else if let Some(text) = args::try_text(value)? {
        Ok(Setting::Text(text.into_owned().into()))
    } else {
        let wrong = || Error::wrong_type(name, "a bool, an integer, text or None", value);
        args::try_integer(value).map(Setting::Number).ok_or_else(wrong)
    }
}

fn no_such_game(name: &str) -> Error {
    Error::rules(format!("there is no game called {}", text::quote(name)))
}

/// The name, default, limits and meaning of each of a game's options.
#[pyfunction]
pub fn option_specs<'py>(py: Python<'py>, name: &str) -> Result<Vec<Bound<'py, PyAny>>> {
    let game =
        AnyGame::NAMES.iter().position(|&known| known == name).ok_or_else(|| no_such_game(name))?;
    let describe = |spec: &OptionSpec| {
        let default = match &spec.default {
            Setting::None => py.None(),
            Setting::Flag(flag) => flag.into_py_any(py)?,
            Setting::Number(number) => number.into_py_any(py)?,
            Setting::Text(text) => text.into_py_any(py)?,
        };
        Ok((spec.name, default, spec.limits(), spec.meaning).into_bound_py_any(py)?)
    };
    AnyGame::OPTIONS[game].iter().map(describe).collect()
}

/// Refuses cards that the deck lacks, and a joker with no trump for it to be.
fn check_cards<G: Game>(game: &G, cards: CardSet, trump: Option<Suit>) -> Result<()> {
    game.check_in_deck(cards)?;
    match (cards & CardSet::JOKERS).first() {
        Some(joker) if trump.is_none() => {
            Err(Error::deal(format!("{joker} is a trump, so a trump must be given")))
        }
        _ => Ok(()),
    }
}

/// The trick that `cards` make, with each card's position for its seat, and the trump after it.
fn trick<G: Game>(
    game: &G,
    cards: &[Card],
    trump: Option<Suit>,
    most: usize,
) -> Result<(Option<OpenTrick>, Option<Suit>)> {
    check_cards(game, cards.iter().copied().collect(), trump)?;
    if cards.len() > most {
        let given = cards.len();
        return Err(Error::deal(format!("the trick can have at most {most} cards, not {given}")));
    }
    let rules = game.trick_rules();
    let contract = trump.map_or(Contract::Undecided, Contract::Trump);
    let trump =
        cards.first().map_or(contract, |&lead| rules.contract_after(contract, lead)).trump();
    let play = |trick, (place, &card)| {
        Some(OpenTrick::after(trick, rules.order(trump), Seat::new(place), card))
    };
    Ok((cards.iter().enumerate().fold(None, play), trump))
}

/// A trick's cards, given alone or as the `(seat, card)` pairs of `State.trick`.
fn trick_cards(trick: Arg<'_, '_>) -> Result<Vec<Card>> {
    if args::try_text(trick)?.is_some() {
        return args::card_list(trick);
    }
    if trick.cast_exact::<PyCardSet>().is_ok_and(|cards| cards.get().0.len() > 1) {
        return Err(Error::wrong_type("trick", "cards in the order played", trick));
    }
    let mut seen = CardSet::EMPTY;
    args::sequence("trick", trick, |play| {
        let pair = play.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2);
        let card = args::card(&pair.map_or(Ok(play.clone()), |pair| pair.get_item(1))?)?;
        seen = text::add_once(seen, card)?;
        Ok(card)
    })
}

fn trick_size<G: Game>(game: &G) -> usize {
    game.dealt_in(game.last_seat()).len()
}

fn actions<'py, G: Game>(py: Python<'py>, game: &G) -> Tuple<'py> {
    let interned = Interned::get(py)?;
    let actions: Vec<_> = game.actions().iter().map(|a| interned.action::<G>(a)).collect();
    PyTuple::new(py, actions)
}

fn id<G: Game>(game: &G, action: ActionArg) -> Result<usize> {
    let action = match action {
        ActionArg::Id(id) => args::by_id(game, id)?,
        ActionArg::Word(word) => {
            let action = word.action::<G>().filter(|&action| game.actions().contains(action));
            action.ok_or_else(|| {
                Error::illegal(format!("{word} is not an action in {} with these options", G::NAME))
            })?
        }
    };
    Ok(game.actions().count_below(action))
}

#[pymethods]
impl PyRules {
    #[new]
    fn new(name: &str, options: &Bound<'_, PyDict>) -> Result<PyRules> {
        let mut settings = Vec::new();
        for (key, value) in options.copy()? {
            let key: String = key.extract()?;
            let setting = setting(&key, &value)?;
            settings.push((key, setting));
        }
        Ok(PyRules(AnyGame::new(name, &settings).ok_or_else(|| no_such_game(name))??))
    }

    #[getter]
    fn teams<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        dispatch!(AnyGame, &self.0, g => PyTuple::new(py, g.seats().iter().map(|seat| g.team(seat))))
    }

    #[getter]
    fn deck(&self) -> PyCardSet {
        PyCardSet(dispatch!(AnyGame, &self.0, game => game.deck()))
    }

    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        dispatch!(AnyGame, &self.0, game => actions(py, game))
    }

    fn id(&self, action: Arg<'_, '_>) -> Result<usize> {
        dispatch!(AnyGame, &self.0, game => id(game, ActionArg::read(action)?))
    }

    #[pyo3(signature = (game, seed, index, dealer, hands, stock, scores, carry, number = None))]
    #[expect(clippy::too_many_arguments, reason = "they are those of `Game.deal`")]
    fn deal(
        &self,
        game: Py<PyAny>,
        seed: Option<Arg<'_, '_>>,
        index: Arg<'_, '_>,
        dealer: Option<Arg<'_, '_>>,
        hands: Option<Arg<'_, '_>>,
        stock: Option<Arg<'_, '_>>,
        scores: Option<Arg<'_, '_>>,
        carry: Option<Arg<'_, '_>>,
        number: Option<Arg<'_, '_>>,
    ) -> Result<PyState> {
        let (seed, index) = (args::seed(seed)?, args::word("index", index)?);
        let number = number.map_or(Ok(index), |number| args::word("number", number))?;
        let fixed = args::fixed(hands, stock)?;
        let inner = dispatch!(AnyGame, &self.0, rules => {
            let context = Context::for_deal(rules, &args::context(rules, dealer, scores, carry)?)?.at_index(rules, number);
            let deal = Deal::around(rules, &context, &fixed, seed, index)?;
            State::new(*rules, context, deal).into()
        });
        Ok(PyState { inner, game })
    }

    fn start_match(
        &self,
        game: Py<PyAny>,
        seed: Option<Arg<'_, '_>>,
        dealer: Option<Arg<'_, '_>>,
        scores: Option<Arg<'_, '_>>,
        max_deals: Option<Arg<'_, '_>>,
        carry: Option<Arg<'_, '_>>,
    ) -> Result<PyMatch> {
        let seed = args::seed(seed)?;
        let max_deals = max_deals.map(|deals| args::integer("max_deals", deals)).transpose()?;
        let inner = dispatch!(AnyGame, &self.0, rules => {
            let origin = Context::for_match(rules, &args::context(rules, dealer, scores, carry)?)?;
            Match::new(*rules, origin, seed, max_deals)?.into()
        });
        Ok(PyMatch::new(inner, game))
    }

    fn suit_of(&self, card: Arg<'_, '_>, trump: Option<Arg<'_, '_>>) -> Result<&'static Py<PyAny>> {
        let (py, card, trump) = (card.py(), args::card(card)?, trump.map(args::suit).transpose()?);
        let order = dispatch!(AnyGame, &self.0, game => {
            check_cards(game, CardSet::of(card), trump)?;
            game.trick_rules().order(trump)
        });
        Ok(objects::suit(py, order.suit_of(card))?)
    }

    fn legal_plays(
        &self,
        hand: Arg<'_, '_>,
        cards: Arg<'_, '_>,
        trump: Option<Arg<'_, '_>>,
        broken: bool,
    ) -> Result<PyCardSet> {
        let (hand, cards) = (args::cards(hand)?, trick_cards(cards)?);
        let trump = trump.map(args::suit).transpose()?;
        if let Some(&card) = cards.iter().find(|&&card| hand.contains(card)) {
            return Err(Error::deal(format!("{card} cannot be both in the hand and in the trick")));
        }
        dispatch!(AnyGame, &self.0, game => {
            check_cards(game, hand, trump)?;
            let (trick, trump) = trick(game, &cards, trump, trick_size(game) - 1)?;
            let rules = TrickRules { first_lead: None, first_trick_ban: None, ..game.trick_rules() };
            let played = if broken { CardSet::ALL } else { CardSet::EMPTY };
            Ok(PyCardSet(rules.legal(rules.order(trump), hand, trick, played)))
        })
    }

    fn trick_winner(&self, cards: Arg<'_, '_>, trump: Option<Arg<'_, '_>>) -> Result<usize> {
        let (cards, trump) = (trick_cards(cards)?, trump.map(args::suit).transpose()?);
        let (trick, _) = dispatch!(AnyGame, &self.0, g => trick(g, &cards, trump, trick_size(g))?);
        Ok(trick.ok_or_else(|| Error::deal("a trick with no cards has no winner"))?.winner.index())
    }
}

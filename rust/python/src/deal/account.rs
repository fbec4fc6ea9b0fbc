//! `game.view`: a `View` from what a player at a real table tells.

use forehand_core::{Action, CardSet, Game, text};
use forehand_engine::sample::recall;
use forehand_engine::words::{Word, split_actions};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::sample::Account;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::args::{self, ActionArg, Arg};
use crate::convert::errors::{Error, Result};
use crate::deal::view::PyView;

/// More actions than any deal has, so one of these is refused before the rest would be read.
const ENOUGH_ACTIONS: usize = 256;

/// The `number`th action, as text; none for `?`.
fn written(number: usize, word: &str) -> Result<Option<ActionArg>> {
    match Word::parse(word) {
        Ok(word) => Ok(Some(ActionArg::Word(word))),
        Err(_) if word.trim() == "?" => Ok(None),
        Err(error) => {
            Err(Error::parse(format!("action {number} ({}): {error}", text::quote(word))))
        }
    }
}

fn read_actions(value: Arg<'_, '_>) -> Result<Vec<Option<ActionArg>>> {
    if let Some(text) = args::try_text(value)? {
        let words = (1..=ENOUGH_ACTIONS).zip(split_actions(&text));
        return words.map(|(number, word)| written(number, word)).collect();
    }
    let mut number = 0;
    args::sequence("actions", value, |item| {
        number += 1;
        match args::try_text(item)? {
            Some(word) => written(number, &word),
            None if item.is_none() => Ok(None),
            None => ActionArg::read(item).map(Some),
        }
    })
}

/// The action that the `number`th of an account is in `game`.
fn resolve<G: Game>(game: &G, number: usize, action: ActionArg) -> Result<Action> {
    match action {
        ActionArg::Id(id) => args::by_id(game, id),
        ActionArg::Word(word) => word.action::<G>().ok_or_else(|| {
            Error::deal(format!("action {number} ('{word}'): {} has no such call", G::NAME))
        }),
    }
}

/// Cards, which may come in groups, as the runs of `facts` do.
fn grouped_cards(name: &str, value: Arg<'_, '_>) -> Result<CardSet> {
    if args::is_cards(value) {
        return args::cards(value);
    }
    let groups = args::items(name, value, args::cards)?;
    Ok(groups.into_iter().flatten().try_fold(CardSet::EMPTY, text::add_once)?)
}

#[pyfunction]
#[pyo3(signature = (game, seat, hand, dealer, actions, scores, deals_left, carry, sights, counts = None, number = None))]
#[expect(clippy::too_many_arguments, reason = "they are those of `Game.view`")]
pub fn recall_view(
    game: Arg<'_, '_>,
    seat: Arg<'_, '_>,
    hand: Option<Arg<'_, '_>>,
    dealer: Option<Arg<'_, '_>>,
    actions: Arg<'_, '_>,
    scores: Option<Arg<'_, '_>>,
    deals_left: Option<Arg<'_, '_>>,
    carry: Option<Arg<'_, '_>>,
    sights: &Bound<'_, PyDict>,
    counts: Option<&Bound<'_, PyDict>>,
    number: Option<Arg<'_, '_>>,
) -> Result<PyView> {
    let (rules, given) = (args::game(game)?, read_actions(actions)?);
    let mut account = Account {
        seat: args::integer("seat", seat)?,
        deals_left: deals_left.map(|left| args::integer("deals_left", left)).transpose()?,
        hand: hand.map(args::cards).transpose()?,
        ..Account::default()
    };
    for (name, cards) in sights.copy()?.iter().filter(|(_, cards)| !cards.is_none()) {
        let name: String = name.extract()?;
        let cards = grouped_cards(&name, &cards)?;
        account.sights.push((name, cards));
    }
    for (name, count) in counts.map(|counts| counts.copy()).transpose()?.into_iter().flatten() {
        let name: String = name.extract()?;
        let numbers = match args::try_integer(&count) {
            Some(number) => vec![number],
            None if count.is_none() => continue,
            None => {
                args::sequence(&name, &count, |n| args::integer(&format!("each of {name}"), n))?
            }
        };
        account.counts.push((name, numbers));
    }
    dispatch!(AnyGame, &rules, rules => {
        account.context = args::context(rules, dealer, scores, carry)?;
        for (number, action) in (1..).zip(given) {
            account.actions.push(action.map(|action| resolve(rules, number, action)).transpose()?);
        }
    });
    account.context.number = number.map_or(Ok(0), |number| args::word("number", number))?;
    Ok(PyView::new(recall(&rules, &account)?, game.clone().unbind()))
}

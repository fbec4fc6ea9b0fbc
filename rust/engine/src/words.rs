//! Actions as text, before a game gives them a meaning.

use std::fmt;
use std::sync::LazyLock;

use forehand_core::text::{self, ParseError};
use forehand_core::{Action, Call, Card, Game, IllegalAction, Objection, Position};

use crate::AnyGame;

/// Every call of every game, once each.
pub static CALLS: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let mut calls = AnyGame::CALLS.concat();
    calls.sort_unstable();
    calls.dedup();
    calls
});

/// A card, or a call of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Card(Card),
    Call(&'static str),
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Word::Card(card) => card.fmt(f),
            Word::Call(call) => f.write_str(call),
        }
    }
}

impl Word {
    pub fn parse(word: &str) -> Result<Word, ParseError> {
        match text::try_card(word) {
            Some(card) => Ok(Word::Card(card)),
            None => call(word).map(Word::Call).map_err(|_| ParseError::Action(word.to_owned())),
        }
    }

    /// The action that this is in `G`, unless it is another game's call.
    #[inline]
    pub fn action<G: Game>(self) -> Option<Action> {
        match self {
            Word::Card(card) => Some(Action::Card(card)),
            Word::Call(call) => {
                G::CALLS.iter().position(|&own| own == call).map(Call::new).map(Action::Call)
            }
        }
    }

    /// As [`action`](Word::action), with the refusal that `position` would give.
    #[inline]
    pub fn action_at<G: Game>(
        self,
        game: &G,
        position: &Position<G>,
    ) -> Result<Action, Box<IllegalAction>> {
        let refusal = || position.refusal(game, self.to_string(), Objection::NotInGame(G::NAME));
        self.action::<G>().ok_or_else(refusal)
    }
}

/// A call in either case. `order alone` and `bid 3` may have a space, and a suit its symbol.
pub fn call(word: &str) -> Result<&'static str, ParseError> {
    let find = |name: &str| CALLS.binary_search(&name).ok().map(|at| CALLS[at]);
    if let Some(exact) = find(word) {
        return Ok(exact);
    }
    let mut parts = word.split(|c: char| c.is_whitespace() || c == '-').filter(|p| !p.is_empty());
    let spelt = |part: &str| match text::suit(part) {
        Ok(suit) => suit.name().to_owned(),
        Err(_) => part.to_ascii_lowercase(),
    };
    match [(); 3].map(|()| parts.next()) {
        [Some(only), None, _] if only == word.trim() => find(&spelt(only)),
        [Some(bid), Some(number), None] if spelt(bid) == "bid" && !word.contains('-') => {
            find(&format!("bid{number}"))
        }
        [Some(first), Some(second), None] => find(&format!("{}-{}", spelt(first), spelt(second))),
        _ => None,
    }
    .ok_or_else(|| ParseError::Call(word.to_owned()))
}

/// The actions in `text`, each as written: one a word or, between commas, one that has a space.
pub fn split_actions(text: &str) -> impl Iterator<Item = &str> {
    let has_commas = text.contains(',');
    text.split(',').flat_map(move |piece| {
        let whole = has_commas && call(piece).is_ok();
        let words = text::words(piece).filter(move |_| !whole);
        whole.then(|| piece.trim()).into_iter().chain(words)
    })
}

//! Reading suits and cards as people type them, and wording for messages.

use thiserror::Error;

use crate::{Card, CardSet, Rank, Suit};

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ParseError {
    #[error("cannot read {} as a card: give a rank and a suit, as in 'JH' or '10♠'", quote(.0))]
    Card(String),
    #[error("cannot read {} as a suit: give clubs, diamonds, hearts or spades", quote(.0))]
    Suit(String),
    #[error("cannot read {} as a call, such as 'pass', 'order-alone' or 'bid3'", quote(.0))]
    Call(String),
    #[error("cannot read {} as a card, such as 'JH', or a call, such as 'pass'", quote(.0))]
    Action(String),
    #[error("{0} is given twice")]
    Repeated(Card),
}

/// `text` as an error shows it: in quotes, cut short, and with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut chars = text.chars();
    let shown: String = chars.by_ref().take(40).collect();
    format!("'{}{}'", shown.escape_debug(), if chars.next().is_some() { "…" } else { "" })
}

/// `number` as an error shows it. The bindings clamp integers that no word can hold.
pub fn number(number: i64) -> String {
    match number {
        i64::MAX => "2**63 - 1 or more".into(),
        i64::MIN => "-2**63 or less".into(),
        _ => number.to_string(),
    }
}

/// `number` with its `noun`, as in "1 trick" and "2 tricks".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `items` as a sentence lists them, with `last_word` before the last: "a, b or c".
pub fn listing(items: &[impl AsRef<str>], last_word: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {last_word} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The characters that matter: the selectors that turn a symbol into an emoji or back do not.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let letters = text.trim().chars().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'));
    letters.map(|c| c.to_ascii_uppercase())
}

fn suit_of_letter(letter: char) -> Option<Suit> {
    match letter {
        'C' | '♣' | '♧' => Some(Suit::Clubs),
        'D' | '♦' | '♢' => Some(Suit::Diamonds),
        'H' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
        'S' | '♠' | '♤' => Some(Suit::Spades),
        _ => None,
    }
}

/// A suit's name, letter or symbol.
pub fn suit(text: &str) -> Result<Suit, ParseError> {
    let mut letters = letters(text);
    match (letters.next(), letters.next()) {
        (Some(letter), None) => suit_of_letter(letter),
        _ => Suit::ALL.into_iter().find(|suit| suit.name().eq_ignore_ascii_case(text.trim())),
    }
    .ok_or_else(|| ParseError::Suit(text.to_owned()))
}

/// One card, rank or suit first, or none if the text is anything else.
pub fn try_card(text: &str) -> Option<Card> {
    let pair = |rank: char, suit: char| {
        let rank = Rank::ALL.into_iter().find(|r| r.letter() == rank)?;
        Some(Card::new(rank, suit_of_letter(suit)?))
    };
    let mut letters = letters(text);
    match [(); 4].map(|()| letters.next()) {
        [Some('B'), Some('J'), None, _] => Some(Card::BIG_JOKER),
        [Some('L'), Some('J'), None, _] => Some(Card::LITTLE_JOKER),
        [Some(a), Some(b), None, _] => pair(a, b).or_else(|| pair(b, a)),
        [Some('1'), Some('0'), Some(suit), None] | [Some(suit), Some('1'), Some('0'), None] => {
            pair('T', suit)
        }
        _ => None,
    }
}

pub fn card(text: &str) -> Result<Card, ParseError> {
    try_card(text).ok_or_else(|| ParseError::Card(text.to_owned()))
}

/// The pieces of `text` between spaces and commas.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// Adds `card` to `cards`, where it must not be already.
pub fn add_once(cards: CardSet, card: Card) -> Result<CardSet, ParseError> {
    if cards.contains(card) { Err(ParseError::Repeated(card)) } else { Ok(cards.with(card)) }
}

pub fn cards(text: &str) -> Result<CardSet, ParseError> {
    words(text).try_fold(CardSet::EMPTY, |cards, word| add_once(cards, card(word)?))
}

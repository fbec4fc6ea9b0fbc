//! Errors are data; their text is made on display.

use std::fmt;

use thiserror::Error;

use crate::{Card, CardSet, Duty, Phase, Seat};

/// An impossible deal, seat or score.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum DealError {
    #[error("there is no seat {}: seats are 0 to {}", crate::text::number(*number), players - 1)]
    NoSuchSeat { number: i64, players: usize },
    #[error("{what} must have one entry for each of the {players} seats, not {given}")]
    NotPerSeat { what: &'static str, given: usize, players: usize },
    #[error("{seat} and {partner} are partners, so their {what} must be equal")]
    PartnersDiffer { what: &'static str, seat: Seat, partner: Seat },
    #[error("{what} must be no larger than {limit}, above or below zero")]
    TooLarge { what: &'static str, limit: i64 },
    #[error("{0} is not in this game's deck")]
    NotInDeck(Card),
    #[error("{joker} is not in this game's deck, but the option {option} adds it")]
    JokerNotInDeck { joker: Card, option: &'static str },
    #[error("{0} is given twice")]
    Repeated(Card),
    #[error("{seat} is dealt {size} cards, not {given}")]
    HandTooLong { seat: Seat, size: usize, given: usize },
    #[error("the stock has {size} cards, not {given}")]
    StockTooLong { size: usize, given: usize },
    #[error("these scores have already won the match, whose target is {0}")]
    AlreadyWon(i64),
    #[error("scores cannot be below zero in this game")]
    NegativeScore,
    #[error("max_deals must be from 1 to {0}")]
    MaxDeals(u32),
    /// An account of a deal leaves out something that its seat has seen. `place` says where.
    #[error("{place}{keyword} must be given: {reason}")]
    Missing { place: String, keyword: &'static str, reason: String },
    /// What only one game, or one kind of question, objects to.
    #[error("{0}")]
    Rule(String),
}

/// Why an action is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
    Over,
    NotInGame(&'static str),
    /// A card where a call is due, or the reverse.
    WrongKind,
    NotHeld,
    Duty(Duty),
    Rule(String),
}

/// An action that the rules forbid, with what they allow instead.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct IllegalAction {
    pub seat: Seat,
    pub phase: Phase,
    pub action: String,
    pub objection: Objection,
    pub legal_cards: CardSet,
    pub legal_calls: Vec<&'static str>,
    pub odd_card: Option<(Card, &'static str)>,
}

impl fmt::Display for IllegalAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let IllegalAction { seat, action, .. } = self;
        let (verb, due) = match self.phase {
            Phase::Call => ("call", "make a call"),
            Phase::Discard => ("discard", "discard a card"),
            Phase::Play | Phase::Over => ("play", "play a card"),
        };
        match &self.objection {
            Objection::Over => return write!(f, "the deal is over, so {action} is not allowed"),
            Objection::NotInGame(game) => {
                write!(f, "{action} is not an action in {game} with these options")
            }
            Objection::WrongKind => write!(f, "{seat} must {due}, and {action} is not one"),
            Objection::NotHeld => write!(f, "{seat} does not hold {action}"),
            Objection::Rule(rule) => write!(f, "{seat} cannot {verb} {action}: {rule}"),
            Objection::Duty(Duty::AwaitBreak(suit)) => {
                write!(f, "{seat} cannot lead {action} until {suit} are broken")
            }
            Objection::Duty(Duty::LeadFirst(cards)) => {
                write!(f, "{seat} must lead {cards} to the first trick and cannot lead {action}")
            }
            Objection::Duty(Duty::AwaitSecondTrick) => {
                write!(f, "{seat} cannot play {action} to the first trick")
            }
            Objection::Duty(Duty::Follow(suit)) => {
                write!(f, "{seat} must follow {suit} and cannot play {action}")
            }
            Objection::Duty(Duty::FollowOrTrump(suit)) => {
                write!(f, "{seat} must follow {suit} or trump and cannot play {action}")
            }
            Objection::Duty(Duty::Trump) => {
                write!(
                    f,
                    "{seat} must trump, having none of the suit led, and cannot play {action}"
                )
            }
            Objection::Duty(Duty::Beat(best)) => {
                write!(f, "{seat} must beat {best} and cannot play {action}")
            }
        }?;
        let cards = self.legal_cards.iter().map(|card| match self.odd_card {
            Some((odd, name)) if odd == card => format!("{card} ({name})"),
            _ => card.to_string(),
        });
        let calls = self.legal_calls.iter().map(|call| call.to_string());
        write!(f, "; legal: {}", cards.chain(calls).collect::<Vec<_>>().join(", "))
    }
}

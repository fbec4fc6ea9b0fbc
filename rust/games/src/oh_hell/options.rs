//! The house rules of Oh Hell.

use forehand_core::{Allowed, CardSet, OptionError, OptionSpec, Options, Setting};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::number("players", 4, 3, 7, "How many play, each for themselves."),
    OptionSpec::new(
        "max_cards",
        Setting::None,
        Allowed::Range { least: 1, most: 13, step: 1 },
        "The largest hand, or None for 10, but 8 with six players and 7 with seven.",
    ),
    OptionSpec::text(
        "sequence",
        &["down_up", "up_down", "down", "up"],
        "How the hands change in size: down_up, up_down, down or up.",
    ),
    OptionSpec::flag("hook", true, "The dealer may not make the bids add up to the tricks."),
    OptionSpec::text(
        "scoring",
        &["tricks", "exact", "penalty"],
        "A missed bid scores its tricks, nothing (exact), or -1 for each trick off (penalty).",
    ),
    OptionSpec::number("bonus", 10, 0, 100, "What taking exactly the bid adds to the tricks."),
];

/// How the size of the hands changes from deal to deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sequence {
    DownUp,
    UpDown,
    Down,
    Up,
}

/// What a missed bid scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    Tricks,
    Exact,
    Penalty,
}

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OhHell {
    pub players: u8,
    pub max_cards: u8,
    pub sequence: Sequence,
    pub hook: bool,
    pub scoring: Scoring,
    pub bonus: u8,
}

impl OhHell {
    pub(super) fn read(options: &Options<'_>) -> Result<OhHell, OptionError> {
        let players = options.number("players");
        let most = CardSet::STANDARD.len() as i64 / players;
        let max_cards = options.number_or_none("max_cards").unwrap_or(most.min(10));
        if max_cards > most {
            let allowed = format!("at most {most} when players is {players}");
            return Err(options.refuse("max_cards", allowed));
        }
        Ok(OhHell {
            players: players as u8,
            max_cards: max_cards as u8,
            sequence: match options.text("sequence") {
                "up_down" => Sequence::UpDown,
                "down" => Sequence::Down,
                "up" => Sequence::Up,
                _ => Sequence::DownUp,
            },
            hook: options.flag("hook"),
            scoring: match options.text("scoring") {
                "exact" => Scoring::Exact,
                "penalty" => Scoring::Penalty,
                _ => Scoring::Tricks,
            },
            bonus: options.number("bonus") as u8,
        })
    }
}

//! The house rules of Spades.

use forehand_core::{OptionError, OptionSpec, Options};

const MAX_SETTING: i64 = 1_000_000;

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::flag(
        "break_spades",
        true,
        "A spade may be led only once one is played, or from a hand of only spades.",
    ),
    OptionSpec::flag("nil_tricks_help", false, "A nil bidder's tricks count towards the contract."),
    OptionSpec::number("nil_bonus", 100, 0, MAX_SETTING, "What a nil wins or loses."),
    OptionSpec::number(
        "bag_limit",
        10,
        1,
        MAX_SETTING,
        "The bags that cost 100 points, or None for no penalty.",
    )
    .or_none(),
    OptionSpec::target(500),
];

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spades {
    pub break_spades: bool,
    pub nil_tricks_help: bool,
    pub nil_bonus: i64,
    pub bag_limit: Option<u32>,
    pub target: i64,
}

impl Spades {
    pub(super) fn read(options: &Options<'_>) -> Result<Spades, OptionError> {
        Ok(Spades {
            break_spades: options.flag("break_spades"),
            nil_tricks_help: options.flag("nil_tricks_help"),
            nil_bonus: options.number("nil_bonus"),
            bag_limit: options.number_or_none("bag_limit").map(|limit| limit as u32),
            target: options.number("target"),
        })
    }
}

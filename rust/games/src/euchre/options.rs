//! The house rules of Euchre.

use forehand_core::{OptionError, OptionSpec, Options, Rank};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::flag("stick_the_dealer", true, "The dealer may not pass in the second round."),
    OptionSpec::flag(
        "canadian_loner",
        false,
        "In the first round the dealer's partner may only order alone.",
    ),
    OptionSpec::flag(
        "defend_alone",
        false,
        "A defender may play alone against a lone maker, and scores 4 for a euchre.",
    ),
    OptionSpec::text(
        "lone_lead",
        &["left_of_dealer", "left_of_maker"],
        "Who leads against a lone maker: left_of_dealer or left_of_maker.",
    ),
    OptionSpec::one_of(
        "deck_size",
        24,
        &[24, 28, 32],
        "24 cards, 28 with the eights, or 32 with the sevens too.",
    ),
    OptionSpec::target(10),
];

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Euchre {
    pub stick_the_dealer: bool,
    pub canadian_loner: bool,
    pub defend_alone: bool,
    /// Against a lone maker, the lead comes from the maker's left.
    pub lead_left_of_maker: bool,
    pub lowest: Rank,
    pub target: i64,
}

impl Euchre {
    pub(super) fn read(options: &Options<'_>) -> Result<Euchre, OptionError> {
        Ok(Euchre {
            stick_the_dealer: options.flag("stick_the_dealer"),
            canadian_loner: options.flag("canadian_loner"),
            defend_alone: options.flag("defend_alone"),
            lead_left_of_maker: options.text("lone_lead") == "left_of_maker",
            lowest: Rank::ALL[Rank::ALL.len() - options.number("deck_size") as usize / 4],
            target: options.number("target"),
        })
    }
}

//! The house rules of Hearts.

use forehand_core::{MAX_TARGET, OptionSpec, Options};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::number("players", 4, 3, 5, "How many play, each for themselves."),
    OptionSpec::flag("passing", true, "Each player passes three cards before most deals."),
    OptionSpec::flag(
        "clean_first_trick",
        true,
        "No heart or queen of spades goes on the first trick, unless a hand has nothing else.",
    ),
    OptionSpec::flag(
        "break_hearts",
        true,
        "A heart may be led only once one is played, or from a hand of only hearts.",
    ),
    OptionSpec::flag("queen_breaks", false, "The queen of spades breaks hearts too."),
    OptionSpec::number("jack_bonus", 0, 0, 100, "What taking the jack of diamonds is worth."),
    OptionSpec::text(
        "moon",
        &["add", "subtract"],
        "Shooting the moon will add 26 to the others' penalties, or subtract 26 from the shooter's.",
    ),
    OptionSpec::number("target", 100, 1, MAX_TARGET, "The penalty points that end a match."),
];

/// What shooting the moon does to the penalty points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moon {
    AddToOthers,
    SubtractFromShooter,
}

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hearts {
    pub players: u8,
    pub passing: bool,
    pub clean_first_trick: bool,
    pub break_hearts: bool,
    pub queen_breaks: bool,
    pub jack_bonus: u8,
    pub moon: Moon,
    pub target: i32,
}

impl Hearts {
    pub(super) fn read(options: &Options<'_>) -> Hearts {
        Hearts {
            players: options.number("players") as u8,
            passing: options.flag("passing"),
            clean_first_trick: options.flag("clean_first_trick"),
            break_hearts: options.flag("break_hearts"),
            queen_breaks: options.flag("queen_breaks"),
            jack_bonus: options.number("jack_bonus") as u8,
            moon: match options.text("moon") {
                "subtract" => Moon::SubtractFromShooter,
                _ => Moon::AddToOthers,
            },
            target: options.number("target") as i32,
        }
    }
}

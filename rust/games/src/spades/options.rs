//! The house rules of Spades.

use std::num::NonZero;

use forehand_core::{Allowed, MAX_TARGET, OptionError, OptionSpec, Options, Setting};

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
    OptionSpec::new(
        "top_trumps",
        Setting::None,
        Allowed::Texts(&["jokers", "jokers_deuce", "jokers_deuces"]),
        "Trumps above the ace of spades: jokers, jokers_deuce with 2S, or jokers_deuces with 2D too.",
    ),
    OptionSpec::one_of("players", 4, &[3, 4], "4, or 3 who each play for themselves."),
    OptionSpec::flag(
        "partnerships",
        true,
        "Four players are two teams, and not each for themselves.",
    ),
    OptionSpec::flag("allow_nil", true, "A bid of no tricks is a nil, and not an ordinary bid0."),
    OptionSpec::flag(
        "blind_nil",
        false,
        "A player whose team trails may bid nil before looking, for twice the bonus.",
    ),
    OptionSpec::number(
        "blind_behind",
        100,
        0,
        MAX_TARGET,
        "How far a team must trail to bid blind, or None if any team may.",
    )
    .or_none(),
    OptionSpec::number(
        "blind_pass",
        2,
        0,
        3,
        "The cards that partners exchange after a blind nil.",
    ),
    OptionSpec::number("min_team_bid", 0, 0, 13, "The least that a partnership may bid."),
    OptionSpec::text(
        "bidding",
        &["free", "mirror", "whiz", "suicide"],
        "What may be bid: free, mirror, whiz or suicide.",
    ),
    OptionSpec::flag("ten_for_200", false, "A contract of ten or more wins or loses 200."),
    OptionSpec::new(
        "losing_score",
        Setting::None,
        Allowed::Range { least: -MAX_TARGET, most: -1, step: 1 },
        "The negative score at which a match also ends, or None.",
    ),
];

/// The trumps above the ace of spades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TopTrumps {
    None,
    Jokers,
    JokersAndDeuce,
    JokersAndDeuces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bidding {
    Free,
    Mirror,
    Whiz,
    Suicide,
}

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spades {
    pub break_spades: bool,
    pub nil_tricks_help: bool,
    pub nil_bonus: i32,
    pub bag_limit: Option<NonZero<u32>>,
    pub target: i32,
    pub top_trumps: TopTrumps,
    pub players: u8,
    pub has_partners: bool,
    pub allow_nil: bool,
    pub blind_nil: bool,
    pub blind_behind: Option<i32>,
    /// None are passed unless there are blind nils and partners.
    pub blind_pass: u8,
    pub min_team_bid: u8,
    pub bidding: Bidding,
    pub ten_for_200: bool,
    pub losing_score: Option<NonZero<i32>>,
}

impl Spades {
    pub(super) fn read(options: &Options<'_>) -> Result<Spades, OptionError> {
        let bidding = match options.text("bidding") {
            "mirror" => Bidding::Mirror,
            "whiz" => Bidding::Whiz,
            "suicide" => Bidding::Suicide,
            _ => Bidding::Free,
        };
        let (players, blind_nil) = (options.number("players") as u8, options.flag("blind_nil"));
        let has_partners = players == 4 && options.flag("partnerships");
        if !options.flag("allow_nil") {
            options.refuse_change("blind_nil", "allow_nil")?;
            options.refuse_change("bidding", "allow_nil")?;
        }
        if bidding != Bidding::Free {
            options.refuse_change("blind_nil", "bidding")?;
            options.refuse_change("min_team_bid", "bidding")?;
        }
        if !has_partners {
            let cause = if players == 4 { "partnerships" } else { "players" };
            options.refuse_change("min_team_bid", cause)?;
            if bidding == Bidding::Suicide {
                options.refuse_change("bidding", cause)?;
            }
        }
        Ok(Spades {
            break_spades: options.flag("break_spades"),
            nil_tricks_help: options.flag("nil_tricks_help"),
            nil_bonus: options.number("nil_bonus") as i32,
            bag_limit: options
                .number_or_none("bag_limit")
                .and_then(|limit| NonZero::new(limit as u32)),
            target: options.number("target") as i32,
            top_trumps: match options.text_or_none("top_trumps") {
                None => TopTrumps::None,
                Some("jokers") => TopTrumps::Jokers,
                Some("jokers_deuce") => TopTrumps::JokersAndDeuce,
                Some(_) => TopTrumps::JokersAndDeuces,
            },
            players,
            has_partners,
            allow_nil: options.flag("allow_nil"),
            blind_nil,
            blind_behind: options.number_or_none("blind_behind").map(|lead| lead as i32),
            blind_pass: if blind_nil && has_partners {
                options.number("blind_pass") as u8
            } else {
                0
            },
            min_team_bid: options.number("min_team_bid") as u8,
            bidding,
            ten_for_200: options.flag("ten_for_200"),
            losing_score: options
                .number_or_none("losing_score")
                .and_then(|score| NonZero::new(score as i32)),
        })
    }
}

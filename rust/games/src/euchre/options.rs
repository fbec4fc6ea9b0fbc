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
    OptionSpec::flag(
        "discard_upcard",
        false,
        "The dealer may discard any of the six cards, the upcard too.",
    ),
    OptionSpec::number(
        "players",
        4,
        2,
        4,
        "4 in partnerships, or 2 or 3 who each play for themselves.",
    ),
    OptionSpec::flag("joker", false, "Adds the joker, or Benny, as the best trump."),
    OptionSpec::flag(
        "go_under",
        false,
        "A player with three cards below the jack may trade them for the stock's.",
    ),
    OptionSpec::flag(
        "partners_best",
        false,
        "A lone maker gets a card from the partner, and discards one.",
    ),
    OptionSpec::flag("no_trump", false, "In the second round a player may call no trump."),
    OptionSpec::flag(
        "defend_any",
        false,
        "With defend_alone, a defender may play alone against any maker.",
    ),
    OptionSpec::number("loner_score", 4, 1, 100, "What five tricks alone score."),
    OptionSpec::number("loner_euchred_score", 2, 1, 100, "What euchring a lone maker scores."),
];

/// The options that are about playing alone, which takes partners.
const LONE_OPTIONS: [&str; 6] = [
    "canadian_loner",
    "defend_alone",
    "partners_best",
    "lone_lead",
    "loner_score",
    "loner_euchred_score",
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
    pub discard_upcard: bool,
    pub players: u8,
    pub joker: bool,
    pub go_under: bool,
    pub partners_best: bool,
    pub no_trump: bool,
    pub defend_any: bool,
    pub loner_score: u8,
    pub loner_euchred_score: u8,
}

impl Euchre {
    pub(super) fn read(options: &Options<'_>) -> Result<Euchre, OptionError> {
        if options.number("players") < 4 {
            LONE_OPTIONS
                .into_iter()
                .try_for_each(|option| options.refuse_change(option, "players"))?;
        }
        if options.flag("joker") {
            options.refuse_change("no_trump", "joker")?;
        }
        if !options.flag("defend_alone") {
            options.refuse_change("defend_any", "defend_alone")?;
        }
        Ok(Euchre {
            stick_the_dealer: options.flag("stick_the_dealer"),
            canadian_loner: options.flag("canadian_loner"),
            defend_alone: options.flag("defend_alone"),
            lead_left_of_maker: options.text("lone_lead") == "left_of_maker",
            lowest: Rank::ALL[Rank::ALL.len() - options.number("deck_size") as usize / 4],
            target: options.number("target"),
            discard_upcard: options.flag("discard_upcard"),
            players: options.number("players") as u8,
            joker: options.flag("joker"),
            go_under: options.flag("go_under"),
            partners_best: options.flag("partners_best"),
            no_trump: options.flag("no_trump"),
            defend_any: options.flag("defend_any"),
            loner_score: options.number("loner_score") as u8,
            loner_euchred_score: options.number("loner_euchred_score") as u8,
        })
    }
}

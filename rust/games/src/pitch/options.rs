//! The house rules of Auction Pitch.

use forehand_core::{OptionError, OptionSpec, Options};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::number("players", 4, 2, 8, "From 2 to 8."),
    OptionSpec::flag(
        "partnerships",
        false,
        "With 4, 6 or 8 players, those sitting opposite are partners.",
    ),
    OptionSpec::one_of("min_bid", 2, &[1, 2], "The lowest bid: 1 or 2."),
    OptionSpec::flag("dealer_may_steal", false, "The dealer may take the bid by equalling it."),
    OptionSpec::flag("dealer_must_bid", false, "If all others pass, the dealer may not."),
    OptionSpec::text(
        "low_to",
        &["holder", "taker"],
        "Who scores Low: the lowest trump's holder or its taker.",
    ),
    OptionSpec::flag("jack_counts", true, "A jack counts 1 towards Game."),
    OptionSpec::flag("smudge", false, "Allows bid5, for all four points and all six tricks."),
    OptionSpec::flag("must_follow", false, "A player who holds the suit led may not trump."),
    OptionSpec::flag(
        "must_bid_to_win",
        false,
        "Only a declarer who has just made the bid can win.",
    ),
    OptionSpec::target(11),
];

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pitch {
    pub players: u8,
    pub partnerships: bool,
    pub min_bid: u8,
    pub dealer_may_steal: bool,
    pub dealer_must_bid: bool,
    pub low_to_taker: bool,
    pub jack_counts: bool,
    pub smudge: bool,
    pub must_follow: bool,
    pub must_bid_to_win: bool,
    pub target: i64,
}

impl Pitch {
    pub(super) fn read(options: &Options<'_>) -> Result<Pitch, OptionError> {
        let (players, partnerships) =
            (options.number("players") as u8, options.flag("partnerships"));
        if partnerships && !matches!(players, 4 | 6 | 8) {
            return Err(options.refuse("players", "4, 6 or 8 with partnerships"));
        }
        Ok(Pitch {
            players,
            partnerships,
            min_bid: options.number("min_bid") as u8,
            dealer_may_steal: options.flag("dealer_may_steal"),
            dealer_must_bid: options.flag("dealer_must_bid"),
            low_to_taker: options.text("low_to") == "taker",
            jack_counts: options.flag("jack_counts"),
            smudge: options.flag("smudge"),
            must_follow: options.flag("must_follow"),
            must_bid_to_win: options.flag("must_bid_to_win"),
            target: options.number("target"),
        })
    }
}

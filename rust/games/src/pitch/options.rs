//! The house rules of Auction Pitch.

use forehand_core::{OptionError, OptionSpec, Options};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::number("players", 4, 2, 8, "From 2 to 8."),
    OptionSpec::flag(
        "partnerships",
        false,
        "With 4, 6 or 8 players, those sitting opposite are partners.",
    ),
    OptionSpec::number("min_bid", 2, 1, 10, "The lowest bid, from 1 to the points in a deal."),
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
    OptionSpec::one_of("points", 4, &[4, 5, 10], "The points in a deal: 4, 5 or 10."),
    OptionSpec::flag("draw", false, "Once trump is named, other cards are set aside and replaced."),
    OptionSpec::flag(
        "moon",
        false,
        "Allows a bid for every point, which wins or loses the target.",
    ),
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
    pub points: u8,
    /// Ten-point always has it.
    pub has_draw: bool,
    pub moon: bool,
}

impl Pitch {
    pub(super) fn read(options: &Options<'_>) -> Result<Pitch, OptionError> {
        let (players, partnerships) =
            (options.number("players") as u8, options.flag("partnerships"));
        if partnerships && !matches!(players, 4 | 6 | 8) {
            return Err(options.refuse("players", "4, 6 or 8 with partnerships"));
        }
        let points = options.number("points") as u8;
        if options.number("min_bid") > points.into() {
            return Err(
                options.refuse("min_bid", format!("at most {points} when points is {points}"))
            );
        }
        if options.flag("smudge") {
            options.refuse_change("points", "smudge")?;
            options.refuse_change("moon", "smudge")?;
        }
        if points == 10 {
            options.refuse_change("players", "points")?;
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
            points,
            has_draw: points == 10 || options.flag("draw"),
            moon: options.flag("moon"),
        })
    }

    #[inline]
    pub(super) fn is_ten_point(&self) -> bool {
        self.points == 10
    }

    /// Whether trump is named by a call, and not by the first lead.
    #[inline]
    pub(super) fn names_trump(&self) -> bool {
        self.points > 4 || self.has_draw
    }
}

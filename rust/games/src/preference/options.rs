//! The house rules of Austrian Préférence.

use forehand_core::{Allowed, Beat, OptionError, OptionSpec, Options, Setting};

/// The most that a deal is played for. With it, no match can overflow a score.
const MAX_TOKENS: i64 = 10_i64.pow(12);

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::one_of("players", 3, &[3, 4], "3, or 4 with the dealer sitting out."),
    OptionSpec::new(
        "stake",
        Setting::Number(10),
        Allowed::Range { least: 10, most: MAX_TOKENS, step: 10 },
        "What the dealer puts in the pot: a multiple of 10.",
    ),
    OptionSpec::number(
        "pot_lock",
        10,
        1,
        MAX_TOKENS,
        "The most stakes that a deal is played for, or None for no lock.",
    )
    .or_none(),
    OptionSpec::number(
        "premium",
        5,
        0,
        MAX_TOKENS,
        "What each defender pays, or is paid, when hearts are trump.",
    ),
    OptionSpec::flag("holding", false, "An earlier player may take over a bid by equalling it."),
    OptionSpec::flag("must_beat", true, "A player who can beat the best card in the trick must."),
    OptionSpec::text(
        "beat",
        &["trick", "suit"],
        "What must be beaten: the trick, or only the highest card of the suit led.",
    ),
    OptionSpec::flag("one_round", false, "The auction ends when each player has spoken once."),
    OptionSpec::flag(
        "redeal",
        false,
        "After three passes the same dealer deals again, and pays no second stake.",
    ),
];

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference {
    pub players: u8,
    pub stake: i64,
    /// The most of the pot that one deal is played for, in tokens.
    pub lock: i64,
    pub premium: i64,
    pub holding: bool,
    pub beat: Beat,
    pub one_round: bool,
    pub redeal: bool,
}

impl Preference {
    pub(super) fn read(options: &Options<'_>) -> Result<Preference, OptionError> {
        let (stake, pot_lock) = (options.number("stake"), options.number_or_none("pot_lock"));
        if pot_lock.is_some_and(|stakes| stakes > MAX_TOKENS / stake) {
            let allowed = format!("None or at most {} with a stake of {stake}", MAX_TOKENS / stake);
            return Err(options.refuse("pot_lock", allowed));
        }
        if options.flag("holding") {
            options.refuse_change("one_round", "holding")?;
        }
        let beat = if !options.flag("must_beat") {
            options.refuse_change("beat", "must_beat")?;
            Beat::Never
        } else if options.text("beat") == "suit" {
            Beat::InSuit
        } else {
            Beat::Always
        };
        Ok(Preference {
            players: options.number("players") as u8,
            stake,
            lock: pot_lock.map_or(MAX_TOKENS, |stakes| stakes * stake),
            premium: options.number("premium"),
            holding: options.flag("holding"),
            beat,
            one_round: options.flag("one_round"),
            redeal: options.flag("redeal"),
        })
    }
}

//! The house rules of Klabberjass.

use forehand_core::{OptionError, OptionSpec, Options};

pub const SPECS: &[OptionSpec] = &[
    OptionSpec::flag(
        "schmeiss",
        true,
        "In the first round a player may offer to throw the deal in.",
    ),
    OptionSpec::target(500),
];

/// The rules under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Klabberjass {
    pub schmeiss: bool,
    pub target: i64,
}

impl Klabberjass {
    pub(super) fn read(options: &Options<'_>) -> Result<Klabberjass, OptionError> {
        Ok(Klabberjass { schmeiss: options.flag("schmeiss"), target: options.number("target") })
    }
}

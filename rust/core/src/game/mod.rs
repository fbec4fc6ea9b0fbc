//! The [`Game`] trait, with a game's options, its matches and its errors.

mod context;
mod error;
mod facts;
mod matches;
mod options;
mod rules;

pub use context::{RawContext, leaders, per_team};
pub use error::{DealError, IllegalAction, Objection};
pub use facts::{Fact, Facts, ScoreLine};
pub use matches::{MAX_DEALS, Match, MatchProgress};
pub use options::{Allowed, MAX_TARGET, OptionError, OptionSpec, Options, Setting, Settings};
pub use rules::{Context, Game, Value};

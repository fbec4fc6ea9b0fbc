//! The one trick engine, and the data by which a game drives it.

mod order;
mod trick;

pub use order::{ACE_HIGH, MAX_TRUMPS, Order, Ranking, Trump};
pub use trick::{Beat, CardGroup, Contract, Duty, LeadBan, OpenTrick, TrickRules};

//! The constants of the search that `fit_strongest` in the `train` crate fits by arenas.

use crate::tuning::tunable;

tunable! {
    /// The standard errors by which a choice must lead to overrule one that the network finds e times
    /// as likely.
    pub const TRUST: f64 = 0.4;
    /// The standard errors by which an action must trail to be dropped.
    pub const DROP: f64 = 2.5;
    /// An error from few batches is itself unsure. After this many, `TRUST` and `DROP` count double,
    /// and the excess falls in inverse proportion to the batches.
    pub const DOUBTFUL_BATCHES: f64 = 4.0;
    /// The batches that every likely action gets before any is dropped.
    pub const FIRST_BATCHES: u64 = 6;

    /// A careful player is taken to draw from the network at a quarter of this temperature, and for
    /// these shares of calls and of cards at the whole of it.
    pub const LOOSE_TEMPERATURE: f64 = 2.8;
    pub const LOOSE_CALL: f64 = 0.15;
    pub const LOOSE_CARD: f64 = 0.3;
    /// The share of a casual player's actions that follow the heuristic instead.
    pub const CASUAL_THUMB: f64 = 0.7;
    /// The share of each kind's actions that are any legal one.
    pub const CAREFUL_ODD: f64 = 0.004;
    pub const CASUAL_ODD: f64 = 0.05;
    /// The shares of tables at which all the others are casual, and at which each may be of either kind.
    pub const CASUAL_TABLES: f64 = 0.08;
    pub const MIXED_TABLES: f64 = 0.1;
}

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

    /// The temperature at which the other seats are taken to draw from the network.
    pub const BELIEF_TEMPERATURE: f64 = 1.1;
    /// The share of their actions that is taken to follow the heuristic instead.
    pub const THUMB_SHARE: f64 = 0.15;
    /// The shares of their calls, and of their cards, that are taken to be any legal one.
    pub const ODD_CALL: f64 = 0.008;
    pub const ODD_CARD: f64 = 0.045;
}

//! The constants of the search that `fit_strongest` in the `train` crate fits by arenas.

use crate::tuning::tunable;

tunable! {
    /// The solver's share of a value. It sees too much and the heuristic too little, and a blend
    /// plays better than either.
    pub const OPEN_HANDS: f64 = 0.6;
    /// The standard errors by which an action must lead to overrule the heuristic.
    pub const TRUST: f64 = 0.5;
    /// The standard errors by which an action must trail to be dropped.
    pub const DROP: f64 = 2.5;
    /// An error from few batches is itself unsure. After this many, `DROP` counts double, and the
    /// excess falls in inverse proportion to the batches.
    pub const DOUBTFUL_BATCHES: f64 = 4.0;
    /// The batches that every action gets before any is dropped.
    pub const FIRST_BATCHES: u64 = 6;

    /// The most that any call surprises, since people do bid oddly. Surprise is in sixteenths of a
    /// bit.
    pub const ODDEST_CALL: i32 = 192;
    /// The regret at which a call surprises half as much as that.
    pub const HALF_ODD: i32 = 100;
    /// The surprise that a player leaves the usual advice at all, and plays any card.
    pub const ODD_CARD: i32 = 16;
}

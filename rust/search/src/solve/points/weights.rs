//! The weights that order the moves. `fit_solver` in the `train` crate fits them to make the search
//! small.

use crate::tuning::tunable;

/// A card's score is the first of these, plus the second for each unit of its weight, the third if
/// it is a trump, and the fourth for each place that it lies below the top of its suit.
type Weights = [i32; 4];

#[inline(always)]
pub fn weigh(weights: Weights, weight: i32, is_trump: bool, depth: i32) -> i32 {
    weights[0] + weights[1] * weight + weights[2] * i32::from(is_trump) + weights[3] * depth
}

tunable! {
    /// A lead that no opponent can beat.
    pub const WINNING_LEAD: Weights = [56, 3, -14, -4];
    /// A lead to a trick that a friend can win.
    pub const HELPED_LEAD: Weights = [76, 2, 54, -5];
    /// Any other lead.
    pub const LOSING_LEAD: Weights = [0, -22, 19, -3];
    /// What a lead gains for each card that opponents may play to it.
    pub const EACH_REPLY: i32 = -16;

    /// A reply to a trick that the player's side wins anyway.
    pub const SAFE_REPLY: Weights = [0, 2, -58, -1];
    /// What such a reply gains if it wins the trick itself.
    pub const OVERTAKES: i32 = 33;
    /// A reply that wins a trick which was not safe.
    pub const WINNING_REPLY: Weights = [108, 16, -75, 12];
    /// Any other reply.
    pub const LOSING_REPLY: Weights = [0, -2, -18, 6];
    /// What such a reply gains if it heads the trick for now.
    pub const HEADS: i32 = 23;
}

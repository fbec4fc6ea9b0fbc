//! The weights that order the moves. `fit_solver` in the `train` crate fits them to make the search
//! small.
//!
//! A table has a row for each feature of a suit, and a column for each style of play.

use crate::tuning::tunable;

type Weights<const FEATURES: usize, const STYLES: usize, const SCORES: usize> =
    [[[i8; SCORES]; STYLES]; FEATURES];

/// Each of a column's weighted sums, for all four suits at once.
#[inline(always)]
pub fn weigh<const FEATURES: usize, const STYLES: usize, const SCORES: usize>(
    features: [u64; FEATURES],
    weights: &Weights<FEATURES, STYLES, SCORES>,
    style: usize,
) -> [u64; SCORES] {
    let mut sums = [0u64; SCORES];
    for (feature, row) in features.into_iter().zip(weights) {
        for (sum, weight) in sums.iter_mut().zip(row[style]) {
            *sum = sum.wrapping_add(feature.wrapping_mul(weight as u64));
        }
    }
    sums
}

tunable! {
    /// What a lead gains by being the hint.
    pub const HINT: u64 = 35;
    /// What a lead gains by being the killer.
    pub const KILLER: u64 = 25;

    /// Leading a suit from the top and from the bottom: with five tricks left or fewer, with more, and
    /// under a duty to trump.
    pub static LEADS: Weights<19, 3, 2> = [
        [[24, 24], [-26, -11], [8, -6]],     // any suit
        [[-12, -16], [-17, -20], [-8, -7]],  // each card that opponents hold in it
        [[-15, -61], [-8, 2], [-30, -21]],   // each opponent who is void
        [[-12, -9], [-19, -25], [-10, -21]], // the same, for each trick left
        [[4, 2], [-1, -6], [0, 4]],          // each card that the leader holds
        [[-14, 28], [-7, 19], [-15, -6]],    // trumps
        [[1, -15], [-14, 21], [12, -6]],     // trumps, and the leader's best wins
        [[-38, -25], [-31, -33], [-7, -20]], // trumps, and opponents have none
        [[-3, -19], [7, 21], [10, -15]],     // a singleton, with trumps to ruff it next time
        [[28, -13], [8, 7], [29, -3]],       // an opponent can ruff
        [[33, 13], [75, 57], [35, 12]],      // a friend can ruff
        [[41, -16], [86, -80], [37, -9]],    // the leader's best card wins
        [[37, 91], [20, 79], [-10, 71]],     // a friend can win
        [[-28, 2], [-19, 70], [-73, 14]],    // both can
        [[8, -9], [-16, 48], [2, 39]],       // a friend has the top card
        [[-16, -6], [-13, -13], [7, 12]],    // the last player is an opponent with the top card
        [[5, -16], [-22, -25], [-12, -29]],  // or with the second
        [[-12, -1], [-6, 1], [8, 3]], // an earlier opponent has the top card, and this side the second
        [[0, 5], [10, -23], [34, -39]], // the leader's best card loses, and heads a sequence
    ];

    /// Playing a suit's lowest card when void in the suit led, in the styles of [`LEADS`].
    pub static DISCARDS: Weights<11, 3, 1> = [
        [[-74], [-93], [-75]], // trumps
        [[11], [18], [10]],    // each card held
        [[-12], [3], [-4]],    // the same, with trumps in hand
        [[22], [39], [30]],    // a singleton, with trumps in hand
        [[32], [7], [30]],     // no opponent has a lower card
        [[-56], [-38], [-46]], // a singleton that no opponent can beat
        [[-6], [1], [9]],      // headed by the top card
        [[-21], [-52], [-28]], // a doubleton that guards the second card
        [[-5], [23], [34]],    // longer than any opponent's
        [[28], [51], [26]],    // shorter than an opponent's
        [[33], [29], [2]],     // a friend has a better card
    ];

    /// Leading from the top and from the bottom when somebody, the target, would rather not win: the
    /// leader, a friend, an opponent, or players on both sides.
    pub static DUCKING_LEADS: Weights<13, 4, 2> = [
        [[-11, 31], [56, -20], [-63, -6], [45, -28]], // any suit
        [[-10, -9], [2, 1], [9, -9], [-5, -8]],       // each card that opponents hold in it
        [[43, -51], [-16, 44], [5, -28], [-82, -37]], // each opponent who is void
        [[4, -26], [26, -91], [67, -16], [5, 21]],    // a friend is void
        [[6, -1], [-5, 5], [-2, -11], [0, -6]],       // each card that the leader holds
        [[-11, -40], [-42, -42], [9, -13], [-14, -12]], // trumps
        [[69, 27], [-12, -2], [-21, -28], [-7, 56]], // an opponent cannot get under the leader's lowest
        [[-39, 45], [43, 45], [-16, -9], [14, -3]],  // a friend cannot
        [[-65, -35], [16, 7], [-47, 18], [3, -3]],   // each player who can get under the target
        [[-7, 3], [-11, 3], [2, -5], [-5, -6]],      // each card that the target holds
        [[26, -5], [36, 21], [8, 79], [-49, -32]],   // the target is void
        [[29, 49], [-5, 55], [35, 40], [19, -17]],   // the leader outranks the target
        [[33, 60], [-67, 9], [40, 19], [27, 9]],     // the leader has the top card
    ];

    /// Discarding from the top and from the bottom in such a trick: for a player who does not mind
    /// winning it, and for one who does.
    pub static DUCKING_DISCARDS: Weights<8, 2, 2> = [
        [[15, 1], [67, -35]],    // any suit
        [[85, 6], [74, -124]],   // trumps
        [[-9, 5], [-2, -8]],     // each card held
        [[-14, -17], [22, 26]],  // headed by the top card
        [[-22, -11], [-45, -8]], // no opponent has a better card
        [[0, -10], [-17, 3]],    // no opponent has a lower card
        [[-16, 30], [4, -53]],   // nobody has a lower card
        [[-22, -35], [-8, 1]],   // opponents hold some
    ];
}

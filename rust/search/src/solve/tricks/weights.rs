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
    pub const HINT: u64 = 32;
    /// What a lead gains by being the killer.
    pub const KILLER: u64 = 20;

    /// How far the history's scores move for each trick left: up for a card that works after others
    /// have failed, down for those, and up for one that works at once. For leads, and for discards.
    pub const LESSONS: [[i8; 2]; 3] = [[120, 35], [118, 88], [21, 4]];

    /// A player would rather not win a trick if that costs more than so many hundredths of the side's
    /// chance: with two groups of seats, and with more.
    pub const RELUCTANCE: [[i8; 2]; 1] = [[0, 50]];

    /// Leading a suit from the top and from the bottom: with five tricks left or fewer, and with more;
    /// the same two when nobody has a trump; and under a duty to trump.
    pub static LEADS: Weights<24, 5, 2> = [
        [[36, 16], [-28, -6], [18, 7], [-19, -12], [8, -6]], // any suit
        [[-13, -11], [-6, -15], [17, -13], [-6, -6], [-8, -7]], // each card that opponents hold in it
        [[-22, -63], [-13, 5], [-23, -30], [-31, -7], [-30, -21]], // each opponent who is void
        [[-17, -24], [-29, -51], [-4, -10], [-6, -25], [-10, -21]], // the same, for each trick left
        [[6, -2], [0, -5], [-5, 2], [-7, 21], [0, 4]], // each card that the leader holds
        [[-17, 39], [-10, 21], [-8, 31], [-8, 18], [-15, -6]], // trumps
        [[2, -13], [-25, 21], [6, -1], [-32, 6], [12, -6]], // trumps, and the leader's best wins
        [[-41, -26], [-48, -32], [-9, -25], [-42, -8], [-7, -20]], // trumps, and opponents have none
        [[-4, -24], [15, 27], [0, -17], [-10, -5], [10, -15]], // a singleton, with trumps to ruff it next time
        [[40, -1], [2, 4], [36, -1], [14, 0], [29, -3]], // an opponent can ruff
        [[25, 13], [85, 38], [25, 9], [63, 56], [35, 12]], // a friend can ruff
        [[44, -13], [85, -75], [18, 0], [19, -20], [37, -9]], // the leader's best card wins
        [[56, 110], [20, 102], [21, 46], [4, 47], [-10, 71]], // a friend can win
        [[-33, 1], [-12, 89], [5, 6], [-20, 98], [-73, 14]], // both can
        [[5, 3], [-11, 46], [-11, -1], [0, 67], [2, 39]], // a friend has the top card
        [[-7, -7], [-12, -1], [-21, 1], [-5, -19], [7, 12]], // the last player is an opponent with the top card
        [[8, -10], [-23, -41], [7, 4], [-22, -48], [-12, -29]], // or with the second
        [[-11, -1], [-1, 8], [-9, 4], [-5, -8], [8, 3]], // an earlier opponent has the top card, and this side the second
        [[0, 12], [16, -17], [-3, 17], [15, 0], [34, -39]], // the leader's best card loses, and heads a sequence
        [[6, 2], [1, 2], [-5, -1], [28, 2], [0, 0]], // each card that friends hold in it
        [[-2, -5], [7, -4], [3, -11], [15, 0], [0, 0]], // the leader is longer than any opponent
        [[-3, -1], [13, 4], [-7, 26], [-7, -18], [0, 0]], // its friends are
        [[-2, -1], [-7, 0], [9, -10], [2, 2], [0, 0]], // the leader has the second card
        [[-4, 2], [4, 4], [6, 0], [-9, -1], [0, 0]], // a friend has it
    ];

    /// Playing a suit's lowest card when void in the suit led, in the styles of [`LEADS`].
    pub static DISCARDS: Weights<13, 5, 1> = [
        [[-104], [-121], [-63], [-122], [-75]], // trumps
        [[16], [12], [-4], [73], [10]], // each card held
        [[-17], [-7], [-16], [22], [-4]], // the same, with trumps in hand
        [[36], [30], [53], [27], [30]], // a singleton, with trumps in hand
        [[31], [4], [54], [4], [30]], // no opponent has a lower card
        [[-60], [-49], [-98], [-21], [-46]], // a singleton that no opponent can beat
        [[-12], [-2], [-1], [-18], [9]], // headed by the top card
        [[-29], [-35], [-44], [-103], [-28]], // a doubleton that guards the second card
        [[-2], [14], [-12], [-2], [34]], // longer than any opponent's
        [[19], [59], [-2], [76], [26]], // shorter than an opponent's
        [[22], [15], [33], [27], [2]], // a friend has a better card
        [[3], [-1], [20], [4], [0]], // opponents hold some
        [[-1], [1], [-12], [1], [0]], // three cards that guard the third
    ];

    /// Leading from the top and from the bottom when somebody, the target, would rather not win: the
    /// leader, a friend, an opponent, or players on both sides.
    pub static DUCKING_LEADS: Weights<18, 4, 2> = [
        [[-11, 31], [56, -20], [-63, -6], [45, -28]], // any suit
        [[-10, -9], [2, 1], [9, -9], [-5, -8]], // each card that opponents hold in it
        [[43, -51], [-16, 44], [5, -28], [-82, -37]], // each opponent who is void
        [[4, -26], [26, -91], [67, -16], [5, 21]], // a friend is void
        [[6, -1], [-5, 5], [-2, -11], [0, -6]], // each card that the leader holds
        [[-11, -40], [-42, -42], [9, -13], [-14, -12]], // trumps
        [[69, 27], [-12, -2], [-21, -28], [-7, 56]], // an opponent cannot get under the leader's lowest
        [[-39, 45], [43, 45], [-16, -9], [14, -3]], // a friend cannot
        [[-65, -35], [16, 7], [-47, 18], [3, -3]], // each player who can get under the target
        [[-7, 3], [-11, 3], [2, -5], [-5, -6]], // each card that the target holds
        [[26, -5], [36, 21], [8, 79], [-49, -32]], // the target is void
        [[29, 49], [-5, 55], [35, 40], [19, -17]], // the leader outranks the target
        [[33, 60], [-67, 9], [40, 19], [27, 9]], // the leader has the top card
        [[0, 0], [0, 0], [0, 0], [0, 0]], // an opponent can ruff
        [[0, 0], [0, 0], [0, 0], [0, 0]], // a friend can ruff
        [[0, 0], [0, 0], [0, 0], [0, 0]], // a friend outranks the leader and the target
        [[0, 0], [0, 0], [0, 0], [0, 0]], // a singleton
        [[0, 0], [0, 0], [0, 0], [0, 0]], // no opponent has a better card
    ];

    /// Discarding from the top and from the bottom in such a trick: for a player who does not mind
    /// winning it, and for one who does; and the same two when several players mind.
    pub static DUCKING_DISCARDS: Weights<10, 4, 2> = [
        [[15, 1], [67, -35], [15, 1], [67, -35]], // any suit
        [[85, 6], [74, -124], [85, 6], [74, -124]], // trumps
        [[-9, 5], [-2, -8], [-9, 5], [-2, -8]], // each card held
        [[-14, -17], [22, 26], [-14, -17], [22, 26]], // headed by the top card
        [[-22, -11], [-45, -8], [-22, -11], [-45, -8]], // no opponent has a better card
        [[0, -10], [-17, 3], [0, -10], [-17, 3]], // no opponent has a lower card
        [[-16, 30], [4, -53], [-16, 30], [4, -53]], // nobody has a lower card
        [[-22, -35], [-8, 1], [-22, -35], [-8, 1]], // opponents hold some
        [[0, 0], [0, 0], [0, 0], [0, 0]], // a singleton
        [[0, 0], [0, 0], [0, 0], [0, 0]], // friends hold some
    ];
}

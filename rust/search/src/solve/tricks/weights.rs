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
    /// the same two when nobody has a trump; under a duty to trump, with more than two hands and with
    /// two; and in any other search that starts with six tricks or fewer.
    pub static LEADS: Weights<19, 7, 2> = [
        [[36, 16], [-28, -6], [18, 7], [-19, -12], [14, -5], [20, -16], [24, 24]], // any suit
        [[-13, -11], [-6, -15], [17, -13], [-6, -6], [-19, -17], [-32, -66], [-12, -16]], // each card that opponents hold in it
        [[-22, -63], [-13, 5], [-23, -30], [-31, -7], [-40, -21], [-96, -16], [-15, -61]], // each opponent who is void
        [[-17, -24], [-29, -51], [-4, -10], [-6, -25], [-40, -46], [-27, -23], [-12, -9]], // the same, for each trick left
        [[6, -2], [0, -5], [-5, 2], [-7, 21], [8, 3], [-4, -12], [4, 2]], // each card that the leader holds
        [[-17, 39], [-10, 21], [-8, 31], [-8, 18], [-12, -6], [-7, 0], [-14, 28]], // trumps
        [[2, -13], [-25, 21], [6, -1], [-32, 6], [12, -11], [48, -8], [1, -15]], // trumps, and the leader's best wins
        [[-41, -26], [-48, -32], [-9, -25], [-42, -8], [-14, -9], [-9, -23], [-38, -25]], // trumps, and opponents have none
        [[-4, -24], [15, 27], [0, -17], [-10, -5], [23, -7], [41, -22], [-3, -19]], // a singleton, with trumps to ruff it next time
        [[40, -1], [2, 4], [36, -1], [14, 0], [89, -5], [19, -14], [28, -13]], // an opponent can ruff
        [[25, 13], [85, 38], [25, 9], [63, 56], [45, 31], [49, 23], [33, 13]], // a friend can ruff
        [[44, -13], [85, -75], [18, 0], [19, -20], [71, -12], [81, -9], [41, -16]], // the leader's best card wins
        [[56, 110], [20, 102], [21, 46], [4, 47], [-7, 122], [-1, 64], [37, 91]], // a friend can win
        [[-33, 1], [-12, 89], [5, 6], [-20, 98], [-57, 22], [-78, 18], [-28, 2]], // both can
        [[5, 3], [-11, 46], [-11, -1], [0, 67], [-4, 27], [0, 52], [8, -9]], // a friend has the top card
        [[-7, -7], [-12, -1], [-21, 1], [-5, -19], [4, 17], [12, 2], [-16, -6]], // the last player is an opponent with the top card
        [[8, -10], [-23, -41], [7, 4], [-22, -48], [-16, -43], [-40, -23], [5, -16]], // or with the second
        [[-11, -1], [-1, 8], [-9, 4], [-5, -8], [9, -3], [12, 20], [-12, -1]], // an earlier opponent has the top card, and this side the second
        [[0, 12], [16, -17], [-3, 17], [15, 0], [50, -30], [127, -33], [0, 5]], // the leader's best card loses, and heads a sequence
    ];

    /// What a lead gains besides when nobody has a trump, with five tricks left or fewer and with more.
    pub static NO_TRUMP_LEADS: Weights<5, 2, 2> = [
        [[-5, -1], [28, 2]], // each card that friends hold in it
        [[3, -11], [15, 0]], // the leader is longer than any opponent
        [[-7, 26], [-7, -18]], // its friends are
        [[9, -10], [2, 2]], // the leader has the second card
        [[6, 0], [-9, -1]], // a friend has it
    ];

    /// Playing a suit's lowest card when void in the suit led, in the styles of [`LEADS`].
    pub static DISCARDS: Weights<11, 7, 1> = [
        [[-104], [-121], [-63], [-122], [-94], [-66], [-74]], // trumps
        [[16], [12], [-4], [73], [6], [24], [11]], // each card held
        [[-17], [-7], [-16], [22], [-1], [6], [-12]], // the same, with trumps in hand
        [[36], [30], [53], [27], [18], [20], [22]], // a singleton, with trumps in hand
        [[31], [4], [54], [4], [25], [38], [32]], // no opponent has a lower card
        [[-60], [-49], [-98], [-21], [-42], [-50], [-56]], // a singleton that no opponent can beat
        [[-12], [-2], [-1], [-18], [8], [22], [-6]], // headed by the top card
        [[-29], [-35], [-44], [-103], [-27], [-22], [-21]], // a doubleton that guards the second card
        [[-2], [14], [-12], [-2], [75], [62], [-5]], // longer than any opponent's
        [[19], [59], [-2], [76], [21], [24], [28]], // shorter than an opponent's
        [[22], [15], [33], [27], [6], [3], [33]], // a friend has a better card
    ];

    /// Leading from the top and from the bottom when an opponent, the target, would rather not win.
    pub static DUCKING_LEADS: Weights<13, 1, 2> = [
        [[45, -28]], // any suit
        [[-5, -8]], // each card that opponents hold in it
        [[-82, -37]], // each opponent who is void
        [[5, 21]], // a friend is void
        [[0, -6]], // each card that the leader holds
        [[-14, -12]], // trumps
        [[-7, 56]], // an opponent cannot get under the leader's lowest
        [[14, -3]], // a friend cannot
        [[3, -3]], // each player who can get under the target
        [[-5, -6]], // each card that the target holds
        [[-49, -32]], // the target is void
        [[19, -17]], // the leader outranks the target
        [[27, 9]], // the leader has the top card
    ];

    /// Discarding from the top and from the bottom in such a trick: for a player who does not mind
    /// winning it, and for one who does.
    pub static DUCKING_DISCARDS: Weights<8, 2, 2> = [
        [[15, 1], [67, -35]], // any suit
        [[85, 6], [74, -124]], // trumps
        [[-9, 5], [-2, -8]], // each card held
        [[-14, -17], [22, 26]], // headed by the top card
        [[-22, -11], [-45, -8]], // no opponent has a better card
        [[0, -10], [-17, 3]], // no opponent has a lower card
        [[-16, 30], [4, -53]], // nobody has a lower card
        [[-22, -35], [-8, 1]], // opponents hold some
    ];
}

//! The weights that order the moves. `fit_solver` in the `train` crate fits them to make the search
//! small.
//!
//! Each table has a column for two players, one for a side of several against others, and one for a
//! player alone against several.

use crate::tuning::tunable;

/// The kinds of card that [`CARDS`] tells apart.
pub const KINDS: usize = 9;

tunable! {
    /// A card's score is the first of these, plus the second for each unit of its weight, the third if
    /// it is a trump, and the fourth for each place that it lies below the top of its suit.
    pub static CARDS: [[[i8; 4]; 3]; KINDS] = [
        [[-2, -34, -13, 4], [-2, -14, -29, 5], [-9, -23, -28, 5]], // a reply that loses the trick
        [[16, -30, -35, -1], [1, -4, -13, 6], [17, -4, -13, 0]], // one that heads it for now
        [[79, 19, -51, 4], [122, 35, -26, 21], [126, 17, -33, 12]], // one that wins it
        [[-2, 18, -30, 3], [2, 34, -50, 9], [2, 51, -126, 8]], // the same three, if a friend wins anyway
        [[-11, 4, -51, -4], [0, 23, -40, 0], [7, 1, -53, 0]],
        [[1, 0, -26, -20], [31, 20, -124, 8], [20, 24, -124, 9]],
        [[-37, -11, 21, 9], [-2, -5, 21, 1], [-25, -24, 106, -10]], // a lead that loses the trick
        [[86, 7, 64, 8], [108, 13, 105, 3], [73, 7, 43, 0]], // one that a friend can win
        [[109, 12, -1, -23], [126, 12, -9, 4], [127, 9, -9, -3]], // one that no opponent can beat
    ];

    /// What a lead gains by its suit.
    pub static LED_SUITS: [[i8; 3]; 5] = [
        [-60, -19, -27], // each card that opponents may play to it
        [-3, 4, 5], // each card that the leader holds in it
        [6, -7, -67], // an opponent can ruff
        [-3, -2, 1], // an opponent has the best card
        [-4, 0, -1], // each opponent who is void
    ];

    /// What a discard gains by its suit.
    pub static DISCARDED_SUITS: [[i8; 3]; 3] = [
        [12, 2, -13], // each card held
        [7, 1, -16], // no opponent has a better card
        [38, -3, 5], // no opponent has any
    ];
}

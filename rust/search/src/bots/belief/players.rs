//! The kinds of player that the other seats may be, and how likely they make what was done.
//!
//! A *careful* player follows a policy. A *casual* one mostly follows the heuristic, and more often does
//! something odd. A seat is of one kind for the whole deal, so each action also tells which it is. If
//! every action could be casual by itself, samples would be full of blunders that careful players do
//! not make, and advice would be too hopeful.

use forehand_core::{MAX_SEATS, Seat};

use crate::bots::strongest::constants::{
    CAREFUL_ODD, CASUAL_ODD, CASUAL_TABLES, CASUAL_THUMB, MIXED_TABLES,
};
use crate::tuning::tuned;

/// The chance of one or more actions, from each kind of player.
#[derive(Clone, Copy, Debug)]
pub struct Chances {
    careful: f64,
    casual: f64,
}

impl Chances {
    pub const CERTAIN: Chances = Chances { careful: 1.0, casual: 1.0 };

    /// For one of so many `legal` actions, given its chance by the policy and by the heuristic. Neither is
    /// ever zero.
    pub fn of_action(by_policy: f64, by_thumb: f64, legal: usize) -> Chances {
        let mix = |usual: f64, share: f64, other: f64| usual + share * (other - usual);
        let (any, habit) = (1.0 / legal as f64, mix(by_policy, tuned!(CASUAL_THUMB), by_thumb));
        Chances {
            careful: mix(by_policy, tuned!(CAREFUL_ODD), any),
            casual: mix(habit, tuned!(CASUAL_ODD), any),
        }
    }
}

/// The chance of all of `actions`, at a table whose players are all careful, all casual, or each as
/// likely to be either.
pub fn likelihood(actions: impl Iterator<Item = (Seat, Chances)>) -> f64 {
    let mut seats = [Chances::CERTAIN; MAX_SEATS];
    for (seat, chances) in actions {
        seats[seat.index()].careful *= chances.careful;
        seats[seat.index()].casual *= chances.casual;
    }
    let all = |of_seat: fn(&Chances) -> f64| seats.iter().map(of_seat).product::<f64>();
    let (casual, mixed) = (tuned!(CASUAL_TABLES), tuned!(MIXED_TABLES));
    (1.0 - casual - mixed) * all(|seat| seat.careful)
        + casual * all(|seat| seat.casual)
        + mixed * all(|seat| 0.5 * (seat.careful + seat.casual))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An action that only the heuristic takes, and one that only the policy takes.
    fn kinds() -> [Chances; 2] {
        [Chances::of_action(0.0, 1.0, 2), Chances::of_action(1.0, 0.0, 2)]
    }

    #[test]
    fn the_chances_of_all_that_two_seats_can_do_add_up_to_one() {
        let seats = [1, 2, 1].map(Seat::new);
        let history = |bits: usize| (0..3).map(move |at| (seats[at], kinds()[bits >> at & 1]));
        let total: f64 = (0..8).map(|bits| likelihood(history(bits))).sum();
        assert!((total - 1.0).abs() < 1e-12, "{total}");
    }

    #[test]
    fn a_seat_that_has_played_by_rule_of_thumb_is_expected_to_do_so_again() {
        let [by_thumb, by_policy] = kinds();
        let after = |seat, first| {
            let first = (Seat::new(seat), first);
            likelihood([first, (Seat::new(1), by_thumb)].into_iter())
                / likelihood([first].into_iter())
        };
        assert!(after(1, by_thumb) > after(2, by_thumb));
        assert!(after(2, by_thumb) > 3.0 * after(1, by_policy));
    }
}

//! Sets of the ways to share out the remaining tricks, each set in one word.
//!
//! The places at the table are in *groups*, such that only the tricks of each group matter. A way to
//! share the tricks has a bit, whose number has a digit for each group but the last. Giving a trick
//! to a group therefore shifts a whole set.

use super::MAX_HANDS;

/// The bits that a set may use.
pub const SET: u64 = (1 << 57) - 1;
/// By the number of groups, the most tricks whose shares fit in those bits.
const MOST_TRICKS: [u8; MAX_HANDS + 1] = [31, 31, 31, 7, 3];

/// Who plays, and in which groups.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Lineup {
    pub hands: u8,
    /// A bit for each place of the side that maximises.
    pub ours: u8,
    /// By place, the number of its group.
    pub groups: [u8; MAX_HANDS],
}

impl Lineup {
    /// With one group for each side.
    pub fn of_sides(hands: u8, ours: u8) -> Lineup {
        let group = |place: usize| u8::from(place < hands.into() && ours >> place & 1 == 0);
        Lineup { hands, ours, groups: std::array::from_fn(group) }
    }

    pub fn group_count(&self) -> usize {
        usize::from(self.groups.into_iter().fold(0, u8::max)) + 1
    }

    /// By place, what one trick adds to a number whose digits are in `base`.
    pub fn steps(&self, base: usize) -> [usize; MAX_HANDS] {
        let last = self.group_count() as u8 - 1;
        self.groups.map(|group| if group == last { 0 } else { base.pow(group.into()) })
    }

    #[inline(always)]
    pub fn is_ours(&self, place: usize) -> bool {
        self.ours >> place & 1 == 1
    }
}

/// The sets of one lineup.
#[derive(Default)]
pub struct Shares {
    pub lineup: Lineup,
    /// With more tricks left than this, there are no sets.
    pub most_tricks: u8,
    /// By place, how far one trick shifts a set.
    pub steps: [u8; MAX_HANDS],
    /// A bit for each step of the other side, and of ours. The sets depend on nothing else.
    by_side: [u64; 2],
    /// By tricks left, then by a number of them, for the other side and for ours.
    at_least: Vec<[[u64; 2]; 32]>,
}

impl Shares {
    /// Makes these the sets of `lineup`, with up to `left` tricks to play.
    pub fn prepare(&mut self, lineup: Lineup, left: u8) {
        (self.lineup, self.most_tricks) = (lineup, MOST_TRICKS[lineup.group_count()]);
        self.steps = lineup.steps(usize::from(self.most_tricks) + 1).map(|step| step as u8);
        let mut by_side = [0; 2];
        for (place, step) in self.steps.into_iter().enumerate().take(lineup.hands.into()) {
            by_side[usize::from(lineup.is_ours(place))] |= 1 << step;
        }
        if std::mem::replace(&mut self.by_side, by_side) != by_side {
            self.at_least.clear();
        }
        for left in self.at_least.len()..=left.into() {
            self.at_least.push([[0; 2]; 32]);
            let (row, earlier) = self.at_least.split_last_mut().expect("one was just added");
            let Some(last) = earlier.last() else {
                row[0] = [1; 2];
                continue;
            };
            for (place, step) in self.steps.into_iter().enumerate().take(lineup.hands.into()) {
                let side = usize::from(lineup.is_ours(place));
                row[0] = [0, 1].map(|i| row[0][i] | last[0][i] << step);
                for tricks in 1..=left {
                    row[tricks][side] |= last[tricks - 1][side] << step;
                }
            }
        }
    }

    /// Every way to share `left` tricks.
    #[inline(always)]
    pub fn all(&self, left: u8) -> u64 {
        self.at_least(false, 0, left)
    }

    /// The ways that give `tricks` or more of `left` to our side, or else to the other.
    #[inline(always)]
    pub fn at_least(&self, ours: bool, tricks: u8, left: u8) -> u64 {
        self.at_least[usize::from(left)][usize::from(tricks) % 32][usize::from(ours)] & SET
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_share_the_tricks_has_a_bit_of_its_own() {
        let mut shares = Shares::default();
        // There are C(tricks + groups − 1, groups − 1) ways.
        for (groups, tricks, ways) in
            [([0, 1, 0, 1], 27, 28), ([0, 2, 1, 2], 7, 36), ([0, 2, 1, 3], 3, 20)]
        {
            shares.prepare(Lineup { hands: 4, ours: 0b0101, groups }, tricks);
            assert!(tricks <= shares.most_tricks);
            assert_eq!(shares.all(tricks).count_ones(), ways);
            for won in 0..=tricks + 1 {
                let [ours, theirs] = [(true, won), (false, tricks + 1 - won)]
                    .map(|(side, least)| shares.at_least(side, least, tricks));
                assert_eq!((ours | theirs, ours & theirs), (shares.all(tricks), 0));
            }
        }
    }
}

//! What each way to share out the remaining tricks is worth, and so what a given value needs.

use forehand_core::{PerSeat, Seat, SeatSet, Table};

use super::MAX_HANDS;
use super::need::{Lineup, Need, Plans};
use crate::solve::ladder::rungs;

/// A *tally* counts the tricks to come of each group of seats, as the digits of one number. The last
/// group has no digit, as it gets whatever is left.
pub struct Outcomes {
    left: u8,
    groups: Vec<SeatSet>,
    /// By place, what one trick adds to a tally.
    steps: [usize; MAX_HANDS],
    /// By final tally; none for a number that is no tally.
    values: Vec<Option<f64>>,
}

impl Outcomes {
    /// `value` is given each seat's tricks in the whole deal, with a group's new ones on one seat.
    pub fn new(
        table: &Table,
        groups: &[SeatSet],
        value: &mut dyn FnMut(PerSeat<u8>) -> f64,
    ) -> Outcomes {
        let mut groups: Vec<_> = groups.iter().map(|&group| group & table.active).collect();
        groups.retain(|group| !group.is_empty());
        let (left, digits) = (table.tricks_left, groups.len() - 1);
        let (base, mut steps) = (usize::from(left) + 1, [0; MAX_HANDS]);
        for (digit, group) in groups[..digits].iter().enumerate() {
            for seat in *group {
                steps[table.active.count_below(seat)] = base.pow(digit as u32);
            }
        }
        let seats: Vec<Seat> = groups.iter().filter_map(|group| group.first()).collect();
        let value_of = |mut tally: usize| {
            let (mut tricks, mut rest) = (table.tricks, left);
            for &seat in &seats[..digits] {
                let won = (tally % base) as u8;
                (tally, rest) = (tally / base, rest.checked_sub(won)?);
                tricks[seat] += won;
            }
            tricks[seats[digits]] += rest;
            Some(value(tricks))
        };
        let values = (0..base.pow(digits as u32)).map(value_of).collect();
        Outcomes { left, groups, steps, values }
    }

    pub fn rungs(&self) -> Vec<f64> {
        rungs(self.values.iter().flatten().copied())
    }

    /// The value when `side` takes `tricks` more, if that is all there is to know.
    pub fn with_tricks(&self, side: SeatSet, tricks: u8) -> Option<f64> {
        let [first, _] = self.groups[..] else { return None };
        let tricks = tricks.min(self.left);
        self.values[usize::from(if first.meets(side) { tricks } else { self.left - tricks })]
    }

    /// What it takes to get `value` or more.
    pub fn need(&self, value: f64, lineup: Lineup, plans: &mut Plans) -> Need {
        let mut known = vec![None; self.values.len() * usize::from(self.left)];
        self.need_from(0, value, lineup, plans, &mut known)
    }

    /// Most calls find their answer at once, so only the others pay for a call.
    #[inline(always)]
    fn need_from(
        &self,
        tally: usize,
        value: f64,
        lineup: Lineup,
        plans: &mut Plans,
        known: &mut [Option<Need>],
    ) -> Need {
        let Some(left) = lineup.left.checked_sub(1) else {
            return Need::Tricks((self.values[tally] < Some(value)).into());
        };
        let at = usize::from(left) * self.values.len() + tally;
        if let Some(need) = known[at] {
            return need;
        }
        let need = self.need_anew(tally, value, lineup, plans, known);
        *known[at].insert(need)
    }

    fn need_anew(
        &self,
        tally: usize,
        value: f64,
        lineup: Lineup,
        plans: &mut Plans,
        known: &mut [Option<Need>],
    ) -> Need {
        let (mut next, left) = ([Need::Tricks(0); MAX_HANDS], lineup.left - 1);
        for (next, step) in next.iter_mut().zip(&self.steps[..lineup.hands.into()]) {
            *next = self.need_from(tally + step, value, Lineup { left, ..lineup }, plans, known);
        }
        plans.join(next, lineup)
    }
}

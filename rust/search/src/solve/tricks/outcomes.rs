//! What each way to share out the remaining tricks is worth, and so what a given value needs.

use forehand_core::{PerSeat, Seat, SeatSet, Table};

use super::MAX_HANDS;
use super::need::{Need, Plans};
use super::shares::{Lineup, Shares};
use crate::solve::ladder::rungs;
use crate::solve::ranks::each;

/// A *tally* counts the tricks to come of each group of seats, as the digits of one number. The last
/// group has no digit, as it gets whatever is left.
pub struct Outcomes {
    pub lineup: Lineup,
    left: u8,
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
        side: SeatSet,
        value: &mut dyn FnMut(PerSeat<u8>) -> f64,
    ) -> Outcomes {
        let (active, left) = (table.active, table.tricks_left);
        let mut lineup = Lineup { hands: active.len() as u8, ..Lineup::default() };
        let (mut seats, mut count) = ([Seat::default(); MAX_HANDS], 0);
        // Our side's groups come first, so two that are the sides are numbered as when tricks are counted.
        // A group with seats on both sides is split.
        let parts = [side, active - side]
            .map(|part| groups.iter().map(move |&group| group & part & active));
        for group in parts.into_iter().flatten().filter(|group| !group.is_empty()) {
            for seat in group {
                lineup.groups[active.count_below(seat)] = count as u8;
                lineup.ours |= u8::from(side.contains(seat)) << active.count_below(seat);
                seats[count] = seat;
            }
            count += 1;
        }
        let (base, digits) = (usize::from(left) + 1, count - 1);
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
        Outcomes { lineup, left, steps: lineup.steps(base), values }
    }

    pub fn rungs(&self) -> Vec<f64> {
        rungs(self.values.iter().flatten().copied())
    }

    /// The value when our side takes `tricks` more, if that is all there is to know.
    pub fn with_tricks(&self, tricks: u8) -> Option<f64> {
        let tricks = usize::from(tricks.min(self.left));
        (self.lineup.group_count() == 2).then(|| self.values[tricks])?
    }

    /// The value of each way in `set` to share the tricks that follow `tally`, with its bit.
    pub fn values_of(
        &self,
        set: u64,
        tally: usize,
        shares: &Shares,
    ) -> impl Iterator<Item = (u64, f64)> {
        // The base of a set's digits is a power of two.
        let (width, base) = (shares.most_tricks.count_ones(), usize::from(self.left) + 1);
        each(set).filter_map(move |bit| {
            let digit =
                |place: u32| (bit.trailing_zeros() >> (width * place)) as usize % (1 << width);
            Some((bit, self.values[tally + digit(0) + base * (digit(1) + base * digit(2))]?))
        })
    }

    /// What it takes to get `value` or more.
    pub fn need(&self, value: f64, shares: &Shares, plans: &mut Plans) -> Need {
        let levels = usize::from(self.left.saturating_sub(shares.most_tricks));
        let known = vec![None; self.values.len() * levels];
        Diagram { outcomes: self, value, shares, plans, known }.need_anew(0, self.left)
    }
}

/// Works out what one value needs.
struct Diagram<'a> {
    outcomes: &'a Outcomes,
    value: f64,
    shares: &'a Shares,
    plans: &'a mut Plans,
    /// By the tricks played after the first, and their tally.
    known: Vec<Option<Need>>,
}

impl Diagram<'_> {
    fn need_anew(&mut self, tally: usize, left: u8) -> Need {
        let Diagram { outcomes, value, shares, .. } = *self;
        if left <= shares.most_tricks {
            let values = outcomes.values_of(shares.all(left), tally, shares);
            let set = values.fold(0, |set, (bit, worth)| set | (bit * u64::from(worth >= value)));
            return self.plans.of_set(set, left, shares);
        }
        let mut next = [Need::Tricks(0); MAX_HANDS];
        for (next, step) in next.iter_mut().zip(&outcomes.steps[..outcomes.lineup.hands.into()]) {
            let at = usize::from(outcomes.left - left) * outcomes.values.len() + tally + step;
            *next = self.known[at].unwrap_or_else(|| self.need_anew(tally + step, left - 1));
            self.known[at] = Some(*next);
        }
        self.plans.join(next, outcomes.lineup, left)
    }
}

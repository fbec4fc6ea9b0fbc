//! What a side still needs from the tricks to come.
//!
//! Often that is a number of tricks. A nil, a bag penalty or a defender's quota makes it a [`Plan`]:
//! a node of a decision diagram, which branches on who wins the next trick. Equal plans are one
//! node, so endings reached with different tallies still share a table entry when the tallies leave
//! the same thing to do. A plan that comes down to a number of tricks is replaced by that number.

use rustc_hash::FxHashMap;

use super::MAX_HANDS;
use super::shares::{Lineup, Shares};
use super::weights::RELUCTANCE;
use crate::tuning::tuned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    /// At least this many. None is a goal reached, and more than are left is one missed.
    Tricks(u8),
    Plan(u16),
}

/// More tricks than there are.
const NEVER: u8 = 64;

pub struct Plan {
    /// What is needed once each place has won the next trick.
    next: [Need; MAX_HANDS],
    /// The ways to share the tricks that meet it, if [`Shares`] has sets for so many.
    pub set: u64,
    /// See [`Plans::enough`].
    enough: [u8; 2],
    /// The share of all ways to deal out the remaining tricks that reach the goal.
    chance: f32,
    /// How many more tricks make the other side fail, and ours, whoever wins the rest.
    pub too_many: [u8; 2],
    /// A bit for each place whose side fails if it wins another trick.
    pub barred: u8,
    /// A bit for each place that would rather an opponent won the next trick.
    pub ducking: u8,
}

#[derive(Default)]
pub struct Plans {
    plans: Vec<Plan>,
    /// By what follows the next trick, the lineup and the tricks left.
    by_next: FxHashMap<([Need; MAX_HANDS], Lineup, u8), Need>,
    /// Likewise, by the set.
    by_set: FxHashMap<(u64, Lineup, u8), Need>,
}

impl Need {
    /// Whether the goal is reached, if the `left` tricks to come cannot change that.
    #[inline(always)]
    pub fn verdict(self, left: u8) -> Option<bool> {
        match self {
            Need::Tricks(0) => Some(true),
            Need::Tricks(tricks) if tricks > left => Some(false),
            _ => None,
        }
    }
}

impl Plans {
    /// Whether one more diagram might not fit. The largest has 2,380 nodes.
    pub fn is_full(&self) -> bool {
        self.plans.len() > 1 << 14
    }

    #[inline(always)]
    pub fn get(&self, need: Need) -> Option<&Plan> {
        match need {
            Need::Tricks(_) => None,
            Need::Plan(id) => Some(&self.plans[usize::from(id)]),
        }
    }

    /// What is left of `need` once `place`, which `is_ours` or not, has won a trick.
    #[inline(always)]
    pub fn after(&self, need: Need, place: usize, is_ours: bool) -> Need {
        match need {
            Need::Tricks(tricks) => Need::Tricks(tricks.saturating_sub(is_ours.into())),
            Need::Plan(id) => self.plans[usize::from(id)].next[place],
        }
    }

    /// How many of the `left` tricks settle it for the other side, and for ours, whichever of its
    /// players wins them and whoever wins the rest.
    #[inline(always)]
    pub fn enough(&self, need: Need, left: u8) -> [u8; 2] {
        match need {
            Need::Tricks(0) => [NEVER, 0],
            Need::Tricks(tricks) if tricks > left => [0, NEVER],
            Need::Tricks(tricks) => [left + 1 - tricks, tricks],
            Need::Plan(id) => self.plans[usize::from(id)].enough,
        }
    }

    fn chance(&self, need: Need, left: u8) -> f32 {
        match need {
            // Only comparisons are made of it, so a straight line will do.
            Need::Tricks(tricks) => 1.0 - f32::from(tricks) / f32::from(left + 1),
            Need::Plan(id) => self.plans[usize::from(id)].chance,
        }
    }

    /// The ways to share `left` tricks that meet `need`.
    #[inline(always)]
    pub fn set(&self, need: Need, left: u8, shares: &Shares) -> u64 {
        match need {
            Need::Tricks(tricks) => shares.at_least(true, tricks, left),
            Need::Plan(id) => self.plans[usize::from(id)].set,
        }
    }

    /// The need that the ways in `set` meet, and no other way to share `left` tricks.
    pub fn of_set(&mut self, set: u64, left: u8, shares: &Shares) -> Need {
        if let Some(tricks) = (0..=left + 1).find(|&n| shares.at_least(true, n, left) == set) {
            return Need::Tricks(tricks);
        } else if let Some(&need) = self.by_set.get(&(set, shares.lineup, left)) {
            return need;
        }
        let mut next = [Need::Tricks(0); MAX_HANDS];
        for (next, step) in next.iter_mut().zip(&shares.steps[..shares.lineup.hands.into()]) {
            *next = self.of_set(set >> step & shares.all(left - 1), left - 1, shares);
        }
        let need = self.add(next, set, shares.lineup, left);
        self.by_set.insert((set, shares.lineup, left), need);
        need
    }

    /// The need that leaves `next[place]` when `place` wins the first of `left` tricks, which are too
    /// many for a set.
    pub fn join(&mut self, next: [Need; MAX_HANDS], lineup: Lineup, left: u8) -> Need {
        let Lineup { hands, ours, .. } = lineup;
        let places = 0..usize::from(hands);
        let is_ours = |place: usize| ours >> place & 1 == 1;
        if let Need::Tricks(first) = next[0] {
            let leaves = |tricks: u8, place| tricks.saturating_sub(is_ours(place).into()).min(left);
            let fits = |&n: &u8| places.clone().all(|p| next[p] == Need::Tricks(leaves(n, p)));
            if let Some(tricks) = [first, first + 1].into_iter().find(fits) {
                return Need::Tricks(tricks);
            }
        }
        if let Some(&need) = self.by_next.get(&(next, lineup, left)) {
            return need;
        }
        let need = self.add(next, 0, lineup, left);
        self.by_next.insert((next, lineup, left), need);
        need
    }

    fn add(&mut self, next: [Need; MAX_HANDS], set: u64, lineup: Lineup, left: u8) -> Need {
        let (hands, places) = (lineup.hands, 0..usize::from(lineup.hands));
        let is_ours = |place: usize| lineup.is_ours(place);
        let chances = next.map(|need| self.chance(need, left - 1));
        let chance = chances[places.clone()].iter().sum::<f32>() / f32::from(hands);
        let column = usize::from(lineup.group_count() > 2);
        let least_gain =
            f32::from(tuned!(RELUCTANCE, column)[0][column]) / 100.0 * chance.min(1.0 - chance);
        let mut plan =
            Plan { next, set, enough: [1; 2], too_many: [1; 2], chance, barred: 0, ducking: 0 };
        for place in places.clone() {
            let side = usize::from(is_ours(place));
            let enough = self.enough(next[place], left - 1)[side] + 1;
            plan.enough[side] = plan.enough[side].max(enough);
            let fails = next[place].verdict(left - 1) == Some(!is_ours(place));
            let more = self.get(next[place]).map_or(NEVER, |plan| plan.too_many[side]);
            plan.too_many[side] = plan.too_many[side].max(if fails { 1 } else { more + 1 });
            let gain = |other: usize| (chances[other] - chances[place]) * [-1.0, 1.0][side];
            let ducking =
                places.clone().any(|p| is_ours(p) != is_ours(place) && gain(p) > least_gain);
            plan.barred |= u8::from(fails) << place;
            plan.ducking |= u8::from(ducking) << place;
        }
        let need = Need::Plan(self.plans.len() as u16);
        self.plans.push(plan);
        need
    }
}

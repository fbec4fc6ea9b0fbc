//! Uniform samples that also fit a user's constraints.
//!
//! The constraints go into the count of the hands, so that no draw is wasted however tight they are.
//! Each sample is still checked against them, which covers any that a count had to leave out.

use std::cmp::Reverse;

use forehand_core::{
    CardSet, DealError, MAX_SEATS, PerSeat, Purpose, Rng, Seat, State, Suit, View,
};
use thiserror::Error;

use super::graph::{DealGraph, Uncounted};
use super::places::Slots;
use super::suits::Suits;
use super::{Clues, Constraint, Constraints, Counts, Hidden, Pack, Sampler};
use crate::runtime::work::{Halt, StopCheck};

/// The draws after which constraints that were not counted are taken to leave no deal.
const MAX_DRAWS: usize = 50_000;
/// The free hands by which the constraints of different seats are compared.
const TRIAL_DRAWS: usize = 2000;
/// The draws between two looks at whether to stop.
const DRAWS_PER_LOOK: usize = 16;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SampleError {
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Why there is no sampler.
enum Miss {
    Impossible,
    NotFound,
}

#[derive(Clone, Debug)]
pub struct ConstrainedSampler<G: Hidden> {
    sampler: Sampler<G>,
    constraints: Constraints,
}

impl<G: Hidden> ConstrainedSampler<G> {
    /// The error names the first constraint that cannot hold beside those before it.
    pub fn new(view: &View<G>, list: &[Constraint]) -> Result<ConstrainedSampler<G>, DealError> {
        ConstrainedSampler::fitting(view, list).map_err(|_| {
            let ends: Vec<usize> = (1..list.len()).collect();
            let miss = |list| ConstrainedSampler::fitting(view, list).err();
            let at = ends.partition_point(|&end| miss(&list[..end]).is_none());
            let others =
                if miss(&list[at..=at]).is_none() { ", beside the other constraints" } else { "" };
            let finding = match miss(&list[..=at]) {
                Some(Miss::NotFound) => "no deal was found, though a rare one may fit this view,",
                _ => "no deal fits this view",
            };
            DealError::Rule(format!("{finding} in which {}{others}", list[at]))
        })
    }

    fn fitting(view: &View<G>, list: &[Constraint]) -> Result<ConstrainedSampler<G>, Miss> {
        let order = view.game.trick_rules().order(view.position.table.trump());
        let (constraints, mut clues) = (Constraints::new(list, order), Clues::of(view));
        for seat in view.game.seats() {
            for card in constraints.holds[seat] {
                clues = clues.with_card(seat, card).ok_or(Miss::Impossible)?;
            }
            let (held, is_known) = (clues.held[seat], clues.needs[seat] == 0);
            if held.meets(constraints.lacks[seat])
                || is_known && !constraints.allow_hand(seat, held)
            {
                return Err(Miss::Impossible);
            }
        }
        let counts = count(view, &clues, &constraints).ok_or(Miss::Impossible)?;
        let sampler = Sampler::assemble(view, clues, counts);
        let rng = &mut Rng::new(0, Purpose::Sample, 0);
        find(&sampler, &constraints, MAX_DRAWS, rng).ok_or(Miss::NotFound)?;
        Ok(ConstrainedSampler { sampler, constraints })
    }

    /// The sampler of all the deals that fit the view and the cards that must be held, or of fewer.
    pub fn sampler(&self) -> &Sampler<G> {
        &self.sampler
    }

    pub fn constraints(&self) -> &Constraints {
        &self.constraints
    }

    #[inline]
    pub fn state(&self, rng: &mut Rng, stop: &StopCheck<'_>) -> Result<State<G>, SampleError> {
        // This ends, since one deal has been found already.
        loop {
            match find(&self.sampler, &self.constraints, DRAWS_PER_LOOK, rng) {
                Some(state) => return Ok(state),
                None => stop.check()?,
            }
        }
    }
}

#[inline]
fn find<G: Hidden>(
    sampler: &Sampler<G>,
    constraints: &Constraints,
    draws: usize,
    rng: &mut Rng,
) -> Option<State<G>> {
    let fits = |state: &State<G>| constraints.allow(&state.position().table.hands);
    (0..draws).find_map(|_| sampler.try_state(rng).filter(fits))
}

/// None if no hands fit.
fn count<G: Hidden>(view: &View<G>, clues: &Clues, constraints: &Constraints) -> Option<Counts> {
    let counts = Counts::of(view, clues)?;
    if !view.game.seats().iter().any(|seat| constraints.go_beyond_holds(seat)) {
        return Some(counts);
    }
    match &counts {
        Counts::Suits(_) => Suits::count_within(view, clues, Some(constraints))
            .filter(Suits::any)
            .map(Counts::Suits),
        Counts::Source(source) => source.narrowed(clues, constraints).map(Counts::Source),
        _ => {
            // While they are too much to count, the constraints of one more seat are left to the check.
            let (mut counted, mut seats) = (constraints.clone(), None);
            loop {
                let weight = |seat, suit: Suit, count| {
                    let held = (clues.held[seat] & counted.suits[suit.index()]).len();
                    f64::from(counted.allow_length(seat, suit, held + count))
                };
                match DealGraph::count(
                    clues.unseen,
                    clues.places()?,
                    view.game.seats(),
                    &counted,
                    &weight,
                ) {
                    Ok(graph) => return Some(Counts::Graph(graph)),
                    Err(Uncounted::NoWay) => return None,
                    Err(Uncounted::TooLarge) => {}
                }
                match seats.get_or_insert_with(|| tightest_first(&counts, clues, constraints)).pop()
                {
                    Some(loosest) => counted.loosen(loosest),
                    None => return Some(counts),
                }
            }
        }
    }
}

/// The hidden seats that have constraints to count, by how many of some free hands those rule out.
fn tightest_first(counts: &Counts, clues: &Clues, constraints: &Constraints) -> Vec<Seat> {
    let (mut refused, rng) = (PerSeat::<usize>::default(), &mut Rng::new(0, Purpose::Sample, 0));
    let seats = (0..MAX_SEATS).map(Seat::new);
    for _ in 0..TRIAL_DRAWS {
        let mut slots = Slots::default();
        counts.deal_slots(&mut slots, &mut Pack::of(CardSet::EMPTY), rng);
        for seat in seats.clone() {
            refused[seat] +=
                usize::from(!constraints.allow_hand(seat, clues.held[seat] | slots[seat.index()]));
        }
    }
    let mut seats: Vec<_> =
        seats.filter(|&seat| clues.needs[seat] > 0 && constraints.go_beyond_holds(seat)).collect();
    seats.sort_by_key(|&seat| Reverse(refused[seat]));
    seats
}

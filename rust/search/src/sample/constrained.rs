//! Uniform samples that also fit a user's constraints.
//!
//! The constraints go into the count of the hands, so that no draw is wasted however tight they are.
//! Each sample is still checked against them, which covers any that a count had to leave out.

use forehand_core::{DealError, Purpose, Rng, State, Suit, View};
use thiserror::Error;

use super::graph::{DealGraph, Uncounted};
use super::suits::Suits;
use super::{Clues, Constraint, Constraints, Counts, Hidden, Sampler};
use crate::runtime::work::{Halt, StopCheck};

/// The draws after which constraints that were not counted are taken to leave no deal.
const MAX_DRAWS: usize = 50_000;
/// The draws between two looks at whether to stop.
const DRAWS_PER_LOOK: usize = 16;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SampleError {
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error(transparent)]
    Halt(#[from] Halt),
}

#[derive(Clone, Debug)]
pub struct ConstrainedSampler<G: Hidden> {
    sampler: Sampler<G>,
    constraints: Constraints,
}

impl<G: Hidden> ConstrainedSampler<G> {
    /// The error names the first constraint that cannot hold beside those before it.
    pub fn new(view: &View<G>, list: &[Constraint]) -> Result<ConstrainedSampler<G>, DealError> {
        ConstrainedSampler::fitting(view, list).ok_or_else(|| {
            let ends: Vec<usize> = (1..list.len()).collect();
            let fits = |list| ConstrainedSampler::fitting(view, list).is_some();
            let at = ends.partition_point(|&end| fits(&list[..end]));
            let others = if fits(&list[at..=at]) { ", beside the other constraints" } else { "" };
            DealError::Rule(format!("no deal fits this view in which {}{others}", list[at]))
        })
    }

    fn fitting(view: &View<G>, list: &[Constraint]) -> Option<ConstrainedSampler<G>> {
        let order = view.game.trick_rules().order(view.position.table.trump());
        let (constraints, mut clues) = (Constraints::new(list, order), Clues::of(view));
        for seat in view.game.seats() {
            for card in constraints.holds[seat] {
                clues = clues.with_card(seat, card)?;
            }
            (!clues.held[seat].meets(constraints.lacks[seat])).then_some(())?;
        }
        let counts = count(view, &clues, &constraints)?;
        let sampler = Sampler::assemble(view, clues, counts);
        let rng = &mut Rng::new(0, Purpose::Sample, 0);
        find(&sampler, &constraints, MAX_DRAWS, rng)?;
        Some(ConstrainedSampler { sampler, constraints })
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
    if !constraints.go_beyond_holds() {
        return Some(counts);
    }
    match &counts {
        Counts::Suits(_) => Suits::count_within(view, clues, Some(constraints))
            .filter(Suits::any)
            .map(Counts::Suits),
        Counts::Source(source) => source.narrowed(clues, constraints).map(Counts::Source),
        _ => {
            let weight = |seat, suit: Suit, count| {
                let held = (clues.held[seat] & constraints.suits[suit.index()]).len();
                f64::from(constraints.allow_length(seat, suit, held + count))
            };
            let (places, seats) = (clues.places()?, view.game.seats());
            match DealGraph::count(clues.unseen, places, seats, constraints, &weight) {
                Ok(graph) => Some(Counts::Graph(graph)),
                Err(Uncounted::NoWay) => None,
                Err(Uncounted::TooLarge) => Some(counts),
            }
        }
    }
}

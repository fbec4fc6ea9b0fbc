//! Ways of playing that are quick enough to finish deals inside a search.

use forehand_core::{Action, Game, MAX_SEATS, SeatSet};

use super::heuristic::{self, Heuristic};
use crate::net::Line;

/// The lines that are played out side by side. More would not stay in the CPU's nearest cache.
pub(super) const SIDE_BY_SIDE: usize = 32;

/// Chooses for each seat from what that seat knows.
pub trait Policy<G: Game> {
    /// Acts for `seats` in at least one of `lines`. False if it is the turn of none of them.
    fn advance(&mut self, lines: &mut [Line<'_, G>], seats: SeatSet) -> bool;

    /// Replaces `chances` with that of each of `actions` in its line.
    fn chances(&mut self, lines: &[Line<'_, G>], actions: &[Action], chances: &mut Vec<f64>);

    /// Finishes each of `lines`.
    fn play_out(&mut self, lines: &mut [Line<'_, G>]) {
        for lines in lines.chunks_mut(SIDE_BY_SIDE) {
            while self.advance(lines, SeatSet::all(MAX_SEATS)) {}
        }
    }
}

/// Finishes each of `lines`, with `first` playing `seats` and `second` the rest.
pub fn play_against<G: Game>(
    lines: &mut [Line<'_, G>],
    first: &mut dyn Policy<G>,
    seats: SeatSet,
    second: &mut dyn Policy<G>,
) {
    for lines in lines.chunks_mut(SIDE_BY_SIDE) {
        while first.advance(lines, seats) | second.advance(lines, SeatSet::all(MAX_SEATS) - seats) {
        }
    }
}

/// The policy of each game's [`Heuristic`].
pub struct RulesOfThumb;

impl<G: Heuristic> Policy<G> for RulesOfThumb {
    fn advance(&mut self, lines: &mut [Line<'_, G>], seats: SeatSet) -> bool {
        let mut has_acted = false;
        for line in lines {
            while line.position.table.to_act().is_some_and(|seat| seats.contains(seat)) {
                line.apply_unchecked(heuristic::choose(line.game(), &line.position));
                has_acted = true;
            }
        }
        has_acted
    }

    fn chances(&mut self, lines: &[Line<'_, G>], actions: &[Action], chances: &mut Vec<f64>) {
        let advice = lines.iter().map(|line| heuristic::choose(line.game(), &line.position));
        chances.clear();
        chances.extend(advice.zip(actions).map(|(advised, &action)| f64::from(advised == action)));
    }
}

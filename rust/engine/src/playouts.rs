//! Random play in bulk, for any game.

use forehand_search::playouts::rollouts::{self, Means, Settings};
use forehand_search::playouts::simulate::{self, Rows};
use forehand_search::runtime::work::{Halt, StopCheck};

use crate::{AnyGame, AnyState, AnyView, dispatch};

/// See [`simulate::simulate`].
pub fn simulate(
    game: &AnyGame,
    seed: u64,
    start: u64,
    rows: Rows<'_>,
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<(), Halt> {
    dispatch!(AnyGame, game, game => simulate::simulate(game, seed, start, rows, threads, stop))
}

/// See [`rollouts::from_state`].
pub fn from_state(state: &AnyState, settings: Settings<'_>) -> Result<Means, Halt> {
    dispatch!(AnyState, state, state => rollouts::from_state(state, settings))
}

/// See [`rollouts::from_view`].
pub fn from_view(view: &AnyView, settings: Settings<'_>) -> Result<Means, Halt> {
    dispatch!(AnyView, view, view => rollouts::from_view(view, settings))
}

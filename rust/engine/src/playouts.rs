//! Play in bulk, for any game.

use forehand_search::bots::lineup::Lineup;
use forehand_search::playouts::rollouts::{self, Means, Settings};
use forehand_search::playouts::simulate::{self, Rows};
use forehand_search::runtime::work::{Halt, StopCheck};

use crate::{AnyGame, AnyState, AnyView, dispatch};

/// See [`simulate::simulate`].
pub fn simulate(
    game: &AnyGame,
    lineup: Option<&Lineup>,
    deals: (u64, u64),
    rows: Rows<'_>,
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<(), Halt> {
    dispatch!(AnyGame, game, game => simulate::simulate(game, lineup, deals, rows, threads, stop))
}

/// See [`rollouts::from_state`].
pub fn from_state(state: &AnyState, settings: Settings<'_>) -> Result<Means, Halt> {
    dispatch!(AnyState, state, state => rollouts::from_state(state, settings))
}

/// See [`rollouts::from_view`].
pub fn from_view(view: &AnyView, settings: Settings<'_>) -> Result<Means, Halt> {
    dispatch!(AnyView, view, view => rollouts::from_view(view, settings))
}

/// See [`rollouts::by_bots`].
pub fn from_state_by_bots(
    state: &AnyState,
    lineup: &Lineup,
    settings: Settings<'_>,
) -> Result<Means, Halt> {
    dispatch!(AnyState, state, state => {
        rollouts::by_bots(&state.view(state.position().table.turn), Some(state), lineup, settings)
    })
}

/// See [`rollouts::by_bots`].
pub fn from_view_by_bots(
    view: &AnyView,
    lineup: &Lineup,
    settings: Settings<'_>,
) -> Result<Means, Halt> {
    dispatch!(AnyView, view, view => rollouts::by_bots(view, None, lineup, settings))
}

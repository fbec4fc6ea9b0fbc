//! Many states of any one game.

use std::ops::Range;

use forehand_search::bots::belief::samples::{self, Request};
use forehand_search::bots::lineup::Lineup;
use forehand_search::learn::states::{self, Column, Refusal, States, Widths};
use forehand_search::runtime::work::{Halt, StopCheck};
use forehand_search::sample::SampleError;

use crate::{AnyGame, AnyState, AnyView, any_game_enum, dispatch, with_games};

any_game_enum! {
    /// [`States`] of any game.
    #[derive(Debug)]
    pub enum AnyStates of States
}

macro_rules! push {
    ($($game:ident)*) => {
        impl AnyStates {
            /// Adds `state`, and returns true, if it is of the same game under the same options.
            pub fn push(&mut self, state: &AnyState) -> Result<bool, Halt> {
                match (self, state) {
                    $((AnyStates::$game(all), AnyState::$game(state)) if all.game == *state.game() => {
                        all.states.try_reserve(1).or(Err(Halt::OutOfMemory))?;
                        all.states.push(*state);
                        Ok(true)
                    })*
                    _ => Ok(false),
                }
            }
        }
    };
}
with_games!([push]);

impl AnyStates {
    pub fn of(state: &AnyState) -> AnyStates {
        dispatch!(AnyState, state, state => States::new(*state.game(), vec![*state]).into())
    }

    /// See [`States::deal`].
    pub fn deal(
        game: &AnyGame,
        count: usize,
        deals: (u64, u64),
        threads: usize,
        stop: &StopCheck<'_>,
    ) -> Result<AnyStates, Halt> {
        dispatch!(AnyGame, *game, game => Ok(States::deal(game, count, deals, threads, stop)?.into()))
    }

    /// See [`States::of_arena`].
    pub fn of_arena(game: &AnyGame, seed: u64, rounds: Range<u64>) -> AnyStates {
        dispatch!(AnyGame, *game, game => States::of_arena(game, seed, rounds).into())
    }

    /// See [`samples::samples`].
    pub fn sample(
        view: &AnyView,
        request: &Request<'_>,
        stop: &StopCheck<'_>,
    ) -> Result<AnyStates, SampleError> {
        dispatch!(AnyView, view, view => {
            Ok(States::new(view.game, samples::samples(view, request, stop)?).into())
        })
    }

    pub fn count(&self) -> usize {
        dispatch!(AnyStates, self, all => all.states.len())
    }

    pub fn widths(&self) -> Widths {
        dispatch!(AnyStates, self, all => Widths::of(&all.game))
    }

    #[inline]
    pub fn state(&self, row: usize) -> AnyState {
        dispatch!(AnyStates, self, all => all.states[row].into())
    }

    pub fn try_clone(&self) -> Result<AnyStates, Halt> {
        dispatch!(AnyStates, self, all => Ok(all.try_clone()?.into()))
    }

    /// See [`States::take`].
    pub fn take(&self, rows: &[usize]) -> Result<AnyStates, Halt> {
        dispatch!(AnyStates, self, all => Ok(all.take(rows)?.into()))
    }

    /// See [`States::apply`].
    pub fn apply(&mut self, ids: &[i64]) -> Result<(), Refusal> {
        dispatch!(AnyStates, self, all => all.apply(ids))
    }

    /// See [`States::played_out`].
    pub fn played_out(
        &self,
        lineup: Option<&Lineup>,
        seed: u64,
        threads: usize,
        stop: &StopCheck<'_>,
    ) -> Result<AnyStates, Halt> {
        dispatch!(AnyStates, self, all => Ok(all.played_out(lineup, seed, threads, stop)?.into()))
    }

    /// See [`States::play_in_place`].
    pub fn play_in_place(&mut self, lineup: &Lineup, seed: u64) -> Result<(), Halt> {
        dispatch!(AnyStates, self, all => all.play_in_place(lineup, seed))
    }

    pub fn write(&self, column: Column<'_>, stop: &StopCheck<'_>) -> Result<(), Halt> {
        dispatch!(AnyStates, self, all => all.write(column, stop))
    }
}

/// The widths of the arrays of the game that `view` is of.
pub fn widths_for(view: &AnyView) -> Widths {
    dispatch!(AnyView, view, view => Widths::of(&view.game))
}

/// See [`states::write_sampled_hands`].
pub fn write_sampled_hands(
    view: &AnyView,
    seed: u64,
    cells: &mut [bool],
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<(), Halt> {
    dispatch!(AnyView, view, view => states::write_sampled_hands(view, seed, cells, threads, stop))
}

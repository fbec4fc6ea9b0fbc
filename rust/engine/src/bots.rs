//! The built-in bots, advice and arenas, for any game.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use forehand_core::Action;
use forehand_search::bots::advice::{self, Aim, Estimate};
use forehand_search::bots::arena::{Arena, Sums};
use forehand_search::bots::{Bot, Limits, learned};
use forehand_search::runtime::work::{Halt, StopCheck};

use crate::{AnyGame, AnyView, dispatch};

/// See [`Bot::choose`].
pub fn choose(bot: &Bot, view: &AnyView, stop: &StopCheck<'_>) -> Result<Action, Halt> {
    dispatch!(AnyView, view, view => bot.choose(view, stop))
}

/// See [`learned::probabilities`].
pub fn probabilities(view: &AnyView, temperature: f64) -> Vec<(Action, f64)> {
    dispatch!(AnyView, view, view => learned::probabilities(view, temperature))
}

/// See [`advice::advise`].
pub fn advise(
    view: &AnyView,
    aim: Aim,
    seed: u64,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Vec<Estimate>, Halt> {
    dispatch!(AnyView, view, view => advice::advise(view, aim, seed, limits, stop))
}

/// See [`Arena::play`].
pub fn play_arena(
    arena: &Arena,
    game: &AnyGame,
    rounds: Range<u64>,
    threads: usize,
    done: &AtomicU64,
    stop: &StopCheck<'_>,
) -> Result<Sums, Halt> {
    dispatch!(AnyGame, game, game => arena.play(game, rounds, threads, done, stop))
}

//! Checks of a game's tensor.

use forehand_core::{Context, Game, PerSeat, Phase, Position, State};

use super::Features;

/// The most calls by one seat in any way that the auction can go on from `position`.
fn most_calls<G: Game>(game: &G, position: &Position<G>, made: PerSeat<usize>) -> usize {
    let (phase, mut after) = (position.table.phase, made);
    after[position.table.turn] += usize::from(phase == Phase::Call);
    let choices = match phase {
        Phase::Call => usize::MAX,
        Phase::Discard => 1,
        Phase::Play | Phase::Over => 0,
    };
    let branches = position.legal(game).iter().take(choices).map(|action| {
        let mut next = *position;
        next.apply_unchecked(game, action);
        most_calls(game, &next, after)
    });
    branches.chain(made.0).max().unwrap()
}

/// The rows for a seat's calls that the longest auction of deal `index` leaves unused.
pub fn spare_rows<G: Features>(game: G, index: u64) -> isize {
    let state = State::shuffled(game, Context::standalone(&game), 1, index);
    game.opening().calls as isize - most_calls(&game, state.position(), PerSeat::default()) as isize
}

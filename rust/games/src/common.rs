//! Rules that several games share.

use forehand_core::{Call, DealError, Game, ScoreLine, Scores, SeatSet, leaders};

/// Every game that has `pass` lists it first.
pub const PASS: Call = Call::new(0);

/// What is said of a deal that nobody would play.
pub const THROWN_IN: &str = "thrown in";

/// Whoever has the higher score, once it is `target` or more; nobody while teams are level.
pub fn ahead_at_target<G: Game>(game: &G, scores: &Scores, target: i64) -> SeatSet {
    let best = leaders(scores, game.seats());
    match best.first() {
        Some(seat) if scores[seat] >= target && best == game.partners(seat) => best,
        _ => SeatSet::EMPTY,
    }
}

/// The seats with `target` or more.
pub fn at_target<G: Game>(game: &G, scores: &Scores, target: i64) -> SeatSet {
    game.seats().iter().filter(|&seat| scores[seat] >= target).collect()
}

/// Refuses scores that have already given the match to `winners`.
pub fn check_unwon(winners: SeatSet, target: i64) -> Result<(), DealError> {
    if winners.is_empty() { Ok(()) } else { Err(DealError::AlreadyWon(target)) }
}

/// Refuses negative scores, for games in which nobody loses points.
pub fn check_not_negative(scores: &Scores) -> Result<(), DealError> {
    if scores.0.iter().any(|&score| score < 0) { Err(DealError::NegativeScore) } else { Ok(()) }
}

/// The explanation of a deal that nobody would play.
pub fn thrown_in<G: Game>(game: &G) -> Vec<ScoreLine> {
    vec![ScoreLine::new(game.seats(), THROWN_IN, 0)]
}

//! The usual advice for each game: an instant bot, and the play-out policy of `PIMC` and `ISMCTS`.
//!
//! Calls are rated by adding up weights, which `fit_heuristic` in the `train` crate fits in self-play. Cards are
//! played by rule. Both see the position only through a [`Perspective`].

/// Declares a game's weights: an index for each name, and `WEIGHTS` and `NAMES` in that order.
#[macro_export]
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        #[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }
        $(
            $(#[$doc])*
            #[allow(dead_code, reason = "a weight may be reached by counting on from another")]
            const $name: usize = Index::$name as usize;
        )*
        const WEIGHTS: &[i32] = &[$($value),*];
        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod perspective;
pub mod tactics;

use forehand_core::{Action, Call, Card, CardSet, Game, Phase, Position, Seat};

pub use self::perspective::{Perspective, least};

/// The [safety of a lead](Heuristic::lead_safety) over two teams or more.
const AGAINST_SEVERAL: f64 = 0.8;

/// How fast and how unevenly a match moves, as `fit_heuristic` in the `train` crate measures it.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The score that ends the match, if one does.
    pub target: Option<i64>,
    /// A team's mean points a deal, where there is a target.
    pub gain: f64,
    /// The standard deviation of one team's points less another's.
    pub swing: f64,
}

/// How a game is played well, as opposed to legally.
pub trait Heuristic: Game {
    /// The tuned weights, in which a trick or its like is about 100.
    const WEIGHTS: &'static [i32];
    const WEIGHT_NAMES: &'static [&'static str];
    /// The [safety of a lead](Heuristic::lead_safety) over one team.
    const AGAINST_ONE: f64 = 1.0;

    /// Tells `rate` how much each call appeals. At least one of them is legal, and a call that is
    /// left out is never made.
    fn rate_calls(seen: &Perspective<'_, Self>, weights: &[i32], rate: impl FnMut(Call, i32));

    /// The card to put away, in a game that has discards.
    fn discard(seen: &Perspective<'_, Self>, _weights: &[i32]) -> Card {
        seen.lowest(seen.legal_discards())
    }

    /// The card to play, when there is a choice.
    fn play(seen: &Perspective<'_, Self>) -> Card;

    /// The discards that the seat to act has seen.
    fn seen_discards(&self, _position: &Position<Self>) -> CardSet {
        CardSet::EMPTY
    }

    /// The pace of the match that `position` is in, from its public part.
    fn pace(&self, position: &Position<Self>) -> Pace;

    /// The mean swing of so many `deals` to come, where it need not be that of the deal in hand. `carry`
    /// is that of the first of them, once it is [open](Game::open_deal).
    fn swing_to_come(&self, _carry: Self::Carry, _deals: f64) -> Option<f64> {
        None
    }

    /// What the ratings in the [race](crate::net::race) are multiplied by when the players search. The table
    /// is fitted to networks, which are not as good at ganging up on a leader. `docs/calibration.md` says how
    /// the factors were found.
    fn lead_safety(&self) -> f64 {
        if self.team_count() > 2 { AGAINST_SEVERAL } else { Self::AGAINST_ONE }
    }

    /// The points that `carry` will bring `seat` in later deals, beyond what it brings everybody.
    fn carry_worth(&self, _carry: Self::Carry, _seat: Seat) -> f64 {
        0.0
    }
}

/// The action of the seat to act, in a deal that is not over. A concealed position will do.
#[inline]
pub fn choose<G: Heuristic>(game: &G, position: &Position<G>) -> Action {
    choose_with(game, position, G::WEIGHTS)
}

/// As [`choose`], with other weights than the tuned ones.
#[inline]
pub fn choose_with<G: Heuristic>(game: &G, position: &Position<G>, weights: &[i32]) -> Action {
    match position.table.phase {
        Phase::Call => Action::Call(Perspective::new(game, position).best_call(weights, || 0)),
        Phase::Discard => Action::Card(G::discard(&Perspective::new(game, position), weights)),
        Phase::Play | Phase::Over => Action::Card(card(game, position)),
    }
}

/// Finishes the deal with every seat following the advice.
pub fn play_out<G: Heuristic>(game: &G, position: &mut Position<G>) {
    while matches!(position.table.phase, Phase::Call | Phase::Discard) {
        position.apply_unchecked(game, choose(game, position));
    }
    while !position.is_over() {
        let card = card(game, position);
        position.table.play_unchecked(&game.trick_rules(), card);
    }
}

#[inline]
fn card<G: Heuristic>(game: &G, position: &Position<G>) -> Card {
    let seen = Perspective::new(game, position);
    match seen.legal.first() {
        Some(only) if seen.legal.without(only).is_empty() => only,
        _ => G::play(&seen),
    }
}

/// `weight` for each of `count`, which may be a truth or a number.
#[inline]
pub fn times(weight: i32, count: impl TryInto<i32>) -> i32 {
    weight * count.try_into().unwrap_or(0)
}

//! Samples, keys and views from a real table, for any game.

use forehand_core::{CardSet, DealError, Fact, Game, Purpose, Rng, Seat, View};
use forehand_search::bots::belief::samples;
use forehand_search::runtime::work::{Halt, StopCheck};
use forehand_search::sample::{self, Account, Hidden, Odds, Sampler, Sight};

use crate::{AnyGame, AnyState, AnyView, any_game_enum, dispatch};

any_game_enum! {
    /// A [`Sampler`] of any game.
    #[derive(Clone, Debug)]
    pub enum AnySampler of Sampler
}

impl AnySampler {
    pub fn new(view: &AnyView) -> AnySampler {
        dispatch!(AnyView, view, view => Sampler::new(view).into())
    }

    /// Sample `index` of `seed`.
    pub fn state(&self, seed: u64, index: u64) -> AnyState {
        let mut rng = Rng::new(seed, Purpose::Sample, index);
        dispatch!(AnySampler, self, sampler => sampler.state_into(&mut rng))
    }
}

/// Sample 0 of `seed`, as an [`AnySampler`] gives it, without the cost of moving one.
pub fn first(view: &AnyView, seed: u64) -> AnyState {
    let mut rng = Rng::new(seed, Purpose::Sample, 0);
    dispatch!(AnyView, view, view => Sampler::new(view).state_into(&mut rng))
}

/// Whether a sampler for `view` takes much longer to make than to draw from.
#[inline]
pub fn is_slow_to_count(view: &AnyView) -> bool {
    dispatch!(AnyView, view, view => Hidden::has_deal_source(view))
}

/// [`sample::possible`] for one seat.
pub fn possible(view: &AnyView, seat: Seat) -> CardSet {
    dispatch!(AnyView, view, view => sample::possible(view)[seat])
}

/// See [`sample::key`].
pub fn key(view: &AnyView) -> Vec<u8> {
    dispatch!(AnyView, view, view => sample::key(view))
}

/// See [`sample::symmetric_key`].
pub fn symmetric_key(view: &AnyView) -> Vec<u8> {
    dispatch!(AnyView, view, view => sample::symmetric_key(view))
}

/// The ids of the [`sample::symmetric_actions`].
pub fn symmetric_ids(view: &AnyView) -> Vec<usize> {
    dispatch!(AnyView, view, view => {
        let all = view.game.actions();
        sample::symmetric_actions(view).into_iter().map(|action| all.count_below(action)).collect()
    })
}

/// See [`sample::odds`].
pub fn odds(view: &AnyView) -> Odds {
    dispatch!(AnyView, view, view => sample::odds(view))
}

/// See [`samples::inferred_odds`].
pub fn inferred_odds(view: &AnyView, seed: u64, stop: &StopCheck<'_>) -> Result<Odds, Halt> {
    dispatch!(AnyView, view, view => samples::inferred_odds(view, seed, stop))
}

/// See [`sample::recall`].
pub fn recall(game: &AnyGame, account: &Account) -> Result<AnyView, DealError> {
    dispatch!(AnyGame, game, game => sample::recall(game, account).map(AnyView::from))
}

/// Each of the game's sights, with its cards if the viewer has seen it.
pub fn sights(view: &AnyView) -> Vec<(Sight, Option<CardSet>)> {
    fn of<G: Hidden>(view: &View<G>) -> Vec<(Sight, Option<CardSet>)> {
        G::SIGHTS
            .iter()
            .enumerate()
            .filter(|&(i, _)| view.game.has_sight(i))
            .map(|(i, &sight)| (sight, G::sight(view, i)))
            .collect()
    }
    dispatch!(AnyView, view, view => of(view))
}

/// See [`Hidden::counts`].
pub fn counts(view: &AnyView) -> Vec<(&'static str, Option<Fact>)> {
    dispatch!(AnyView, view, view => Hidden::counts(view))
}

//! The seeded deals that fitters learn from and are tested on.

use forehand_core::testing::variants;
use forehand_core::{Context, Game, Position, Purpose, Rng, State};

/// The seed of the test deals. It is above any from [`training_seed`], so nothing is fitted on them.
pub const TEST_SEED: u64 = 1 << 40;

/// The seed of a round. It depends on the numbers that the fit starts from, so that fitting them a
/// second time uses new deals.
pub fn training_seed(numbers: impl IntoIterator<Item = f64>, round: u32) -> u64 {
    let size: f64 = numbers.into_iter().map(f64::abs).sum();
    (((size * 256.0) as u64).wrapping_add(round.into())) % TEST_SEED
}

pub fn deal<G: Game>(game: G, seed: u64, index: u64) -> Position<G> {
    let context = Context::standalone(&game).at_index(&game, index);
    *State::shuffled(game, context, seed, index).position()
}

/// Endless games, of which every other one is `usual` and the rest have random options.
pub fn mixed_options<G: Game>(usual: G) -> impl Iterator<Item = G> {
    let variants = variants(usual, 500, &mut Rng::new(0, Purpose::Bot, 0));
    variants.into_iter().flat_map(move |variant| [usual, variant]).cycle()
}

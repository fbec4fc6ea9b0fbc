//! Many tables of any game, stepped together.

use forehand_search::learn::batch::{Batch, Outputs, Refusal, Widths};

use crate::{AnyGame, AnyState, any_game_enum, dispatch};

any_game_enum! {
    /// A [`Batch`] of any game.
    pub enum AnyBatch of Batch
}

impl AnyBatch {
    /// None if there is not enough memory.
    pub fn new(game: &AnyGame, size: usize, seed: u64, threads: usize) -> Option<AnyBatch> {
        dispatch!(AnyGame, *game, game => Batch::new(game, size, seed, threads).map(AnyBatch::from))
    }

    pub fn widths(&self) -> Widths {
        dispatch!(AnyBatch, self, batch => batch.widths())
    }

    pub fn state(&self, table: usize) -> AnyState {
        dispatch!(AnyBatch, self, batch => batch.state(table).into())
    }

    pub fn reset(&mut self, seed: Option<u64>, out: Outputs<'_>) {
        dispatch!(AnyBatch, self, batch => batch.reset(seed, out));
    }

    pub fn step(&mut self, ids: &[i64], out: Outputs<'_>) -> Result<(), Refusal> {
        dispatch!(AnyBatch, self, batch => batch.step(ids, out))
    }
}

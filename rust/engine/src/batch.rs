//! Many tables of any game, stepped together.

use forehand_search::learn::batch::{Batch, Change, Outputs, Plan};
use forehand_search::learn::states::{Refusal, Widths};
use forehand_search::runtime::work::{Halt, StopCheck};

use crate::{AnyGame, AnyState, any_game_enum, dispatch};

any_game_enum! {
    /// A [`Batch`] of any game.
    pub enum AnyBatch of Batch
}

impl AnyBatch {
    pub fn new(game: &AnyGame, plan: Plan) -> Result<AnyBatch, Halt> {
        dispatch!(AnyGame, *game, game => Batch::new(game, plan).map(AnyBatch::from))
    }

    pub fn try_clone(&self) -> Result<AnyBatch, Halt> {
        dispatch!(AnyBatch, self, batch => batch.try_clone().map(AnyBatch::from))
    }

    pub fn widths(&self) -> Widths {
        dispatch!(AnyBatch, self, batch => batch.widths())
    }

    pub fn state(&self, table: usize) -> AnyState {
        dispatch!(AnyBatch, self, batch => batch.state(table).into())
    }

    pub fn write_hands(&self, cells: &mut [bool]) {
        dispatch!(AnyBatch, self, batch => batch.write_hands(cells));
    }

    pub fn check(&self, ids: &[i64]) -> Result<(), Refusal> {
        dispatch!(AnyBatch, self, batch => batch.check(ids))
    }

    pub fn advance(
        &mut self,
        change: Change<'_>,
        out: Outputs<'_>,
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        dispatch!(AnyBatch, self, batch => batch.advance(change, out, stop))
    }
}

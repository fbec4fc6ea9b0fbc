//! Préférence's payoff depends on each seat's tricks, as each defender has a quota.

use forehand_core::{Position, SeatSet};
use forehand_games::Preference;

use crate::solve::ladder::Question;
use crate::solve::{Solvable, Solver, tricks};
use crate::work::Halt;

impl Solvable for Preference {
    fn solve_payoff(
        &self,
        position: &Position<Preference>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Result<f64, Halt> {
        let groups: Vec<_> = position.table.active.iter().map(SeatSet::of).collect();
        tricks::payoff(self, position, &groups, question, solver)
    }
}

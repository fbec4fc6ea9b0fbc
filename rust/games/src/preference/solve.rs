//! Préférence's payoff depends on each seat's tricks, as each defender has a quota.

use forehand_core::{Position, SeatSet};
use forehand_search::solve::ladder::Question;
use forehand_search::solve::{Answer, Solvable, Solver, tricks};

use super::*;

impl Solvable for Preference {
    fn solve_payoff(
        &self,
        position: &Position<Preference>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let groups: Vec<_> = position.table.active.iter().map(SeatSet::of).collect();
        tricks::payoff(self, position, &groups, question, solver)
    }
}

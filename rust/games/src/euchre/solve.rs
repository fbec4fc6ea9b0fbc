//! Euchre's payoff depends on each team's tricks.

use forehand_core::{Game, Position};
use forehand_search::solve::ladder::Question;
use forehand_search::solve::{Answer, Solvable, Solver, tricks};

use super::*;

impl Solvable for Euchre {
    fn solve_payoff(
        &self,
        position: &Position<Euchre>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let makers = self.partners(position.table.declarer.unwrap_or_default());
        let mut groups = [makers, self.seats() - makers];
        groups.sort_by_key(|group| group.first());
        tricks::payoff(self, position, &groups, question, solver)
    }
}

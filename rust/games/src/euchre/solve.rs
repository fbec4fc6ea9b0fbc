//! Euchre's payoff depends on each team's tricks.

use forehand_core::{Game, Position, Seat};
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
        let groups = [0, 1].map(|team| self.partners(Seat::new(team)));
        tricks::payoff(self, position, &groups, question, solver)
    }
}

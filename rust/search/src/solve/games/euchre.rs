//! Euchre's payoff depends on each team's tricks.

use forehand_core::{Game, Position, Seat};
use forehand_games::Euchre;

use crate::solve::ladder::Question;
use crate::solve::{Solvable, Solver, tricks};
use crate::work::Halt;

impl Solvable for Euchre {
    fn solve_payoff(
        &self,
        position: &Position<Euchre>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Result<f64, Halt> {
        let groups = [0, 1].map(|team| self.partners(Seat::new(team)));
        tricks::payoff(self, position, &groups, question, solver)
    }
}

//! The payoff in Spades depends on each team's tricks, and on those of a nil bidder.

use forehand_core::{Game, Position, SeatSet};
use forehand_search::solve::ladder::Question;
use forehand_search::solve::{Answer, Solvable, Solver, tricks};

use super::*;

impl Solvable for Spades {
    fn solve_payoff(
        &self,
        position: &Position<Spades>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let mut groups = Vec::new();
        for team in self.team_seats().iter().map(|seat| self.partners(seat)) {
            if team.iter().any(|seat| self.has_bid_nil(&position.details, seat)) {
                groups.extend(team.iter().map(SeatSet::of));
            } else {
                groups.push(team);
            }
        }
        tricks::payoff(self, position, &groups, question, solver)
    }
}

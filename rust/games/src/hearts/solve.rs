//! The payoff in Hearts depends on a player's own penalties, on the jack, and on any moon.

use forehand_core::{Position, Suit};
use forehand_search::solve::ladder::Question;
use forehand_search::solve::penalties::{self, Penalties};
use forehand_search::solve::{Answer, Solvable, Solver};

use super::*;

impl Solvable for Hearts {
    fn solve_payoff(
        &self,
        position: &Position<Hearts>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        // The sum is the player's lead over each rival, added up. A point that the player takes counts
        // against all of them, and is one less that any of them takes.
        let (players, moon) = (i16::from(self.players), i16::from(MOON));
        let (rivals, bonus) = (players - 1, i16::from(self.jack_bonus));
        // Under either rule for the moon, the shooter ends 26 ahead of each of the others.
        let penalties = Penalties {
            suit: (Suit::Hearts, players),
            bad_card: (QUEEN, players * i16::from(QUEEN_PENALTY)),
            good_card: (JACK, players * bonus),
            own_sweep: 2 * moon * rivals,
            other_sweep: -2 * moon,
        };
        let payoff = |sum: i16| f64::from(sum + moon - bonus) / f64::from(rivals);
        penalties::payoff(&position.table, &penalties, payoff, question, solver)
    }
}

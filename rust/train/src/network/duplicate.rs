//! Duplicate play between two policies, on deals that nothing is trained on.

use forehand_core::{Seat, payoff};
use forehand_search::bots::heuristic::Heuristic;
use forehand_search::bots::objective::Objective;
use forehand_search::bots::policy::{Policy, play_against};
use forehand_search::net::{Line, Situation};

use crate::deals::{TEST_SEED, deal};
use crate::stats::Summary;

/// The payoff a deal of `challenger`, which plays each deal once on each team that gets cards.
pub fn duplicate<G: Heuristic>(
    game: G,
    challenger: &mut dyn Policy<G>,
    field: &mut dyn Policy<G>,
    deals: u64,
) -> Summary {
    let starts: Vec<_> = (0..deals).map(|index| deal(game, TEST_SEED, index)).collect();
    let situation = Situation::new(&Objective::payoff(game, &starts[0]));
    let dealer = starts[0].table.dealer;
    let teams: Vec<Seat> = (game.team_seats() & game.dealt_in(dealer)).iter().collect();
    let mut results = vec![0.0; starts.len()];
    for &team in &teams {
        let mut lines: Vec<_> =
            starts.iter().map(|&start| Line::start(&situation, start)).collect();
        play_against(&mut lines, challenger, game.partners(team), field);
        for (result, line) in results.iter_mut().zip(&lines) {
            *result +=
                payoff(&game, dealer, &line.position.points(&game), team) / teams.len() as f64;
        }
    }
    Summary::of(&results)
}

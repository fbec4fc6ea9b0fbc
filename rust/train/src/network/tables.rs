//! The deals of self-play: under which options, at what score, and for what.

use forehand_core::testing::{default_game, random_deal, random_game};
use forehand_core::{Context, Game, Match, PerSeat, Position, RawContext, Rng, Seat, State};
use forehand_search::bots::heuristic::Heuristic;
use forehand_search::bots::objective::{Objective, carried};
use forehand_search::net::race::RaceWeights;

/// The shares of the tables that play a preset, and that play random options.
const PRESET_SHARE: f64 = 0.25;
const RANDOM_SHARE: f64 = 0.15;
/// The share of the deals that stand alone, and of those of a match that are played for their payoff.
const STANDALONE_SHARE: f64 = 0.45;
const PAYOFF_SHARE: f64 = 0.1;
/// The share of the matches that have a low limit on deals. No match has a higher limit than this.
const SHORT_SHARE: f64 = 0.15;
const MOST_DEALS: u32 = 40;
/// What a deal's payoff counts for in a match, so that a settled one is still played well.
const PAYOFF_WEIGHT: f64 = 0.15;
/// The most that a chance is magnified for a team that has nearly won or lost its match.
const MOST_MAGNIFIED: f64 = 5.0;

/// The options that tables play under.
pub enum Menu<G> {
    /// Mostly the defaults, often one of these presets, and sometimes any.
    Mixed(Vec<G>),
    /// Standalone deals under the defaults.
    Plain,
}

/// A table that plays matches, with standalone deals in between.
pub struct Table<G: Game> {
    contest: Option<Match<G>>,
}

/// A deal that is about to be played.
pub struct Assignment<G: Heuristic> {
    pub start: Position<G>,
    pub objective: Objective<G>,
    /// Whether its actions belong in the table's match.
    pub is_of_match: bool,
}

impl<G: Heuristic> Menu<G> {
    fn draw(&self, rng: &mut Rng) -> G {
        let draw = rng.unit();
        match self {
            Menu::Mixed(_) if draw < RANDOM_SHARE => random_game(rng),
            Menu::Mixed(presets) if draw < RANDOM_SHARE + PRESET_SHARE && !presets.is_empty() => {
                presets[rng.below(presets.len())]
            }
            _ => default_game(),
        }
    }
}

impl<G: Heuristic> Table<G> {
    pub fn new() -> Table<G> {
        Table { contest: None }
    }

    pub fn next_deal(&mut self, menu: &Menu<G>, rng: &mut Rng) -> Assignment<G> {
        let for_payoff = |state: &State<G>| Objective::payoff(*state.game(), state.position());
        if matches!(menu, Menu::Plain) || rng.unit() < STANDALONE_SHARE {
            let state = random_deal(menu.draw(rng), rng);
            return Assignment {
                start: *state.position(),
                objective: for_payoff(&state),
                is_of_match: false,
            };
        }
        self.contest.take_if(|contest| contest.is_over());
        let contest = self.contest.get_or_insert_with(|| new_match(menu.draw(rng), rng));
        let objective = if rng.unit() < PAYOFF_SHARE {
            for_payoff(contest.current())
        } else {
            Objective::winning(&contest.view(Seat::new(0)))
        };
        Assignment { start: *contest.current().position(), objective, is_of_match: true }
    }

    /// The match of a deal that [is of one](Assignment::is_of_match).
    pub fn contest(&mut self) -> &mut Match<G> {
        self.contest.as_mut().expect("the table has begun a match")
    }
}

fn new_match<G: Game>(game: G, rng: &mut Rng) -> Match<G> {
    let raw =
        RawContext { dealer: Some(rng.below(game.players()) as i64), ..RawContext::default() };
    let origin = Context::for_match(&game, &raw).expect("the defaults are valid");
    let deals = if rng.unit() < SHORT_SHARE {
        1 + rng.below(8) as u32
    } else {
        game.match_deals().min(MOST_DEALS)
    };
    Match::new(game, origin, rng.word(), Some(deals.into())).expect("the limit on deals is low")
}

/// What `end` is worth to each seat, in units of about a deal's usual swing.
pub fn rewards<G: Heuristic>(
    objective: &Objective<G>,
    weights: &RaceWeights,
    end: &Position<G>,
) -> PerSeat<f64> {
    let (game, points) = (&objective.game, end.points(&objective.game));
    let payoff = |seat| objective.useful_payoff(end, &points, seat) / objective.pace.swing;
    let Some(race) = objective.race() else { return PerSeat::from_fn(game.players(), payoff) };
    // In an even match, a swing is worth about the inverse of this.
    let scale = 2.5 * race.deals_to_come().sqrt();
    let (before, after) = (race.chances(weights), race.chances_after(weights, end, &points));
    PerSeat::from_fn(game.players(), |seat| {
        let kept = payoff(seat) + carried(game, end, seat) / objective.pace.swing;
        let magnified = magnification(before.0[game.team(seat)], game.team_count());
        scale * magnified * after.0[game.team(seat)] + PAYOFF_WEIGHT * kept
    })
}

/// A deal changes a `chance` near 0 or 1 by little, so the payoff would outweigh it. A network would then
/// not learn to gamble when far behind or to take care when far ahead, as a player who searches does.
fn magnification(chance: f64, teams: usize) -> f64 {
    let variance = |chance: f64| chance * (1.0 - chance);
    (variance(1.0 / teams as f64) / variance(chance)).clamp(1.0, MOST_MAGNIFIED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_chance_that_is_nearly_settled_is_magnified() {
        assert_eq!(
            [magnification(0.5, 2), magnification(0.25, 4), magnification(0.5, 4)],
            [1.0; 3]
        );
        // The variance of a win is 0.25 at even chances, and 0.09 at nine to one.
        assert!((magnification(0.9, 2) - 25.0 / 9.0).abs() < 1e-12);
        assert_eq!([magnification(0.0, 3), magnification(1.0, 3)], [MOST_MAGNIFIED; 2]);
    }
}

//! What a deal is played for: its payoff or, in a match, the chance of winning that.

use forehand_core::{Context, PerSeat, Position, Scores, Seat, View, leaders, payoff};

use super::heuristic::{Heuristic, Pace};
use crate::net::race::{Race, RaceWeights};

#[derive(Clone, Copy, Debug)]
pub struct Objective<G: Heuristic> {
    pub game: G,
    pub pace: Pace,
    race: Option<Race<G>>,
}

impl<G: Heuristic> Objective<G> {
    /// The payoff of the deal that `position` is in.
    pub fn payoff(game: G, position: &Position<G>) -> Objective<G> {
        Objective { game, pace: game.pace(position), race: None }
    }

    /// The match that `view` is in. A view outside a match is of the first deal of one.
    pub fn winning(view: &View<G>) -> Objective<G> {
        let (game, pace) = (view.game, view.game.pace(&view.position));
        let deals_left = view.deals_left.unwrap_or(game.match_deals() - 1);
        Objective { game, pace, race: Some(Race { game, pace, context: view.context, deals_left }) }
    }

    /// A view is of a match if it says so, or if it has scores or a carry that count towards one.
    pub fn of(view: &View<G>) -> Objective<G> {
        let (payoff, context) = (Objective::payoff(view.game, &view.position), &view.context);
        let alone = || Context {
            dealer: context.dealer,
            number: context.number,
            ..Context::standalone(&view.game)
        };
        let in_match =
            view.deals_left.is_some() || payoff.pace.target.is_some() && *context != alone();
        if in_match { Objective::winning(view) } else { payoff }
    }

    /// The match as the deal began, if it is played for one.
    #[inline]
    pub fn race(&self) -> Option<&Race<G>> {
        self.race.as_ref()
    }

    /// What is left of the payoff of `seat` without the points beyond those that win the match.
    #[inline]
    pub fn useful_payoff(&self, end: &Position<G>, points: &Scores, seat: Seat) -> f64 {
        let surplus = match (&self.race, self.pace.target) {
            (Some(race), Some(target @ 1..)) => {
                (points[seat] - (target - race.context.scores[seat]).max(1)).max(0)
            }
            _ => 0,
        };
        payoff(&self.game, end.table.dealer, points, seat) - surplus as f64
    }
}

impl<G: Heuristic> Race<G> {
    /// Each team's chance once the deal has ended in `end` with these `points`.
    pub fn chances_after(
        &self,
        weights: &RaceWeights,
        end: &Position<G>,
        points: &Scores,
    ) -> PerSeat<f64> {
        let (game, before) = (&self.game, &self.context.scores);
        let scores = Scores::from_fn(game.players(), |seat| before[seat] + points[seat]);
        let mut winners = game.winners(end, before, &scores);
        if winners.is_empty() && self.deals_left == 0 {
            winners = leaders(&scores, game.seats());
        }
        if !winners.is_empty() {
            let share = 1.0 / (winners & game.team_seats()).len() as f64;
            return PerSeat::from_fn(game.team_count(), |team| {
                if winners.contains(team) { share } else { 0.0 }
            });
        }
        let mut context = Context { scores, carry: game.carry_after(end), ..self.context };
        context.pass_the_deal(game, end);
        Race { context, deals_left: self.deals_left - 1, ..*self }.chances(weights)
    }
}

/// What the carry that `end` leaves is worth to `seat`, less its mean worth to the other teams.
pub fn carried<G: Heuristic>(game: &G, end: &Position<G>, seat: Seat) -> f64 {
    let (carry, rivals) = (game.carry_after(end), game.seats() - game.partners(seat));
    let theirs: f64 = rivals.iter().map(|rival| game.carry_worth(carry, rival)).sum();
    game.carry_worth(carry, seat) - theirs / rivals.len() as f64
}

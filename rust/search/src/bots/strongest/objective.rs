//! What a finished deal is worth: its payoff or, in a match, the chance of winning that.

use forehand_core::{Action, Context, Position, Scores, Seat, View, leaders, payoff};

use crate::bots::heuristic::{Heuristic, Pace};

/// What a deal's usual swing is worth beside the chance, so that a settled match is played well.
const PAYOFF_WEIGHT: f64 = 0.002;
/// What each step along a game's list of calls costs in a match. It only breaks ties.
const BOLDNESS_COST: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub enum Objective {
    Payoff,
    Match(Pace),
}

impl Objective {
    /// A view is of a match if it says so, or if it has scores or a carry that count towards one.
    pub fn of<G: Heuristic>(view: &View<G>) -> Objective {
        let (pace, context) = (view.game.pace(&view.position), &view.context);
        let alone = Context {
            dealer: context.dealer,
            number: context.number,
            ..Context::standalone(&view.game)
        };
        let in_match = view.deals_left.is_some() || pace.target.is_some() && *context != alone;
        if in_match { Objective::Match(pace) } else { Objective::Payoff }
    }

    /// The payoff that `end` gives the view's seat, and what it is worth.
    #[inline]
    pub fn judge<G: Heuristic>(&self, view: &View<G>, end: &Position<G>) -> (f64, f64) {
        let points = end.points(&view.game);
        let payoff = payoff(&view.game, end.table.dealer, &points, view.seat);
        let worth = match self {
            Objective::Payoff => payoff,
            Objective::Match(pace) => {
                let useful = payoff - surplus(view, pace, &points);
                chance(view, pace, end, &points) + PAYOFF_WEIGHT * useful / pace.swing
            }
        };
        (payoff, worth)
    }

    /// What `action` costs beyond what its endings show.
    ///
    /// Of two calls that do equally well, the bolder has risks that are too rare to be sampled, and
    /// games list the more modest one first.
    pub fn unseen_risk(&self, action: Action) -> f64 {
        match (self, action) {
            (Objective::Match(_), Action::Call(call)) => BOLDNESS_COST * call.index() as f64,
            _ => 0.0,
        }
    }

    /// What a point of payoff is worth among the endings of `fit`.
    pub fn rate(&self, fit: &Fit) -> f64 {
        match self {
            Objective::Payoff => 1.0,
            Objective::Match(_) if fit.squares > 0.0 => fit.products / fit.squares,
            Objective::Match(pace) => PAYOFF_WEIGHT / pace.swing,
        }
    }
}

/// A running least-squares line of worth against payoff.
#[derive(Default)]
pub struct Fit {
    count: f64,
    means: (f64, f64),
    squares: f64,
    products: f64,
}

impl Fit {
    #[inline]
    pub fn add(&mut self, payoff: f64, worth: f64) {
        self.count += 1.0;
        let (step, share) = (payoff - self.means.0, 1.0 / self.count);
        self.means = (self.means.0 + step * share, self.means.1 + (worth - self.means.1) * share);
        self.squares += step * (payoff - self.means.0);
        self.products += step * (worth - self.means.1);
    }
}

/// What the carry that `end` leaves is worth to `seat`, less its mean worth to the other teams.
pub fn carried<G: Heuristic>(game: &G, end: &Position<G>, seat: Seat) -> f64 {
    let (carry, rivals) = (game.carry_after(end), game.seats() - game.partners(seat));
    let theirs: f64 = rivals.iter().map(|rival| game.carry_worth(carry, rival)).sum();
    game.carry_worth(carry, seat) - theirs / rivals.len() as f64
}

/// The points that the view's seat scores beyond those that bring it to the target.
fn surplus<G: Heuristic>(view: &View<G>, pace: &Pace, points: &Scores) -> f64 {
    let Some(target) = pace.target else { return 0.0 };
    let needed = (target - view.context.scores[view.seat]).max(1);
    (points[view.seat] - needed).max(0) as f64
}

/// The chance that the view's seat wins the match after `end`.
fn chance<G: Heuristic>(view: &View<G>, pace: &Pace, end: &Position<G>, points: &Scores) -> f64 {
    let (game, seat, before) = (&view.game, view.seat, &view.context.scores);
    let after = Scores::from_fn(game.players(), |seat| before[seat] + points[seat]);
    let mut winners = game.winners(end, before, &after);
    if winners.is_empty() && view.deals_left == Some(0) {
        winners = leaders(&after, game.seats());
    }
    if !winners.is_empty() {
        let share = game.partners(seat).len() as f64 / winners.len() as f64;
        return if winners.contains(seat) { share } else { 0.0 };
    }
    let (carry, dealer) = (game.carry_after(end), game.next_dealer(end));
    let most_deals = view.deals_left.map_or(f64::INFINITY, f64::from);
    let need =
        |seat| pace.target.map_or(f64::INFINITY, |target| (target - after[seat]).max(1) as f64);
    let extra = |seat| {
        let deals = game.partners(seat).contains(dealer);
        game.carry_worth(carry, seat) + if deals { pace.deal_worth } else { 0.0 }
    };
    // Each rival is a race, whose spread grows as the root of the deals to come.
    let odds_on = |rival: Seat| {
        let deals = ((need(seat) + need(rival)) / (2.0 * pace.gain)).min(most_deals).max(1.0);
        let lead = (after[rival] - after[seat]) as f64 + extra(rival) - extra(seat);
        odds(lead / (pace.swing * deals.sqrt()))
    };
    let rivals = (0..game.team_count()).filter(|&team| team != game.team(seat));
    1.0 / (1.0 + rivals.map(Seat::new).map(odds_on).sum::<f64>())
}

/// About the odds that a standard normal number is below `z`: e to the 1.7 `z`, with longer tails.
fn odds(z: f64) -> f64 {
    let step = 0.425 * z.abs();
    let root = step + (1.0 + step * step).sqrt();
    let odds = (root * root) * (root * root);
    if z < 0.0 { 1.0 / odds } else { odds }
}

//! The chance of winning a match from the scores between deals, by a table that self-play fits.
//!
//! Each team has a rating, and its chance is in proportion to e to that rating. The rating is a sum of
//! weights for the team's lead, its carry and its place at the table, and for how far it and its best
//! rival are from the end.

use forehand_core::{Context, MAX_SEATS, PerSeat, Scores, Seat};

use crate::bots::heuristic::{Heuristic, Pace};

/// Distances from the end are in steps of this share of a deal's swing, up to so many steps.
const STEP: f64 = 0.625;
const STEPS: usize = 12;
/// A lead has a weight for each whole root of the deals to come, up to this.
const ROOTS: usize = 5;

/// Where each kind of weight begins.
const LEAD: usize = 0;
const CARRY: usize = LEAD + ROOTS + 1;
const PLACE: usize = CARRY + 1;
const NEEDS: usize = PLACE + MAX_SEATS;
/// Two teams have one set of weights, and more teams another.
const SET: usize = NEEDS + 2 * (STEPS + 1) * (STEPS + 1);
pub const RACE_WEIGHTS: usize = 2 * SET;

#[derive(Clone, Debug, PartialEq)]
pub struct RaceWeights(pub [f32; RACE_WEIGHTS]);

impl Default for RaceWeights {
    /// Before any fitting: about the chances of a random walk.
    fn default() -> RaceWeights {
        RaceWeights(std::array::from_fn(|at| if at % SET < PLACE { 1.7 } else { 0.0 }))
    }
}

impl RaceWeights {
    /// The weights by which every rating is so many times as large.
    pub fn times(&self, factor: f64) -> RaceWeights {
        RaceWeights(self.0.map(|weight| weight * factor as f32))
    }
}

/// A match that is not over, as a deal is about to begin.
#[derive(Clone, Copy, Debug)]
pub struct Race<G: Heuristic> {
    pub game: G,
    pub pace: Pace,
    pub context: Context<G>,
    /// How many more deals may follow this one.
    pub deals_left: u32,
}

/// Where a seat stands in a match, in the coarse steps that a network is told.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The best of the other teams.
    pub rival: Seat,
    pub need: Option<u8>,
    pub rivals_need: Option<u8>,
    pub lead: i8,
    /// The deals left, if they are few.
    pub last_deals: Option<u8>,
}

/// The scores of a match as a deal begins.
#[derive(Clone, Copy, Debug)]
pub struct Scoreboard {
    pub scores: Scores,
    /// About how far a lead will move before the match ends.
    pub spread: f64,
}

impl<G: Heuristic> Race<G> {
    /// Each team's chance, at the place of its lowest seat.
    pub fn chances(&self, weights: &RaceWeights) -> PerSeat<f64> {
        let (teams, mut ratings) = (self.game.team_count(), PerSeat::<f64>::default());
        self.terms(|team, at, size| ratings[team] += f64::from(weights.0[at]) * size);
        let highest = ratings.0[..teams].iter().copied().fold(f64::MIN, f64::max);
        let odds = PerSeat::from_fn(teams, |team| libm::exp(ratings[team] - highest));
        let total: f64 = odds.0.iter().sum();
        PerSeat(odds.0.map(|odds| odds / total))
    }

    /// Tells `add` of each term of each team's rating: the place of a weight, and its multiplier.
    #[inline]
    pub fn terms(&self, mut add: impl FnMut(Seat, usize, f64)) {
        let Race { game, context, .. } = self;
        let (set, deals) = (if game.team_count() == 2 { 0 } else { SET }, self.deals_to_come());
        let (spread, root, first) = (self.spread(deals), deals.sqrt(), context.scores.0[0]);
        for team in game.team_seats() {
            for (step, share) in between(root, ROOTS) {
                add(
                    team,
                    set + LEAD + step,
                    share * (context.scores[team] - first) as f64 / spread,
                );
            }
            add(team, set + CARRY, game.carry_worth(context.carry, team) / spread);
            let place = team.steps_from(Seat::new(game.team(context.dealer)), game.team_count());
            add(team, set + PLACE + place, 1.0 / root);
            // The table is of matches that end at their target, and not at a limit on deals.
            let (Some(own), Some(rivals)) = (self.need(team), self.need(self.best_rival(team)))
            else {
                continue;
            };
            let weight = (f64::from(self.deals_left) / self.deals_to_target()).min(1.0);
            let table = set + NEEDS + usize::from(place == 0) * (STEPS + 1) * (STEPS + 1);
            for (row, row_share) in between(own / STEP, STEPS) {
                for (column, column_share) in between(rivals / STEP, STEPS) {
                    add(
                        team,
                        table + row * (STEPS + 1) + column,
                        weight * row_share * column_share,
                    );
                }
            }
        }
    }

    /// About how many deals are still to be played, this one included.
    pub fn deals_to_come(&self) -> f64 {
        self.deals_to_target().min(f64::from(self.deals_left) + 1.0)
    }

    /// About how much a deal's usual swing changes the chance of winning an even match.
    pub fn chance_of_a_swing(&self) -> f64 {
        0.4 / self.deals_to_come().sqrt()
    }

    pub fn standing(&self, seat: Seat) -> Standing {
        let (rival, scores) = (self.best_rival(seat), &self.context.scores);
        let steps = |seat| self.need(seat).map(|need| (8.0 * need.sqrt()) as u8);
        let lead = (scores[seat] - scores[rival]) as f64 / self.spread(self.deals_to_come());
        Standing {
            rival,
            need: steps(seat),
            rivals_need: steps(rival),
            lead: (7.0 * lead.abs().sqrt()).round().copysign(lead) as i8,
            last_deals: (self.deals_left < 4).then_some(self.deals_left as u8),
        }
    }

    pub fn scoreboard(&self) -> Scoreboard {
        Scoreboard { scores: self.context.scores, spread: self.spread(self.deals_to_come()) }
    }

    /// About how far a lead will move in so many `deals`.
    #[inline]
    fn spread(&self, deals: f64) -> f64 {
        self.game.swing_to_come(self.context.carry, deals).unwrap_or(self.pace.swing) * deals.sqrt()
    }

    fn deals_to_target(&self) -> f64 {
        let needs = self.game.team_seats().iter().filter_map(|team| self.need(team));
        let least = needs.clone().fold(f64::INFINITY, f64::min);
        let mean = needs.sum::<f64>() / self.game.team_count() as f64;
        ((least + mean) / 2.0 * self.pace.swing / self.pace.gain.abs()).max(1.0)
    }

    /// How far `seat` is from the score that ends the match, in swings.
    fn need(&self, seat: Seat) -> Option<f64> {
        let need = |target: i64| (target - self.context.scores[seat]) * target.signum();
        self.pace.target.map(|target| need(target).max(1) as f64 / self.pace.swing)
    }

    /// Of rivals that are level, the first on the left.
    fn best_rival(&self, seat: Seat) -> Seat {
        let rivals =
            (1..self.game.team_count()).rev().map(|steps| seat.plus(steps, self.game.players()));
        rivals.max_by_key(|&rival| self.context.scores[rival]).expect("there are two teams or more")
    }
}

/// The whole numbers on each side of `value`, up to `most`, with their shares of it.
#[inline]
fn between(value: f64, most: usize) -> [(usize, f64); 2] {
    let below = (value as usize).min(most - 1);
    let share = (value - below as f64).min(1.0);
    [(below, 1.0 - share), (below + 1, share)]
}

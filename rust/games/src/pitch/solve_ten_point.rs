//! Ten-point's payoff depends only on the points that each team captures.

use forehand_core::{CardSet, Game, Position, Seat};
use forehand_search::solve::ladder::Question;
use forehand_search::solve::points::{
    Grounds, Outlook, Pile, Search, Stakes, Verdict, Worths, untaken,
};
use forehand_search::solve::{Answer, Solver};

use super::score::Earned;
use super::solve::{Payoff, climb};
use super::*;

/// The teams' points are the digits of one number, in this base.
const BASE: usize = 11;
/// What a point adds to the weight of its card.
const WEIGHT: u32 = 10;

/// How the deal can end from each standing.
struct Endings {
    /// What one point adds to a standing, for each seat.
    digits: [usize; 4],
    /// By standing, the least and the greatest need of its payoffs; none if it cannot be reached.
    bounds: Vec<Option<(i16, i16)>>,
    payoffs: Vec<Payoff>,
    grounds: Grounds,
}

impl Endings {
    /// Finds the bounds of `standing`, where `left` points are still to go to any of the `teams`.
    fn explore(
        &mut self,
        standing: usize,
        earned: Earned,
        left: u8,
        teams: usize,
        payoff: &impl Fn(Earned) -> Payoff,
    ) -> (i16, i16) {
        if let Some(bounds) = self.bounds[standing] {
            return bounds;
        }
        let (mut least, mut most) = (i16::MAX, i16::MIN);
        if left == 0 {
            let payoff = payoff(earned);
            self.payoffs.push(payoff);
            (least, most) = (payoff.need, payoff.need);
        } else {
            for team in 0..teams {
                let earned = earned.plus(Some(Seat::new(team)), 1);
                let (low, high) =
                    self.explore(standing + self.digits[team], earned, left - 1, teams, payoff);
                (least, most) = (least.min(low), most.max(high));
            }
        }
        *self.bounds[standing].insert((least, most))
    }
}

impl Stakes for Endings {
    /// A standing, and the need.
    type Progress = (usize, i16);

    #[inline(always)]
    fn after(
        &self,
        (standing, need): (usize, i16),
        winner: usize,
        trick: Pile,
        _: bool,
    ) -> (usize, i16) {
        (standing + self.digits[winner % 4] * usize::from(trick.points), need)
    }

    #[inline(always)]
    fn judge(&self, progress: (usize, i16), outlook: &Outlook) -> Verdict {
        let (standing, need) = self.after(progress, outlook.master, outlook.sure, false);
        let bounds = self.bounds[standing].expect("every standing was explored");
        let open = Verdict::Open { key: standing as u64, terms: 0, need };
        Verdict::between(bounds, need, self.grounds).unwrap_or(open)
    }
}

impl Pitch {
    pub(super) fn solve_ten_point(
        &self,
        position: &Position<Pitch>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let (table, teams) = (&position.table, self.team_count());
        let trump = table.trump().expect("trump has been named");
        let worths = Worths::new(table, &question.rules, |card| {
            let points = self.captured_points(CardSet::of(card), trump).into();
            (points, WEIGHT * points)
        });
        let Some(worths) = worths else { return Ok(None) };
        let earned = self.earned_in_ten_point(position, trump, |seat| {
            self.captured_points(table.taken[seat], trump)
        });
        let digits = [0, 1, 2, 3].map(|seat| BASE.pow(self.team(Seat::new(seat)) as u32));
        let standing = self
            .seats()
            .iter()
            .map(|seat| digits[seat.index()] * usize::from(earned.of(seat)))
            .sum();
        let mut endings = Endings {
            digits,
            bounds: vec![None; BASE.pow(teams as u32)],
            payoffs: Vec::new(),
            grounds: if teams == 2 { Grounds::SIDE_POINTS } else { Grounds::TEAM_POINTS },
        };
        let payoff = |earned| self.payoff(position, earned, false, question);
        endings.explore(
            standing,
            earned,
            self.captured_points(untaken(table), trump),
            teams,
            &payoff,
        );
        let mut search = Search::new(table, &worths, &endings, question, solver);
        climb(&endings.payoffs, question, |need| search.margin((standing, need)))
    }
}

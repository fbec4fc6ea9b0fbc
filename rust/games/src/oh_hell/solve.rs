//! The payoff in Oh Hell depends on every player's tricks.
//!
//! The search on tricks takes up to four hands. For more, the search on points follows a [`Chart`].

use std::collections::HashMap;

use forehand_core::{Game, MAX_SEATS, PerSeat, Position, Seat, SeatSet};
use forehand_search::solve::ladder::{Finding, Question, rungs};
use forehand_search::solve::points::{Grounds, Outlook, Pile, Search, Stakes, Verdict, Worths};
use forehand_search::solve::{Answer, Solvable, Solver, tricks};

use super::*;

impl Solvable for OhHell {
    fn solve_payoff(
        &self,
        position: &Position<OhHell>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let table = &position.table;
        if self.players() <= tricks::MAX_HANDS {
            let groups: Vec<_> = self.seats().iter().map(SeatSet::of).collect();
            return tricks::payoff(self, position, &groups, question, solver);
        }
        let seat = question.side.first().filter(|_| question.side.len() == 1);
        let Some((seat, worths)) = seat.zip(Worths::new(table, &question.rules, |_| (0, 0))) else {
            return Ok(None);
        };
        let mut chart = Chart::new(*self, &position.details, seat);
        let (start, so_far) = chart.find(table.tricks, table.tricks_left);
        let rivals = f64::from(self.players - 1);
        let leads = chart.tallies[start].leads.iter();
        let rungs = rungs(leads.map(|&lead| f64::from(so_far + lead) / rivals));
        let mut search = Search::new(table, &worths, &chart, question, solver);
        let find = |payoff: f64| {
            let lead = (payoff * rivals).round() as i16;
            let margin = search.margin((start, lead - so_far))?;
            Ok(Finding { reached: margin >= 0, bound: f64::from(lead + margin) / rivals })
        };
        question.window.climb_by_bounds(&rungs, None, find).map(Some)
    }
}

/// The tricks of each seat with some still to play, as far as they matter to what follows.
struct Tally {
    /// The tricks, a byte for each seat.
    key: u64,
    /// For each winner of the next trick: the tally after it, and what that adds to the lead.
    next: [(usize, i16); MAX_SEATS],
    /// Every lead that the deal can end in, ascending.
    leads: Vec<i16>,
}

/// Every way in which the tricks to come can be shared out, and what each is worth to one seat. Its
/// *lead* is its points less each rival's, added up.
struct Chart {
    game: OhHell,
    bids: PerSeat<u8>,
    seat: Seat,
    tallies: Vec<Tally>,
    places: HashMap<(u64, u8), usize>,
}

impl Chart {
    fn new(game: OhHell, details: &Details, seat: Seat) -> Chart {
        let bids = PerSeat(details.bids.0.map(|bid| bid.unwrap_or(0)));
        Chart { game, bids, seat, tallies: Vec::new(), places: HashMap::new() }
    }

    fn lead(&self, tricks: &PerSeat<u8>) -> i16 {
        let points = |seat: Seat| self.game.points_of(self.bids[seat], tricks[seat]) as i16;
        self.game.seats().iter().map(|rival| points(self.seat) - points(rival)).sum()
    }

    /// The tally of these `tricks` with `left` to play, and what to add to each of its leads.
    ///
    /// Once a bid cannot be made, each further trick changes the points by the same amount. So all such
    /// numbers of tricks, on one side of the bid, share a tally.
    fn find(&mut self, tricks: PerSeat<u8>, left: u8) -> (usize, i16) {
        let nearest = PerSeat::from_fn(self.game.players(), |seat| {
            tricks[seat].clamp(self.bids[seat].saturating_sub(left + 1), self.bids[seat] + 1)
        });
        let (key, offset) =
            (u64::from_le_bytes(nearest.0), self.lead(&tricks) - self.lead(&nearest));
        if let Some(&place) = self.places.get(&(key, left)) {
            return (place, offset);
        }
        let mut tally = Tally { key, next: [(0, 0); MAX_SEATS], leads: Vec::new() };
        if left == 0 {
            tally.leads.push(self.lead(&nearest));
        } else {
            for winner in self.game.seats() {
                let mut after = nearest;
                after[winner] += 1;
                let (place, added) = self.find(after, left - 1);
                tally.next[winner.index()] = (place, added);
                tally.leads.extend(self.tallies[place].leads.iter().map(|lead| lead + added));
            }
            tally.leads.sort_unstable();
            tally.leads.dedup();
        }
        self.places.insert((key, left), self.tallies.len());
        self.tallies.push(tally);
        (self.tallies.len() - 1, offset)
    }
}

impl Stakes for Chart {
    /// A tally, and the least of its leads that will do.
    type Progress = (usize, i16);

    #[inline]
    fn after(&self, (tally, need): (usize, i16), winner: usize, _: Pile, _: bool) -> (usize, i16) {
        let (next, added) = self.tallies[tally].next[winner];
        (next, need - added)
    }

    #[inline]
    fn judge(&self, (tally, need): (usize, i16), _: &Outlook) -> Verdict {
        let Tally { key, leads, .. } = &self.tallies[tally];
        let bounds = (leads[0], leads[leads.len() - 1]);
        let open = Verdict::Open { key: *key, terms: 0, need };
        Verdict::between(bounds, need, Grounds::NO_POINTS).unwrap_or(open)
    }
}

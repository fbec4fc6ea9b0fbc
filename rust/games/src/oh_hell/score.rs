//! What a finished deal of Oh Hell scores.

use std::cmp::Ordering;

use forehand_core::{Game, Position, ScoreLine, Seat, SeatSet};

use super::*;

impl OhHell {
    /// The points of a player who made this `bid` and took these `tricks`.
    #[inline]
    pub(super) fn points_of(&self, bid: u8, tricks: u8) -> i64 {
        let missed = match self.scoring {
            Scoring::Tricks => i64::from(tricks),
            Scoring::Exact => 0,
            Scoring::Penalty => -i64::from(bid.abs_diff(tricks)),
        };
        if tricks == bid { i64::from(tricks + self.bonus) } else { missed }
    }

    pub(super) fn outcome_for(&self, position: &Position<OhHell>, seat: Seat) -> &'static str {
        match position.table.tricks[seat].cmp(&position.details.bids[seat].unwrap_or(0)) {
            Ordering::Less => "too few tricks",
            Ordering::Equal => "bid made",
            Ordering::Greater => "too many tricks",
        }
    }

    pub(super) fn score_lines(
        &self,
        Position { table, details }: &Position<OhHell>,
    ) -> Vec<ScoreLine> {
        let line = |seat: Seat| {
            let (bid, tricks) = (details.bids[seat].unwrap_or(0), table.tricks[seat]);
            let result = if tricks == bid { "made" } else { "missed" };
            let text = format!("bid {bid}, took {tricks}, {result}");
            ScoreLine::new(SeatSet::of(seat), text, self.points_of(bid, tricks))
        };
        self.seats().iter().map(line).collect()
    }
}

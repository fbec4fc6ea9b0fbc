//! What a finished deal of Austrian Préférence scores.

use forehand_core::{Game, Position, ScoreLine, Scores, Seat, SeatSet, Suit, Table, text};

use super::*;
use crate::common::{THROWN_IN, thrown_in};

/// The tricks that a declarer needs, and that a defender who plays needs.
pub const DECLARER_QUOTA: u8 = 6;

pub const DEFENDER_QUOTA: u8 = 2;

/// The parts of one seat's points.
struct Settlement {
    tricks: u8,
    /// From the pot, for those tricks.
    drawn: i64,
    quota: u8,
    /// Paid into the pot, for falling short of the quota.
    fine: i64,
    /// From the other players or, below zero, to them.
    premium: i64,
}

/// The tricks that `seat` is paid for. A declarer whom nobody opposes has all of them.
#[inline]
pub(super) fn credited(table: &Table, seat: Seat) -> u8 {
    let is_unopposed = table.declarer == Some(seat) && table.active == SeatSet::of(seat);
    if is_unopposed { HAND_SIZE as u8 } else { table.tricks[seat] }
}

impl Preference {
    /// The part of the pot that the deal is played for.
    #[inline]
    pub fn played_for(&self, details: &Details) -> i64 {
        details.pot.min(self.lock)
    }

    /// What `seat` gets from a finished deal.
    #[inline]
    fn settle(&self, position: &Position<Preference>, declarer: Seat, seat: Seat) -> Settlement {
        let Position { table, details } = position;
        let stakes = self.played_for(details);
        let made = credited(table, declarer) >= DECLARER_QUOTA;
        let premium = if table.trump() != Some(Suit::Hearts) {
            0
        } else if made {
            self.premium
        } else {
            -self.premium
        };
        let (quota, fine, premium) = if seat == declarer {
            (DECLARER_QUOTA, 2 * stakes, 2 * premium)
        } else {
            (DEFENDER_QUOTA, stakes, -premium)
        };
        let tricks = credited(table, seat);
        let fine = if table.active.contains(seat) && tricks < quota { fine } else { 0 };
        Settlement { tricks, drawn: stakes / 10 * i64::from(tricks), quota, fine, premium }
    }

    #[inline]
    pub(super) fn score(&self, position: &Position<Preference>) -> Scores {
        let (table, mut points) = (&position.table, Scores::default());
        let Some(declarer) = table.declarer else { return points };
        for seat in self.dealt_in(table.dealer) {
            let Settlement { drawn, fine, premium, .. } = self.settle(position, declarer, seat);
            points[seat] = drawn - fine + premium;
        }
        points
    }

    pub(super) fn outcome_for(&self, position: &Position<Preference>, seat: Seat) -> &'static str {
        let Some(declarer) = position.table.declarer else { return THROWN_IN };
        let Settlement { tricks, quota, .. } = self.settle(position, declarer, seat);
        match (seat == declarer, tricks >= quota) {
            _ if !position.table.active.contains(seat) => "we stay home",
            (true, true) => "we declare and make it",
            (true, false) => "we declare and fail",
            (false, true) => "we defend and make two",
            (false, false) => "we defend and fall short",
        }
    }

    pub(super) fn score_lines(&self, position: &Position<Preference>) -> Vec<ScoreLine> {
        let table = &position.table;
        let (Some(declarer), Some(trump)) = (table.declarer, table.trump()) else {
            return thrown_in(self);
        };
        let mut lines = Vec::new();
        for seat in self.seats() {
            let mut add =
                |text: String, points| lines.push(ScoreLine::new(SeatSet::of(seat), text, points));
            if !self.dealt_in(table.dealer).contains(seat) {
                add("dealt, and sat out".into(), 0);
                continue;
            }
            let Settlement { tricks, drawn, quota, fine, premium } =
                self.settle(position, declarer, seat);
            let took = text::count(tricks, "trick");
            let text = if !table.active.contains(seat) {
                "stayed home".into()
            } else if seat != declarer {
                format!("defended, {took}")
            } else if table.played.is_empty() {
                format!("declared {trump}, {took} unopposed")
            } else {
                format!("declared {trump}, {took}")
            };
            add(text, drawn);
            if fine != 0 {
                add(format!("short of {quota}"), -fine);
            }
            if premium != 0 {
                add("premium".into(), premium);
            }
        }
        lines
    }
}

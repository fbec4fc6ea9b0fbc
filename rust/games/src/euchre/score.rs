//! What a finished deal of Euchre scores.

use std::hint::select_unpredictable;

use forehand_core::{Game, Position, ScoreLine, Scores, Seat, SeatSet, Suit, text};

use super::*;
use crate::common::{THROWN_IN, ahead_at_target, at_target, thrown_in};

impl Euchre {
    /// The points of the makers and of the defenders, when the makers take `tricks`.
    #[inline]
    fn award(&self, details: &Details, tricks: u8) -> (u8, u8) {
        let euchre = select_unpredictable(details.alone, self.loner_euchred_score, 2);
        let euchre = if details.lone_defender.is_some() { euchre.max(4) } else { euchre };
        let march = if self.players == 3 { 3 } else { 2 };
        let march = select_unpredictable(details.alone, self.loner_score, march);
        let made = select_unpredictable(tricks >= 5, march, 1);
        select_unpredictable(tricks >= 3, (made, 0), (0, euchre))
    }

    #[inline]
    pub(super) fn score(&self, position: &Position<Euchre>) -> Scores {
        let (Position { table, details }, mut points) = (position, Scores::default());
        let Some(maker) = table.declarer else { return points };
        // Without partners this is a seat beyond the table, which has no tricks.
        let partner = if self.players == 4 { maker.plus(2, 4) } else { Seat::new(4) };
        let (makers, defenders) = self.award(details, table.tricks[maker] + table.tricks[partner]);
        for seat in SeatSet::all(4) {
            let won = if seat == maker || seat == partner { makers } else { defenders };
            points[seat] = if seat.index() < self.players() { won.into() } else { 0 };
        }
        points
    }

    /// Who has won the match with these `scores`.
    pub(super) fn has_won(&self, scores: &Scores) -> SeatSet {
        if self.players == 4 {
            at_target(self, scores, self.target)
        } else {
            ahead_at_target(self, scores, self.target)
        }
    }

    pub(super) fn outcome_for(&self, position: &Position<Euchre>, seat: Seat) -> &'static str {
        let Position { table, details } = position;
        let Some(maker) = table.declarer else { return THROWN_IN };
        let [ours, theirs] = match (table.tricks_of(self.partners(maker)), details.alone) {
            (5, true) => ["we march alone", "they march alone"],
            (5, false) => ["we march", "they march"],
            (3 | 4, _) => ["we make it", "they make it"],
            _ => ["we are euchred", "they are euchred"],
        };
        if self.partners(seat).contains(maker) { ours } else { theirs }
    }

    pub(super) fn score_lines(&self, position: &Position<Euchre>) -> Vec<ScoreLine> {
        let Position { table, details } = position;
        let Some(maker) = table.declarer else { return thrown_in(self) };
        let trump = table.trump().map_or("no trump", Suit::name);
        let (points, alone) =
            (self.score(position), |is_alone| if is_alone { " alone" } else { "" });
        let line = |seat: Seat| {
            let (team, scored) = (self.partners(seat), points[seat] > 0);
            let took = text::count(table.tricks_of(team), "trick");
            let text = if team.contains(maker) {
                let is_march = usize::from(table.tricks_of(team)) == HAND_SIZE;
                let result = if is_march {
                    "a march"
                } else if scored {
                    "made"
                } else {
                    "euchred"
                };
                format!("called {trump}{}, {took}; {result}", alone(details.alone))
            } else {
                let result = if scored { "; euchred the makers" } else { "" };
                format!("defended{}, {took}{result}", alone(details.lone_defender.is_some()))
            };
            ScoreLine::new(team, text, points[seat])
        };
        self.team_seats().iter().map(line).collect()
    }
}

//! What a finished deal of Euchre scores.

use forehand_core::{Game, Position, ScoreLine, Scores, Seat, text};

use super::*;
use crate::common::thrown_in;

impl Euchre {
    /// The points of the makers and of the defenders, when the makers take `tricks`.
    #[inline]
    pub fn award(details: &Details, tricks: u8) -> (i64, i64) {
        match tricks {
            0..=2 => (0, if details.lone_defender.is_some() { 4 } else { 2 }),
            3 | 4 => (1, 0),
            _ => (if details.alone { 4 } else { 2 }, 0),
        }
    }

    #[inline]
    pub(super) fn score(&self, position: &Position<Euchre>) -> Scores {
        let Position { table, details } = position;
        let Some(maker) = table.declarer else { return Scores::default() };
        let tricks = table.tricks[maker] + table.tricks[maker.plus(2, 4)];
        let (makers, defenders) = Euchre::award(details, tricks);
        Scores::from_fn(
            4,
            |seat| if self.team(seat) == self.team(maker) { makers } else { defenders },
        )
    }

    pub(super) fn score_lines(&self, position: &Position<Euchre>) -> Vec<ScoreLine> {
        let Position { table, details } = position;
        let (Some(maker), Some(trump)) = (table.declarer, table.trump()) else {
            return thrown_in(self);
        };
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

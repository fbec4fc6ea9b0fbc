//! Pitch needs the count towards Game, and the takers of the jack and of Low.
//! Ten-point needs only the points captured.

use forehand_core::{Card, CardSet, Game, MAX_SEATS, PerSeat, Position, Rank, Scores, Suit};
use forehand_search::playouts::lanes::{Endings, LaneScoring, MARKS, in_play};

use super::*;

/// Nobody, or any seat.
const OWNERS: u16 = MAX_SEATS as u16 + 1;
/// What the off-jack adds to its taker's worth in five-point. It is more than the whole deck counts.
const OFF_JACK: u8 = 128;

impl LaneScoring for Pitch {
    #[inline(always)]
    fn can_score_lanes(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key_bound(&self) -> Option<usize> {
        (self.points == 4).then_some(2 * OWNERS.pow(3) as usize)
    }

    #[inline(always)]
    fn worth(&self, cards: CardSet, trump: Option<Suit>) -> u8 {
        match (self.points, trump) {
            (10, _) => trump.map_or(0, |trump| self.captured_points(cards, trump)),
            (5, Some(trump)) if cards.contains(off_jack(trump)) => {
                self.count(cards) as u8 + OFF_JACK
            }
            _ => self.count(cards) as u8,
        }
    }

    #[inline(always)]
    fn marked(&self, position: &Position<Pitch>) -> [Option<Card>; MARKS] {
        let Some(trump) = position.table.trump() else { return [None; MARKS] };
        let low = self.low_to_taker.then(|| self.high_and_low(in_play(&position.table), trump)[1]);
        [Some(Card::new(Rank::Jack, trump)), low.flatten()]
    }

    #[inline(always)]
    fn score(&self, position: &Position<Pitch>, worth: &PerSeat<u8>) -> Scores {
        if let Some(trump) = position.table.trump().filter(|_| self.is_ten_point()) {
            return self.points_for(
                position,
                self.earned_in_ten_point(position, trump, |seat| worth[seat]),
            );
        }
        let mut honours = self.honours_counting(position, |seat| (worth[seat] % OFF_JACK).into());
        if self.points == 5 {
            let [_, _, _, off_jack, ..] = &mut honours;
            *off_jack = self.seats().iter().find(|&seat| worth[seat] >= OFF_JACK);
        }
        self.points_for(position, self.earned(&honours))
    }

    #[inline(always)]
    fn key(&self, start: &Position<Pitch>, endings: &Endings, lane: usize) -> u16 {
        let game = self.game_point(|seat| endings.worth[seat.index()][lane].into());
        let game = game.map_or(0, |seat| seat.index() as u16 + 1);
        let owners = endings.takers.iter().fold(game, |key, at| key * OWNERS + u16::from(at[lane]));
        let bidders = self.partners(start.table.declarer.unwrap_or_default());
        let won = || bidders.iter().map(|seat| endings.tricks[seat.index()][lane]).sum::<u8>();
        2 * owners + u16::from(self.smudge && won() == start.table.tricks_left)
    }
}

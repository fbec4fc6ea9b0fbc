//! Pitch needs the count towards Game, and the takers of the jack and of Low.

use forehand_core::{Card, CardSet, Game, MAX_SEATS, PerSeat, Position, Rank, Scores, Suit};
use forehand_search::playouts::lanes::{Endings, LaneScoring, MARKS, in_play};

use super::*;

/// Nobody, or any seat.
const OWNERS: u16 = MAX_SEATS as u16 + 1;

impl LaneScoring for Pitch {
    #[inline(always)]
    fn can_score_lanes(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key_bound(&self) -> Option<usize> {
        Some(2 * OWNERS.pow(3) as usize)
    }

    #[inline(always)]
    fn worth(&self, cards: CardSet, _: Option<Suit>) -> u8 {
        self.count(cards) as u8
    }

    #[inline(always)]
    fn marked(&self, position: &Position<Pitch>) -> [Option<Card>; MARKS] {
        let Some(trump) = position.table.trump() else { return [None; MARKS] };
        let low = self.low_to_taker.then(|| in_play(&position.table) & CardSet::suit(trump));
        [Some(Card::new(Rank::Jack, trump)), low.and_then(CardSet::first)]
    }

    #[inline(always)]
    fn score(&self, position: &Position<Pitch>, worth: &PerSeat<u8>) -> Scores {
        self.points_for(position, self.honours_counting(position, |seat| worth[seat].into()))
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

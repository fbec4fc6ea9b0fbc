//! Klabberjass needs the card points, the last trick, and whether each player took any trick.

use forehand_core::{CardSet, PerSeat, Position, Scores, Suit};
use forehand_search::playouts::lanes::{Endings, LaneScoring};

use super::*;

impl LaneScoring for Klabberjass {
    #[inline(always)]
    fn can_score_lanes(&self) -> bool {
        true
    }

    #[inline(always)]
    fn key_bound(&self) -> Option<usize> {
        Some(256 << 2)
    }

    #[inline(always)]
    fn worth(&self, cards: CardSet, trump: Option<Suit>) -> u8 {
        trump.map_or(0, |trump| card_points(cards, trump) as u8)
    }

    #[inline(always)]
    fn score(&self, position: &Position<Klabberjass>, worth: &PerSeat<u8>) -> Scores {
        points_counting(position, |seat, _| worth[seat].into())
    }

    #[inline(always)]
    fn key(&self, _: &Position<Klabberjass>, endings: &Endings, lane: usize) -> u16 {
        let shared = (endings.tricks[0][lane] > 0) & (endings.tricks[1][lane] > 0);
        u16::from(endings.worth[0][lane]) << 2
            | u16::from(endings.last[lane] << 1 | u8::from(shared))
    }
}

//! The lanes count each player's hearts, and note who takes the queen and the jack.

use forehand_core::{Card, CardSet, Game, PerSeat, Phase, Position, Scores, Suit};
use forehand_search::playouts::lanes::{LaneScoring, MARKS};

use super::*;

impl LaneScoring for Hearts {
    #[inline(always)]
    fn can_score_lanes(&self) -> bool {
        true
    }

    #[inline(always)]
    fn special_suit(&self) -> Option<Suit> {
        Some(Suit::Hearts)
    }

    /// Passes every player's cards, if nobody has begun to.
    #[inline(always)]
    fn open_at_random(
        &self,
        position: &mut Position<Hearts>,
        mut pick: impl FnMut(CardSet) -> Card,
    ) {
        let Position { table, details } = position;
        if table.phase != Phase::Discard || details.gifts > 0 {
            return;
        }
        let (players, distance) = (self.players(), self.pass_distance(details.number));
        let dealt = table.hands;
        for step in 0..players {
            let giver = table.turn.plus(step, players);
            let mut kept = dealt[giver];
            for _ in 0..PASSED {
                kept = kept.without(pick(kept));
            }
            table.hands[giver] -= dealt[giver] - kept;
            table.hands[giver.plus(distance, players)] |= dealt[giver] - kept;
        }
        details.gifts = PASSED * self.players;
        self.begin_play(table);
    }

    #[inline(always)]
    fn worth(&self, cards: CardSet, _: Option<Suit>) -> u8 {
        (cards & HEARTS).len() as u8
    }

    #[inline(always)]
    fn marked(&self, _: &Position<Hearts>) -> [Option<Card>; MARKS] {
        [Some(QUEEN), Some(JACK)]
    }

    #[inline(always)]
    fn score(&self, position: &Position<Hearts>, hearts: &PerSeat<u8>) -> Scores {
        let taken = &position.table.taken;
        let penalty = |seat| hearts[seat] + QUEEN_PENALTY * u8::from(taken[seat].contains(QUEEN));
        self.points_of(penalty, |seat| taken[seat].contains(JACK))
    }
}

//! The cards that a player has yet to try.

use crate::solve::ranks::{LANE, TOPS, lane, lane_of, lanes, or, strongest, suits_of, weakest};

/// A suit, and whether it is played from the top or from lower down. Unlike a card, this means much
/// the same in other endings. Its number is the suit's, and 4 more if it is low.
#[derive(Clone, Copy)]
pub struct MoveKind(pub u8);

impl MoveKind {
    #[inline(always)]
    pub fn of(card: u64, hand: u64) -> MoveKind {
        let is_low = card != strongest(hand & lane_of(card));
        MoveKind((card.trailing_zeros() / 16) as u8 | u8::from(is_low) << 2)
    }

    /// A 1 in its suit's lane, in the first word if it is high and in the second if it is low.
    #[inline(always)]
    pub fn flags(kind: Option<MoveKind>) -> [u64; 2] {
        let flags = kind.map_or(0, |kind| 1u128 << (16 * (kind.0 & 7)));
        [flags as u64, (flags >> 64) as u64]
    }
}

/// Two favourites, then the top and bottom card of each suit by their scores, then the rest from the
/// bottom up.
pub struct MovePicker {
    /// The cards not yet tried or ruled out.
    pub open: u64,
    /// Either may be 0, for none.
    pub favourites: [u64; 2],
    /// For each [`MoveKind`], a lane with its score above its number; 0 once it has been tried.
    scores: [u64; 2],
}

impl MovePicker {
    /// Of cards that touch, only the top one is a choice.
    #[inline(always)]
    pub fn among(legal: u64) -> MovePicker {
        MovePicker { open: legal & !(legal << 1 & !TOPS), favourites: [0; 2], scores: [0; 2] }
    }

    #[inline(always)]
    pub fn is_forced(&self) -> bool {
        self.open & self.open.wrapping_sub(1) == 0
    }

    /// Scores the top and the bottom cards. Each word is the sum of a small signed number shifted to
    /// each suit's lane.
    #[inline(always)]
    pub fn rate(&mut self, [high, low]: [u64; 2]) {
        const KINDS: u64 = 0x0003_0002_0001_0000;
        let raised = |scores: u64| scores.wrapping_add(0x800 * TOPS) << 3 & (0x7ff8 * TOPS);
        self.scores = [raised(high) | KINDS, raised(low) | (KINDS + 4 * TOPS)];
    }

    /// Adds to the scores, with words like those that [`rate`](MovePicker::rate) takes.
    #[inline(always)]
    pub fn adjust(&mut self, more: [u64; 2]) {
        for (scores, more) in self.scores.iter_mut().zip(more) {
            let kinds = *scores & (7 * TOPS);
            *scores = (*scores ^ kinds).wrapping_add(more << 3) & (0x7ff8 * TOPS) | kinds;
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<u64> {
        if self.open == 0 {
            return None;
        }
        let mut card = or(self.favourites[0] & self.open, self.favourites[1] & self.open);
        if card == 0 {
            card = self.best_rated();
        }
        self.open ^= card;
        Some(card)
    }

    #[inline(always)]
    fn best_rated(&mut self) -> u64 {
        let open = suits_of(self.open) * LANE;
        let [high, low] = [self.scores[0] & open, self.scores[1] & open];
        if high | low == 0 {
            return weakest(self.open);
        }
        let kind = usize::from(lanes([high, low]).into_iter().fold(0, u16::max) & 7);
        let (suit, is_low) = (lane(kind % 4), kind >= 4);
        let lows = u64::from(is_low).wrapping_neg();
        self.scores = [high & !(suit & !lows), low & !(suit & lows)];
        strongest(self.open & suit) & !lows | weakest(self.open & suit) & lows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_overflow_still_give_each_card_once() {
        for score in [-2040i64, -1900, 0, 2040] {
            for more in [-256i64, 256] {
                let cards = 0b1_0101 * TOPS;
                let mut choices = MovePicker::among(cards);
                choices.rate([TOPS.wrapping_mul(score as u64); 2]);
                choices.adjust([TOPS.wrapping_mul(more as u64); 2]);
                let given: Vec<_> = std::iter::from_fn(|| choices.next()).take(13).collect();
                assert_eq!((given.len(), given.iter().sum()), (12, cards), "{score} and {more}");
            }
        }
    }
}

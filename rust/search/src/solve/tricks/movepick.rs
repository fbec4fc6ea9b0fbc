//! The cards that a player has yet to try.

use crate::solve::ranks::{LANE, TOPS, lane, lane_of, or, strongest, weakest};

/// A 1 in the lane of each suit that `cards` have.
#[inline]
pub const fn suits_of(cards: u64) -> u64 {
    // Only trumps can fill a lane, and then its last bit would carry into the next.
    (((cards & !0x8000) + 0x7fff * TOPS) | cards) >> 15 & TOPS
}

/// A suit, and whether it is played from the top or from lower down. Unlike a card, this means much
/// the same in other endings.
#[derive(Clone, Copy)]
pub struct MoveKind(u8);

impl MoveKind {
    #[inline]
    pub fn of(card: u64, hand: u64) -> MoveKind {
        let is_low = card != strongest(hand & lane_of(card));
        MoveKind((card.trailing_zeros() / 16) as u8 | u8::from(is_low) << 2)
    }

    /// A 1 in its suit's lane, in the first word if it is high and in the second if it is low.
    #[inline]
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
    #[inline]
    pub fn among(legal: u64) -> MovePicker {
        MovePicker { open: legal & !(legal << 1 & !TOPS), favourites: [0; 2], scores: [0; 2] }
    }

    #[inline]
    pub fn is_forced(&self) -> bool {
        self.open & self.open.wrapping_sub(1) == 0
    }

    /// Scores the top and the bottom cards. Each word is the sum of a small signed number shifted to
    /// each suit's lane.
    #[inline]
    pub fn rate(&mut self, [high, low]: [u64; 2]) {
        const KINDS: u64 = 0x0003_0002_0001_0000;
        let raised = |scores: u64| scores.wrapping_add(0x800 * TOPS) << 3 & (0x7ff8 * TOPS);
        self.scores = [raised(high) | KINDS, raised(low) | (KINDS + 4 * TOPS)];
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
        let [high, low] = self.scores.map(|scores| scores & open);
        if high | low == 0 {
            return weakest(self.open);
        }
        let best_of =
            |scores: u64| (0..4).map(|suit| (scores >> (16 * suit)) as u16).fold(0, u16::max);
        let kind = usize::from(best_of(high).max(best_of(low)) & 7);
        let (suit, is_low) = (lane(kind % 4), kind >= 4);
        let lows = u64::from(is_low).wrapping_neg();
        self.scores = [high & !(suit & !lows), low & !(suit & lows)];
        strongest(self.open & suit) & !lows | weakest(self.open & suit) & lows
    }
}

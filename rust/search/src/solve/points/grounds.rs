//! What an answer rests on, and so which other cards would have had it too.

use std::ops::{BitOr, BitOrAssign};

use crate::solve::ranks::{TOPS, lane_of, or, suits_of, weakest};

/// A set of *marks*, and some flags.
///
/// An answer holds however the cards below a suit's lowest mark are exchanged, if they count the
/// same. A plain suit that was led has a mark, if only on its top card.
#[derive(Clone, Copy, Default)]
pub struct Grounds(pub u64);

/// A plain suit has at most 13 cards, which leaves three bits of its lane for flags.
const FLAGS: u64 = 0xe000_e000_e000_0000;

impl Grounds {
    /// The answer does not depend on what the cards count.
    pub const NO_POINTS: Grounds = Grounds(0);
    /// It depends on what the side takes, and more is never worse for the side.
    pub const SIDE_POINTS: Grounds = Grounds(1 << 63);
    /// It depends on what each team takes. It is still never worse for the side to take points that
    /// a rival would have taken, but it may matter which rival takes them.
    pub const LEAD_IN_POINTS: Grounds = Grounds(Self::SIDE_POINTS.0 | Self::EXACT[0]);
    /// It depends on what each team takes, in any way.
    pub const TEAM_POINTS: Grounds = Grounds(Self::LEAD_IN_POINTS.0 | Self::EXACT[1]);

    /// More points in a trick are not sure to help the side that wins it: the other side, and ours.
    const EXACT: [u64; 2] = [1 << 46, 1 << 47];
    /// The open trick went to the other side, and to ours, in some line of play.
    const TAKEN: [u64; 2] = [1 << 30, 1 << 31];

    /// These grounds for the play after a trick in the suit `led`, as grounds for the trick too.
    #[inline(always)]
    pub(super) fn with_trick(self, led: u64, won_by_rank: u64, is_ours: bool) -> Grounds {
        let marks = self.0 & !(Self::TAKEN[0] | Self::TAKEN[1]) | led & TOPS | won_by_rank;
        Grounds(marks | Self::TAKEN[0] << u8::from(is_ours))
    }

    #[inline(always)]
    pub(super) fn marks(self) -> u64 {
        self.0 & !FLAGS
    }

    /// The cards that would have done the same in every trick as `card` did: the small ones of its
    /// suit, and if that suit was never led, all cards of such suits. `trumps` is their lane.
    #[inline(always)]
    pub(super) fn alike(self, card: u64, trumps: u64) -> u64 {
        let (suit, marks) = (lane_of(card), self.marks());
        let marked = marks & suit;
        let small = suit & !marked & or(weakest(marked), 1).wrapping_neg();
        let unled = !((suits_of(marks) * 0xffff) | trumps);
        (small * u64::from(marked < card)) | (unled * u64::from(card & unled != 0))
    }

    /// Given the cards that count no less than one which failed, and those that count no more: the
    /// ones whose points would not have made it succeed. A player gains nothing by giving more to the
    /// opponents, or less to friends.
    #[inline(always)]
    pub(super) fn no_better(self, [richer, poorer]: [u64; 2], is_ours: bool) -> u64 {
        let only_if = |condition: bool| u64::from(condition).wrapping_neg();
        let went_to = |side: usize| self.0 & (Self::TAKEN[1 - side] | Self::EXACT[side]) == 0;
        let (friends, foes) = (usize::from(is_ours), usize::from(!is_ours));
        richer & poorer
            | richer & only_if(went_to(foes))
            | poorer & only_if(went_to(friends))
            | only_if(self.0 & Self::SIDE_POINTS.0 == 0)
    }
}

impl BitOr for Grounds {
    type Output = Grounds;

    #[inline(always)]
    fn bitor(self, other: Grounds) -> Grounds {
        Grounds(self.0 | other.0)
    }
}

impl BitOrAssign for Grounds {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Grounds) {
        self.0 |= other.0;
    }
}

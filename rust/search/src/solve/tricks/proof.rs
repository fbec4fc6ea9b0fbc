//! A search's answer.

use std::hint::select_unpredictable as select;

use super::shares::SET;
use crate::solve::ranks::{lane_of, or, weakest};

const REACHED: u64 = 1 << 63;

/// An answer holds however the cards below a suit's lowest *mark* are exchanged. So one small card can stand
/// for all the others in its suit.
#[derive(Clone, Copy)]
pub struct Proof {
    /// The cards whose ranks it rests on.
    pub marks: u64,
    /// The set, and in the highest bit whether the need is reached.
    pub word: u64,
}

impl Proof {
    #[inline(always)]
    pub fn new(reached: bool, marks: u64, set: u64) -> Proof {
        Proof { marks, word: (REACHED * u64::from(reached)) | set }
    }

    /// Whether the side that maximises gets what it needs.
    #[inline(always)]
    pub fn reached(&self) -> bool {
        self.word & REACHED != 0
    }

    /// The shares of the tricks that the play can end in, if the side that succeeds plays as it should.
    /// They are often fewer than it could have allowed, and then answer for other needs too.
    #[inline(always)]
    pub fn set(&self) -> u64 {
        self.word & SET
    }

    /// This answer from before a trick, which shifts the set by `step`.
    #[inline(always)]
    pub fn with_trick(self, marks: u64, step: u8) -> Proof {
        Proof { marks: self.marks | marks, word: self.word & REACHED | self.word << step & SET }
    }

    /// The cards that would have had this answer too, had they been played in place of `card`.
    #[inline(always)]
    pub fn alike(&self, card: u64) -> u64 {
        let (suit, marked) = (lane_of(card), self.marks & lane_of(card));
        select(marked < card, suit & !marked & or(weakest(marked), 1).wrapping_neg(), 0)
    }
}

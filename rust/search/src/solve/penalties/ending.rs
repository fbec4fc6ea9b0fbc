//! The cards between two tricks, with the gaps in each suit closed, so that endings which differ only
//! in the cards that have gone are one ending.
//!
//! A word has a lane of 16 bits for each suit, and the lowest card is the lowest bit of its lane.

use forehand_core::CardSet;

use super::Penalties;
use crate::solve::ranks::{each, lane_of, weakest as last_bit};

/// The most hands that this search can play.
pub const MAX_PLAYERS: usize = 5;

/// Who could still take every card that costs: a bit for each player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sweep(u8);

impl Sweep {
    pub const OPEN: Sweep = Sweep((1 << MAX_PLAYERS) - 1);
    pub const FAILED: Sweep = Sweep(0);

    /// Once `player` has taken a card that costs.
    #[inline]
    pub fn after(self, player: usize) -> Sweep {
        Sweep(self.0 & 1 << player)
    }

    #[inline]
    pub fn is_open_to_us(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn is_open_to_others(self) -> bool {
        self.0 > 1
    }

    /// What it adds when the last card that costs has been taken.
    #[inline]
    pub fn worth(self, penalties: &Penalties) -> i16 {
        match self.0 {
            0 => 0,
            1 => penalties.own_sweep,
            _ => penalties.other_sweep,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Ending {
    /// By player. The one whose score counts is player 0. A card stays until its trick is complete.
    pub hands: [u64; MAX_PLAYERS],
    pub live: u64,
    /// Each is nothing once it has been taken.
    pub bad_card: u64,
    pub good_card: u64,
    pub leader: usize,
    pub sweep: Sweep,
    /// Whether the costly suit may not be led yet.
    pub is_locked: bool,
}

/// The bits of `cards`, in an ending that has all of `live`.
pub fn squeeze(cards: CardSet, live: CardSet) -> u64 {
    let place = |card: u64| {
        let below = live.bits() & lane_of(card) & (card - 1);
        1 << ((card.trailing_zeros() & 48) + below.count_ones())
    };
    each(cards.bits()).map(place).sum()
}

impl Ending {
    /// Takes `cards` away, which leaves gaps.
    #[inline]
    pub fn remove(&mut self, cards: u64) {
        self.each_word(|word| *word &= !cards);
    }

    #[inline(always)]
    fn each_word(&mut self, change: impl Fn(&mut u64)) {
        self.hands.iter_mut().for_each(&change);
        [&mut self.live, &mut self.bad_card, &mut self.good_card].into_iter().for_each(change);
    }

    /// Moves the higher cards down into the gaps that `cards` have left.
    #[inline]
    pub fn close_gaps(&mut self, mut cards: u64) {
        while cards != 0 {
            let card = last_bit(cards);
            let above = lane_of(card) & card.wrapping_neg();
            self.each_word(|word| *word -= (*word & above) >> 1);
            cards ^= card;
        }
    }

    /// Words and a byte that tell this ending from any other of its deal.
    #[inline]
    pub fn key(&self) -> ([u64; 4], u8) {
        let [a, b, c, d, e] = self.hands;
        // The two special cards are in different suits. The highest bit of a lane is never a card.
        let special = self.bad_card | self.good_card | u64::from(self.is_locked) << 15;
        ([a | d | e, b | d, c | e, special], self.leader as u8 | self.sweep.0 << 3)
    }

    /// Whether `hand`, which is not to lead, can play under every card that the others could lead.
    ///
    /// That is so if in each suit its lowest card is below their lowest, its second below their
    /// second, and so on. Playing the highest card that is low enough keeps it so.
    #[inline]
    pub fn can_always_duck(&self, hand: u64) -> bool {
        self.exposed_suits(hand) == 0
    }

    /// The lanes in which `hand` might be forced to win a trick.
    #[inline]
    pub fn exposed_suits(&self, hand: u64) -> u64 {
        const LOWEST: u64 = 0x0001_0001_0001_0001;
        const GUARDS: u64 = LOWEST << 15;
        // All suits go at once. Subtracting clears the guard bit of a lane that has to borrow.
        let (mut ours, mut theirs, mut exposed) = (hand, self.live & !hand, 0);
        loop {
            let (our_less, their_less) = ((ours | GUARDS) - LOWEST, (theirs | GUARDS) - LOWEST);
            let both = our_less & their_less & GUARDS;
            if both == 0 {
                return (exposed >> 15) * 0xffff;
            }
            let (our_lowest, their_lowest) = (ours & !our_less, theirs & !their_less);
            exposed |= ((our_lowest | GUARDS) - their_lowest) & both;
            (ours, theirs) = (ours ^ our_lowest, theirs ^ their_lowest);
        }
    }
}

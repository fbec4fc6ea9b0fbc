//! The hands between two tricks, by relative rank and as seen from the leader.

use crate::solve::ranks::{TOPS, lane_of, strongest};

/// Players are numbered from the leader, and no suit has a gap: a card's bit says how many cards
/// still in play are better.
#[derive(Clone, Copy)]
pub struct Ending<const N: usize> {
    pub hands: [u64; N],
    /// In each suit's lane, its length in each hand, in four bits.
    pub shape: u64,
    /// Tricks to play.
    pub left: u8,
    /// The leader's place among the hands at the table.
    pub leader: u8,
    /// A bit for each player of the side that maximises.
    pub ours: u8,
    /// Trumps may not be led yet.
    pub locked: bool,
    /// The search started with six tricks or fewer. Only the order of the moves depends on it.
    pub is_short: bool,
}

/// Where a trick's cards were, each as the bits that closed up when it went.
pub struct Gaps<const N: usize>([u64; N]);

impl<const N: usize> Gaps<N> {
    /// Where `cards` were before the trick.
    #[inline(always)]
    pub fn reopen(&self, cards: u64) -> u64 {
        self.0.iter().rev().fold(cards, |cards, moved| cards + (cards & moved))
    }
}

/// What `card` adds to the shape, when `player` holds it.
#[inline(always)]
pub fn shape_of(player: usize, card: u64) -> u64 {
    1 << ((card.trailing_zeros() & 48) + 4 * player as u32)
}

/// A bit for each of `N` players, renumbered from `first`.
#[inline(always)]
pub fn rotate<const N: usize>(players: u8, first: usize) -> u8 {
    (players | players << N) >> first & ((1 << N) - 1)
}

/// `shape`, with its players renumbered from `first`.
#[inline(always)]
pub fn rotate_shape<const N: usize>(shape: u64, first: usize) -> u64 {
    let before = (TOPS << (4 * first)) - TOPS;
    (shape & !before) >> (4 * first) | (shape & before) << (4 * (N - first))
}

/// `cards`, and every card above one of them in its suit.
#[inline(always)]
pub fn and_above(mut cards: u64) -> u64 {
    cards |= cards >> 1 & 0x7fff_7fff_7fff_7fff;
    cards |= cards >> 2 & 0x3fff_3fff_3fff_3fff;
    cards |= cards >> 4 & 0x0fff_0fff_0fff_0fff;
    cards | cards >> 8 & 0x00ff_00ff_00ff_00ff
}

impl<const N: usize> Ending<N> {
    #[inline(always)]
    pub fn length(&self, player: usize, suit: usize) -> u8 {
        (self.shape >> (16 * suit + 4 * player)) as u8 & 15
    }

    /// In each suit's lane, its length in the hand of `player`.
    #[inline(always)]
    pub fn lengths(&self, player: usize) -> u64 {
        self.shape >> (4 * player) & (15 * TOPS)
    }

    /// Every bit if `player` and `other` are on one side, and otherwise none.
    #[inline(always)]
    pub fn if_friends(&self, player: usize, other: usize) -> u64 {
        u64::from((self.ours >> player ^ self.ours >> other) & 1).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn is_ours(&self, player: usize) -> bool {
        self.ours >> player & 1 == 1
    }

    #[inline(always)]
    pub fn are_friends(&self, player: usize, other: usize) -> bool {
        self.if_friends(player, other) != 0
    }

    /// Where `player` is among the hands at the table.
    #[inline(always)]
    pub fn place(&self, player: usize) -> usize {
        (usize::from(self.leader) + player) % N
    }

    /// Who holds each card, as the two bits of the player's number.
    #[inline(always)]
    pub fn owners(&self) -> [u64; 2] {
        let hand = |player: usize| self.hands.get(player).copied().unwrap_or(0);
        [hand(1) | hand(3), hand(2) | hand(3)]
    }

    /// The ending after each player has played its one of `cards`, and `winner` has taken them.
    #[inline(always)]
    pub fn after(&self, cards: &[u64; N], winner: usize, trumps: u64) -> (Ending<N>, Gaps<N>) {
        let mut gone = cards.iter().fold(0, |all, card| all | card);
        let locked = self.locked && gone & trumps == 0;
        let mut hands: [u64; N] = std::array::from_fn(|i| self.hands[(winner + i) % N] & !gone);
        let gaps = Gaps(std::array::from_fn(|_| {
            let card = strongest(gone);
            let moved = lane_of(card) & card.wrapping_neg();
            gone ^= card;
            gone -= (gone & moved) >> 1;
            hands.iter_mut().for_each(|hand| *hand -= (*hand & moved) >> 1);
            moved
        }));
        let shape = self.shape - (0..N).map(|i| shape_of(i, cards[i])).sum::<u64>();
        let ending = Ending {
            hands,
            shape: rotate_shape::<N>(shape, winner),
            left: self.left - 1,
            leader: self.place(winner) as u8,
            ours: rotate::<N>(self.ours, winner),
            locked,
            is_short: self.is_short,
        };
        (ending, gaps)
    }
}

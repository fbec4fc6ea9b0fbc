//! Tricks that a side is sure of, found without search.
//!
//! Each function gives the cards whose ranks its claim rests on, or none if it cannot make it.

use std::hint::select_unpredictable as select;

use super::ending::Ending;
use crate::solve::ranks::{Duties, LANE, NO_CARD, TOPS, each, lane_of, or, strongest};

impl<const N: usize> Ending<N> {
    /// Whether `want` of the tricks with a trump of `player` in them escape all of `rivals`, however
    /// anybody plays: each higher trump can capture only one.
    #[inline(always)]
    pub fn by_trumps(&self, player: usize, rivals: u8, want: u8) -> Option<u64> {
        let (mut against, mut count) = (0, 0);
        for other in 0..N {
            against |= (self.hands[other] & LANE) * u64::from(rivals >> other & 1);
            count += self.length(other, 0) * (rivals >> other & 1);
        }
        if self.length(player, 0) >= want + count {
            return Some(0);
        }
        // Each rival trump that is passed has to be made up for by one more of the player's own.
        let mut own = self.hands[player] & LANE;
        for _ in 1..want {
            own &= own.wrapping_sub(1);
        }
        while own != 0 {
            if against & (strongest(own) - 1) == 0 {
                return Some(strongest(own));
            }
            (own, against) = (own & (own - 1), against & (against - 1));
        }
        None
    }

    /// Whether the trumps of one hand give `want` tricks to our side, or else to the other.
    #[inline(always)]
    pub fn side_by_trumps(&self, ours: bool, want: u8) -> Option<u64> {
        let rivals = if ours { !self.ours } else { self.ours };
        let long = (0..N).fold(0, |long, i| long | u8::from(self.length(i, 0) >= want) << i);
        for player in each((long & !rivals).into()) {
            if let Some(marks) = self.by_trumps(player.trailing_zeros() as usize % N, rivals, want)
            {
                return Some(marks);
            }
        }
        None
    }

    /// Whether our side can make sure of the trick that `lead` opens, or else the other can. One of
    /// them must, so this gives which, with the marks.
    #[inline(always)]
    pub fn by_force(&self, duties: &Duties, lead: u64) -> (bool, u64) {
        let (mut friends, mut foes) = (lead, NO_CARD);
        for player in 1..N {
            let card = duties.utmost(self.hands[player], lane_of(lead));
            friends = friends.min(card | !self.if_friends(0, player));
            foes = foes.min(card | self.if_friends(0, player));
        }
        let (best, beaten) = (friends.min(foes), friends.max(foes));
        let by_rank = (beaten != NO_CARD) & (beaten & lane_of(best) != 0);
        ((friends < foes) == self.is_ours(0), select(by_rank, best, 0))
    }

    /// Whether the leader's side gets `want` tricks by cashing the leader's winners, crossing to a
    /// partner for more, and then waiting for its trumps.
    #[inline(always)]
    pub fn by_cashing(&self, duties: &Duties, want: u8) -> Option<u64> {
        let mut cash =
            Cash { ending: self, duties, short: want, marks: 0, drawn: 0, plain: 0, room: want };
        cash.draw_trumps(0);
        // A player left with nothing but trumps would have to ruff, and so take the lead.
        for player in 0..N {
            let is_bound = self.are_friends(0, player) & cash.has_trumps(player);
            cash.room = cash.room.min(self.left - self.length(player, 0) * u8::from(is_bound));
        }
        cash.plain_suits(0, 0);
        for partner in 1..N {
            if self.are_friends(0, partner) && cash.short > 0 && cash.cross_to(partner) {
                break;
            }
        }
        if cash.short == 0 {
            return Some(cash.marks);
        } else if cash.plain == 0 || duties.trumps == 0 {
            return None;
        }
        Some(cash.marks | self.side_by_trumps(self.is_ours(0), want - cash.plain)?)
    }
}

/// A count of winners.
struct Cash<'a, const N: usize> {
    ending: &'a Ending<N>,
    duties: &'a Duties,
    /// Tricks still wanted.
    short: u8,
    marks: u64,
    /// Rounds of trumps played.
    drawn: u8,
    /// Tricks cashed in other suits, and the most that can be.
    plain: u8,
    room: u8,
}

impl<const N: usize> Cash<'_, N> {
    #[inline(always)]
    fn has_trumps(&self, player: usize) -> bool {
        (self.duties.trumps != 0) & (self.ending.length(player, 0) > self.drawn)
    }

    /// How many rounds of the plain suit of `ace` can go to `player` before somebody could ruff, or
    /// would have to.
    #[inline(always)]
    fn rounds(&self, player: usize, ace: u64) -> u8 {
        let (suit, mut rounds) = (ace.trailing_zeros() as usize / 16 % 4, self.room - self.plain);
        for other in 0..N {
            let is_foe = !self.ending.are_friends(0, other);
            let ruffs = self.has_trumps(other) & (is_foe | (self.duties.must_trump != 0));
            let follows = self.ending.length(other, suit) * u8::from(self.duties.may_trump == 0);
            rounds = select(ruffs & (other != player), rounds.min(follows), rounds);
        }
        rounds
    }

    /// Cashes up to `limit` winners of `player` in the suit of `ace`, and counts them.
    #[inline(always)]
    fn take(&mut self, player: usize, ace: u64, limit: u8) -> u8 {
        let (ending, suit) = (self.ending, ace.trailing_zeros() as usize / 16 % 4);
        let tops = (ending.hands[player] >> (16 * suit)).trailing_ones() as u8;
        let others = (0..N).map(|other| ending.length(other, suit) * u8::from(other != player));
        let longest = others.fold(0, u8::max);
        let winners = select(tops >= longest, ending.length(player, suit), tops);
        let taken = winners.min(limit).min(self.short);
        self.marks |= ((1 << taken.min(longest)) >> 1) << (16 * suit);
        self.short -= taken;
        taken
    }

    #[inline(always)]
    fn draw_trumps(&mut self, player: usize) {
        if self.ending.hands[player] & self.duties.trumps & TOPS != 0 && !self.ending.locked {
            self.drawn = self.take(player, 1, self.short);
        }
    }

    /// Cashes the plain suits of `player`, starting with that of `first` if it is an ace.
    #[inline(always)]
    fn plain_suits(&mut self, player: usize, first: u64) {
        let mut aces = self.ending.hands[player] & TOPS & !self.duties.trumps;
        while aces != 0 && self.short > 0 {
            let ace = or(aces & first, strongest(aces));
            self.plain += self.take(player, ace, self.rounds(player, ace));
            aces ^= ace;
        }
    }

    /// Puts `partner` on lead to cash its own winners, if the leader can.
    #[inline(always)]
    fn cross_to(&mut self, partner: usize) -> bool {
        let Ending { hands, locked, .. } = self.ending;
        for ace in each(hands[partner] & TOPS) {
            let is_plain = ace & self.duties.trumps == 0;
            let is_open = if is_plain { self.rounds(partner, ace) > 0 } else { !locked };
            if is_open && hands[0] & lane_of(ace) != 0 {
                // The trick that crosses comes first, so trumps must leave it a place in the count.
                self.short -= u8::from(is_plain);
                self.draw_trumps(partner);
                self.short += u8::from(is_plain);
                self.plain_suits(partner, ace);
                return true;
            }
        }
        false
    }
}

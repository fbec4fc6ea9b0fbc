//! Tricks that a side is sure of, found without search.
//!
//! Each function gives the cards whose ranks its claim rests on, or none if it cannot make it.

use super::ending::Ending;
use crate::solve::ranks::{Duties, LANE, each, lane};

impl<const N: usize> Ending<N> {
    /// Whether `want` of the tricks with a trump of `player` in them escape all of `rivals`, however
    /// anybody plays: each higher trump can capture only one.
    #[inline]
    pub fn by_trumps(&self, player: usize, rivals: u8, want: u8) -> Option<u64> {
        let length = self.length(player, 0);
        if length < want {
            return None;
        }
        let (mut against, mut count) = (0, 0);
        for rival in (0..N).filter(|rival| rivals >> rival & 1 == 1) {
            against |= self.hands[rival] & LANE;
            count += self.length(rival, 0);
        }
        if length >= want + count {
            return Some(0);
        }
        let (own, mut short) = (self.hands[player] & LANE, want);
        each(own | against).find(|card| {
            short = if own & card != 0 { short - 1 } else { short + 1 };
            short == 0
        })
    }

    /// Whether the trumps of one hand give `want` tricks to our side, or else to the other.
    #[inline]
    pub fn side_by_trumps(&self, ours: bool, want: u8) -> Option<u64> {
        let rivals = if ours { !self.ours } else { self.ours };
        let mut side = (0..N).filter(|&player| self.is_ours(player) == ours);
        side.find_map(|player| self.by_trumps(player, rivals, want))
    }

    /// Whether the leader's side gets `want` tricks by cashing the leader's winners, crossing to a
    /// partner for more, and then waiting for its trumps.
    #[inline]
    pub fn by_cashing(&self, duties: &Duties, want: u8) -> Option<u64> {
        let mut cash =
            Cash { ending: self, duties, short: want, marks: 0, drawn: 0, plain: 0, room: want };
        if cash.draw_trumps(0) {
            return Some(cash.marks);
        }
        // A player left with nothing but trumps would have to ruff, and so take the lead.
        for friend in (0..N).filter(|&player| self.are_friends(0, player)) {
            if cash.has_trumps(friend) {
                cash.room = cash.room.min(self.left - self.length(friend, 0));
            }
        }
        let mut partners = (1..N).filter(|&player| self.are_friends(0, player));
        let done = cash.plain_suits(0, 0)
            || partners
                .find_map(|partner| Some((partner, cash.entry(partner)?)))
                .is_some_and(|(partner, entry)| cash.cross(partner, entry));
        if done {
            return Some(cash.marks);
        } else if cash.plain == 0 || duties.trumps == 0 {
            return None;
        }
        Some(cash.marks | self.side_by_trumps(self.is_ours(0), want - cash.plain)?)
    }
}

/// A count of winners. Methods that cash some say whether there are now enough.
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
    #[inline]
    fn is_trumps(&self, suit: usize) -> bool {
        suit == 0 && self.duties.trumps != 0
    }

    #[inline]
    fn has_trumps(&self, player: usize) -> bool {
        self.duties.trumps != 0 && self.ending.length(player, 0) > self.drawn
    }

    #[inline]
    fn has_top(&self, player: usize, suit: usize) -> bool {
        self.ending.hands[player] >> (16 * suit) & 1 == 1
    }

    /// How many rounds of a plain suit `player` can win before somebody could, or must, ruff.
    #[inline]
    fn rounds(&self, player: usize, suit: usize) -> u8 {
        let mut rounds = self.room - self.plain;
        for other in (0..N).filter(|&other| other != player && self.has_trumps(other)) {
            let is_foe = !self.ending.are_friends(0, other);
            if is_foe && self.duties.may_trump {
                return 0;
            } else if is_foe || self.duties.must_trump {
                rounds = rounds.min(self.ending.length(other, suit));
            }
        }
        rounds
    }

    /// Cashes up to `limit` winners of `player` in `suit`, and counts them.
    #[inline]
    fn take(&mut self, player: usize, suit: usize, limit: u8) -> u8 {
        let ending = self.ending;
        let tops = (ending.hands[player] >> (16 * suit)).trailing_ones() as u8;
        let others = (0..N).map(|other| ending.length(other, suit) * u8::from(other != player));
        let longest = others.max().unwrap_or(0);
        let winners = if tops >= longest { ending.length(player, suit) } else { tops };
        let taken = winners.min(limit).min(self.short);
        self.marks |= ((1 << taken.min(longest)) >> 1) << (16 * suit);
        self.short -= taken;
        taken
    }

    #[inline]
    fn draw_trumps(&mut self, player: usize) -> bool {
        if self.is_trumps(0) && !self.ending.locked && self.has_top(player, 0) {
            self.drawn = self.take(player, 0, self.short);
        }
        self.short == 0
    }

    #[inline]
    fn plain_suits(&mut self, player: usize, first: usize) -> bool {
        (0..4).map(|step| step ^ first).any(|suit| {
            if self.has_top(player, suit) && !self.is_trumps(suit) {
                self.plain += self.take(player, suit, self.rounds(player, suit));
            }
            self.short == 0
        })
    }

    /// A suit in which the leader can put `partner` on lead.
    #[inline]
    fn entry(&self, partner: usize) -> Option<usize> {
        (0..4).find(|&suit| {
            let is_open = || match self.is_trumps(suit) {
                true => !self.ending.locked,
                false => self.rounds(partner, suit) > 0,
            };
            self.has_top(partner, suit) && self.ending.hands[0] & lane(suit) != 0 && is_open()
        })
    }

    #[inline]
    fn cross(&mut self, partner: usize, entry: usize) -> bool {
        // The trick that crosses comes first, so trumps must leave it a place in the count.
        let crossing = u8::from(!self.is_trumps(entry));
        self.short -= crossing;
        self.draw_trumps(partner);
        self.short += crossing;
        self.plain_suits(partner, entry)
    }
}

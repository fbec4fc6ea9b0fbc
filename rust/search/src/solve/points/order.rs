//! Which cards differ, and which of them to try first.

use forehand_core::{MAX_SEATS, Seat, SeatSet};

use super::Worths;
use super::weights::{
    EACH_REPLY, HEADS, HELPED_LEAD, LOSING_LEAD, LOSING_REPLY, OVERTAKES, SAFE_REPLY, WINNING_LEAD,
    WINNING_REPLY, weigh,
};
use crate::solve::ranks::{Duties, NO_CARD, Prospect, Trick, each, lane_of};
use crate::tuning::tuned;

/// The longest hand that this search can take.
pub const MAX_HAND: usize = 10;
/// The score that puts the hint before the other leads.
const HINT_FIRST: i32 = 1000;

/// Cards in the order of their scores.
pub struct MovePicker {
    /// Each a score, above the six bits of a card's place.
    scored: [i32; MAX_HAND],
    count: usize,
    /// The cards that have not been ruled out.
    pub open: u64,
    /// The cards that a better one stands for.
    pub merged: u64,
}

impl MovePicker {
    #[inline]
    pub fn next(&mut self) -> Option<u64> {
        loop {
            let scored = self.scored[..self.count].iter().enumerate();
            let (at, &best) = scored.max_by_key(|&(_, &score)| score)?;
            self.count -= 1;
            self.scored[at] = self.scored[self.count];
            if self.open >> (best & 63) & 1 == 1 {
                return Some(1 << (best & 63));
            }
        }
    }
}

/// The hands as the search has them now, by seat.
pub struct Hands<'a> {
    pub cards: [u64; MAX_SEATS],
    pub next: [u8; MAX_SEATS],
    pub active: SeatSet,
    pub side: SeatSet,
    pub duties: Duties,
    pub worths: &'a Worths,
}

impl Hands<'_> {
    #[inline]
    pub fn is_ours(&self, seat: usize) -> bool {
        self.side.contains(Seat::new(seat))
    }

    #[inline]
    pub fn after(&self, seat: usize) -> usize {
        usize::from(self.next[seat % MAX_SEATS]) % MAX_SEATS
    }

    /// The hands that play between `seat` and `leader`, and whether each is a friend of `seat`.
    #[inline]
    fn later(&self, seat: usize, leader: usize) -> impl Iterator<Item = (u64, bool)> {
        std::iter::successors(Some(self.after(seat)), |&other| Some(self.after(other)))
            .take_while(move |&other| other != leader)
            .map(move |other| (self.cards[other], self.is_ours(other) == self.is_ours(seat)))
    }

    /// Scores `legal`, less any card that is worth the same as the one above it among `live`.
    #[inline]
    fn rate(&self, legal: u64, live: u64, mut score: impl FnMut(u64, i32) -> i32) -> MovePicker {
        let mut choices = MovePicker { scored: [0; MAX_HAND], count: 0, open: legal, merged: 0 };
        let (mut above, mut its_worth) = (0u64, (0, 0));
        for card in each(legal) {
            let worth = (self.worths.points(card), self.worths.weight(card));
            let touches = above & lane_of(card) != 0 && live & (card - above) == above;
            if !touches || worth != its_worth {
                let bit = card.trailing_zeros() as i32;
                choices.scored[choices.count] = score(card, worth.1.into()) << 6 | bit;
                choices.count += 1;
            } else {
                choices.merged |= card;
            }
            (above, its_worth) = (card, worth);
        }
        choices
    }

    /// The leads of `seat`, with `hint` first.
    #[inline]
    pub fn leads(&self, seat: usize, live: u64, hint: u64) -> MovePicker {
        let (mut led, mut help, mut threat, mut replies) = (0, NO_CARD, NO_CARD, 0);
        self.rate(self.cards[seat], live, |card, weight| {
            if card & led == 0 {
                (led, help, threat, replies) = (lane_of(card), NO_CARD, NO_CARD, 0);
                for (hand, is_friend) in self.later(seat, seat) {
                    let utmost = self.duties.utmost(hand, led);
                    if is_friend {
                        help = help.min(utmost);
                    } else {
                        threat = threat.min(utmost);
                        replies += self.duties.allowed(hand, led).count_ones() as i32;
                    }
                }
            }
            let depth = (card.trailing_zeros() & 15) as i32;
            let is_trump = card & self.duties.trumps != 0;
            let score = if card == hint {
                HINT_FIRST
            } else if card < threat {
                weigh(tuned!(WINNING_LEAD), weight, is_trump, depth)
            } else if help < threat {
                weigh(tuned!(HELPED_LEAD), weight, is_trump, depth)
            } else {
                weigh(tuned!(LOSING_LEAD), weight, is_trump, depth)
            };
            score + tuned!(EACH_REPLY) * replies
        })
    }

    /// The ways for `seat` to play one of `legal` to `trick`.
    #[inline]
    pub fn replies(
        &self,
        seat: usize,
        leader: usize,
        trick: Trick,
        legal: u64,
        live: u64,
    ) -> MovePicker {
        let friend_heads = self.is_ours(seat) == self.is_ours(trick.winner);
        let prospect = Prospect::new(&self.duties, trick, friend_heads, self.later(seat, leader));
        self.rate(legal, live, |card, weight| {
            let depth = (card.trailing_zeros() & 15) as i32;
            let is_trump = card & self.duties.trumps != 0;
            let [wins, heads] =
                [prospect.winning, prospect.heading].map(|cards| i32::from(card & cards != 0));
            if prospect.is_safe {
                weigh(tuned!(SAFE_REPLY), weight, is_trump, depth) + tuned!(OVERTAKES) * wins
            } else if wins == 1 {
                weigh(tuned!(WINNING_REPLY), weight, is_trump, depth)
            } else {
                weigh(tuned!(LOSING_REPLY), weight, is_trump, depth) + tuned!(HEADS) * heads
            }
        })
    }
}

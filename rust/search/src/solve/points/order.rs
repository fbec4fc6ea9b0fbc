//! Which cards differ, and which of them to try first.

use forehand_core::{MAX_SEATS, Seat, SeatSet};

use super::Worths;
use crate::solve::ranks::{Duties, NO_CARD, Prospect, Trick, each, lane_of};

/// Cards in the order of their scores.
pub struct Choices {
    /// Each a score, above the six bits of a card's place. No hand here has more than ten cards.
    scored: [i32; 10],
    count: usize,
}

impl Iterator for Choices {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let (at, &best) =
            self.scored[..self.count].iter().enumerate().max_by_key(|&(_, &score)| score)?;
        self.count -= 1;
        self.scored[at] = self.scored[self.count];
        Some(1 << (best & 63))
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
    fn rate(&self, legal: u64, live: u64, mut score: impl FnMut(u64, i32) -> i32) -> Choices {
        let mut choices = Choices { scored: [0; 10], count: 0 };
        let (mut above, mut its_worth) = (0u64, (0, 0));
        for card in each(legal) {
            let worth = (self.worths.points(card), self.worths.weight(card));
            let touches = above & lane_of(card) != 0 && live & (card - above) == above;
            if !touches || worth != its_worth {
                let bit = card.trailing_zeros() as i32;
                choices.scored[choices.count] = score(card, worth.1.into()) << 6 | bit;
                choices.count += 1;
            }
            (above, its_worth) = (card, worth);
        }
        choices
    }

    /// The leads of `seat`, with `hint` first.
    #[inline]
    pub fn leads(&self, seat: usize, live: u64, hint: u64) -> Choices {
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
            let trump = i32::from(card & self.duties.trumps != 0);
            let score = if card == hint {
                1000
            } else if card < threat {
                60 + 2 * weight + 10 * trump + 0 * depth
            } else if help < threat {
                40 + 2 * weight + 0 * trump + 0 * depth
            } else {
                -4 * weight + -10 * trump + 1 * depth
            };
            score - 6 * replies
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
    ) -> Choices {
        let friend_heads = self.is_ours(seat) == self.is_ours(trick.winner);
        let prospect = Prospect::new(&self.duties, trick, friend_heads, self.later(seat, leader));
        self.rate(legal, live, |card, weight| {
            let depth = (card.trailing_zeros() & 15) as i32;
            let trump = i32::from(card & self.duties.trumps != 0);
            if prospect.is_safe {
                4 * weight
                    + -30 * trump
                    + 2 * depth
                    + if card & prospect.winning != 0 { 0 } else { 0 }
            } else if card & prospect.winning != 0 {
                60 + 3 * weight + -25 * trump + 2 * depth
            } else {
                -4 * weight
                    + -30 * trump
                    + 2 * depth
                    + if card & prospect.heading != 0 { 0 } else { 0 }
            }
        })
    }
}

//! Which cards differ, and which of them to try first.

use super::ending::Ending;
use super::search::{Round, Search};
use crate::solve::ranks::{each, lane_of, strongest as lowest, weakest as highest};

/// The longest hand that this search can take.
pub const MAX_HAND: usize = 18;

/// Cards, from the best score down.
pub struct MovePicker {
    /// Each a score, above the six bits of a card's place.
    scored: [i32; MAX_HAND],
    count: usize,
}

impl MovePicker {
    /// Scores `legal`, less any card that touches a higher one which is worth the same.
    #[inline]
    fn new(ending: &Ending, legal: u64, mut score: impl FnMut(u64) -> i32) -> MovePicker {
        let ordinary = legal & !(ending.bad_card | ending.good_card);
        let mut choices = MovePicker { scored: [0; MAX_HAND], count: 0 };
        for card in each(legal & !(ordinary & ordinary >> 1)) {
            choices.scored[choices.count] = score(card) << 6 | card.trailing_zeros() as i32;
            choices.count += 1;
        }
        choices
    }
}

impl Iterator for MovePicker {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let scored = self.scored[..self.count].iter().enumerate();
        let (at, &best) = scored.max_by_key(|&(_, &score)| score)?;
        self.count -= 1;
        self.scored[at] = self.scored[self.count];
        Some(1 << (best & 63))
    }
}

/// How many cards of its suit are below `card`.
#[inline]
fn height(card: u64) -> i32 {
    card.trailing_zeros() as i32 & 15
}

#[inline]
fn times(weight: i32, holds: bool) -> i32 {
    weight * i32::from(holds)
}

impl Search<'_> {
    /// Whether player 0 can get what it needs only by a sweep.
    #[inline]
    fn must_sweep(&self, ending: &Ending, need: i16) -> bool {
        need > self.penalties.good_card.1 * i16::from(ending.good_card != 0)
    }

    /// The highest card that some opponent from `first` until the leader must play to a lead in `led`.
    #[inline]
    fn forced(&self, ending: &Ending, first: usize, led: u64) -> u64 {
        let (mut player, mut forced) = (first, 0);
        while player != ending.leader {
            forced = forced.max(lowest(ending.hands[player] & led) * u64::from(player != 0));
            player = self.after(player);
        }
        forced
    }

    /// The leads among `legal`, with `hint` first.
    #[inline]
    pub(super) fn leads(&self, ending: &Ending, need: i16, legal: u64, hint: u64) -> MovePicker {
        let (ours, next) = (ending.hands[0], self.after(ending.leader));
        let (exposed, must_sweep) = (ending.exposed_suits(ours), self.must_sweep(ending, need));
        MovePicker::new(ending, legal, |card| {
            let led = lane_of(card);
            let (held, forced) = (ours & led, self.forced(ending, next, led));
            let score = if must_sweep {
                times(100, card == highest(ending.live & led))
                    + times(50, led & self.suit != 0)
                    + height(card)
            } else if ending.leader == 0 {
                let loses = card < forced;
                times(200, loses) + times(40, led & exposed != 0)
                    - times(100, card == ending.bad_card && !loses)
                    + height(card)
                    - 10 * held.count_ones() as i32
            } else if lowest(held) > card.max(forced) {
                300 + times(100, card == ending.bad_card)
                    + times(50, led & self.suit != 0)
                    + height(card)
            } else {
                times(150, led & exposed != 0) + times(50, held != 0)
                    - times(100, card == ending.bad_card)
                    - height(card)
            };
            score + times(1000, card == hint)
        })
    }

    /// The ways for `player` to play one of `legal` to `round`.
    #[inline]
    pub(super) fn replies(
        &self,
        ending: &Ending,
        need: i16,
        player: usize,
        round: Round,
        legal: u64,
    ) -> MovePicker {
        let (ours, follows) = (ending.hands[0], legal & round.led != 0);
        let cost =
            |card: u64| times(300, card == ending.bad_card) + times(100, card & self.suit != 0);
        if self.must_sweep(ending, need) {
            return MovePicker::new(ending, legal, |card| {
                times(200, card & round.led > round.best) + times(cost(card), player != 0)
                    - height(card)
            });
        }
        let forced = round.best.max(self.forced(ending, self.after(player), round.led));
        if player == 0 {
            let (exposed, is_free) =
                (ending.exposed_suits(ours), self.cost(ending, round.cards) == 0);
            return MovePicker::new(ending, legal, |card| match (follows, card < forced) {
                (true, true) => 200 + cost(card) + height(card),
                (true, false) => times(100, is_free) - cost(card) + height(card),
                (false, _) => times(150, card & exposed != 0) + cost(card) / 3 + 4 * height(card),
            });
        }
        // The card with which player 0 holds the trick, or the least with which it will have to.
        let is_to_come = ending.leader != 0 && player >= ending.leader;
        let held = if is_to_come {
            lowest(ours & round.led)
        } else {
            round.best * u64::from(round.winner == 0)
        };
        let is_caught = held >= forced;
        MovePicker::new(ending, legal, |card| {
            let threatens = card < highest(ours & lane_of(card) & !round.cards);
            if is_caught && card & round.led < held {
                500 + cost(card) + height(card) - times(30, threatens)
            } else {
                height(card) - cost(card) - times(30, threatens)
            }
        })
    }
}

//! What has worked since the tables were last cleared. It corrects the order of the moves, and cannot change an answer.
//!
//! The same few suit holdings come up again and again in one search, so a mistake in the order need
//! be made only once or twice for each. The tables are indexed by hashes, and let them collide.

use super::ending::{Ending, rotate_shape};
use super::movepick::MoveKind;
use super::weights::LESSONS;
use crate::solve::ranks::{TOPS, Trick, each, spread};
use crate::tuning::tuned;

const HANDS: usize = 1 << 10;
const SUITS: usize = 1 << 13;
const CARDS: usize = 1 << 14;
/// The scores are kept in this many parts of a unit.
const PARTS: i16 = 16;
/// No score goes further from zero than this.
const LIMIT: i32 = 128 * PARTS as i32;

pub struct History {
    /// By the leader's suit lengths and top cards: a score for each kind of lead.
    hands: [[i16; 8]; HANDS],
    /// By a suit's lengths in all hands: scores for leading or discarding its top and its bottom.
    suits: [[i16; 2]; SUITS],
    /// By a player's holding and the trick: one more than the bit of the reply that last worked.
    cards: [u8; CARDS],
    is_used: bool,
}

/// Where the scores of one lead or discard are.
#[derive(Clone, Copy)]
pub struct Topic {
    /// None for a discard.
    hand: Option<usize>,
    suits: [usize; 4],
}

impl Topic {
    #[inline(always)]
    pub fn new<const N: usize>(ending: &Ending<N>, player: usize) -> Topic {
        let (shape, place) = (rotate_shape::<N>(ending.shape, player), ending.place(player) as u64);
        let who = place << 18 | u64::from(player == 0) << 20;
        let hand = ending.lengths(0) | place << 4 | (ending.hands[0] & TOPS) << 6;
        let mut suits = [0; 4];
        for (suit, slot) in (0..).zip(&mut suits) {
            *slot = spread(shape >> (16 * suit) & 0xffff | suit << 16 | who, SUITS);
        }
        Topic { hand: (player == 0).then_some(spread(hand, HANDS)), suits }
    }
}

impl History {
    pub const EMPTY: History = History {
        hands: [[0; 8]; HANDS],
        suits: [[0; 2]; SUITS],
        cards: [0; CARDS],
        is_used: false,
    };

    pub fn clear(&mut self) {
        if self.is_used {
            *self = History::EMPTY;
        }
    }

    /// What each suit's top and bottom cards gain, as words for [`MovePicker::adjust`].
    ///
    /// [`MovePicker::adjust`]: super::movepick::MovePicker::adjust
    #[inline(always)]
    pub fn scores(&self, topic: &Topic) -> [u64; 2] {
        let (by_hand, mut words) =
            (topic.hand.map_or([0; 8], |hand| self.hands[hand % HANDS]), [0u64; 2]);
        for (kind, by_hand) in by_hand.into_iter().enumerate() {
            let score =
                (by_hand + self.suits[topic.suits[kind % 4] % SUITS][kind / 4]) >> PARTS.ilog2();
            words[kind / 4] = words[kind / 4].wrapping_add((score as u64) << (16 * (kind % 4)));
        }
        words
    }

    /// Notes that `card` of `hand` worked, after the cards `failed`, with `left` tricks to play.
    #[inline(always)]
    pub fn learn(&mut self, topic: &Topic, hand: u64, card: u64, failed: u64, left: u8) {
        self.is_used = true;
        let (lessons, column) = (tuned!(LESSONS), usize::from(topic.hand.is_none()));
        let lesson = |row: usize| i32::from(lessons[row][column]);
        let mut nudge = |card: u64, step: i32| {
            let (kind, step) = (
                usize::from(MoveKind::of(card, hand).0) % 8,
                (step * i32::from(left)).clamp(-LIMIT, LIMIT),
            );
            // The step shrinks as the score nears the limit.
            let moved = |score: i16| {
                (i32::from(score) + step - i32::from(score) * step.abs() / LIMIT) as i16
            };
            if let Some(hand) = topic.hand {
                self.hands[hand][kind] = moved(self.hands[hand][kind]);
            }
            let score = &mut self.suits[topic.suits[kind % 4]][kind / 4];
            *score = moved(*score);
        };
        nudge(card, lesson(if failed == 0 { 2 } else { 0 }));
        each(failed).for_each(|card| nudge(card, -lesson(1)));
    }

    /// Where the reply of `player` to `trick` is kept. `usual` is the one that the rules of thumb prefer.
    #[inline(always)]
    pub fn slot<const N: usize>(
        ending: &Ending<N>,
        player: usize,
        trick: Trick,
        usual: u64,
        trumps: u64,
    ) -> usize {
        let (hand, who) = (ending.hands[player], (ending.place(player) << 2 | player) as u64);
        let holding = match hand & trick.led {
            0 => ending.lengths(player) ^ trick.led << 5 ^ (hand & trumps) << 20,
            suit => suit,
        };
        spread(
            holding.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
                ^ who << 13
                ^ trick.best
                ^ usual.rotate_left(21),
            CARDS,
        )
    }

    /// The reply that last worked, or 0.
    #[inline(always)]
    pub fn reply(&self, slot: usize) -> u64 {
        (1u128 << self.cards[slot] >> 1) as u64
    }

    #[inline(always)]
    pub fn note_reply(&mut self, slot: usize, card: u64) {
        self.cards[slot] = card.trailing_zeros() as u8 + 1;
    }
}

//! Which card to try first. Nothing here can change an answer, only how soon it comes.

use std::hint::select_unpredictable as select;

use forehand_core::{MAX_SEATS, SeatSet};

use super::Worths;
use super::weights::{CARDS, DISCARDED_SUITS, KINDS, LED_SUITS};
use crate::solve::ranks::{Duties, LANE, NO_CARD, TOPS, each, lengths, or, strongest, suits_of};
use crate::tuning::tuned;

/// The first of the three rows of [`CARDS`] for each kind of choice.
const REPLY: usize = 0;
const SAFE_REPLY: usize = 3;
const LEAD: usize = 6;
/// Keeps the number in each lane of a word above zero.
const RAISED: u64 = 0x4000 * TOPS;

/// How to score the cards of one choice.
#[derive(Clone, Copy, Default)]
pub struct Rating {
    row: usize,
    /// A card is one row further down for each of these that it is in.
    better: [u64; 2],
    /// What each suit adds, in its lane.
    suits: u64,
}

/// The hands at the start of a search, and what the search thinks of each.
pub struct Hands {
    /// By seat, with an open trick under its winner so far. What a seat holds now is those of them that are still in play.
    pub held: [u64; MAX_SEATS],
    /// The cards of the side that maximises.
    pub ours: u64,
    pub active: SeatSet,
    pub duties: Duties,
    /// The column of the weights.
    style: usize,
    /// By row of [`CARDS`], and by bit.
    scores: [[i16; 64]; KINDS],
}

/// In each lane, the bits before the first of `cards`.
#[inline(always)]
fn above(cards: u64) -> u64 {
    let cards = cards | TOPS << 15;
    (cards - TOPS) & !cards
}

impl Hands {
    pub fn new(
        held: [u64; MAX_SEATS],
        active: SeatSet,
        side: SeatSet,
        duties: Duties,
        worths: &Worths,
    ) -> Hands {
        let ours = side.iter().fold(0, |cards, seat| cards | held[seat.index()]);
        let style = if active.len() == 2 { 0 } else { 1 + usize::from(side.len() == 1) };
        let trumps = if duties.trumps == 0 { 0 } else { 16 };
        let scores = tuned!(CARDS, style).map(|row| {
            let [base, weight, trump, depth] = row[style].map(i16::from);
            std::array::from_fn(|bit| {
                base + weight * i16::from(worths.weights[bit])
                    + trump * i16::from(bit < trumps)
                    + depth * (bit % 16) as i16
            })
        });
        Hands { held, ours, active, duties, style, scores }
    }

    /// The cards of the side that `hand` is on.
    #[inline(always)]
    fn side_of(&self, hand: u64) -> u64 {
        select(hand & self.ours != 0, self.ours, !self.ours)
    }

    /// The one of `cards` with the highest score.
    #[inline(always)]
    pub fn best(&self, rating: &Rating, cards: u64) -> u64 {
        let score = |card: u64| {
            let bit = card.trailing_zeros() as usize % 64;
            let steps = (rating.better[0] >> bit & 1) + (rating.better[1] >> bit & 1);
            let own = self.scores[(rating.row + steps as usize).min(KINDS - 1)][bit];
            (i32::from(own) + i32::from((rating.suits >> (bit & 48)) as u16)) << 6 | bit as i32
        };
        1 << (each(cards).map(score).fold(i32::MIN, i32::max) & 63)
    }

    #[inline(always)]
    fn weigh<const N: usize>(&self, features: [u64; N], weights: [[i8; 3]; N]) -> u64 {
        let terms = features.into_iter().zip(weights);
        terms.fold(RAISED, |sum, (feature, row)| {
            sum.wrapping_add(feature.wrapping_mul(row[self.style % 3] as u64))
        })
    }

    /// The cards among `live` that could win a trick in the suit `led`.
    #[inline(always)]
    pub fn contenders(&self, led: u64, live: u64) -> u64 {
        let mut ruffers = self.duties.may_trump;
        if ruffers == 0 {
            for seat in self.active {
                let hand = self.held[seat.index()];
                ruffers |= select(hand & live & led == 0, hand, 0);
            }
        }
        live & (led | ruffers & self.duties.trumps)
    }

    /// The leads from `own`, when `live` are in play.
    #[inline(always)]
    pub fn leads(&self, own: u64, live: u64) -> Rating {
        let Duties { trumps, may_trump, must_trump, .. } = self.duties;
        let side = self.side_of(own);
        let (friends, foes) = (live & side & !own, live & !side);
        let (mut replies, mut voids, mut foe_ruffs, mut friend_ruffs) = (0, 0, 0, 0);
        for seat in self.active {
            let hand = self.held[seat.index()] & live & !own;
            let (lacks, if_foe) = (suits_of(hand) ^ TOPS, select(hand & foes != 0, u64::MAX, 0));
            let ruffs = select(hand & trumps != 0, (lacks | ((may_trump & 1) * TOPS)) & !LANE, 0);
            let free = u64::from(or(hand & must_trump, hand).count_ones());
            replies += (lacks * free) & if_foe;
            voids += lacks & if_foe;
            foe_ruffs |= ruffs & if_foe;
            friend_ruffs |= ruffs & !if_foe;
        }
        let unbeaten = above(foes) & !(foe_ruffs * LANE);
        let overruffs = select(friends & above(foes) & trumps != 0, TOPS, !foe_ruffs);
        let helped = (suits_of(friends & unbeaten) | friend_ruffs & overruffs) * LANE;
        let features = [
            replies + lengths(foes),
            lengths(own),
            foe_ruffs,
            suits_of(foes & above(own | friends)),
            voids,
        ];
        let suits = self.weigh(features, tuned!(LED_SUITS, self.style));
        Rating { row: LEAD, better: [helped | unbeaten, unbeaten], suits }
    }

    /// The replies from `own` to a trick in the suit `led`, which `best` heads. `later` are the cards
    /// of those still to play that could win it.
    #[inline(always)]
    pub fn replies(&self, own: u64, live: u64, led: u64, best: u64, later: u64) -> Rating {
        let side = self.side_of(own);
        let (help, threat) =
            (or(strongest(later & side), NO_CARD), or(strongest(later & !side), NO_CARD));
        let (heading, bar) = ((best - 1) & (led | self.duties.trumps), best.min(threat));
        let is_safe = ((best & side != 0) & (best < threat)) | (help < bar);
        let (foes, mut suits) = (live & !side, RAISED);
        if own & led == 0 {
            let features = [lengths(own), suits_of(own & above(foes)), suits_of(foes) ^ TOPS];
            suits = self.weigh(features, tuned!(DISCARDED_SUITS, self.style));
        }
        let row = select(is_safe, SAFE_REPLY, REPLY);
        Rating { row, better: [heading, heading & (bar - 1)], suits }
    }
}

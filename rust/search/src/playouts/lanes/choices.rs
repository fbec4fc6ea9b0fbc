//! [`TrickRules::legal`] for sorted hands, in which the legal cards are neighbours.

use fearless_simd::prelude::*;
use forehand_core::{Beat, TrickRules};

use super::code::{STRENGTH, TRUMP};
use super::row::{Row, Strip, max, min};
use crate::runtime::cpu::Vector;

/// The slots that may be played: those from `start` to `end`, and from `tail` to the hand's end.
pub struct LegalSlots<V> {
    start: V,
    end: V,
    tail: V,
}

/// The trick so far.
#[derive(Clone, Copy)]
pub struct Trick<V> {
    /// The suit bits of the card led.
    pub led: V,
    pub best: V,
    /// The place that played `best`.
    pub winner: V,
}

/// For each of `limits`, the first slot whose card is above it.
#[inline(always)]
fn first_above<S: Simd, V: Vector<S>, const N: usize>(
    strip: Strip<S, V>,
    hand: &[Row],
    limits: [V; N],
) -> [V; N] {
    let mut slots = [strip.splat(hand.len()); N];
    for row in hand {
        let card = strip.get(row);
        for (i, slot) in slots.iter_mut().enumerate() {
            *slot += card.simd_gt(limits[i]).to_vector();
        }
    }
    slots
}

/// What may be led. Cards from the code `special` up must wait until `broken` is not 0.
#[inline(always)]
pub fn leads<S: Simd, V: Vector<S>>(
    strip: Strip<S, V>,
    rules: &TrickRules,
    hand: &[Row],
    special: u8,
    broken: V,
) -> LegalSlots<V> {
    let (start, size) = (strip.splat(0_u8), strip.splat(hand.len()));
    let mut end = size;
    if rules.lead_ban.is_some() {
        let [banned] = first_above(strip, hand, [strip.splat(special - 1)]);
        end = (broken.simd_eq(0) & banned.simd_gt(0)).select(banned, size);
    }
    LegalSlots { start, end, tail: size }
}

/// What may be played to `trick`. Under [`Beat::InSuit`], its `best` is the best of the suit led.
#[inline(always)]
pub fn answers<S: Simd, V: Vector<S>>(
    strip: Strip<S, V>,
    rules: &TrickRules,
    hand: &[Row],
    trick: Trick<V>,
) -> LegalSlots<V> {
    let (zero, size) = (strip.splat(0_u8), strip.splat(hand.len()));
    let (below, top) = (trick.led - 1, trick.led | STRENGTH as i8);
    if !rules.must_trump && !rules.may_trump && rules.beat == Beat::Never {
        let [start, end] = first_above(strip, hand, [below, top]);
        let void = start.simd_eq(end);
        return LegalSlots {
            start: void.select(zero, start),
            end: void.select(size, end),
            tail: size,
        };
    }
    let limits = [below, top, strip.splat(TRUMP - 1), trick.best];
    let [start, end, trumps, higher] = first_above(strip, hand, limits);
    let void = start.simd_eq(end);
    let mut tail = if rules.may_trump { max(trumps, end) } else { size };
    tail = void.select(trumps, tail);
    // Without the suit led, the plain cards are allowed as well, unless a trump must be played.
    let spare = if rules.must_trump { trumps.simd_eq(size).select(size, zero) } else { trumps };
    let allowed =
        LegalSlots { start: void.select(zero, start), end: void.select(spare, end), tail };
    if rules.beat == Beat::Never {
        return allowed;
    }
    let tail = if rules.beat == Beat::InSuit { size } else { max(tail, higher) };
    let beating = LegalSlots { start: min(max(start, higher), end), end, tail };
    let mut must_beat = end.simd_gt(beating.start) | size.simd_gt(beating.tail);
    if rules.beat == Beat::WhenTrumpsAreLed {
        must_beat &= trick.led.simd_eq(TRUMP as i8);
    }
    LegalSlots {
        start: must_beat.select(beating.start, allowed.start),
        end: must_beat.select(beating.end, allowed.end),
        tail: must_beat.select(beating.tail, allowed.tail),
    }
}

impl<V> LegalSlots<V> {
    #[inline(always)]
    pub fn count<S: Simd>(&self, size: V) -> V
    where
        V: Vector<S>,
    {
        self.end - self.start + size - self.tail
    }

    /// The slot that has `n` choices before it.
    #[inline(always)]
    pub fn nth<S: Simd>(&self, n: V) -> V
    where
        V: Vector<S>,
    {
        let slot = self.start + n;
        self.end.simd_gt(slot).select(slot, slot - self.end + self.tail)
    }
}

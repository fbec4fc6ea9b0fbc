//! Random play of a batch's tricks, a vector of tables at a time.

use fearless_simd::prelude::*;
use forehand_core::{Beat, TrickRules};

use super::batch::{Endings, Hands, LaneBatch, MARKS, SLOTS, Shape, Starts};
use super::choices::{Trick, answers, leads};
use super::code::{BLANK, Codes, STRENGTH, SUIT, TRUMP};
use super::rng::LaneRng;
use super::row::{Row, Strip, max, min};
use crate::runtime::cpu::{Vector, Wide};

/// Plays the first `lanes` tables of `batch` to their endings. The starts can be played again.
pub struct Play<'a> {
    pub batch: &'a mut LaneBatch,
    pub codes: &'a Codes,
    pub lanes: usize,
}

impl Wide for Play<'_> {
    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) {
        let Play { batch, codes, lanes } = self;
        for first in (0..lanes).step_by(2 * V::LEN) {
            let (a, b) = (Strip::<S, V>::new(simd, first), Strip::new(simd, first + V::LEN));
            prepare(a, batch);
            prepare(b, batch);
            play([Tables::load(a, batch), Tables::load(b, batch)], batch, codes);
        }
    }
}

/// What one strip's tables have beside their hands.
struct Tables<S: Simd, V: Vector<S>> {
    strip: Strip<S, V>,
    rng: LaneRng<S, V>,
    leader: V,
    /// Not 0 where any card may be led.
    broken: V,
    trick: Trick<V>,
}

/// Sorts the starting hands if they are new, and sets out the hands and the tallies from them.
#[inline(always)]
fn prepare<S: Simd, V: Vector<S>>(strip: Strip<S, V>, batch: &mut LaneBatch) {
    let LaneBatch { shape, starts, sorted, hands, endings, .. } = batch;
    for place in 0..shape.players {
        let start = &mut starts.hands[place][..shape.tricks];
        if !*sorted {
            sort(strip, &mut start[..shape.tricks - usize::from(place < shape.place)]);
        }
        for (slot, card) in start.iter().enumerate() {
            strip.set(&mut hands[place][slot], strip.get(card));
        }
        strip.set(&mut endings.tricks[place], strip.splat(0_u8));
        strip.set(&mut endings.worth[place], strip.get(&starts.worth[place]));
    }
    for takers in &mut endings.takers {
        strip.set(takers, strip.splat(0_u8));
    }
}

#[inline(always)]
fn sort<S: Simd, V: Vector<S>>(strip: Strip<S, V>, hand: &mut [Row]) {
    for next in 1..hand.len() {
        let mut card = strip.get(&hand[next]);
        for slot in &mut hand[..next] {
            let held = strip.get(slot);
            strip.set(slot, min(held, card));
            card = max(held, card);
        }
        strip.set(&mut hand[next], card);
    }
}

/// Each card waits on the one before it, so two strips take turns and fill each other's waits.
#[inline(always)]
fn play<S: Simd, V: Vector<S>>(mut pair: [Tables<S, V>; 2], batch: &mut LaneBatch, codes: &Codes) {
    let Shape { players, tricks, place: mut first } = batch.shape;
    let (rules, special, [a, b]) = (codes.rules, codes.special, &mut pair);
    for size in (1..=tricks).rev() {
        for place in first..players {
            let (earlier, later) = batch.hands[..players].split_at_mut(place);
            let hand = &mut later[0][..size];
            let (x, y) = (
                a.choose(&rules, special, earlier, hand),
                b.choose(&rules, special, earlier, hand),
            );
            a.play(place, hand, x);
            b.play(place, hand, y);
        }
        first = 0;
        a.end_trick(batch, codes, size);
        b.end_trick(batch, codes, size);
    }
    a.store(batch);
    b.store(batch);
}

impl<S: Simd, V: Vector<S>> Tables<S, V> {
    #[inline(always)]
    fn load(strip: Strip<S, V>, batch: &LaneBatch) -> Self {
        let Starts { leader, broken, led, best, winner, .. } = &batch.starts;
        Tables {
            strip,
            rng: LaneRng::load(strip, &batch.seeds),
            leader: strip.get(leader),
            broken: strip.get(broken),
            trick: Trick { led: strip.get(led), best: strip.get(best), winner: strip.get(winner) },
        }
    }

    #[inline(always)]
    fn store(&self, batch: &mut LaneBatch) {
        self.strip.set(&mut batch.endings.last, self.leader);
        self.rng.store(self.strip, &mut batch.seeds);
    }

    /// The slot of a uniformly random legal card. The `earlier` hands have played to this trick.
    #[inline(always)]
    fn choose(
        &mut self,
        rules: &TrickRules,
        special: u8,
        earlier: &[[Row; SLOTS]],
        hand: &[Row],
    ) -> V {
        let (strip, mut trick) = (self.strip, self.trick);
        if rules.beat == Beat::InSuit {
            trick.best = trick.led;
            for slots in earlier {
                let card = strip.get(&slots[hand.len() - 1]);
                trick.best =
                    max(trick.best, card & (card & SUIT as i8).simd_eq(trick.led).to_vector());
            }
        }
        let choices = match earlier.len() {
            _ if hand.len() == 1 => return strip.splat(0_u8),
            0 => leads(strip, rules, hand, special, self.broken),
            _ => answers(strip, rules, hand, trick),
        };
        choices.nth(self.rng.below(choices.count(strip.splat(hand.len()))))
    }

    #[inline(always)]
    fn play(&mut self, place: usize, hand: &mut [Row], slot: V) {
        self.trick = after(self.strip, self.trick, place, take(self.strip, hand, slot));
    }

    /// Credits the trick that hands of `size` cards have played, and gives its winner the lead.
    #[inline(always)]
    fn end_trick(&mut self, batch: &mut LaneBatch, codes: &Codes, size: usize) {
        let LaneBatch { shape: Shape { players, .. }, starts, hands, endings, .. } = batch;
        let (strip, trick, players) = (self.strip, self.trick, *players);
        self.broken |= trick.best.simd_gt(TRUMP as i8 - 1).to_vector();
        if let Some(breaker) = codes.breaker {
            for hand in &hands[..players] {
                let card = strip.get(&hand[size - 1]);
                let is_special = card.simd_gt(codes.special as i8 - 1);
                self.broken |= (is_special | card.simd_eq(breaker as i8)).to_vector();
            }
        }
        let leader = self.leader + trick.winner;
        let leader = leader.simd_gt(players as i8 - 1).select(leader - players as i8, leader);
        for (seat, won) in endings.tricks[..players].iter_mut().enumerate() {
            strip.set(won, strip.get(won) - leader.simd_eq(strip.splat(seat)).to_vector());
        }
        if let Some(worth) = &codes.worth {
            collect(
                strip,
                &hands[..players],
                size - 1,
                (worth, codes.special),
                starts,
                leader,
                endings,
            );
        }
        match players {
            2 => turn::<S, V, 2>(strip, hands, size - 1, trick.winner),
            3 => turn::<S, V, 3>(strip, hands, size - 1, trick.winner),
            4 => turn::<S, V, 4>(strip, hands, size - 1, trick.winner),
            5 => turn::<S, V, 5>(strip, hands, size - 1, trick.winner),
            6 => turn::<S, V, 6>(strip, hands, size - 1, trick.winner),
            7 => turn::<S, V, 7>(strip, hands, size - 1, trick.winner),
            _ => turn::<S, V, 8>(strip, hands, size - 1, trick.winner),
        }
        self.leader = leader;
    }
}

/// Moves the card in `slot` to the end of `hand`, and the higher cards down to close the gap.
#[inline(always)]
fn take<S: Simd, V: Vector<S>>(strip: Strip<S, V>, hand: &mut [Row], slot: V) -> V {
    let (mut card, mut at) = (strip.get(&hand[0]), strip.splat(0_u8));
    for i in 1..hand.len() {
        let (next, later) = (strip.get(&hand[i]), slot.simd_gt(at));
        strip.set(&mut hand[i - 1], later.select(card, next));
        card = later.select(next, card);
        at += 1;
    }
    strip.set(&mut hand[hand.len() - 1], card);
    card
}

/// `trick` after `place` plays `card` to it, or leads it.
#[inline(always)]
fn after<S: Simd, V: Vector<S>>(
    strip: Strip<S, V>,
    trick: Trick<V>,
    place: usize,
    card: V,
) -> Trick<V> {
    let suit = card & SUIT as i8;
    if place == 0 {
        return Trick { led: suit, best: card, winner: strip.splat(place) };
    }
    let power = card & (suit.simd_eq(trick.led) | suit.simd_eq(TRUMP as i8)).to_vector();
    let winner = power.simd_gt(trick.best).select(strip.splat(place), trick.winner);
    Trick { led: trick.led, best: max(power, trick.best), winner }
}

/// Credits `winner` with the worth of the trick in `slot`, and with any marked card in it.
#[inline(always)]
fn collect<S: Simd, V: Vector<S>>(
    strip: Strip<S, V>,
    hands: &[[Row; SLOTS]],
    slot: usize,
    ([plain, special], least_special): (&[[u8; 16]; 2], u8),
    starts: &Starts,
    winner: V,
    endings: &mut Endings,
) {
    let (plain, special) = (strip.table(plain), strip.table(special));
    let mut sum = strip.splat(0_u8);
    let mut found = [strip.splat(0_u8); MARKS];
    for hand in hands {
        let card = strip.get(&hand[slot]);
        let strength = (card & STRENGTH as i8).to_bytes();
        let worth = card.simd_gt(least_special as i8 - 1).select(
            special.swizzle_dyn_within_blocks(strength),
            plain.swizzle_dyn_within_blocks(strength),
        );
        sum += worth & card.simd_gt(BLANK as i8).to_vector();
        for (i, found) in found.iter_mut().enumerate() {
            *found |= card.simd_eq(strip.get(&starts.marks[i])).to_vector();
        }
    }
    for (seat, worth) in endings.worth[..hands.len()].iter_mut().enumerate() {
        strip.add(worth, sum & winner.simd_eq(strip.splat(seat)).to_vector());
    }
    for (i, takers) in endings.takers.iter_mut().enumerate() {
        strip.add(takers, found[i] & (winner + 1));
    }
}

/// Turns the table, a power of two at a time, until the hand at `place` is at place 0.
#[inline(always)]
fn turn<S: Simd, V: Vector<S>, const PLAYERS: usize>(
    strip: Strip<S, V>,
    hands: &mut Hands,
    size: usize,
    place: V,
) {
    for slot in 0..size {
        let mut cards = [place; PLAYERS];
        for (i, hand) in hands[..PLAYERS].iter().enumerate() {
            cards[i] = strip.get(&hand[slot]);
        }
        for power in 0..PLAYERS.next_power_of_two().ilog2() {
            let (stays, before) = ((place & (1_i8 << power)).simd_eq(0), cards);
            for (i, card) in cards.iter_mut().enumerate() {
                *card = stays.select(before[i], before[(i + (1 << power)) % PLAYERS]);
            }
        }
        for (i, hand) in hands[..PLAYERS].iter_mut().enumerate() {
            strip.set(&mut hand[slot], cards[i]);
        }
    }
}

//! Counting and drawing hands when each may hold only some of the unseen cards.
//!
//! Cards that the same places may have are of one *kind*. The limited places take their cards in
//! turn, and all that matters to the later ones is how many of each kind are left. So the ways to
//! finish are counted once for each such remainder, and a place's *share* (how many of each kind it
//! takes) is drawn in proportion to the deals that have it.

use std::collections::BTreeMap;
use std::ops::Range;

use forehand_core::{Card, CardSet, Rng, SeatSet};

use super::places::{Place, Slot};
use super::{Odds, Pack};

/// Suits, or with two hidden hands the four ways for a card to be allowed, make four. Each stray,
/// and each card that a rule singles out, may add one.
const KINDS: usize = 8;
/// The most places that cannot have just any card.
const MAX_LIMITED: usize = 16;
/// The room that the lists of a count start with. Most never outgrow it.
const ROOM: usize = 32;

/// A number of cards of each kind.
type KindCounts = [u8; KINDS];

/// `CHOOSE[n][k]`. Counts reach 10**36, so they are floats: each is right to about 1 in 10**15, and
/// is zero only when it truly is.
pub static CHOOSE: [[f64; 65]; 65] = {
    let mut table = [[0.0; 65]; 65];
    let mut n = 0;
    while n <= 64 {
        table[n][0] = 1.0;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

#[derive(Clone, Debug)]
struct Share {
    cards: KindCounts,
    /// The deals with this share, or with an earlier one from the same remainder.
    ways_so_far: f64,
    /// The next place's shares, after this one.
    next: Range<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Shares {
    unseen: CardSet,
    /// The unseen cards, if no place is limited.
    whole: Option<Pack>,
    /// Every place for unseen cards, the most limited first.
    takers: Vec<Place>,
    limited: usize,
    /// How many of the limited places have shares. Each of the others is allowed all that those
    /// before it are, so it can take any cards that it is allowed.
    sharing: usize,
    kinds: Vec<Pack>,
    shares: Vec<Share>,
    first: Range<u32>,
}

impl Shares {
    /// None if the places cannot be filled from `unseen`.
    #[inline(always)]
    pub fn count(unseen: CardSet, mut takers: Vec<Place>) -> Option<Shares> {
        takers.sort_by_key(|taker| taker.allowed.len());
        let limited = takers.iter().filter(|taker| taker.allowed != unseen).count();
        assert!(limited <= MAX_LIMITED, "the clues limit more than {MAX_LIMITED} places");
        let (kinds, shares) = (Vec::new(), Vec::new());
        let mut counted = Shares {
            unseen,
            whole: (limited == 0).then(|| Pack::of(unseen)),
            takers,
            limited,
            sharing: limited.saturating_sub(1),
            kinds,
            shares,
            first: 0..0,
        };
        let any = match counted.takers[..limited] {
            [] => true,
            [only] => only.allowed.len() >= only.needs.into(),
            _ => counted.count_shares(&[], |_, _| 1.0).0 > 0.0,
        };
        any.then_some(counted)
    }

    /// For `takers` that are all limited, of which the first so many are `sharing`. With it go the
    /// deals that all the ways stand for, and the cards that each of those with shares could have.
    pub fn weighted(
        unseen: CardSet,
        takers: Vec<Place>,
        sharing: usize,
        splits: &[CardSet],
        weight: impl Weight,
    ) -> (Shares, f64, [CardSet; MAX_LIMITED]) {
        let (limited, (kinds, shares)) = (takers.len(), Default::default());
        let mut counted =
            Shares { unseen, whole: None, takers, limited, sharing, kinds, shares, first: 0..0 };
        let (ways, cards) = counted.count_shares(splits, weight);
        (counted, ways, cards)
    }

    /// The unseen cards, and the places for them.
    pub fn places(&self) -> (CardSet, Vec<Place>) {
        (self.unseen, self.takers.clone())
    }

    /// Returns the ways to fill the places, and the cards that each of those with shares could have.
    fn count_shares(
        &mut self,
        splits: &[CardSet],
        weight: impl Weight,
    ) -> (f64, [CardSet; MAX_LIMITED]) {
        let takers = &self.takers[..self.limited];
        let mut left = takers.iter().fold(CardSet::EMPTY, |all, taker| all | taker.allowed);
        let mut kinds = Vec::with_capacity(KINDS);
        while let Some(card) = left.first() {
            let alike =
                |kind, set: CardSet| if set.contains(card) { kind & set } else { kind - set };
            let kind = takers
                .iter()
                .map(|taker| taker.allowed)
                .chain(splits.iter().copied())
                .fold(left, alike);
            kinds.push(kind);
            left -= kind;
        }
        assert!(kinds.len() <= KINDS, "the clues tell more than {KINDS} kinds of card apart");
        let (mut all, mut strides, mut remainders) = ([0; KINDS], [0; KINDS], 1);
        for (i, kind) in kinds.iter().enumerate() {
            (all[i], strides[i]) = (kind.len() as u8, remainders);
            remainders *= kind.len() + 1;
        }
        let mut counter = Counter {
            takers,
            offers: std::array::from_fn(|turn| {
                let allowed = takers.get(turn).map_or(CardSet::EMPTY, |taker| taker.allowed);
                let is_offered = |i: usize| kinds.get(i).is_some_and(|kind| kind.meets(allowed));
                u64::from_le_bytes(std::array::from_fn(|i| u8::MAX * u8::from(is_offered(i))))
            }),
            kinds: kinds.len(),
            choices: Vec::with_capacity(ROOM),
            ends: [0; MAX_LIMITED + 1],
            sharing: self.sharing,
            possible: [CardSet::EMPTY; MAX_LIMITED],
            seen: vec![0; remainders],
            counted: Vec::with_capacity(ROOM),
            open: Vec::with_capacity(ROOM),
            shares: Vec::with_capacity(ROOM),
        };
        for (turn, taker) in takers[..self.sharing].iter().enumerate() {
            let offered = counter.offered(turn, all);
            let offered = &offered[..kinds.len()];
            let first = first_share(offered, taker.needs);
            for cards in std::iter::successors(first, |&cards| next_share(offered, cards)) {
                counter.choices.extend(Choice::new(cards, taker, &kinds, &strides, &weight));
            }
            counter.ends[turn + 1] = counter.choices.len();
        }
        let (ways, first) = counter.count(0, all, remainders - 1);
        let possible = counter.possible;
        (self.shares, self.first) = (counter.shares, first);
        self.kinds = kinds.into_iter().map(Pack::of).collect();
        (ways, possible)
    }

    /// Adds the unseen cards to `slots`, and makes `rest` those left over.
    #[inline(always)]
    pub fn deal(&self, slots: &mut [CardSet], rest: &mut Pack, rng: &mut Rng) {
        let (limited, free) = self.takers.split_at(self.limited);
        if let Some(whole) = &self.whole {
            *rest = *whole;
        } else {
            let (sharing, others) = limited.split_at(self.sharing);
            let mut left = self.unseen;
            if !sharing.is_empty() {
                left -= self.deal_shares(sharing, slots, rng);
            }
            for taker in others {
                rest.fill(left & taker.allowed);
                let cards = rest.take(taker.needs.into(), rng);
                slots[taker.slot.index()] |= cards;
                left -= cards;
            }
            rest.fill(left);
        }
        for taker in free {
            slots[taker.slot.index()] |= rest.take(taker.needs.into(), rng);
        }
    }

    /// Adds `scale` times the chance that each of `seats` gets each card.
    pub fn add_odds(&self, scale: f64, seats: SeatSet, odds: &mut Odds) {
        let mut add = |taker: &Place, card: Card, chance: f64| {
            if let Some(seat) = seats.iter().find(|&seat| Slot::hand(seat) == taker.slot) {
                odds.0[seat][card.index()] += scale * chance;
            }
        };
        let kinds: Vec<CardSet> = self.kinds.iter().map(Pack::cards).collect();
        let all = std::array::from_fn(|i| kinds.get(i).map_or(0, |kind| kind.len() as u8));
        // Each remainder that the takers so far can leave, with its shares and its chance.
        let mut remainders = BTreeMap::from([(all, (self.first.clone(), 1.0))]);
        for taker in &self.takers[..self.sharing] {
            let mut expected = [0.0; KINDS];
            for (left, (range, chance)) in std::mem::take(&mut remainders) {
                let shares = &self.shares[range.start as usize..range.end as usize];
                let (ways, mut before) = (shares[shares.len() - 1].ways_so_far, 0.0);
                for share in shares {
                    let chance = chance * (share.ways_so_far - before) / ways;
                    before = share.ways_so_far;
                    for (expected, count) in expected.iter_mut().zip(share.cards) {
                        *expected += chance * f64::from(count);
                    }
                    let rest = less(left, share.cards).expect("a share is of what is left");
                    remainders.entry(rest).or_insert((share.next.clone(), 0.0)).1 += chance;
                }
            }
            for (kind, expected) in kinds.iter().zip(expected) {
                kind.iter().for_each(|card| add(taker, card, expected / kind.len() as f64));
            }
        }
        for (left, (_, chance)) in remainders {
            // The chance that each card is still to be had.
            let mut still = [1.0; 64];
            for (kind, left) in kinds.iter().zip(left) {
                let share = f64::from(left) / kind.len() as f64;
                kind.iter().for_each(|card| still[card.index()] = share);
            }
            for taker in &self.takers[self.sharing..] {
                let offered: f64 = taker.allowed.iter().map(|card| still[card.index()]).sum();
                let share = f64::from(taker.needs) / offered.round();
                for card in taker.allowed {
                    add(taker, card, chance * share * still[card.index()]);
                    still[card.index()] *= 1.0 - share;
                }
            }
        }
    }

    /// Deals to `takers`, and returns all that they got.
    #[inline(never)]
    fn deal_shares(&self, takers: &[Place], slots: &mut [CardSet], rng: &mut Rng) -> CardSet {
        let (mut chosen, mut range) = ([[0; KINDS]; MAX_LIMITED], &self.first);
        for chosen in &mut chosen[..takers.len()] {
            let shares = &self.shares[range.start as usize..range.end as usize];
            let (last, others) = shares.split_last().expect("a counted share leads to a deal");
            let target = rng.unit() * last.ways_so_far;
            let share = &shares[others.partition_point(|share| share.ways_so_far <= target)];
            (*chosen, range) = (share.cards, &share.next);
        }
        let mut dealt = CardSet::EMPTY;
        for (i, kind) in self.kinds.iter().enumerate() {
            let mut kind = *kind;
            for (taker, chosen) in takers.iter().zip(&chosen) {
                let cards = kind.take(chosen[i].into(), rng);
                slots[taker.slot.index()] |= cards;
                dealt |= cards;
            }
        }
        dealt
    }
}

/// How many deals one way to fill a place stands for, given the place's number and a function that
/// counts its cards in a set.
pub trait Weight: Fn(usize, &dyn Fn(CardSet) -> usize) -> f64 {}
impl<F: Fn(usize, &dyn Fn(CardSet) -> usize) -> f64> Weight for F {}

/// The ways to finish a deal, and the shares that the next place can take.
type Counted = (f64, Range<u32>);

/// A share that a place may take, if enough cards are left for it.
#[derive(Clone, Copy)]
struct Choice {
    cards: KindCounts,
    /// What it takes from the number of a remainder.
    step: usize,
    weight: f64,
    /// All the cards of the kinds that it has.
    kinds: CardSet,
}

impl Choice {
    /// None if it stands for no deals.
    #[inline]
    fn new(
        cards: KindCounts,
        taker: &Place,
        kinds: &[CardSet],
        strides: &[usize; KINDS],
        weight: &impl Weight,
    ) -> Option<Choice> {
        let held = || kinds.iter().zip(cards).filter(|&(_, n)| n > 0);
        let among = |set: CardSet| {
            held().filter(|(kind, _)| kind.meets(set)).map(|(_, n)| usize::from(n)).sum()
        };
        let weight = weight(taker.slot.index(), &among);
        (weight > 0.0).then(|| Choice {
            cards,
            step: strides.iter().zip(cards).map(|(stride, n)| stride * usize::from(n)).sum(),
            weight,
            kinds: held().fold(CardSet::EMPTY, |all, (&kind, _)| all | kind),
        })
    }
}

struct Counter<'a> {
    takers: &'a [Place],
    sharing: usize,
    kinds: usize,
    /// For each taker, a mask with a full byte for each kind that it is allowed.
    offers: [u64; MAX_LIMITED],
    /// The choices of each taker that has shares, and where those of each start and end.
    choices: Vec<Choice>,
    ends: [usize; MAX_LIMITED + 1],
    possible: [CardSet; MAX_LIMITED],
    /// For each remainder, 0 or its place in `counted` plus 1. Its size tells whose turn it is.
    seen: Vec<u32>,
    counted: Vec<Counted>,
    /// The shares found so far of each remainder that is being counted.
    open: Vec<Share>,
    shares: Vec<Share>,
}

impl Counter<'_> {
    /// What taker `turn` may have of `left`.
    #[inline]
    fn offered(&self, turn: usize, left: KindCounts) -> KindCounts {
        (u64::from_le_bytes(left) & self.offers[turn]).to_le_bytes()
    }

    /// Counts the ways for taker `turn` and all later ones to take their cards from `left`, which is
    /// remainder number `index`.
    #[inline(always)]
    fn count(&mut self, turn: usize, left: KindCounts, index: usize) -> Counted {
        if turn == self.sharing {
            let (mut ways, mut taken) = (1.0, 0);
            for (turn, taker) in self.takers.iter().enumerate().skip(turn) {
                let offered = self.offered(turn, left).iter().sum::<u8>().saturating_sub(taken);
                ways *= CHOOSE[usize::from(offered)][usize::from(taker.needs)];
                taken += taker.needs;
            }
            return (ways, 0..0);
        }
        match self.seen[index].checked_sub(1) {
            Some(place) => self.counted[place as usize].clone(),
            None => self.count_anew(turn, left, index),
        }
    }

    fn count_anew(&mut self, turn: usize, left: KindCounts, index: usize) -> Counted {
        let (mark, mut ways) = (self.open.len(), 0.0);
        for choice in self.ends[turn]..self.ends[turn + 1] {
            let Choice { cards, step, weight, kinds } = self.choices[choice];
            let Some(rest) = less(left, cards) else { continue };
            let (later, next) = self.count(turn + 1, rest, index - step);
            if later > 0.0 {
                let choose = |(&n, k): (&u8, u8)| CHOOSE[usize::from(n)][usize::from(k)];
                let picks: f64 = left[..self.kinds].iter().zip(cards).map(choose).product();
                ways += weight * later * picks;
                self.open.push(Share { cards, ways_so_far: ways, next });
                self.possible[turn] |= kinds;
            }
        }
        let start = self.shares.len() as u32;
        self.shares.extend(self.open.drain(mark..));
        let counted = (ways, start..self.shares.len() as u32);
        self.counted.push(counted.clone());
        self.seen[index] = self.counted.len() as u32;
        counted
    }
}

/// What `share` leaves of `left`; none if it has too many of some kind.
#[inline]
fn less(left: KindCounts, share: KindCounts) -> Option<KindCounts> {
    // No count reaches 128, so a byte has its top bit set only if some byte has had to borrow.
    let rest = u64::from_le_bytes(left).wrapping_sub(u64::from_le_bytes(share));
    (rest & u64::from_le_bytes([0x80; KINDS]) == 0).then_some(rest.to_le_bytes())
}

/// `count` of the `offered` cards, from the earliest kinds.
fn first_share(offered: &[u8], mut count: u8) -> Option<KindCounts> {
    let mut share = [0; KINDS];
    for (taken, &offered) in share.iter_mut().zip(offered) {
        *taken = offered.min(count);
        count -= *taken;
    }
    (count == 0).then_some(share)
}

/// The next share of the same size, as an odometer would turn.
fn next_share(offered: &[u8], mut share: KindCounts) -> Option<KindCounts> {
    let mut below = 0;
    for (i, &most) in offered.iter().enumerate() {
        if below > 0 && share[i] < most {
            share[i] += 1;
            share[..i].copy_from_slice(&first_share(&offered[..i], below - 1)?[..i]);
            return Some(share);
        }
        below += share[i];
    }
    None
}

//! Counting and drawing hands when each may hold only some of the unseen cards.
//!
//! Cards that the same places may have are of one *kind*. The limited places take their cards in
//! turn, and all that matters to the later ones is how many of each kind are left. So the ways to
//! finish are counted once for each such remainder, and a place's *share* (how many of each kind it
//! takes) is drawn in proportion to the deals that have it.

use std::ops::Range;

use forehand_core::{CardSet, Rng};

use super::Pack;
use super::places::Place;

/// Suits, or with two hidden hands the four ways for a card to be allowed, make four. Each stray,
/// and each card that a rule singles out, may add one.
const KINDS: usize = 8;
/// The most places that cannot have just any card.
const MAX_LIMITED: usize = 16;

/// A number of cards of each kind.
type KindCounts = [u8; KINDS];

/// `CHOOSE[n][k]`. Counts reach 10**36, so they are floats: each is right to about 1 in 10**15, and
/// is zero only when it truly is.
pub(super) static CHOOSE: [[f64; 65]; 65] = {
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
    unseen: Pack,
    /// Every place for unseen cards, the most limited first.
    takers: Vec<Place>,
    limited: usize,
    kinds: Vec<Pack>,
    /// For every limited place but the last, which can take any cards that it is allowed.
    shares: Vec<Share>,
    first: Range<u32>,
}

impl Shares {
    /// None if the places cannot be filled from `unseen`.
    #[inline]
    pub fn count(unseen: CardSet, mut takers: Vec<Place>) -> Option<Shares> {
        takers.sort_by_key(|taker| taker.allowed.len());
        let limited = takers.iter().filter(|taker| taker.allowed != unseen).count();
        assert!(limited <= MAX_LIMITED, "the clues limit more than {MAX_LIMITED} places");
        let unseen = Pack::of(unseen);
        let (kinds, shares) = (Vec::new(), Vec::new());
        let mut counted = Shares { unseen, takers, limited, kinds, shares, first: 0..0 };
        let any = match counted.takers[..limited] {
            [] => true,
            [only] => only.allowed.len() >= only.needs.into(),
            _ => counted.count_shares(),
        };
        any.then_some(counted)
    }

    fn count_shares(&mut self) -> bool {
        let takers = &self.takers[..self.limited];
        let mut left = takers.iter().fold(CardSet::EMPTY, |all, taker| all | taker.allowed);
        let mut kinds = Vec::new();
        while let Some(card) = left.first() {
            let alike = |kind, Place { allowed, .. }: &Place| {
                if allowed.contains(card) { kind & *allowed } else { kind - *allowed }
            };
            let kind = takers.iter().fold(left, alike);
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
            kinds: &kinds,
            strides,
            seen: vec![0; remainders],
            counted: Vec::new(),
            open: Vec::new(),
            shares: Vec::new(),
        };
        let (ways, first) = counter.count(0, all);
        (self.shares, self.first) = (counter.shares, first);
        self.kinds = kinds.into_iter().map(Pack::of).collect();
        ways > 0.0
    }

    /// Adds the unseen cards to `slots`, and returns those left over.
    #[inline(always)]
    pub fn deal(&self, slots: &mut [CardSet], rng: &mut Rng) -> Pack {
        let (limited, free) = self.takers.split_at(self.limited);
        let mut rest = match limited.split_last() {
            None => self.unseen,
            Some((last, others)) => {
                let mut left = self.unseen.cards();
                if !others.is_empty() {
                    left -= self.deal_shares(others, slots, rng);
                }
                let cards = Pack::of(left & last.allowed).take(last.needs.into(), rng);
                slots[last.slot.index()] |= cards;
                Pack::of(left - cards)
            }
        };
        for taker in free {
            slots[taker.slot.index()] |= rest.take(taker.needs.into(), rng);
        }
        rest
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

/// The ways to finish a deal, and the shares that the next place can take.
type Counted = (f64, Range<u32>);

struct Counter<'a> {
    takers: &'a [Place],
    kinds: &'a [CardSet],
    strides: [usize; KINDS],
    /// For each remainder, 0 or its place in `counted` plus 1. Its size tells whose turn it is.
    seen: Vec<u32>,
    counted: Vec<Counted>,
    /// The shares found so far of each remainder that is being counted.
    open: Vec<Share>,
    shares: Vec<Share>,
}

impl Counter<'_> {
    /// Counts the ways for taker `turn` and all later ones to take their cards from `left`.
    fn count(&mut self, turn: usize, left: KindCounts) -> Counted {
        let Place { needs, allowed, .. } = self.takers[turn];
        let (mut offered, mut index) = ([0; KINDS], 0);
        for (i, kind) in self.kinds.iter().enumerate() {
            offered[i] = if kind.meets(allowed) { left[i] } else { 0 };
            index += self.strides[i] * usize::from(left[i]);
        }
        if turn + 1 == self.takers.len() {
            return (CHOOSE[usize::from(offered.iter().sum::<u8>())][usize::from(needs)], 0..0);
        } else if let Some(place) = self.seen[index].checked_sub(1) {
            return self.counted[place as usize].clone();
        }
        let (mark, mut ways) = (self.open.len(), 0.0);
        let offered = &offered[..self.kinds.len()];
        let mut share = first_share(offered, needs);
        while let Some(cards) = share {
            let (later, next) = self.count(turn + 1, std::array::from_fn(|i| left[i] - cards[i]));
            if later > 0.0 {
                let choose = |(&n, k): (&u8, u8)| CHOOSE[usize::from(n)][usize::from(k)];
                ways += later * offered.iter().zip(cards).map(choose).product::<f64>();
                self.open.push(Share { cards, ways_so_far: ways, next });
            }
            share = next_share(offered, cards);
        }
        let start = self.shares.len() as u32;
        self.shares.extend(self.open.drain(mark..));
        let counted = (ways, start..self.shares.len() as u32);
        self.counted.push(counted.clone());
        self.seen[index] = self.counted.len() as u32;
        counted
    }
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

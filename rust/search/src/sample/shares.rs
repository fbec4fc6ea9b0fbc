//! Counting and drawing hands when each may hold only some of the unseen cards.
//!
//! Cards that the same places may have are of one *kind*. The limited places take their cards in
//! turn, and all that matters to the later ones is how many of each kind are left. So the ways to
//! finish are counted once for each such remainder, and a place's *share* (how many of each kind it
//! takes) is drawn in proportion to the deals that have it.

use std::ops::Range;

use forehand_core::{CardSet, Rng};

use super::Pack;
use super::places::{Place, Slot, Slots};

/// Suits, or with two hidden hands the four ways for a card to be allowed, make four. Each stray,
/// and each card that a rule singles out, may add one.
const KINDS: usize = 8;
/// The most places that cannot have just any card.
const MAX_LIMITED: usize = 16;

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
    unseen: Pack,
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
    #[inline]
    pub fn count(unseen: CardSet, mut takers: Vec<Place>) -> Option<Shares> {
        takers.sort_by_key(|taker| taker.allowed.len());
        let limited = takers.iter().filter(|taker| taker.allowed != unseen).count();
        assert!(limited <= MAX_LIMITED, "the clues limit more than {MAX_LIMITED} places");
        let unseen = Pack::of(unseen);
        let (kinds, shares) = (Vec::new(), Vec::new());
        let mut counted = Shares {
            unseen,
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

    /// Returns the ways to fill the places, and the cards that each of those with shares could have.
    fn count_shares(
        &mut self,
        splits: &[CardSet],
        weight: impl Weight,
    ) -> (f64, [CardSet; MAX_LIMITED]) {
        let takers = &self.takers[..self.limited];
        let mut left = takers.iter().fold(CardSet::EMPTY, |all, taker| all | taker.allowed);
        let mut kinds = Vec::new();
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
            sharing: self.sharing,
            weight,
            possible: [CardSet::EMPTY; MAX_LIMITED],
            kinds: &kinds,
            strides,
            seen: vec![0; remainders],
            counted: Vec::new(),
            open: Vec::new(),
            shares: Vec::new(),
        };
        let (ways, first) = counter.count(0, all);
        let possible = counter.possible;
        (self.shares, self.first) = (counter.shares, first);
        self.kinds = kinds.into_iter().map(Pack::of).collect();
        (ways, possible)
    }

    /// Adds the unseen cards to `slots`, and returns those left over.
    #[inline(always)]
    pub fn deal(&self, slots: &mut [CardSet], rng: &mut Rng) -> Pack {
        let (limited, free) = self.takers.split_at(self.limited);
        let mut rest = if limited.is_empty() {
            self.unseen
        } else {
            let (sharing, others) = limited.split_at(self.sharing);
            let mut left = self.unseen.cards();
            if !sharing.is_empty() {
                left -= self.deal_shares(sharing, slots, rng);
            }
            for taker in others {
                let cards = Pack::of(left & taker.allowed).take(taker.needs.into(), rng);
                slots[taker.slot.index()] |= cards;
                left -= cards;
            }
            Pack::of(left)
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

/// How many deals one way to fill a place stands for, given the place's number and a function that
/// counts its cards in a set.
pub trait Weight: Fn(usize, &dyn Fn(CardSet) -> usize) -> f64 {}
impl<F: Fn(usize, &dyn Fn(CardSet) -> usize) -> f64> Weight for F {}

/// Hands for a [`DealSource`](super::DealSource), in which some stand for more deals than others.
#[derive(Clone, Debug)]
pub struct WeightedHands {
    shares: Shares,
    /// The deals that all the ways to fill the places stand for.
    pub ways: f64,
    /// The cards that each of the hands could have.
    pub possible: Slots,
}

impl WeightedHands {
    /// Places are a number of cards and the cards allowed, and are numbered through `hands` and then
    /// `piles`. Each pile is allowed all that those before it are. `weight` is asked only about the
    /// hands, and only for their cards among the sets of `splits`. None if there is no way.
    pub fn count(
        unseen: CardSet,
        hands: &[(usize, CardSet)],
        piles: &[(usize, CardSet)],
        splits: &[CardSet],
        weight: impl Weight,
    ) -> Option<WeightedHands> {
        let place = |(i, &(needs, allowed)): (usize, &(usize, CardSet))| Place {
            slot: Slot(i as u8),
            needs: needs as u8,
            allowed: allowed & unseen,
        };
        let takers: Vec<_> = hands
            .iter()
            .chain(piles)
            .enumerate()
            .map(place)
            .filter(|place| place.needs > 0)
            .collect();
        let sharing = takers.iter().filter(|taker| taker.slot.index() < hands.len()).count();
        let full: f64 =
            (0..hands.len()).filter(|&i| hands[i].0 == 0).map(|i| weight(i, &|_| 0)).product();
        let (unseen, limited) = (Pack::of(unseen), takers.len());
        let mut shares = Shares {
            unseen,
            takers,
            limited,
            sharing,
            kinds: Vec::new(),
            shares: Vec::new(),
            first: 0..0,
        };
        let (ways, cards) = shares.count_shares(splits, weight);
        let mut possible = Slots::default();
        shares
            .takers
            .iter()
            .zip(cards)
            .for_each(|(taker, cards)| possible[taker.slot.index()] = cards);
        (full * ways > 0.0).then_some(WeightedHands { shares, ways: full * ways, possible })
    }

    /// The cards of each place, and those left over.
    pub fn deal(&self, rng: &mut Rng) -> (Slots, Pack) {
        let mut slots = Slots::default();
        let rest = self.shares.deal(&mut slots, rng);
        (slots, rest)
    }
}

/// The ways to finish a deal, and the shares that the next place can take.
type Counted = (f64, Range<u32>);

struct Counter<'a, W> {
    takers: &'a [Place],
    sharing: usize,
    weight: W,
    possible: [CardSet; MAX_LIMITED],
    kinds: &'a [CardSet],
    strides: [usize; KINDS],
    /// For each remainder, 0 or its place in `counted` plus 1. Its size tells whose turn it is.
    seen: Vec<u32>,
    counted: Vec<Counted>,
    /// The shares found so far of each remainder that is being counted.
    open: Vec<Share>,
    shares: Vec<Share>,
}

impl<W: Weight> Counter<'_, W> {
    /// Counts the ways for taker `turn` and all later ones to take their cards from `left`.
    fn count(&mut self, turn: usize, left: KindCounts) -> Counted {
        let offered_to = |taker: &Place| -> KindCounts {
            std::array::from_fn(|i| {
                if self.kinds.get(i).is_some_and(|kind| kind.meets(taker.allowed)) {
                    left[i]
                } else {
                    0
                }
            })
        };
        if turn == self.sharing {
            let (mut ways, mut taken) = (1.0, 0);
            for taker in &self.takers[turn..] {
                let offered = offered_to(taker).iter().sum::<u8>().saturating_sub(taken);
                ways *= CHOOSE[usize::from(offered)][usize::from(taker.needs)];
                taken += taker.needs;
            }
            return (ways, 0..0);
        }
        let index: usize =
            self.strides.iter().zip(left).map(|(stride, left)| stride * usize::from(left)).sum();
        if let Some(place) = self.seen[index].checked_sub(1) {
            return self.counted[place as usize].clone();
        }
        let (needs, offered) = (self.takers[turn].needs, offered_to(&self.takers[turn]));
        let (mark, mut ways) = (self.open.len(), 0.0);
        let offered = &offered[..self.kinds.len()];
        let mut share = first_share(offered, needs);
        while let Some(cards) = share {
            let kinds = || self.kinds.iter().zip(cards);
            let among = |set: CardSet| {
                kinds().filter(|(kind, _)| kind.meets(set)).map(|(_, n)| usize::from(n)).sum()
            };
            let weight = (self.weight)(self.takers[turn].slot.index(), &among);
            let taken =
                kinds().filter(|&(_, n)| n > 0).fold(CardSet::EMPTY, |all, (&kind, _)| all | kind);
            let (later, next) = if weight > 0.0 {
                self.count(turn + 1, std::array::from_fn(|i| left[i] - cards[i]))
            } else {
                (0.0, 0..0)
            };
            if later > 0.0 {
                let choose = |(&n, k): (&u8, u8)| CHOOSE[usize::from(n)][usize::from(k)];
                ways += weight * later * offered.iter().zip(cards).map(choose).product::<f64>();
                self.open.push(Share { cards, ways_so_far: ways, next });
                self.possible[turn] |= taken;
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

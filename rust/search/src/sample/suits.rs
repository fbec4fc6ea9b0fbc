//! Counting and drawing one hidden hand, suit by suit, when melds have told of it.

use forehand_core::{CardSet, PerSeat, Rng, Seat, Suit, View};

use super::{Clues, Constraints, Hidden, Odds, Pack};

/// One more than the most cards in a hand.
const SIZES: usize = 14;

/// What the hand could have of the unseen cards in one suit.
#[derive(Clone, Debug)]
struct Holdings {
    /// From the shortest to the longest.
    all: Vec<CardSet>,
    /// Where those of each size start.
    starts: [usize; SIZES + 1],
}

impl Holdings {
    fn find(cards: CardSet, longest: usize, fits: impl Fn(CardSet) -> bool) -> Holdings {
        let (mut found, mut starts) = (Vec::with_capacity(1 << cards.len()), [0; SIZES + 1]);
        let mut bits = Some(cards.bits());
        while let Some(holding) = bits.map(CardSet::from_bits) {
            let size = holding.len();
            if size <= longest && fits(holding) {
                found.push((holding, size));
                starts[size] += 1;
            }
            bits = holding.bits().checked_sub(1).map(|lower| lower & cards.bits());
        }
        // A counting sort: each entry becomes the end of its size, then works back to the start.
        (1..=SIZES).for_each(|size| starts[size] += starts[size - 1]);
        let mut all = vec![CardSet::EMPTY; found.len()];
        for (holding, size) in found {
            starts[size] -= 1;
            all[starts[size]] = holding;
        }
        Holdings { all, starts }
    }

    #[inline]
    fn of_size(&self, size: usize) -> &[CardSet] {
        &self.all[self.starts[size]..self.starts[size + 1]]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Suits {
    seat: Seat,
    needs: usize,
    unseen: CardSet,
    holdings: Box<[Holdings; 4]>,
    /// `ways[suit][n]`: the ways to hold `n` cards in that suit and the later ones.
    ways: Box<[[usize; SIZES]; 5]>,
}

impl Suits {
    /// None if no meld has told of any hand.
    #[inline(always)]
    pub fn count<G: Hidden>(view: &View<G>, clues: &Clues) -> Option<Suits> {
        Suits::count_within(view, clues, None)
    }

    /// As [`count`](Suits::count), of the hands that `constraints` allow too.
    pub fn count_within<G: Hidden>(
        view: &View<G>,
        clues: &Clues,
        constraints: Option<&Constraints>,
    ) -> Option<Suits> {
        let known = |seat| clues.held[seat] | clues.played[seat];
        let (seat, fits) = G::meld_test(view, known(view.seat))?;
        let needs = usize::from(clues.needs[seat]);
        let holdings = Box::new(Suit::ALL.map(|suit| {
            let [known, allowed] =
                [known(seat), clues.allowed[seat]].map(|cards| cards & CardSet::suit(suit));
            let is_wanted = |holding: CardSet| {
                let held = (clues.held[seat] & CardSet::suit(suit)) | holding;
                constraints.is_none_or(|constraints| {
                    !held.meets(constraints.lacks[seat])
                        && constraints.allow_length(seat, suit, held.len())
                })
            };
            Holdings::find(allowed, needs, |holding| {
                is_wanted(holding) && fits(suit, known | holding)
            })
        }));
        let mut ways = Box::new([[0; SIZES]; 5]);
        ways[4][0] = 1;
        for suit in (0..4).rev() {
            for n in 0..=needs {
                let with = |size| holdings[suit].of_size(size).len() * ways[suit + 1][n - size];
                ways[suit][n] = (0..=n).map(with).sum();
            }
        }
        Some(Suits { seat, needs, unseen: clues.unseen, holdings, ways })
    }

    /// Whether any hand fits.
    pub fn any(&self) -> bool {
        self.ways[0][self.needs] > 0
    }

    /// Adds the unseen cards to the hand, and returns those left over.
    pub fn deal(&self, hands: &mut PerSeat<CardSet>, rest: &mut Pack, rng: &mut Rng) {
        let mut needs = self.needs;
        for (suit, holdings) in self.holdings.iter().enumerate() {
            let (mut target, mut size) = (rng.below(self.ways[suit][needs]), 0);
            let with = |size| holdings.of_size(size).len() * self.ways[suit + 1][needs - size];
            while let Some(beyond) = target.checked_sub(with(size)) {
                (target, size) = (beyond, size + 1);
            }
            let choices = holdings.of_size(size);
            hands[self.seat] |= choices[rng.below(choices.len())];
            needs -= size;
        }
        rest.fill(self.unseen - hands[self.seat]);
    }

    /// Adds the chance that the hand has each unseen card.
    pub fn add_odds(&self, odds: &mut Odds) {
        let all = self.ways[0][self.needs] as f64;
        // The ways in which the earlier suits can leave each number of cards to be found.
        let mut before = [0; SIZES];
        before[self.needs] = 1;
        for (suit, holdings) in self.holdings.iter().enumerate() {
            for (n, earlier) in std::mem::take(&mut before).into_iter().enumerate() {
                for size in 0..=n {
                    before[n - size] += earlier * holdings.of_size(size).len();
                    let chance = (earlier * self.ways[suit + 1][n - size]) as f64 / all;
                    for card in holdings.of_size(size).iter().flat_map(|holding| holding.iter()) {
                        odds.0[self.seat][card.index()] += chance;
                    }
                }
            }
        }
    }

    /// The unseen cards that each seat could hold.
    pub fn possible(&self) -> PerSeat<CardSet> {
        let mut possible = PerSeat::<CardSet>::default();
        // A bit for each number of cards that the earlier suits can leave to be found.
        let mut needs = 1u32 << self.needs;
        for (suit, holdings) in self.holdings.iter().enumerate() {
            let before = std::mem::take(&mut needs);
            for n in (0..SIZES).filter(|n| before >> n & 1 == 1) {
                for size in (0..=n).filter(|size| self.ways[suit + 1][n - size] > 0) {
                    for &holding in holdings.of_size(size) {
                        possible[self.seat] |= holding;
                        needs |= 1 << (n - size);
                    }
                }
            }
        }
        possible
    }
}

//! The shuffle of `docs/shuffle.md`, for a batch of evenly spaced indices at once.
//!
//! Every inner loop runs over the lanes, without a branch, and the compiler turns it into vectors.

use forehand_core::{
    Card, CardSet, Context, DRAWS_PER_WORD, Deal, Game, PerSeat, Stock, StockPiles,
};

use super::row::LANES;
use crate::runtime::cpu::Cpu;

/// The words of one ChaCha block, which are enough for any deck unless one is rejected.
const BLOCK: usize = 16;
const MAX_CARDS: usize = BLOCK * DRAWS_PER_WORD;

type Lanes<T> = [T; LANES];

/// Deals one game from one seed: all the deals that have one number, and so one size of hand.
pub struct Dealer<G: Game> {
    context: Context<G>,
    shuffle: Shuffle,
    /// The last deal, card by card, if the game needs the order of its stock.
    row: [Card; MAX_CARDS],
}

/// The part of dealing that knows no game, and so is compiled only once.
struct Shuffle {
    seed: u64,
    first: u64,
    /// From the index of one lane to that of the next.
    stride: u64,
    deck: CardSet,
    /// For each hand and then each pile of the stock: how many places it and those before it have.
    ends: Vec<i16>,
    /// For each of those: by suit, the cards in it and in those before it.
    cards: Vec<[Lanes<u16>; 4]>,
    draws: Box<[Lanes<i16>; MAX_CARDS]>,
    /// For each card of the deck, its place in the deal; none unless the dealing is ordered.
    places: Vec<Lanes<i8>>,
    /// Where a word has to be thrown away.
    rejected: Lanes<bool>,
}

impl<G: Game> Dealer<G> {
    pub fn new(game: &G, context: Context<G>, seed: u64) -> Dealer<G> {
        let dealing = game.dealing(context.number);
        let sizes =
            game.dealt_in(context.dealer).iter().map(|_| &dealing.hand).chain(dealing.piles);
        let add = |end: &mut i16, &size: &usize| {
            *end += size as i16;
            Some(*end)
        };
        let ends: Vec<i16> = sizes.scan(0, add).collect();
        let shuffle = Shuffle {
            seed,
            first: 0,
            stride: game.cycle().into(),
            deck: game.deck(),
            cards: vec![[[0; LANES]; 4]; ends.len()],
            ends,
            draws: Box::new([[0; LANES]; MAX_CARDS]),
            places: vec![[0; LANES]; if dealing.is_ordered { game.deck().len() } else { 0 }],
            rejected: [false; LANES],
        };
        Dealer { context, shuffle, row: [Card::BIG_JOKER; MAX_CARDS] }
    }

    /// Makes the deals from index `first` on, one in each lane.
    pub fn shuffle(&mut self, cpu: Cpu, first: u64) {
        self.shuffle.run(cpu, first);
    }

    /// Fills the empty `hands` from one lane, and gives its stock. `game` is the dealer's own, which
    /// the caller may have [specialized](Game::specialized).
    #[inline(always)]
    pub fn deal(&mut self, game: &G, lane: usize, hands: &mut PerSeat<CardSet>) -> Stock<'_> {
        if self.shuffle.rejected[lane] {
            return self.deal_alone(game, lane, hands);
        }
        let Dealer { context, shuffle, row } = self;
        let (dealt_in, dealing) = (game.dealt_in(context.dealer), game.dealing(context.number));
        let (mut piles, mut before) = (StockPiles::default(), 0);
        let mut cards = shuffle.cards.iter();
        let mut next = || {
            let Some([a, b, c, d]) = cards.next() else { return CardSet::EMPTY };
            let suit = |cards: &Lanes<u16>, shift: u32| u64::from(cards[lane]) << shift;
            let cards = suit(a, 0) | suit(b, 16) | suit(c, 32) | suit(d, 48);
            CardSet::from_bits(cards ^ std::mem::replace(&mut before, cards))
        };
        for seat in dealt_in {
            hands[seat] = next();
        }
        for pile in &mut piles[..dealing.piles.len()] {
            *pile = next();
        }
        if !dealing.is_ordered {
            return Stock { piles, cards: &[] };
        }
        for (card, places) in shuffle.deck.iter().zip(&shuffle.places) {
            row[places[lane] as usize % MAX_CARDS] = card;
        }
        Stock { piles, cards: &row[dealt_in.len() * dealing.hand..shuffle.deck.len()] }
    }

    #[cold]
    fn deal_alone(&mut self, game: &G, lane: usize, hands: &mut PerSeat<CardSet>) -> Stock<'_> {
        let Dealer { context, shuffle, row } = self;
        let deal = Deal::shuffled(game, context, shuffle.seed, shuffle.index(lane));
        *hands = deal.hands(game, context);
        let Stock { piles, cards } = deal.stock_for_rules(game, context);
        row[..cards.len()].copy_from_slice(cards);
        Stock { piles, cards: &row[..cards.len()] }
    }
}

impl Shuffle {
    fn index(&self, lane: usize) -> u64 {
        self.first.wrapping_add(lane as u64 * self.stride)
    }

    #[inline(never)]
    fn run(&mut self, cpu: Cpu, first: u64) {
        self.first = first;
        cpu.run(
            #[inline(always)]
            || {
                self.draw(blocks(self.seed, first, self.stride));
                self.sort_into_piles();
                self.find_places();
            },
        );
    }

    #[inline(always)]
    fn draw(&mut self, words: [Lanes<u32>; BLOCK]) {
        let mut bound = self.deck.len() as u32;
        self.rejected = [false; LANES];
        for (batch, mut words) in
            self.draws[..self.deck.len()].chunks_mut(DRAWS_PER_WORD).zip(words)
        {
            let mut product = 1;
            for draws in batch {
                for lane in 0..LANES {
                    let wide = u64::from(words[lane]) * u64::from(bound);
                    (draws[lane], words[lane]) = ((wide >> 32) as i16, wide as u32);
                }
                (product, bound) = (product * bound, bound - 1);
            }
            let least = product.wrapping_neg() % product;
            for (lane, rejected) in self.rejected.iter_mut().enumerate() {
                *rejected |= words[lane] < least;
            }
        }
    }

    /// A card goes to one of the first piles if its draw is below the count of their empty places.
    #[inline(always)]
    fn sort_into_piles(&mut self) {
        for (&end, suits) in self.ends.iter().zip(&mut self.cards) {
            let (mut empty, mut draws) = ([end; LANES], self.draws.iter());
            for (suit, cards) in suits.iter_mut().enumerate() {
                let ranks = CardSet::from_bits(self.deck.bits() >> (16 * suit) & 0xffff);
                let mut held = [0; LANES];
                for (rank, draws) in ranks.iter().zip(&mut draws) {
                    for lane in 0..LANES {
                        let here = -i16::from(draws[lane] < empty[lane]);
                        empty[lane] += here;
                        held[lane] |= here as u16 & CardSet::of(rank).bits() as u16;
                    }
                }
                *cards = held;
            }
        }
    }

    /// A draw counts only the empty places. Going back through the earlier cards, it moves one on
    /// for each that was put at or before it.
    ///
    /// [`Cpu::nth_bit`] would find the places too, but AMD's CPUs before Zen 3 take hundreds of
    /// cycles over it when so many bits are set.
    #[inline(always)]
    fn find_places(&mut self) {
        for (places, draws) in self.places.iter_mut().zip(self.draws.iter()) {
            for lane in 0..LANES {
                places[lane] = draws[lane] as i8;
            }
        }
        for card in (1..self.places.len()).rev() {
            let mut places = self.places[card];
            for draws in self.places[..card].iter().rev() {
                for lane in 0..LANES {
                    places[lane] += i8::from(places[lane] >= draws[lane]);
                }
            }
            self.places[card] = places;
        }
    }
}

/// The first ChaCha8 block of every `stride`th stream from `first` on.
#[inline(always)]
fn blocks(seed: u64, first: u64, stride: u64) -> [Lanes<u32>; BLOCK] {
    let mut words = [[0; LANES]; BLOCK];
    for lane in 0..LANES {
        let stream = first.wrapping_add(u64::from(lane as u32) * u64::from(stride as u32));
        let mut input = [0; BLOCK];
        // "expand 32-byte k"
        [input[0], input[1], input[2], input[3]] =
            [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];
        (input[4], input[5]) = (seed as u32, (seed >> 32) as u32);
        (input[14], input[15]) = (stream as u32, (stream >> 32) as u32);
        // Written out, because a loop of rounds would keep the loop of lanes from being vectorised.
        let mixed = double_round(double_round(double_round(double_round(input))));
        for (i, words) in words.iter_mut().enumerate() {
            words[lane] = mixed[i].wrapping_add(input[i]);
        }
    }
    words
}

#[inline(always)]
fn double_round(mut words: [u32; BLOCK]) -> [u32; BLOCK] {
    for column in 0..4 {
        quarter_round(&mut words, [column, 4 + column, 8 + column, 12 + column]);
    }
    for i in 0..4 {
        quarter_round(&mut words, [i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4]);
    }
    words
}

#[inline(always)]
fn quarter_round(words: &mut [u32; BLOCK], [a, b, c, d]: [usize; 4]) {
    mix(words, a, b, d, 16);
    mix(words, c, d, b, 12);
    mix(words, a, b, d, 8);
    mix(words, c, d, b, 7);
}

#[inline(always)]
fn mix(words: &mut [u32; BLOCK], sum: usize, addend: usize, turned: usize, bits: u32) {
    words[sum] = words[sum].wrapping_add(words[addend]);
    words[turned] = (words[turned] ^ words[sum]).rotate_left(bits);
}

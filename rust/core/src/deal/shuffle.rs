//! Where every card starts, and the shuffle that `docs/shuffle.md` fixes for ever.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::{Card, CardSet, Context, DealError, Game, PerSeat, Seat};

const MAX_CARDS: usize = CardSet::ALL.len();
/// How many draws the shuffle takes from each word.
pub const DRAWS_PER_WORD: usize = 4;

/// The numbers from 0, as bytes that can be compared sixteen at a time.
static COUNTING: [i8; 64] = {
    let (mut numbers, mut at) = ([0; 64], 0);
    while at < 64 {
        numbers[at] = at as i8;
        at += 1;
    }
    numbers
};

/// The piles that [`Dealing::piles`] names, each in no order.
pub type StockPiles = [CardSet; 5];

/// How a game deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealing {
    /// The cards first dealt to each seat.
    pub hand: usize,
    /// The sizes of the piles, from the top of the stock, that the rules tell apart.
    pub piles: &'static [usize],
    /// Whether the rules draw from the stock card by card, and so need [`Stock::cards`].
    pub is_ordered: bool,
}

impl Dealing {
    #[inline]
    pub const fn new(hand: usize, piles: &'static [usize]) -> Dealing {
        assert!(
            piles.len() <= size_of::<StockPiles>() / size_of::<CardSet>(),
            "a stock has at most 5 piles"
        );
        Dealing { hand, piles, is_ordered: false }
    }
}

/// All that a game's rules need of the cards that were not dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock<'a> {
    pub piles: StockPiles,
    /// From the top; none unless the dealing [is ordered](Dealing::is_ordered).
    pub cards: &'a [Card],
}

/// The cards that a user has fixed. The rest are dealt at random.
#[derive(Clone, Debug, Default)]
pub struct Fixed {
    pub hands: Option<Vec<CardSet>>,
    pub stock: Vec<Option<Card>>,
}

/// A whole deck in dealt order: the hands by seat, each sorted, and then the stock.
///
/// ```
/// # use forehand_core::{Context, Deal, Seat, example::HighCard};
/// let context = Context::standalone(&HighCard);
/// let deal = Deal::shuffled(&HighCard, &context, 7, 0);
/// assert_eq!(deal.hand(&HighCard, &context, Seat::new(0)).len(), 1);
/// assert_eq!(deal.stock(&HighCard, &context).len(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal([Card; MAX_CARDS]);

impl Deal {
    /// Deal `index` of `seed`.
    pub fn shuffled<G: Game>(game: &G, context: &Context<G>, seed: u64, index: u64) -> Deal {
        Deal::around(game, context, &Fixed::default(), seed, index).expect("nothing is fixed")
    }

    /// Deals what `fixed` leaves open.
    pub fn around<G: Game>(
        game: &G,
        context: &Context<G>,
        fixed: &Fixed,
        seed: u64,
        index: u64,
    ) -> Result<Deal, DealError> {
        let (mut deal, mut loose) = (Deal::BLANK, game.deck());
        let mut empty = u64::MAX >> (64 - loose.len());
        let mut fix = |place: usize, card: Card| {
            game.check_in_deck(CardSet::of(card))?;
            if !loose.contains(card) {
                return Err(DealError::Repeated(card));
            }
            (deal.0[place], loose, empty) = (card, loose.without(card), empty & !(1 << place));
            Ok(())
        };
        let (dealt_in, hand_size) =
            (game.dealt_in(context.dealer), game.dealing(context.number).hand);
        if let Some(hands) = &fixed.hands {
            let (given, players) = (hands.len(), game.players());
            if given != players {
                return Err(DealError::NotPerSeat { what: "hands", given, players });
            }
            for (seat, hand) in game.seats().iter().zip(hands) {
                let size = if dealt_in.contains(seat) { hand_size } else { 0 };
                if hand.len() > size {
                    return Err(DealError::HandTooLong { seat, size, given: hand.len() });
                }
                let first = dealt_in.count_below(seat) * hand_size;
                hand.iter().enumerate().try_for_each(|(i, card)| fix(first + i, card))?;
            }
        }
        let held = held(game, context);
        let size = game.deck().len() - held;
        if fixed.stock.len() > size {
            return Err(DealError::StockTooLong { size, given: fixed.stock.len() });
        }
        for (i, card) in fixed.stock.iter().enumerate() {
            card.map_or(Ok(()), |card| fix(held + i, card))?;
        }
        deal.scatter(loose, empty, seed, index);
        for hand in deal.0[..held].chunks_mut(hand_size) {
            let sorted: CardSet = hand.iter().copied().collect();
            hand.iter_mut().zip(sorted).for_each(|(place, card)| *place = card);
        }
        Ok(deal)
    }

    /// Whole `hands` and a whole `stock`, which between them are the deck.
    #[inline]
    pub fn from_cards_unchecked(hands: &PerSeat<CardSet>, stock: &[Card]) -> Deal {
        let (mut deal, mut place) = (Deal::BLANK, 0);
        for &hand in &hands.0 {
            for card in hand {
                deal.0[place] = card;
                place += 1;
            }
        }
        deal.0[place..][..stock.len()].copy_from_slice(stock);
        deal
    }

    const BLANK: Deal = Deal([Card::from_index(0); MAX_CARDS]);

    /// Puts each of `cards` in one of the places whose bits are set in `empty`.
    fn scatter(&mut self, cards: CardSet, empty: u64, seed: u64, index: u64) {
        // A card takes the place that its draw names among those still empty. So, from the last card
        // back, each pushes on the later ones that would be at its place or beyond. That has no branch.
        let (mut drawn, mut places) = ([0_i8; 64], [0_u8; 64]);
        drawn
            .iter_mut()
            .zip(draws(cards.len(), seed, index))
            .for_each(|(to, draw)| *to = draw as i8);
        let mut numbers = drawn;
        for (block, numbers) in
            numbers.as_chunks_mut::<16>().0.iter_mut().enumerate().take(cards.len().div_ceil(16))
        {
            let (laters, mut lanes) = (COUNTING.as_chunks::<16>().0[block], *numbers);
            for (&earlier, &draw) in
                COUNTING.iter().zip(&drawn[..cards.len().min(16 * block + 16)]).rev()
            {
                for lane in 0..16 {
                    lanes[lane] = lanes[lane]
                        .wrapping_add(i8::from((laters[lane] > earlier) & (lanes[lane] >= draw)));
                }
            }
            *numbers = lanes;
        }
        let mut left = empty;
        for place in &mut places[..cards.len()] {
            (*place, left) = (left.trailing_zeros() as u8, left & (left - 1));
        }
        for (card, number) in cards.iter().zip(numbers) {
            self.0[usize::from(places[number as usize % 64])] = card;
        }
    }

    #[inline]
    pub fn hand<G: Game>(&self, game: &G, context: &Context<G>, seat: Seat) -> CardSet {
        let (dealt_in, hand_size) =
            (game.dealt_in(context.dealer), game.dealing(context.number).hand);
        let size = if dealt_in.contains(seat) { hand_size } else { 0 };
        self.0[dealt_in.count_below(seat) * hand_size..][..size].iter().copied().collect()
    }

    pub fn hands<G: Game>(&self, game: &G, context: &Context<G>) -> PerSeat<CardSet> {
        PerSeat::from_fn(game.players(), |seat| self.hand(game, context, seat))
    }

    pub fn stock<G: Game>(&self, game: &G, context: &Context<G>) -> &[Card] {
        &self.0[held(game, context)..game.deck().len()]
    }

    /// The stock as the game's rules take it.
    pub fn stock_for_rules<G: Game>(&self, game: &G, context: &Context<G>) -> Stock<'_> {
        let (dealing, cards) = (game.dealing(context.number), self.stock(game, context));
        let (mut piles, mut rest) = (StockPiles::default(), cards.iter().copied());
        for (pile, &size) in piles.iter_mut().zip(dealing.piles) {
            *pile = rest.by_ref().take(size).collect();
        }
        Stock { piles, cards: if dealing.is_ordered { cards } else { &[] } }
    }
}

/// How many cards are dealt into hands.
fn held<G: Game>(game: &G, context: &Context<G>) -> usize {
    game.dealt_in(game.last_seat()).len() * game.dealing(context.number).hand
}

/// Uniform draws below `count`, `count` − 1, … 1.
fn draws(count: usize, seed: u64, index: u64) -> [u8; MAX_CARDS] {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut words = ChaCha8Rng::from_seed(key);
    words.set_stream(index);
    let mut draws = [0; MAX_CARDS];
    for (i, batch) in draws[..count].chunks_mut(DRAWS_PER_WORD).enumerate() {
        loop {
            let (mut word, mut product) = (words.next_u32(), 1);
            for (j, draw) in batch.iter_mut().enumerate() {
                let bound = (count - i * DRAWS_PER_WORD - j) as u32;
                let wide = u64::from(word) * u64::from(bound);
                (*draw, word, product) = ((wide >> 32) as u8, wide as u32, product * bound);
            }
            if word >= product || word >= product.wrapping_neg() % product {
                break;
            }
        }
    }
    draws
}

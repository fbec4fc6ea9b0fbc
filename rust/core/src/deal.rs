//! Where every card starts, and the shuffle that `docs/shuffle.md` fixes for ever.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::{Card, CardSet, DealError, Game, PerSeat, Seat};

const MAX_CARDS: usize = 64;
/// How many draws the shuffle takes from each word.
pub const DRAWS_PER_WORD: usize = 4;

/// The piles that a game's [`STOCK_PILES`](Game::STOCK_PILES) names.
pub type Stock = [CardSet; 5];

/// All that the rules need of a deal: the hands and the stock's piles, each in no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piles {
    pub hands: PerSeat<CardSet>,
    pub stock: Stock,
}

/// The cards that a user has fixed. The rest are dealt at random.
#[derive(Clone, Debug, Default)]
pub struct Fixed {
    pub hands: Option<Vec<CardSet>>,
    pub stock: Vec<Option<Card>>,
}

/// A whole deck in dealt order: the hands by seat, each sorted, and then the stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal([Card; MAX_CARDS]);

impl Deal {
    /// Deal `index` of `seed`.
    pub fn shuffled<G: Game>(game: &G, dealer: Seat, seed: u64, index: u64) -> Deal {
        Deal::around(game, dealer, &Fixed::default(), seed, index).expect("nothing is fixed")
    }

    /// Deals what `fixed` leaves open.
    pub fn around<G: Game>(
        game: &G,
        dealer: Seat,
        fixed: &Fixed,
        seed: u64,
        index: u64,
    ) -> Result<Deal, DealError> {
        let (mut deal, mut loose) = (Deal::BLANK, game.deck());
        let mut empty = u64::MAX >> (MAX_CARDS - loose.len());
        let mut fix = |place: usize, card: Card| {
            if !game.deck().contains(card) {
                return Err(DealError::NotInDeck(card));
            } else if !loose.contains(card) {
                return Err(DealError::Repeated(card));
            }
            (deal.0[place], loose, empty) = (card, loose.without(card), empty & !(1 << place));
            Ok(())
        };
        let dealt_in = game.dealt_in(dealer);
        if let Some(hands) = &fixed.hands {
            let (given, players) = (hands.len(), game.players());
            if given != players {
                return Err(DealError::NotPerSeat { what: "hands", given, players });
            }
            for (seat, hand) in game.seats().iter().zip(hands) {
                let size = if dealt_in.contains(seat) { G::HAND } else { 0 };
                if hand.len() > size {
                    return Err(DealError::HandTooLong { seat, size, given: hand.len() });
                }
                let first = dealt_in.count_below(seat) * G::HAND;
                hand.iter().enumerate().try_for_each(|(i, card)| fix(first + i, card))?;
            }
        }
        let held = held(game);
        let size = game.deck().len() - held;
        if fixed.stock.len() > size {
            return Err(DealError::StockTooLong { size, given: fixed.stock.len() });
        }
        for (i, card) in fixed.stock.iter().enumerate() {
            card.map_or(Ok(()), |card| fix(held + i, card))?;
        }
        deal.scatter(loose, empty, seed, index);
        deal.0[..held].chunks_mut(G::HAND).for_each(<[Card]>::sort_unstable);
        Ok(deal)
    }

    /// Whole `hands` and a whole `stock`, which between them are the deck.
    pub fn from_cards_unchecked(hands: &PerSeat<CardSet>, stock: &[Card]) -> Deal {
        let mut deal = Deal::BLANK;
        let cards = hands.0.iter().flat_map(|hand| hand.iter()).chain(stock.iter().copied());
        deal.0.iter_mut().zip(cards).for_each(|(place, card)| *place = card);
        deal
    }

    const BLANK: Deal = Deal([Card::from_index(0); MAX_CARDS]);

    /// Puts each of `cards` in one of the places whose bits are set in `empty`.
    fn scatter(&mut self, cards: CardSet, mut empty: u64, seed: u64, index: u64) {
        for (card, draw) in cards.iter().zip(draws(cards.len(), seed, index)) {
            let place = (0..draw).fold(empty, |rest, _| rest & (rest - 1)).trailing_zeros();
            self.0[place as usize] = card;
            empty &= !(1 << place);
        }
    }

    pub fn hand<G: Game>(&self, game: &G, dealer: Seat, seat: Seat) -> CardSet {
        let dealt_in = game.dealt_in(dealer);
        let size = if dealt_in.contains(seat) { G::HAND } else { 0 };
        self.0[dealt_in.count_below(seat) * G::HAND..][..size].iter().copied().collect()
    }

    pub fn hands<G: Game>(&self, game: &G, dealer: Seat) -> PerSeat<CardSet> {
        PerSeat::from_fn(game.players(), |seat| self.hand(game, dealer, seat))
    }

    pub fn stock<G: Game>(&self, game: &G) -> &[Card] {
        &self.0[held(game)..game.deck().len()]
    }

    pub fn piles<G: Game>(&self, game: &G, dealer: Seat) -> Piles {
        let mut piles = Piles { hands: self.hands(game, dealer), stock: Stock::default() };
        let mut cards = self.stock(game).iter().copied();
        for (pile, &size) in piles.stock.iter_mut().zip(G::STOCK_PILES) {
            *pile = cards.by_ref().take(size).collect();
        }
        piles
    }
}

/// How many cards are dealt into hands.
fn held<G: Game>(game: &G) -> usize {
    game.dealt_in(game.last_seat()).len() * G::HAND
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

//! The fast chain, for a view whose clues are complete and in which no cards were given.
//!
//! What a seat does depends on its own cards alone, so a swap needs only two seats' turns judged again.

use forehand_core::{Action, Card, CardSet, Phase, Position, Rng, Seat, Suit};

use super::{SAMPLES_PER_SWEEP, SETTLE, allowance, surprise, swapped};
use crate::bots::heuristic::Heuristic;
use crate::sample::{Hidden, Pack, Sampler};

/// The most turns that this chain follows.
pub const MAX_TURNS: usize = 64;

/// Where an unseen card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Hand(Seat),
    Discards,
    Stock,
}

/// Another seat's turn, as it was if the chain's cards are the true ones.
struct PastTurn<G: Heuristic> {
    position: Position<G>,
    action: Action,
    surprise: i32,
}

impl<G: Heuristic> PastTurn<G> {
    /// Whether the seat held just one of `pair`, or put one away.
    #[inline]
    fn touches(&self, pair: CardSet) -> bool {
        let held = self.position.table.hand() & pair;
        !held.is_empty() && (held != pair || self.position.table.phase == Phase::Discard)
    }

    #[inline]
    fn swap(&mut self, pair: CardSet) {
        let table = &mut self.position.table;
        table.hands[table.turn] = swapped(table.hand(), pair);
        table.discards = swapped(table.discards, pair);
        if let Action::Card(card) = &mut self.action {
            *card = swapped(CardSet::of(*card), pair).first().unwrap_or(*card);
        }
    }
}

pub struct SwapChain<G: Heuristic + Hidden> {
    sampler: Sampler<G>,
    turns: Vec<PastTurn<G>>,
    /// The unseen cards, with those in the stock last.
    cards: Vec<(Card, Place)>,
    /// How many are not in the stock.
    held: usize,
    /// The view's position with the chain's hands and discards.
    position: Position<G>,
}

impl<G: Heuristic + Hidden> SwapChain<G> {
    pub fn new(sampler: Sampler<G>) -> SwapChain<G> {
        let position = sampler.view().position;
        SwapChain { sampler, turns: Vec::new(), cards: Vec::new(), held: 0, position }
    }

    /// Starts a chain that owes nothing to the last, and lets it settle.
    pub fn restart(&mut self, rng: &mut Rng) {
        let (state, view) = (self.sampler.state(rng), self.sampler.view());
        let mut position = *state.at(0).position();
        self.turns.clear();
        for (seat, event) in state.history().iter() {
            let action = event.action().expect("a state hides nothing");
            if seat != view.seat {
                let mut turn = PastTurn { position, action, surprise: 0 };
                turn.surprise = surprise(&view.game, &turn.position, turn.action);
                self.turns.push(turn);
            }
            position.apply_unchecked(&view.game, action);
        }
        let (table, unseen) = (&position.table, self.sampler.clues().unseen);
        (self.position.table.hands, self.position.table.discards) = (table.hands, table.discards);
        let hands = view.game.seats().iter().map(|seat| (table.hands[seat], Place::Hand(seat)));
        self.cards.clear();
        for (cards, place) in hands.chain([(table.discards, Place::Discards)]) {
            self.cards.extend((cards & unseen).iter().map(|card| (card, place)));
        }
        self.held = self.cards.len();
        let stock = self.cards.iter().fold(unseen, |rest, &(card, _)| rest.without(card));
        self.cards.extend(stock.iter().map(|card| (card, Place::Stock)));
        self.walk(SETTLE * self.held, rng);
    }

    /// The chain's next sample.
    pub fn next(&mut self, rng: &mut Rng) -> Position<G> {
        if self.turns.is_empty() {
            return self.sampler.position(rng);
        }
        self.walk(self.held.div_ceil(SAMPLES_PER_SWEEP), rng);
        let stock = self.cards[self.held..].iter().map(|&(card, _)| card).collect();
        let (mut position, view) = (self.position, self.sampler.view());
        G::restore(&mut position, view, &self.sampler.clues().played, &mut Pack::of(stock), rng);
        position
    }

    fn walk(&mut self, steps: usize, rng: &mut Rng) {
        for _ in 0..if self.turns.is_empty() { 0 } else { steps } {
            let (i, j) = (rng.below(self.held), rng.below(self.cards.len()));
            let ((a, from), (b, to)) = (self.cards[i], self.cards[j]);
            let pair = CardSet::of(a).with(b);
            if i != j
                && self.admits(from, b, pair)
                && self.admits(to, a, pair)
                && self.try_swap(pair, rng)
            {
                (self.cards[i].0, self.cards[j].0) = (b, a);
                let table = &mut self.position.table;
                table.discards = swapped(table.discards, pair);
                table.hands.0 = table.hands.0.map(|hand| swapped(hand, pair));
            }
        }
    }

    /// Whether the rules allow `card` in `place`, in exchange for the other of `pair`.
    #[inline]
    fn admits(&self, place: Place, card: Card, pair: CardSet) -> bool {
        let Place::Hand(seat) = place else { return true };
        let view = self.sampler.view();
        let at_first_lead =
            |seat| self.position.table.hands[seat] | self.sampler.clues().played[seat];
        self.sampler.clues().allowed[seat].contains(card)
            && G::meld_test(view, at_first_lead(view.seat)).is_none_or(|(_, fits)| {
                let hand = swapped(at_first_lead(seat), pair);
                Suit::ALL.into_iter().all(|suit| fits(suit, hand & CardSet::suit(suit)))
            })
    }

    /// Swaps `pair` in every turn, with the chance that keeps the chain in balance.
    #[inline]
    fn try_swap(&mut self, pair: CardSet, rng: &mut Rng) -> bool {
        let game = &self.sampler.view().game;
        let mut allowance = allowance(rng);
        let (mut touched, mut count) = ([(0_u8, 0_i16); MAX_TURNS], 0);
        for (index, turn) in self.turns.iter().enumerate() {
            let touches = turn.touches(pair);
            touched[count].0 = index as u8;
            count += usize::from(touches);
            allowance += if touches { turn.surprise } else { 0 };
        }
        for done in 0..count {
            let turn = &mut self.turns[usize::from(touched[done].0)];
            turn.swap(pair);
            let after = surprise(game, &turn.position, turn.action);
            touched[done].1 = after as i16;
            allowance -= after;
            if allowance <= 0 {
                touched[..=done]
                    .iter()
                    .for_each(|&(index, _)| self.turns[usize::from(index)].swap(pair));
                return false;
            }
        }
        for &(index, surprise) in &touched[..count] {
            self.turns[usize::from(index)].surprise = surprise.into();
        }
        true
    }
}

//! Samples of the hidden cards, each as likely as it makes the others' calls and plays.
//!
//! A Metropolis chain starts from a uniform sample and swaps two unseen cards at a time. What a
//! seat does depends on its own cards alone, so a swap needs only two seats' turns judged again.

use forehand_core::{Action, Card, CardSet, Phase, Position, Rng, Seat, Suit, View};

use crate::bots::heuristic::{self, Knowledge};
use crate::sample::{Clues, Hidden, Pack, Sampler};

/// Surprise is minus the logarithm of a chance, in parts of a bit of which there are this many.
const BIT: i32 = 16;
/// The most that any call surprises, since people do bid oddly.
const ODDEST_CALL: i32 = 12 * BIT;
/// The regret at which a call surprises half as much as that.
const HALF_ODD: i32 = 100;
/// The surprise that a player leaves the usual advice at all, and plays any card.
const ODD_CARD: i32 = BIT;
/// The swaps tried before a chain's first sample, for each hidden card.
const SETTLE: usize = 6;
/// The samples taken while one swap is tried for each hidden card.
const HASTE: usize = 4;

/// Where an unseen card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Hand(Seat),
    Discards,
    Stock,
}

/// Another seat's turn, as it was if the chain's cards are the true ones.
struct Turn<G: Knowledge> {
    position: Position<G>,
    action: Action,
    surprise: i32,
}

impl<G: Knowledge> Turn<G> {
    /// How surprising the action is from a player who mostly follows the usual advice.
    #[inline]
    fn judge(&self, game: &G) -> i32 {
        let Action::Call(call) = self.action else {
            let choices = self.position.legal(game).cards.len();
            let advised = choices == 1 || heuristic::choose(game, &self.position) == self.action;
            return if advised { 0 } else { ODD_CARD + log2(choices as u64) };
        };
        match heuristic::regret(game, &self.position, call) {
            Some(0) => 0,
            Some(regret) => BIT + (ODDEST_CALL - BIT) * regret / (regret + HALF_ODD),
            None => ODDEST_CALL,
        }
    }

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

pub struct Belief<G: Knowledge + Hidden> {
    sampler: Sampler<G>,
    clues: Clues,
    turns: Vec<Turn<G>>,
    /// The unseen cards, with those in the stock last.
    cards: Vec<(Card, Place)>,
    /// How many are not in the stock.
    held: usize,
    /// The view's position with the chain's hands and discards.
    position: Position<G>,
}

impl<G: Knowledge + Hidden> Belief<G> {
    pub fn new(view: &View<G>) -> Belief<G> {
        let (sampler, clues) = (Sampler::new(view), Clues::of(view));
        Belief {
            sampler,
            clues,
            turns: Vec::new(),
            cards: Vec::new(),
            held: 0,
            position: view.position,
        }
    }

    /// Starts a chain that owes nothing to the last, and lets it settle.
    pub fn restart(&mut self, rng: &mut Rng) {
        let (state, view) = (self.sampler.state(rng), self.sampler.view());
        let mut position = *state.at(0).position();
        self.turns.clear();
        for (seat, event) in state.history().iter() {
            let action = event.action().expect("a state hides nothing");
            if seat != view.seat {
                let mut turn = Turn { position, action, surprise: 0 };
                turn.surprise = turn.judge(&view.game);
                self.turns.push(turn);
            }
            position.apply_unchecked(&view.game, action);
        }
        let (table, unseen) = (&position.table, self.clues.unseen);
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
        self.walk(self.held.div_ceil(HASTE), rng);
        let stock = self.cards[self.held..].iter().map(|&(card, _)| card).collect();
        let (mut position, seat) = (self.position, self.sampler.view().seat);
        G::restore(&mut position, seat, &self.clues.played, &mut Pack::of(stock), rng);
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
        let at_first_lead = |seat| self.position.table.hands[seat] | self.clues.played[seat];
        self.clues.allowed[seat].contains(card)
            && G::meld_test(view, at_first_lead(view.seat)).is_none_or(|(_, fits)| {
                let hand = swapped(at_first_lead(seat), pair);
                Suit::ALL.into_iter().all(|suit| fits(suit, hand & CardSet::suit(suit)))
            })
    }

    /// Swaps `pair` in every turn, with the chance that keeps the chain in balance.
    #[inline]
    fn try_swap(&mut self, pair: CardSet, rng: &mut Rng) -> bool {
        let game = &self.sampler.view().game;
        let mut allowance = 32 * BIT - log2(rng.word() >> 32 | 1);
        let (mut touched, mut count) = ([(0_u8, 0_i16); 64], 0);
        for (index, turn) in self.turns.iter().enumerate() {
            let touches = turn.touches(pair);
            touched[count].0 = index as u8;
            count += usize::from(touches);
            allowance += if touches { turn.surprise } else { 0 };
        }
        for done in 0..count {
            let turn = &mut self.turns[usize::from(touched[done].0)];
            turn.swap(pair);
            let surprise = turn.judge(game);
            touched[done].1 = surprise as i16;
            allowance -= surprise;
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

/// `cards` with each of `pair` in the other's stead.
#[inline]
fn swapped(cards: CardSet, pair: CardSet) -> CardSet {
    let held = cards & pair;
    if held.is_empty() || held == pair { cards } else { cards ^ pair }
}

/// In parts of a [`BIT`]: exact at powers of two, and straight between them.
#[inline]
fn log2(number: u64) -> i32 {
    let whole = number.ilog2();
    (whole as i32 - 1) * BIT + ((number * BIT as u64) >> whole) as i32
}

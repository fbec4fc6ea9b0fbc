//! The plain chain, which needs only a game's rules: it replays the whole deal after each swap.

use forehand_core::{Action, Card, CardSet, Deal, PerSeat, Position, Rng, State};

use super::{SAMPLES_PER_SWEEP, SETTLE, allowance, surprise, swapped};
use crate::bots::heuristic::Heuristic;
use crate::sample::{Hidden, Sampler};

pub struct ReplayChain<G: Heuristic + Hidden> {
    sampler: Sampler<G>,
    unseen: Vec<Card>,
    /// The chain's deal, and how surprising the other seats' actions are in it.
    current: Option<(State<G>, i32)>,
}

impl<G: Heuristic + Hidden> ReplayChain<G> {
    pub fn new(sampler: Sampler<G>) -> ReplayChain<G> {
        ReplayChain { unseen: sampler.clues().unseen.iter().collect(), sampler, current: None }
    }

    pub fn restart(&mut self, rng: &mut Rng) {
        let state = self.sampler.state(rng);
        self.current = Some((state, self.surprise_of(&state)));
        self.walk(SETTLE * self.unseen.len(), rng);
    }

    pub fn next(&mut self, rng: &mut Rng) -> Position<G> {
        self.walk(self.unseen.len().div_ceil(SAMPLES_PER_SWEEP), rng)
    }

    fn walk(&mut self, steps: usize, rng: &mut Rng) -> Position<G> {
        let (mut state, mut surprise) = self.current.expect("the chain has been started");
        for _ in 0..steps {
            let pair = [(); 2].map(|()| self.unseen[rng.below(self.unseen.len())]);
            if let Some(next) = self.with_swap(&state, pair.into_iter().collect()) {
                let after = self.surprise_of(&next);
                if after - surprise < allowance(rng) {
                    (state, surprise) = (next, after);
                }
            }
        }
        self.current = Some((state, surprise));
        *state.position()
    }

    /// `state` with each of `pair` in the other's stead, if that fits the view.
    fn with_swap(&self, state: &State<G>, pair: CardSet) -> Option<State<G>> {
        let swap = |card| swapped(CardSet::of(card), pair).first().unwrap_or(card);
        let hands = PerSeat(state.dealt().0.map(|hand| swapped(hand, pair)));
        let stock: Vec<Card> = state.stock().iter().copied().map(swap).collect();
        let actions = state.history().actions().map(|action| match action {
            Action::Card(card) => Action::Card(swap(card)),
            call => call,
        });
        self.sampler.replay(Deal::from_cards_unchecked(&hands, &stock), actions)
    }

    fn surprise_of(&self, state: &State<G>) -> i32 {
        let (game, viewer) = (state.game(), self.sampler.view().seat);
        let (mut position, mut total) = (*state.at(0).position(), 0);
        for action in state.history().actions() {
            if position.table.turn != viewer {
                total += surprise(game, &position, action);
            }
            position.apply_unchecked(game, action);
        }
        total
    }
}

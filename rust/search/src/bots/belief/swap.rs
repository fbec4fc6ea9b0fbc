//! The steps of the chain. Each is as likely to be drawn as the step back, which keeps it in balance.

use forehand_core::{Action, Card, CardSet, Deal, PerSeat, Rng, Seat, State};

use crate::sample::{Hidden, Sampler};

/// Two cards that take each other's places in all that comes before the play.
pub struct Swap {
    pair: [Card; 2],
    /// The first action that changes, if the deal stays as it was.
    from: Option<usize>,
}

impl Swap {
    /// Two unseen cards, unless the clues show at once that they cannot change places.
    pub fn of_unseen<G: Hidden>(
        sampler: &Sampler<G>,
        state: &State<G>,
        rng: &mut Rng,
    ) -> Option<Swap> {
        let (clues, hands) = (sampler.clues(), &state.position().table.hands);
        let swap = Swap::new(any(held(sampler, state), rng)?, any(clues.unseen, rng)?, None)?;
        let fits = |seat| (swap.of_set(hands[seat]) - hands[seat]).is_subset(clues.allowed[seat]);
        state.game().seats().iter().all(fits).then_some(swap)
    }

    /// Two cards of one seat, played or not, of which it got one or both after the deal.
    pub fn in_one_hand<G: Hidden>(
        sampler: &Sampler<G>,
        state: &State<G>,
        rng: &mut Rng,
    ) -> Option<Swap> {
        let (game, seat) = (state.game(), Seat::new(rng.below(state.game().players())));
        let cards = state.position().table.hands[seat] | sampler.clues().played[seat];
        let later = cards - state.deal().hand(game, state.context(), seat);
        Swap::new(any(later, rng)?, any(cards, rng)?, None)
    }

    /// A card that a seat put down and one that it kept, where either may be one that was seen.
    pub fn of_put_down<G: Hidden>(
        sampler: &Sampler<G>,
        state: &State<G>,
        rng: &mut Rng,
    ) -> Option<Swap> {
        if sampler.clues().strays.is_empty() {
            return None;
        }
        let put_down = || state.history().cards_put_down();
        let (at, seat, event) = put_down().nth(rng.below(put_down().count()))?;
        Swap::new(event.card()?, any(state.position().table.hands[seat], rng)?, Some(at))
    }

    fn new(first: Card, second: Card, from: Option<usize>) -> Option<Swap> {
        (first != second).then_some(Swap { pair: [first, second], from })
    }

    /// `state` with this swap, if that fits the view.
    pub fn apply<G: Hidden>(&self, sampler: &Sampler<G>, state: &State<G>) -> Option<State<G>> {
        let deal = if self.from.is_some() {
            *state.deal()
        } else {
            let hands = PerSeat(state.dealt().0.map(|hand| self.of_set(hand)));
            let stock: Vec<Card> = state.stock().iter().map(|&card| self.of_card(card)).collect();
            Deal::from_cards_unchecked(&hands, &stock)
        };
        let changed = self.from.unwrap_or(0)..state.history().opening().count();
        let actions = state.history().actions().enumerate().map(|(at, action)| match action {
            Action::Card(card) if changed.contains(&at) => Action::Card(self.of_card(card)),
            same => same,
        });
        sampler.replay(deal, actions)
    }

    #[inline]
    fn of_card(&self, card: Card) -> Card {
        self.pair.iter().position(|&one| one == card).map_or(card, |at| self.pair[1 - at])
    }

    #[inline]
    fn of_set(&self, cards: CardSet) -> CardSet {
        let pair = CardSet::of(self.pair[0]).with(self.pair[1]);
        if cards.contains(self.pair[0]) == cards.contains(self.pair[1]) {
            cards
        } else {
            cards ^ pair
        }
    }
}

/// The unseen cards that have been in a hand. No swap changes how many they are.
pub fn held<G: Hidden>(sampler: &Sampler<G>, state: &State<G>) -> CardSet {
    let table = &state.position().table;
    let hands = table.hands.0.into_iter().chain(table.taken.0).chain(state.dealt().0);
    hands.fold(table.discards, |all, cards| all | cards) & sampler.clues().unseen
}

#[inline]
fn any(cards: CardSet, rng: &mut Rng) -> Option<Card> {
    cards.nth(rng.below(cards.len()))
}

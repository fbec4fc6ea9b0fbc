//! Decisions, as a network is given them: the features of each, and those of each of its choices.

use std::ops::Range;

use forehand_core::{
    Action, ActionSet, Call, Card, CardSet, Destination, OpenTrick, Phase, Position, Rng,
};

use super::features::{FeatureWriter, split_call};
use super::viewpoint::{CARDS, SLOTS, Viewpoint};
use super::{Learnable, Line};

/// A card leads (or is put down), loses to the trick's best card, or beats it.
const EFFECTS: usize = 3;
/// Where each block of the features of a choice begins. Feature 0 fills unused places.
const BY_STRENGTH: usize = 1;
const BY_HIGHER: usize = BY_STRENGTH + EFFECTS * CARDS;
const BY_LOWER: usize = BY_HIGHER + EFFECTS * SLOTS * 9;
const BY_PLACE_IN_HAND: usize = BY_LOWER + EFFECTS * SLOTS * 7;
const BY_CALL: usize = BY_PLACE_IN_HAND + EFFECTS * SLOTS * 9;

/// How many features the choices of a game have between them.
pub fn choice_features<G: Learnable>() -> usize {
    BY_CALL + SLOTS + G::CALLS.len() * (1 + SLOTS)
}

/// A call, a card, or cards of which it makes no difference which is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Of several cards, the lowest.
    pub action: Action,
    cards: CardSet,
    pub features: [u16; 4],
}

impl Choice {
    #[inline]
    pub fn contains(&self, action: Action) -> bool {
        action == self.action || matches!(action, Action::Card(card) if self.cards.contains(card))
    }

    /// How many actions it stands for.
    #[inline]
    pub fn size(&self) -> usize {
        self.cards.len().max(1)
    }

    /// Its [`action`](Choice::action) first.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let others = self.cards.iter().map(Action::Card).filter(|&other| other != self.action);
        std::iter::once(self.action).chain(others)
    }

    /// One of its actions, each as likely as the next.
    pub fn any_action(&self, rng: &mut Rng) -> Action {
        self.cards.nth(rng.below(self.size())).map_or(self.action, Action::Card)
    }

    #[inline(always)]
    fn of_call<G: Learnable>(viewpoint: &Viewpoint, call: Call) -> Choice {
        let (kind, slot) = split_call::<G>(viewpoint, call);
        let by_kind = BY_CALL + SLOTS + kind * (1 + SLOTS);
        let [by_slot, by_both] = slot.map_or([0; 2], |slot| [BY_CALL + slot, by_kind + 1 + slot]);
        let features = narrowed([by_kind, by_slot, by_both, 0]);
        Choice { action: Action::Call(call), cards: CardSet::EMPTY, features }
    }

    /// The choice of `cards`, of which `card` is the lowest.
    #[inline(always)]
    fn of_cards(
        viewpoint: &Viewpoint,
        trick: Option<OpenTrick>,
        cards: CardSet,
        card: Card,
    ) -> Choice {
        let winners = trick.map_or(CardSet::EMPTY, |trick| viewpoint.order.beaters(trick.best));
        let effect = usize::from(trick.is_some()) + usize::from(winners.contains(card));
        let (row, above, below) = (
            effect * SLOTS + viewpoint.slot_of(card),
            viewpoint.above(card),
            viewpoint.below(card),
        );
        let alike = if winners.contains(card) {
            viewpoint.hand & winners
        } else {
            viewpoint.hand - winners
        } - cards;
        let features = [
            BY_STRENGTH + effect * CARDS + viewpoint.card(card),
            BY_HIGHER + row * 9 + (viewpoint.outstanding & above).len().min(8),
            BY_LOWER + row * 7 + (viewpoint.outstanding & below).len().min(6),
            BY_PLACE_IN_HAND
                + row * 9
                + (alike & above).len().min(2) * 3
                + (alike & below).len().min(2),
        ];
        Choice { action: Action::Card(card), cards, features: narrowed(features) }
    }
}

#[inline(always)]
fn narrowed([a, b, c, d]: [usize; 4]) -> [u16; 4] {
    [a as u16, b as u16, c as u16, d as u16]
}

/// Any number of decisions, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions {
    features: Vec<u16>,
    choices: Vec<Choice>,
    spans: Vec<[Range<usize>; 2]>,
}

impl Decisions {
    #[inline]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn clear(&mut self) {
        self.features.clear();
        self.choices.clear();
        self.spans.clear();
    }

    #[inline]
    pub fn features(&self, decision: usize) -> &[u16] {
        &self.features[self.spans[decision][0].clone()]
    }

    #[inline]
    pub fn choices(&self, decision: usize) -> &[Choice] {
        &self.choices[self.span(decision)]
    }

    /// Where a decision's choices are among those of all the decisions.
    #[inline]
    pub fn span(&self, decision: usize) -> Range<usize> {
        self.spans[decision][1].clone()
    }

    /// Adds a decision with these features and choices.
    #[inline(always)]
    pub fn push_parts(&mut self, features: &[u16], choices: &[Choice]) {
        let first = self.choices.len();
        self.choices.extend_from_slice(choices);
        self.close(features, first);
    }

    /// Adds the decision of the seat to act or, if it has only one choice, returns that.
    #[inline(always)]
    pub fn push<G: Learnable>(&mut self, line: &Line<'_, G>) -> Option<Choice> {
        let legal = line.position.legal(line.game());
        if let (1, Some(action)) = (legal.len(), legal.nth(0)) {
            return Some(Choice { action, cards: legal.cards, features: [0; 4] });
        }
        let ((viewpoint, position), first) = (Viewpoint::of(line), self.choices.len());
        self.add_choices(line.game(), &viewpoint, &position, legal);
        if self.choices.len() == first + 1 {
            return self.choices.pop();
        }
        self.close(FeatureWriter::write(line, &viewpoint, &position).active(), first);
        None
    }

    #[inline(always)]
    fn add_choices<G: Learnable>(
        &mut self,
        game: &G,
        viewpoint: &Viewpoint,
        position: &Position<G>,
        legal: ActionSet,
    ) {
        for call in legal.calls {
            self.choices.push(Choice::of_call::<G>(viewpoint, call));
        }
        // A card that is given may meet its neighbour later, so which of them it is matters.
        let (trick, phase) = (position.table.trick, position.table.phase);
        let is_gift =
            phase == Phase::Discard && matches!(game.destination(position), Destination::Seat(_));
        let scoring = if is_gift { CardSet::ALL } else { game.scoring_cards(viewpoint.trump) };
        let live = viewpoint.outstanding
            | trick.map_or(CardSet::EMPTY, |trick| trick.cards)
            | (viewpoint.hand & scoring);
        let mut left = legal.cards;
        while let Some(card) = left.first() {
            let (mut cards, mut lowest) = (CardSet::of(card), card);
            if !scoring.contains(card) {
                for other in (left & viewpoint.suit_of(card)).without(card) - scoring {
                    let is_touching =
                        !live.meets(viewpoint.order.beaters(card) ^ viewpoint.order.beaters(other));
                    cards = cards.with_if(other, is_touching);
                    lowest = if is_touching & viewpoint.order.beaters(other).contains(lowest) {
                        other
                    } else {
                        lowest
                    };
                }
            }
            self.choices.push(Choice::of_cards(viewpoint, trick, cards, lowest));
            left -= cards;
        }
    }

    #[inline(always)]
    fn close(&mut self, features: &[u16], first_choice: usize) {
        let first = self.features.len();
        self.features.extend_from_slice(features);
        self.spans.push([first..self.features.len(), first_choice..self.choices.len()]);
    }
}

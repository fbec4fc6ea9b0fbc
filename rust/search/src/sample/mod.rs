//! From a view back to whole deals: drawing them uniformly, and what can be said of them all.
//!
//! A view's [`Clues`] say how many unseen cards each hand has, and which it cannot have. The hands
//! that fit are counted, and drawn by those counts. What else is hidden (the order of the stock,
//! which cards were drawn or given, the discards) is drawn afterwards.
//!
//! The plain form then replays the deal, and draws again unless it gives the same view. That is
//! exactly uniform under any rules. A game whose clues are complete [skips](Hidden::skips_replay)
//! the replay, and nothing is ever rejected.

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod clues;
mod constrained;
mod constraints;
mod graph;
mod hidden;
mod key;
mod odds;
mod pack;
mod pass;
mod places;
mod recall;
mod shares;
mod suits;
mod unwind;
mod weighted;

use std::sync::Arc;

use forehand_core::{
    Action, Card, CardSet, Deal, MAX_SEATS, PerSeat, Phase, Position, Rng, Seat, State, View,
};

pub use self::clues::Clues;
pub use self::constrained::{ConstrainedSampler, SampleError};
pub use self::constraints::{Constraint, Constraints};
use self::graph::DealGraph;
pub use self::hidden::{DealSource, Hidden, Holding, Sight};
pub use self::key::{exchanged_action, key, symmetric_actions, symmetric_key};
pub use self::odds::{Odds, odds};
pub use self::pack::Pack;
use self::pass::Pass;
use self::places::{Slot, Slots};
pub use self::recall::{Account, recall};
pub use self::shares::CHOOSE;
use self::shares::Shares;
use self::suits::Suits;
pub use self::weighted::WeightedHands;

/// The draws for one sample, after which a game fails loudly and does not hang.
const MAX_DRAWS: usize = 10_000_000;

#[derive(Clone, Debug)]
enum Counts {
    Shares(Shares),
    Suits(Suits),
    Graph(DealGraph),
    Source(Arc<dyn DealSource>),
}

impl Counts {
    /// None if no hands fit `clues`.
    #[inline(always)]
    fn of<G: Hidden>(view: &View<G>, clues: &Clues) -> Option<Counts> {
        Some(match Suits::count(view, clues) {
            Some(suits) => Counts::Suits(Some(suits).filter(Suits::any)?),
            None if G::has_deal_source(view) => Counts::Source(G::deal_source(view, clues)?),
            None => Counts::Shares(Shares::count(clues.unseen, clues.places()?)?),
        })
    }

    /// Adds the unseen cards to the slots of all their places, and makes `rest` those left over.
    fn deal_slots(&self, slots: &mut Slots, rest: &mut Pack, rng: &mut Rng) {
        match self {
            Counts::Shares(shares) => shares.deal(slots, rest, rng),
            Counts::Graph(graph) => graph.deal(slots, rest, rng),
            Counts::Suits(_) | Counts::Source(_) => unreachable!("these have no places"),
        }
    }
}

/// Draws uniformly from the deals, hidden discards and hidden gifts that fit a view.
#[derive(Clone, Debug)]
pub struct Sampler<G: Hidden> {
    view: View<G>,
    clues: Clues,
    counts: Counts,
    skips_replay: bool,
    /// The view's gifts, if they can be undone the quick way.
    pass: Option<Pass>,
}

impl<G: Hidden> Sampler<G> {
    #[inline]
    pub fn new(view: &View<G>) -> Sampler<G> {
        let clues = Clues::of(view);
        let counts = Counts::of(view, &clues).expect("the true deal fits its own view");
        Sampler::assemble(view, clues, counts)
    }

    /// None if no hands fit `clues`.
    fn fitting(view: &View<G>, clues: Clues) -> Option<Sampler<G>> {
        Counts::of(view, &clues).map(|counts| Sampler::assemble(view, clues, counts))
    }

    #[inline(always)]
    fn assemble(view: &View<G>, clues: Clues, counts: Counts) -> Sampler<G> {
        let are_exact = clues.holdings.iter().all(|(_, holding)| holding.is_exact);
        let skips_replay = G::skips_replay(view) && clues.strays.is_empty() && are_exact;
        let pass = (skips_replay && clues.has_gifts).then(|| Pass::of(view)).flatten();
        Sampler { view: *view, clues, counts, skips_replay, pass }
    }

    #[inline]
    pub fn view(&self) -> &View<G> {
        &self.view
    }

    #[inline]
    pub fn clues(&self) -> &Clues {
        &self.clues
    }

    /// Whether any hands that fit the clues fit the view.
    #[inline]
    pub fn skips_replay(&self) -> bool {
        self.skips_replay
    }

    /// The position of the state that [`state`](Sampler::state) would draw from the same `rng`.
    #[inline]
    pub fn position(&self, rng: &mut Rng) -> Position<G> {
        if !self.skips_replay {
            return *self.state(rng).position();
        }
        let (mut position, mut rest) = self.blank();
        self.draw(&mut position, &mut rest, rng);
        position
    }

    #[inline(always)]
    pub fn state(&self, rng: &mut Rng) -> State<G> {
        self.state_into(rng)
    }

    /// [`state`](Sampler::state), converted on each path by itself, which spares a copy.
    #[inline(always)]
    pub fn state_into<T: From<State<G>>>(&self, rng: &mut Rng) -> T {
        if self.is_drawn_at_once() {
            return self.state_at_once(rng);
        }
        self.state_by_trial(rng).into()
    }

    #[inline(never)]
    fn state_by_trial(&self, rng: &mut Rng) -> State<G> {
        for _ in 0..MAX_DRAWS {
            if let Some(state) = self.try_state(rng) {
                return state;
            }
        }
        panic!("no draw fits the view, so the clues of {} are wrong or far too few", G::NAME);
    }

    /// A uniform sample, or none if this draw does not fit.
    #[inline]
    fn try_state(&self, rng: &mut Rng) -> Option<State<G>> {
        if self.is_drawn_at_once() {
            Some(self.state_at_once(rng))
        } else if self.skips_replay {
            self.state_without_replay(rng)
        } else {
            self.state_by_replay(rng)
        }
    }

    #[inline(always)]
    fn is_drawn_at_once(&self) -> bool {
        self.skips_replay && (!self.clues.has_gifts || self.pass.is_some())
    }

    /// What a draw starts from. Both are filled in place, because moving them stalls the CPU.
    #[inline(always)]
    fn blank(&self) -> (Position<G>, Pack) {
        (self.view.position, Pack::EMPTY)
    }

    /// Fills in the hands, the discards and the cards in transit of the view's `position`, and makes
    /// `rest` the cards that this leaves in the stock.
    #[inline(always)]
    fn lay_out(&self, position: &mut Position<G>, rest: &mut Pack, rng: &mut Rng) {
        let table = &mut position.table;
        table.hands = self.clues.held;
        match &self.counts {
            Counts::Shares(shares) => shares.deal(&mut table.hands.0, rest, rng),
            Counts::Suits(suits) => suits.deal(&mut table.hands, rest, rng),
            Counts::Graph(graph) => graph.deal(&mut table.hands.0, rest, rng),
            Counts::Source(_) => unreachable!("a deal source is always replayed"),
        }
        if self.clues.discards > 0 {
            table.discards |= rest.take(self.clues.discards, rng);
        }
        if table.phase == Phase::Discard {
            for (given, count) in table.taken.0.iter_mut().zip(self.clues.in_transit.0) {
                *given |= rest.take(count.into(), rng);
            }
        }
    }

    /// As [`lay_out`](Sampler::lay_out), with the game's own secrets too.
    #[inline(always)]
    fn draw(&self, position: &mut Position<G>, rest: &mut Pack, rng: &mut Rng) {
        self.lay_out(position, rest, rng);
        G::restore(position, &self.view, &self.clues.played, rest, rng);
    }

    /// [`state_without_replay`](Sampler::state_without_replay) in the usual case, which cannot fail.
    #[inline(never)]
    fn state_at_once<T: From<State<G>>>(&self, rng: &mut Rng) -> T {
        let mut history = self.view.history;
        let (mut position, mut rest) = self.blank();
        self.draw(&mut position, &mut rest, rng);
        let mut hands = self.with_played(&position.table.hands.0);
        if let Some(pass) = &self.pass {
            pass.undo(&mut history, &mut hands, rng);
        } else if !position.table.discards.is_empty() {
            let mut hidden = Pack::EMPTY;
            hidden.fill(position.table.discards - self.view.position.table.discards);
            for (at, seat, event) in self.view.history.cards_put_down() {
                let card = event.card().unwrap_or_else(|| hidden.next(rng));
                history.set_card(at, Some(card));
                hands[seat] = hands[seat].with(card);
            }
        }
        let piles = G::undo_draws(&position, &mut hands);
        let deal = unwind::stack(&self.view, &hands, piles, &mut rest, rng);
        State::from_parts_unchecked(self.view.game, self.view.context, deal, history, position)
            .into()
    }

    fn state_without_replay(&self, rng: &mut Rng) -> Option<State<G>> {
        let View { game, context, .. } = self.view;
        let (mut position, mut rest) = self.blank();
        self.draw(&mut position, &mut rest, rng);
        let mut hands = self.with_played(&position.table.hands.0);
        let history =
            unwind::undo_opening(&self.view, &mut hands, self.hidden_cards(&position), rng)?;
        let piles = G::undo_draws(&position, &mut hands);
        let deal = unwind::stack(&self.view, &hands, piles, &mut rest, rng);
        Some(State::from_parts_unchecked(game, context, deal, history, position))
    }

    #[inline(never)]
    fn state_by_replay(&self, rng: &mut Rng) -> Option<State<G>> {
        let (mut hands, history);
        let (mut position, mut rest) = self.blank();
        match &self.counts {
            Counts::Source(source) => {
                return self.replay(source.deal(rng)?, self.view.history.actions());
            }
            counts @ (Counts::Shares(_) | Counts::Graph(_)) if !self.clues.strays.is_empty() => {
                let mut slots = Slots::default();
                slots[..MAX_SEATS].copy_from_slice(&self.clues.held.0);
                counts.deal_slots(&mut slots, &mut rest, rng);
                (hands, rest) = (self.with_played(&slots), Pack::of(slots[Slot::STOCK.index()]));
                self.evens_out(&hands, rng).then_some(())?;
                let mut cards =
                    slots[Slot::put_down(0).index()..].iter().flat_map(|slot| slot.iter());
                let put_down = |_, _: &mut Rng| cards.next().expect("each has a slot");
                history = unwind::undo_opening(&self.view, &mut hands, put_down, rng)?;
            }
            _ => {
                self.lay_out(&mut position, &mut rest, rng);
                hands = self.with_played(&position.table.hands.0);
                self.evens_out(&hands, rng).then_some(())?;
                history = unwind::undo_opening(
                    &self.view,
                    &mut hands,
                    self.hidden_cards(&position),
                    rng,
                )?;
            }
        }
        let piles = unwind::undo_draws(&self.view, &mut hands, rng)?;
        self.replay(unwind::stack(&self.view, &hands, piles, &mut rest, rng), history.actions())
    }

    /// `deal` played as `actions`, if they are legal and the viewer would have seen the same.
    pub fn replay(&self, deal: Deal, actions: impl Iterator<Item = Action>) -> Option<State<G>> {
        let View { game, context, seat, .. } = self.view;
        let mut state = State::new(game, context, deal);
        for action in actions {
            state.position().allows(&game, action).then(|| state.apply_unchecked(action))?;
        }
        let mut seen = state.view(seat);
        seen.deals_left = self.view.deals_left;
        (seen == self.view.concealed()).then_some(state)
    }

    #[inline(always)]
    fn with_played(&self, hands: &[CardSet]) -> PerSeat<CardSet> {
        PerSeat::from_fn(MAX_SEATS, |seat| hands[seat.index()] | self.clues.played[seat])
    }

    /// Names, in a random order, the cards that `position` has as hidden discards, and in transit to
    /// each seat.
    #[inline]
    fn hidden_cards(&self, position: &Position<G>) -> impl FnMut(Option<Seat>, &mut Rng) -> Card {
        let (table, seen) = (&position.table, &self.view.position.table);
        let (mut discards, mut given) = (None, CardSet::EMPTY);
        move |receiver, rng| match receiver {
            None => {
                discards.get_or_insert_with(|| Pack::of(table.discards - seen.discards)).next(rng)
            }
            Some(seat) => {
                let card = Pack::of(table.incoming(seat) - seen.incoming(seat) - given).next(rng);
                given = given.with(card);
                card
            }
        }
    }

    /// Whether to keep `hands`, which have what they played.
    ///
    /// A hand with at least so many of some cards is dealt that many first, and then the rest. One
    /// that ends up with more can come about in several ways, so it is kept that much less often.
    fn evens_out(&self, hands: &PerSeat<CardSet>, rng: &mut Rng) -> bool {
        self.clues.holdings.iter().filter(|(_, holding)| !holding.is_exact).all(
            |&(seat, holding)| {
                let dealt = (hands[seat] & holding.cards & self.clues.unseen).len();
                let owed = self.clues.still_owed(seat, holding).unwrap_or(0);
                rng.below(CHOOSE[dealt][owed] as usize) == 0
            },
        )
    }
}

/// For each seat, the cards that it holds in some deal that fits the clues of `view`.
pub fn possible<G: Hidden>(view: &View<G>) -> PerSeat<CardSet> {
    let clues = Clues::of(view);
    let unseen = match Suits::count(view, &clues) {
        Some(suits) => suits.possible(),
        None if G::has_deal_source(view) => {
            G::deal_source(view, &clues).map(|source| source.possible()).unwrap_or_default()
        }
        None => places::possible(clues.unseen, &clues.places().unwrap_or_default()),
    };
    PerSeat::from_fn(view.game.players(), |seat| clues.held[seat] | unseen[seat])
}

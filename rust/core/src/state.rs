//! One deal, with all that has happened in it.

use crate::{
    Action, ActionSet, CardSet, Context, Deal, Event, Game, History, IllegalAction, PerSeat, Phase,
    Position, Rng, Seat, View,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<G: Game> {
    game: G,
    context: Context<G>,
    deal: Deal,
    history: History,
    position: Position<G>,
}

impl<G: Game> State<G> {
    pub fn new(game: G, context: Context<G>, deal: Deal) -> State<G> {
        let piles = deal.piles(&game, context.dealer);
        let position = Position::new(&game, &piles, context.dealer, context.carry);
        State { game, context, deal, history: History::EMPTY, position }
    }

    /// A state without the cost of a replay: `history` must lead from `deal` to `position`.
    #[inline]
    pub fn from_parts_unchecked(
        game: G,
        context: Context<G>,
        deal: Deal,
        history: History,
        position: Position<G>,
    ) -> State<G> {
        State { game, context, deal, history, position }
    }

    /// Deal `index` of `seed`.
    pub fn shuffled(game: G, context: Context<G>, seed: u64, index: u64) -> State<G> {
        State::new(game, context, Deal::shuffled(&game, context.dealer, seed, index))
    }

    #[inline]
    pub fn game(&self) -> &G {
        &self.game
    }

    #[inline]
    pub fn context(&self) -> &Context<G> {
        &self.context
    }

    #[inline]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    #[inline]
    pub fn history(&self) -> &History {
        &self.history
    }

    #[inline]
    pub fn position(&self) -> &Position<G> {
        &self.position
    }

    /// The hands as first dealt.
    pub fn dealt(&self) -> PerSeat<CardSet> {
        self.deal.hands(&self.game, self.context.dealer)
    }

    #[inline]
    pub fn legal(&self) -> ActionSet {
        self.position.legal(&self.game)
    }

    #[inline]
    pub fn apply(&mut self, action: Action) -> Result<(), Box<IllegalAction>> {
        self.position.check(&self.game, action)?;
        self.apply_unchecked(action);
        Ok(())
    }

    /// Takes one of the [`legal`](State::legal) actions.
    #[inline]
    pub fn apply_unchecked(&mut self, action: Action) {
        let table = &self.position.table;
        let event = match action {
            Action::Call(call) => Event::Call(call),
            Action::Card(card) if table.phase == Phase::Discard => Event::Discard(Some(card)),
            Action::Card(card) => Event::Play(card),
        };
        self.history.push(table.turn, event);
        self.position.apply_unchecked(&self.game, action);
    }

    /// The state after the first `count` actions, or all of them if there are fewer.
    pub fn at(&self, count: usize) -> State<G> {
        let mut state = State::new(self.game, self.context, self.deal);
        for action in self.history.iter().take(count).filter_map(|(_, event)| event.action()) {
            state.apply_unchecked(action);
        }
        state
    }

    /// Finishes the deal with uniformly random actions.
    pub fn play_out(&mut self, rng: &mut Rng) {
        while let Some(action) = self.position.random_action(&self.game, rng) {
            self.apply_unchecked(action);
        }
    }

    /// What `seat` knows.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<G> {
        let mut history = self.history;
        let discards = history.conceal(seat);
        View {
            game: self.game,
            context: self.context,
            seat,
            dealt: self.deal.hand(&self.game, self.context.dealer, seat),
            history,
            position: self.position.conceal(&self.game, seat, discards),
            deals_left: None,
        }
    }
}

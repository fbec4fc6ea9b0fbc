//! One deal, with all that has happened in it.

use crate::{
    Action, ActionSet, Card, CardSet, Context, Deal, Destination, Event, Game, History,
    IllegalAction, PerSeat, Phase, Position, Rng, Seat, View,
};

/// A deal, its history and its position, which always agree.
///
/// ```
/// # use forehand_core::{Context, State, example::HighCard};
/// let start = State::shuffled(HighCard, Context::standalone(&HighCard), 7, 0);
/// let (mut state, card) = (start, start.legal().nth(0).unwrap());
/// state.apply(card).unwrap();
/// assert!(state.apply(card).is_err());
/// assert_eq!(state.at(0), start);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<G: Game> {
    game: G,
    context: Context<G>,
    deal: Deal,
    history: History<G>,
    position: Position<G>,
}

impl<G: Game> State<G> {
    pub fn new(game: G, context: Context<G>, deal: Deal) -> State<G> {
        let position = Position::new(&game, &context, &deal);
        State { game, context, deal, history: History::EMPTY, position }
    }

    /// A state without the cost of a replay: `history` must lead from `deal` to `position`.
    #[inline]
    pub fn from_parts_unchecked(
        game: G,
        context: Context<G>,
        deal: Deal,
        history: History<G>,
        position: Position<G>,
    ) -> State<G> {
        State { game, context, deal, history, position }
    }

    /// Deal `index` of `seed`.
    pub fn shuffled(game: G, context: Context<G>, seed: u64, index: u64) -> State<G> {
        State::new(game, context, Deal::shuffled(&game, &context, seed, index))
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
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    #[inline]
    pub fn position(&self) -> &Position<G> {
        &self.position
    }

    /// The hands as first dealt.
    pub fn dealt(&self) -> PerSeat<CardSet> {
        self.deal.hands(&self.game, &self.context)
    }

    /// The stock as first dealt, from the top.
    pub fn stock(&self) -> &[Card] {
        self.deal.stock(&self.game, &self.context)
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
        self.apply_under(&{ self.game }, action);
    }

    /// [`apply_unchecked`](State::apply_unchecked), where `game` is the state's own, which the caller
    /// may have [specialized](Game::specialized).
    #[inline(always)]
    pub fn apply_under(&mut self, game: &G, action: Action) {
        let table = &self.position.table;
        match action {
            Action::Call(call) => self.history.push(table.turn, Event::Call(call)),
            Action::Card(card) if table.phase == Phase::Discard => return self.put_down(card),
            Action::Card(card) => self.history.push(table.turn, Event::Play(card)),
        }
        self.position.apply_unchecked(game, action);
    }

    /// Discards or gives `card`.
    #[inline]
    fn put_down(&mut self, card: Card) {
        let (seat, destination) = (self.position.table.turn, self.game.destination(&self.position));
        self.position.apply_unchecked(&self.game, Action::Card(card));
        let event = match destination {
            Destination::FaceDown => Event::Discard(Some(card)),
            Destination::FaceUp => Event::FaceUp(card),
            Destination::Seat(to) => Event::Give {
                to,
                card: Some(card),
                delivers: self.position.table.incoming(to).is_empty(),
            },
        };
        self.history.push(seat, event);
    }

    /// The state after the first `count` actions, or all of them if there are fewer.
    pub fn at(&self, count: usize) -> State<G> {
        let mut state = State::new(self.game, self.context, self.deal);
        for action in self.history.actions().take(count) {
            state.apply_unchecked(action);
        }
        state
    }

    /// Finishes the deal with uniformly random actions.
    pub fn play_out(&mut self, rng: &mut Rng) {
        self.game.specialized(
            #[inline(always)]
            |game| {
                while let Some(action) = self.position.random_action(&game, rng) {
                    self.apply_under(&game, action);
                }
            },
        );
    }

    /// What `seat` knows.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<G> {
        let game = &self.game;
        let mut history = self.history;
        let (seen, is_blind) = (history.conceal(seat), self.position.table.blind.contains(seat));
        View {
            game: *game,
            context: self.context,
            seat,
            dealt: if is_blind {
                CardSet::EMPTY
            } else {
                self.deal.hand(game, &self.context, seat)
            },
            history,
            position: self.position.conceal(game, seat, seen),
            deals_left: None,
        }
    }
}

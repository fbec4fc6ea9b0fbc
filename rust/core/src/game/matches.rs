//! Deals, one after another, until somebody wins.

use std::collections::TryReserveError;

use crate::{
    Action, Context, Deal, DealError, Fixed, Game, IllegalAction, Seat, SeatSet, State, View,
    leaders,
};

/// The longest match that can be asked for.
pub const MAX_DEALS: u32 = 100_000;

/// The deals of one seed, played in turn.
///
/// ```
/// # use forehand_core::{Context, Match, example::HighCard};
/// let mut contest = Match::new(HighCard, Context::standalone(&HighCard), 7, Some(3)).unwrap();
/// while let Some(card) = contest.current().legal().nth(0) {
///     contest.apply(card).unwrap();
/// }
/// assert_eq!((contest.finished().len(), contest.winners().len()), (3, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match<G: Game> {
    seed: u64,
    max_deals: u32,
    origin: Context<G>,
    context: Context<G>,
    finished: Vec<State<G>>,
    /// The deal in progress or, once the match is over, the last one.
    current: State<G>,
    winners: SeatSet,
}

impl<G: Game> Match<G> {
    pub fn new(
        game: G,
        origin: Context<G>,
        seed: u64,
        max_deals: Option<i64>,
    ) -> Result<Match<G>, DealError> {
        let max_deals = u32::try_from(max_deals.unwrap_or(game.match_deals().into()))
            .ok()
            .filter(|deals| (1..=MAX_DEALS).contains(deals))
            .ok_or(DealError::MaxDeals(MAX_DEALS))?;
        let mut context = origin;
        game.open_deal(&mut context);
        let current = State::shuffled(game, context, seed, 0);
        let (finished, winners) = (Vec::new(), SeatSet::EMPTY);
        Ok(Match { seed, max_deals, origin, context, finished, current, winners })
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn max_deals(&self) -> u32 {
        self.max_deals
    }

    /// Where the match began.
    pub fn origin(&self) -> &Context<G> {
        &self.origin
    }

    /// The scores and carry now.
    pub fn context(&self) -> &Context<G> {
        &self.context
    }

    pub fn finished(&self) -> &[State<G>] {
        &self.finished
    }

    pub fn current(&self) -> &State<G> {
        &self.current
    }

    /// Nobody until the match is over.
    pub fn winners(&self) -> SeatSet {
        self.winners
    }

    pub fn is_over(&self) -> bool {
        !self.winners.is_empty()
    }

    pub fn view(&self, seat: Seat) -> View<G> {
        let left = if self.is_over() { 0 } else { self.max_deals - 1 - self.finished.len() as u32 };
        View { deals_left: Some(left), ..self.current.view(seat) }
    }

    /// A clone, unless there is no memory for the finished deals.
    pub fn try_clone(&self) -> Result<Match<G>, TryReserveError> {
        let mut finished = Vec::new();
        finished.try_reserve_exact(self.finished.len())?;
        finished.extend_from_slice(&self.finished);
        Ok(Match { finished, ..*self })
    }

    /// Makes room for the current deal to finish, so that the next `apply` allocates nothing.
    #[inline]
    pub fn reserve(&mut self) -> Result<(), TryReserveError> {
        self.finished.try_reserve(usize::from(!self.is_over()))
    }

    /// Takes an action, and starts the next deal if it ends this one.
    pub fn apply(&mut self, action: Action) -> Result<(), Box<IllegalAction>> {
        self.current.apply(action)?;
        if self.current.position().is_over() {
            self.close_deal();
        }
        Ok(())
    }

    /// Replaces the cards of a deal in which nothing has happened yet, as a record must.
    pub fn redeal(&mut self, fixed: &Fixed) -> Result<(), DealError> {
        if !self.current.history().is_empty() {
            return Err(DealError::Rule("the cards cannot change once a deal has begun".into()));
        }
        let (game, index) = (*self.current.game(), self.finished.len() as u64);
        let deal = Deal::around(&game, &self.context, fixed, self.seed, index)?;
        self.current = State::new(game, self.context, deal);
        Ok(())
    }

    fn close_deal(&mut self) {
        let (game, position) = (*self.current.game(), self.current.position());
        let (before, points) = (self.context.scores, position.points(&game));
        for seat in game.seats() {
            self.context.scores[seat] += points[seat];
        }
        self.context.carry = game.carry_after(position);
        self.finished.push(self.current);
        self.winners = game.winners(position, &before, &self.context.scores);
        if !self.is_over() && self.finished.len() == self.max_deals as usize {
            self.winners = leaders(&self.context.scores, game.seats());
        }
        if !self.is_over() {
            self.context.dealer = game.next_dealer(position);
            let index = self.finished.len() as u64;
            self.context = self.context.at_index(&game, index);
            if !game.is_redealt(position) {
                game.open_deal(&mut self.context);
            }
            self.current = State::shuffled(game, self.context, self.seed, index);
        }
    }
}

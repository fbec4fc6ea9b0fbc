//! Deals, one after another, until somebody wins.

use std::collections::TryReserveError;

use crate::{
    Action, Context, Deal, DealError, Fixed, Game, IllegalAction, Position, Seat, SeatSet, State,
    View, leaders,
};

/// The longest match that can be asked for.
pub const MAX_DEALS: u32 = 100_000;

/// How a match stands, without any of its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchProgress<G: Game> {
    seed: u64,
    max_deals: u32,
    deals_done: u32,
    context: Context<G>,
    winners: SeatSet,
}

impl<G: Game> MatchProgress<G> {
    pub fn new(
        game: &G,
        origin: Context<G>,
        seed: u64,
        max_deals: Option<i64>,
    ) -> Result<MatchProgress<G>, DealError> {
        let max_deals = u32::try_from(max_deals.unwrap_or(game.match_deals().into()))
            .ok()
            .filter(|deals| (1..=MAX_DEALS).contains(deals))
            .ok_or(DealError::MaxDeals(MAX_DEALS))?;
        let mut context = origin;
        game.open_deal(&mut context);
        Ok(MatchProgress { seed, max_deals, deals_done: 0, context, winners: SeatSet::EMPTY })
    }

    /// Nobody until the match is over.
    pub fn winners(&self) -> SeatSet {
        self.winners
    }

    /// How many more deals may follow the one in progress.
    pub fn deals_left(&self) -> u32 {
        if self.winners.is_empty() { self.max_deals - 1 - self.deals_done } else { 0 }
    }

    /// The start of the deal that is due.
    pub fn deal(&self, game: G) -> State<G> {
        State::shuffled(game, self.context, self.seed, self.deals_done.into())
    }

    /// Scores the deal that was due, which has ended in `end`.
    pub fn close_deal(&mut self, game: &G, end: &Position<G>) {
        let (before, points) = (self.context.scores, end.points(game));
        for seat in game.seats() {
            self.context.scores[seat] += points[seat];
        }
        self.context.carry = game.carry_after(end);
        self.deals_done += 1;
        self.winners = game.winners(end, &before, &self.context.scores);
        if self.winners.is_empty() && self.deals_done == self.max_deals {
            self.winners = leaders(&self.context.scores, game.seats());
        }
        if self.winners.is_empty() {
            self.context = self.context.at_index(game, self.deals_done.into());
            self.context.pass_the_deal(game, end);
        }
    }
}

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
    origin: Context<G>,
    progress: MatchProgress<G>,
    finished: Vec<State<G>>,
    /// The deal in progress or, once the match is over, the last one.
    current: State<G>,
}

impl<G: Game> Match<G> {
    pub fn new(
        game: G,
        origin: Context<G>,
        seed: u64,
        max_deals: Option<i64>,
    ) -> Result<Match<G>, DealError> {
        let progress = MatchProgress::new(&game, origin, seed, max_deals)?;
        Ok(Match { origin, progress, finished: Vec::new(), current: progress.deal(game) })
    }

    pub fn seed(&self) -> u64 {
        self.progress.seed
    }

    pub fn max_deals(&self) -> u32 {
        self.progress.max_deals
    }

    /// Where the match began.
    pub fn origin(&self) -> &Context<G> {
        &self.origin
    }

    /// The scores and carry now.
    pub fn context(&self) -> &Context<G> {
        &self.progress.context
    }

    pub fn finished(&self) -> &[State<G>] {
        &self.finished
    }

    pub fn current(&self) -> &State<G> {
        &self.current
    }

    /// Nobody until the match is over.
    pub fn winners(&self) -> SeatSet {
        self.progress.winners
    }

    pub fn is_over(&self) -> bool {
        !self.progress.winners.is_empty()
    }

    pub fn view(&self, seat: Seat) -> View<G> {
        View { deals_left: Some(self.progress.deals_left()), ..self.current.view(seat) }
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
        let deal = Deal::around(&game, &self.progress.context, fixed, self.progress.seed, index)?;
        self.current = State::new(game, self.progress.context, deal);
        Ok(())
    }

    /// Takes back the last action, which may be that of the deal before. False if there is none.
    pub fn undo(&mut self) -> bool {
        if self.is_over() || self.current.history().is_empty() {
            let Some(last) = self.finished.pop() else { return false };
            self.progress = MatchProgress {
                deals_done: self.progress.deals_done - 1,
                context: *last.context(),
                winners: SeatSet::EMPTY,
                ..self.progress
            };
            self.current = last;
        }
        self.current = self.current.at(self.current.history().len() - 1);
        true
    }

    fn close_deal(&mut self) {
        let game = *self.current.game();
        self.finished.push(self.current);
        self.progress.close_deal(&game, self.current.position());
        if !self.is_over() {
            self.current = self.progress.deal(game);
        }
    }
}

//! A deal's position: small, `Copy`, and without its history.

use crate::{
    Action, ActionSet, CardSet, Context, Deal, Destination, Game, IllegalAction, Objection,
    PerSeat, Phase, Rng, Scores, Seat, SeatSet, SeenCards, Table,
};

/// All that decides how a deal goes on. Search copies it for each move.
///
/// ```
/// # use forehand_core::{Context, Purpose, Rng, State, example::HighCard};
/// let mut position = *State::shuffled(HighCard, Context::standalone(&HighCard), 7, 0).position();
/// position.play_out(&HighCard, &mut Rng::new(1, Purpose::Playout, 0));
/// assert_eq!(position.points(&HighCard).0.iter().sum::<i64>(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<G: Game> {
    pub table: Table,
    pub details: G::Details,
}

impl<G: Game> Position<G> {
    #[inline]
    pub fn new(game: &G, context: &Context<G>, deal: &Deal) -> Position<G> {
        let (hands, dealer) = (deal.hands(game, context), context.dealer);
        let mut table = Table::new(hands, game.dealt_in(dealer), dealer);
        let details = game.start(&mut table, &deal.stock_for_rules(game, context), context);
        Position { table, details }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.table.phase == Phase::Over
    }

    #[inline(always)]
    pub fn legal(&self, game: &G) -> ActionSet {
        let mut legal = ActionSet::default();
        match self.table.phase {
            Phase::Call => legal.calls = game.legal_calls(self) & G::ALL_CALLS,
            Phase::Discard => legal.cards = game.legal_discards(self),
            Phase::Play => legal.cards = self.table.legal_plays(&game.trick_rules()),
            Phase::Over => {}
        }
        legal
    }

    /// Takes one of the [`legal`](Position::legal) actions.
    #[inline]
    pub fn apply_unchecked(&mut self, game: &G, action: Action) {
        match action {
            Action::Call(call) => game.call_unchecked(self, call),
            Action::Card(card) if self.table.phase == Phase::Discard => {
                let (destination, table) = (game.destination(self), &mut self.table);
                table.hands[table.turn] = table.hand().without(card);
                match destination {
                    Destination::Seat(seat) => table.taken[seat] |= CardSet::of(card),
                    _ => table.discards |= CardSet::of(card),
                }
                game.after_discard(self);
            }
            Action::Card(card) => self.table.play_unchecked(&game.trick_rules(), card),
        }
    }

    #[inline(always)]
    pub fn allows(&self, game: &G, action: Action) -> bool {
        match (self.table.phase, action) {
            (Phase::Play, Action::Card(card)) => {
                self.table.legal_plays(&game.trick_rules()).contains(card)
            }
            _ => self.legal(game).contains(action),
        }
    }

    #[inline(always)]
    pub fn check(&self, game: &G, action: Action) -> Result<(), Box<IllegalAction>> {
        if self.allows(game, action) { Ok(()) } else { Err(self.refuse(game, action)) }
    }

    /// A uniformly random legal action, or none if the deal is over.
    #[inline(always)]
    pub fn random_action(&self, game: &G, rng: &mut Rng) -> Option<Action> {
        let legal = self.legal(game);
        legal.nth(rng.below(legal.len()))
    }

    /// Finishes the deal with uniformly random actions.
    #[inline]
    pub fn play_out(&mut self, game: &G, rng: &mut Rng) {
        while let Some(action) = self.random_action(game, rng) {
            self.apply_unchecked(game, action);
        }
    }

    /// What the rules award each seat: zeros until the deal is over.
    #[inline]
    pub fn points(&self, game: &G) -> Scores {
        if self.is_over() { game.points(self) } else { Scores::default() }
    }

    /// Each seat's points less the mean of its rivals'; zero for a seat that was dealt no cards.
    #[inline]
    pub fn payoffs(&self, game: &G) -> PerSeat<f64> {
        let points = self.points(game);
        PerSeat::from_fn(game.players(), |seat| payoff(game, self.table.dealer, &points, seat))
    }

    pub fn sitting_out(&self, game: &G) -> SeatSet {
        game.seats() - self.table.active
    }

    #[cold]
    fn refuse(&self, game: &G, action: Action) -> Box<IllegalAction> {
        let table = &self.table;
        let objection = match (table.phase, action) {
            (Phase::Over, _) => Objection::Over,
            (_, Action::Card(card)) if card.is_joker() && !game.deck().contains(card) => {
                Objection::Rule(
                    game.check_in_deck(CardSet::of(card))
                        .err()
                        .map_or_else(String::new, |error| error.to_string()),
                )
            }
            _ if !game.actions().contains(action) => Objection::NotInGame(G::NAME),
            (Phase::Call, Action::Card(_)) | (Phase::Discard | Phase::Play, Action::Call(_)) => {
                Objection::WrongKind
            }
            (_, Action::Card(card)) if !table.hand().contains(card) => Objection::NotHeld,
            (Phase::Play, Action::Card(card)) => {
                let rules = game.trick_rules();
                let order = rules.order(table.trump());
                Objection::Duty(rules.duty(order, table.hand(), table.trick, table.played, card))
            }
            _ => Objection::Rule(game.objection(self, action)),
        };
        let mut refusal = self.refusal(game, G::action_text(action), objection);
        if let (Action::Card(card), Some((odd, name))) = (action, refusal.odd_card)
            && card == odd
        {
            refusal.action = format!("{card} ({name})");
        }
        refusal
    }

    /// The error for an action, given as text because it may be none of this game's.
    #[cold]
    pub fn refusal(&self, game: &G, action: String, objection: Objection) -> Box<IllegalAction> {
        let legal = self.legal(game);
        Box::new(IllegalAction {
            seat: self.table.turn,
            phase: self.table.phase,
            action,
            objection: if self.is_over() { Objection::Over } else { objection },
            legal_cards: legal.cards,
            legal_calls: legal.calls.iter().map(|call| G::CALLS[call.index()]).collect(),
            odd_card: self.table.trump().and_then(|trump| game.odd_card(trump)),
        })
    }

    /// This position less all that `seat` does not know, given what it has `seen` in the history.
    #[inline(always)]
    pub fn conceal(&self, game: &G, seat: Seat, seen: SeenCards) -> Position<G> {
        let mut table = Table { hands: PerSeat::default(), discards: seen.discards, ..self.table };
        if !table.blind.contains(seat) {
            table.hands[seat] = self.table.hands[seat];
        }
        if table.phase == Phase::Discard {
            table.taken.0.iter_mut().for_each(|given| *given &= seen.in_transit);
        }
        Position { table, details: game.conceal(self, seat) }
    }
}

/// The payoff that `points` give `seat`: its own, less the mean of the seats on other teams.
#[inline]
pub fn payoff<G: Game>(game: &G, dealer: Seat, points: &Scores, seat: Seat) -> f64 {
    let (lead, rivals) = margin(game, dealer, points, seat);
    lead as f64 / f64::from(rivals)
}

/// A [`payoff`] as a fraction, so that many can be summed exactly. Points do not change the divisor.
#[inline]
pub fn margin<G: Game>(game: &G, dealer: Seat, points: &Scores, seat: Seat) -> (i64, u32) {
    let dealt_in = game.dealt_in(dealer);
    if !dealt_in.contains(seat) {
        return (0, 1);
    }
    let (mut lead, mut rivals) = (0, 0);
    for rival in dealt_in - game.partners(seat) {
        lead += points[seat] - points[rival];
        rivals += 1;
    }
    (lead, rivals)
}

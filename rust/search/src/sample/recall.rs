//! A view from what a player at a real table has seen.
//!
//! The actions are replayed in a *witness*: some whole deal that fits all so far, drawn afresh
//! whenever another seat does what the last one could not. The view is then the witness's own, so
//! it is the very view that the true deal would give.

use forehand_core::{
    Action, Card, CardSet, Context, Deal, DealError, Duty, Fixed, MAX_DEALS, Phase, Purpose,
    RawContext, Rng, Seat, State, View,
};
use forehand_games::{AnyGame, AnyView, dispatch};

use super::clues::Turn;
use super::{Clues, Hidden, Sampler, Sight};

/// What a player tells of a deal.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub seat: i64,
    pub context: RawContext,
    pub deals_left: Option<i64>,
    /// As first dealt.
    pub hand: CardSet,
    /// The game's [`Sight`]s, by name. One that is missing or empty has not been seen.
    pub sights: Vec<(String, CardSet)>,
    /// None for another seat's discard.
    pub actions: Vec<Option<Action>>,
}

/// The view that `account` describes, if any deal fits it.
pub fn recall(game: &AnyGame, account: &Account) -> Result<AnyView, DealError> {
    dispatch!(AnyGame, game, game => replay(game, account).map(AnyView::from))
}

/// Each of the game's sights, with its cards if the viewer has seen it.
pub fn sights(view: &AnyView) -> Vec<(Sight, Option<CardSet>)> {
    fn of<G: Hidden>(view: &View<G>) -> Vec<(Sight, Option<CardSet>)> {
        G::SIGHTS.iter().enumerate().map(|(i, &sight)| (sight, G::sight(view, i))).collect()
    }
    dispatch!(AnyView, view, view => of(view))
}

pub(super) fn replay<G: Hidden>(game: &G, account: &Account) -> Result<View<G>, DealError> {
    let mut table = Replay::start(game, account)?;
    table.look().map_err(DealError::Rule)?;
    for (number, &action) in (1..).zip(&account.actions) {
        let done = table.act(action).and_then(|()| table.look());
        done.map_err(|reason| {
            let text = action.map_or("?".into(), G::action_text);
            DealError::Rule(format!("action {number} ('{text}'): {reason}"))
        })?;
    }
    if let Some((index, _)) = table.awaited.iter().find(|(_, cards)| !cards.is_empty()) {
        let (Sight { name, when, .. }, seat) = (G::SIGHTS[*index], table.seat);
        return Err(DealError::Rule(format!(
            "{name} is given, but {seat} sees that only when {when}"
        )));
    }
    let mut view = table.witness.view(table.seat);
    view.deals_left = account.deals_left.map(deals_left).transpose()?;
    Ok(view)
}

fn deals_left(number: i64) -> Result<u32, DealError> {
    let refuse = || DealError::Rule(format!("deals_left must be from 0 to {}", MAX_DEALS - 1));
    u32::try_from(number).ok().filter(|&left| left < MAX_DEALS).ok_or_else(refuse)
}

struct Replay<G: Hidden> {
    seat: Seat,
    witness: State<G>,
    /// The sights still to be seen, with the cards told for them.
    awaited: Vec<(usize, CardSet)>,
}

impl<G: Hidden> Replay<G> {
    fn start(game: &G, account: &Account) -> Result<Replay<G>, DealError> {
        let (seat, context) =
            (game.seat(account.seat)?, Context::for_deal(game, &account.context)?);
        let size = if game.dealt_in(context.dealer).contains(seat) { G::HAND } else { 0 };
        if account.hand.len() != size {
            return Err(DealError::HandTooLong { seat, size, given: account.hand.len() });
        }
        let mut hands = vec![CardSet::EMPTY; game.players()];
        hands[seat.index()] = account.hand;
        let (mut stock, mut awaited) = (Vec::new(), Vec::new());
        for (index, &Sight { name, size, .. }) in G::SIGHTS.iter().enumerate() {
            let told = account.sights.iter().find(|(told, _)| told == name);
            let cards = told.map_or(CardSet::EMPTY, |&(_, cards)| cards);
            if let Some(card) = (cards - game.deck()).first() {
                return Err(DealError::NotInDeck(card));
            } else if let Some(size) = size.filter(|&size| ![0, size].contains(&cards.len())) {
                let (given, noun) = (cards.len(), if size == 1 { "card" } else { "cards" });
                return Err(DealError::Rule(format!("{name} must be {size} {noun}, not {given}")));
            }
            if let Some(place) = G::place(index, seat, context.dealer) {
                stock.resize(stock.len().max(place + cards.len()), None);
                stock[place..].iter_mut().zip(cards).for_each(|(at, card)| *at = Some(card));
            }
            awaited.push((index, cards));
        }
        let deal = Deal::around(game, context.dealer, &Fixed { hands: Some(hands), stock }, 0, 0)?;
        Ok(Replay { seat, witness: State::new(*game, context, deal), awaited })
    }

    /// Takes in the sights that the last action brought.
    fn look(&mut self) -> Result<(), String> {
        if self.awaited.is_empty() {
            return Ok(());
        }
        let (mut view, seat) = (self.witness.view(self.seat), self.seat);
        let seen = self.awaited.extract_if(.., |(index, _)| G::sight(&view, *index).is_some());
        for (index, cards) in seen.collect::<Vec<_>>() {
            let Sight { name, size, when } = G::SIGHTS[index];
            if size.is_some() && cards.is_empty() {
                return Err(format!("{name} must be given: {seat} sees that when {when}"));
            } else if G::place(index, seat, view.context.dealer).is_none() {
                G::show_melds(&mut view, cards).map_err(|reason| format!("{name}: {reason}"))?;
                // A card shown now may be one that an earlier play denied.
                self.witness = witness(&view, Clues::of(&view))
                    .filter(is_legal)
                    .ok_or_else(|| format!("no hand fits both the {name} and the play so far"))?;
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Option<Action>) -> Result<(), String> {
        let (game, position) = (self.witness.game(), self.witness.position());
        let (turn, phase) = (position.table.turn, position.table.phase);
        let unseen = phase == Phase::Discard && turn != self.seat;
        let action = match action {
            None if unseen => self.witness.legal().nth(0).ok_or("there is nothing to discard")?,
            None if phase == Phase::Over => return Err("the deal is over".into()),
            None => {
                return Err(format!(
                    "'?' is only for another seat's discard, and {} sees what {turn} does here",
                    self.seat
                ));
            }
            Some(action) if unseen => {
                let (text, seat) = (G::action_text(action), self.seat);
                let hint = match action {
                    Action::Call(_) => "; write a call of two words with a hyphen",
                    Action::Card(_) => "",
                };
                return Err(format!(
                    "{turn} discards unseen by {seat}, so write '?', not {text}{hint}"
                ));
            }
            Some(action) => action,
        };
        if turn != self.seat && position.check(game, action).is_err() {
            self.make_possible(action)?;
        }
        self.witness.apply(action).map_err(|refusal| refusal.to_string())
    }

    /// Finds a witness in which another seat can take `action`.
    fn make_possible(&mut self, action: Action) -> Result<(), String> {
        let view = self.witness.view(self.seat);
        let View { game, position, .. } = &view;
        let (seat, mut clues) = (position.table.turn, Clues::of(&view));
        let (mut generous, text) = (*position, G::action_text(action));
        generous.table.hands[seat] = super::possible(&view)[seat];
        let needed = match (position.table.phase, action) {
            (Phase::Play, Action::Card(card)) if game.deck().contains(card) => CardSet::of(card),
            (Phase::Play, _) => {
                return Err(format!("{seat} must play a card of this deck, and {text} is not one"));
            }
            (_, Action::Call(call)) if generous.legal(game).contains(action) => {
                G::call_needs(position, call)
            }
            // What is legal must not be told from the witness's cards, which are made up.
            _ => return generous.check(game, action).map_err(|refusal| refusal.to_string()),
        };
        for card in needed {
            let possible = generous.table.hands[seat].contains(card);
            clues = clues.holding(seat, card).filter(|_| possible).ok_or_else(|| {
                format!("{seat} cannot hold {card}: {}", self.why_not_held(seat, card))
            })?;
        }
        let mut needs = String::new();
        if let Action::Card(card) = action {
            let turn = Turn::at(game.trick_rules(), &position.table);
            if let Some(other) = turn.rules_out(card, clues.held[seat].without(card)).first() {
                let duty = duty(&turn, card, other);
                return Err(format!("{seat} holds {other}, so must {duty} and cannot play {card}"));
            }
            let ruled_out = turn.rules_out(card, clues.allowed[seat]);
            clues.allowed[seat] -= ruled_out;
            if let Some(other) = ruled_out.first() {
                needs = format!(": {seat} would be unable to {}", duty(&turn, card, other));
            }
        }
        self.witness = witness(&view, clues).ok_or_else(|| {
            format!("the unseen cards cannot lie so that {text} is legal for {seat}{needs}")
        })?;
        Ok(())
    }

    fn why_not_held(&self, seat: Seat, card: Card) -> String {
        let view = self.witness.view(self.seat);
        let (table, clues) = (&view.position.table, Clues::of(&view));
        if table.played.contains(card) {
            return "it has been played".into();
        } else if table.discards.contains(card) {
            return format!("{} discarded it", self.seat);
        } else if let Some(holder) =
            view.game.seats().iter().find(|&s| clues.held[s].contains(card))
        {
            return format!("{holder} has it");
        } else if !clues.unseen.contains(card) {
            return "it is out of play".into();
        }
        for (index, (player, event)) in view.history.iter().enumerate() {
            let before = self.witness.at(index).position().table;
            let turn = Turn::at(view.game.trick_rules(), &before);
            if let Some(Action::Card(played)) = event.action().filter(|_| player == seat)
                && !turn.rules_out(played, CardSet::of(card)).is_empty()
            {
                let duty = duty(&turn, played, card);
                return format!("it did not {duty} at action {} ('{played}')", index + 1);
            }
        }
        "no deal that fits the play so far puts it there".into()
    }
}

fn witness<G: Hidden>(view: &View<G>, clues: Clues) -> Option<State<G>> {
    Some(Sampler::fitting(view, clues)?.state(&mut Rng::new(0, Purpose::Sample, 0)))
}

fn is_legal<G: Hidden>(state: &State<G>) -> bool {
    let mut again = state.at(0);
    state.history().iter().filter_map(|(_, event)| event.action()).all(|a| again.apply(a).is_ok())
}

/// What a player who holds `other` must do instead of playing `card`.
fn duty(turn: &Turn, card: Card, other: Card) -> String {
    match turn.rules.duty(turn.order, CardSet::of(card).with(other), turn.trick, card) {
        Duty::Follow(suit) => format!("follow {suit}"),
        Duty::FollowOrTrump(suit) => format!("follow {suit} or trump"),
        Duty::Trump => "trump".into(),
        Duty::Beat(best) => format!("beat {best}"),
        Duty::AwaitBreak(suit) => format!("lead a suit other than {suit}"),
    }
}

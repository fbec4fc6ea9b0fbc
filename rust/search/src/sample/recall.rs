//! A view from what a player at a real table has seen.
//!
//! The actions are replayed in a *witness*: some whole deal that fits all so far, drawn afresh
//! whenever another seat does what the last one could not. The view is then the witness's own, so
//! it is the very view that the true deal would give.

use forehand_core::{
    Action, Call, Card, CardSet, Context, Deal, DealError, Destination, Duty, Event, Fixed,
    MAX_DEALS, Phase, Position, Purpose, RawContext, Rng, Seat, State, View,
};

use super::clues::Turn;
use super::{Clues, Hidden, Sampler, Sight};

/// How many draws may fail before it is taken that no deal fits. Under complete clues, a draw fails
/// only by a chance that is far from certainty.
const ATTEMPTS: usize = 20_000;

/// What a player tells of a deal.
#[derive(Clone, Debug, Default)]
pub struct Account {
    pub seat: i64,
    pub context: RawContext,
    pub deals_left: Option<i64>,
    /// As first dealt; none for a seat that is still blind.
    pub hand: Option<CardSet>,
    /// The game's [`Sight`]s, by name. One that is missing or empty has not been seen.
    pub sights: Vec<(String, CardSet)>,
    /// The game's [counts](Hidden::counts), by name.
    pub counts: Vec<(String, Vec<i64>)>,
    /// None for a card that the seat has not seen.
    pub actions: Vec<Option<Action>>,
}

impl Account {
    /// The cards told for a sight; none if it was left out.
    pub fn sight(&self, name: &str) -> CardSet {
        self.sights
            .iter()
            .find(|(told, _)| told == name)
            .map_or(CardSet::EMPTY, |&(_, cards)| cards)
    }

    pub fn count(&self, name: &str) -> Option<&[i64]> {
        self.counts.iter().find(|(told, _)| told == name).map(|(_, numbers)| &numbers[..])
    }
}

/// The view that `account` describes, if any deal fits it.
pub fn recall<G: Hidden>(game: &G, account: &Account) -> Result<View<G>, DealError> {
    let readings = game.readings(account);
    let Some((likeliest, others)) = readings.split_first() else { return read(game, account) };
    read(game, likeliest)
        .or_else(|error| others.iter().find_map(|other| read(game, other).ok()).ok_or(error))
}

fn read<G: Hidden>(game: &G, account: &Account) -> Result<View<G>, DealError> {
    let mut table = Replay::start(game, account)?;
    table.check_told(String::new)?;
    table.amend(account, String::new)?;
    table.look().map_err(DealError::Rule)?;
    for (number, &action) in (1..).zip(&account.actions) {
        let place =
            || format!("action {number} ('{}'): ", action.map_or("?".into(), G::action_text));
        let refusal = |reason: String| DealError::Rule(place() + &reason);
        table.act(action).map_err(refusal)?;
        table.pick_up_gifts().map_err(refusal)?;
        table.amend(account, place)?;
        table.check_told(place)?;
        table.look().map_err(refusal)?;
    }
    if let Some((index, _)) = table.awaited.iter().find(|(_, cards)| !cards.is_empty()) {
        let (Sight { name, when, .. }, seat) = (G::SIGHTS[*index], table.seat);
        return Err(DealError::Rule(format!(
            "{name} is given, but {seat} sees that only when {when}"
        )));
    }
    let (mut view, seat) = (table.witness.view(table.seat), table.seat);
    let heard = G::counts(&view);
    let is_heard =
        |name: &str| heard.iter().any(|(known, count)| *known == name && count.is_some());
    if let Some((name, _)) = account.counts.iter().find(|(name, _)| !is_heard(name)) {
        return Err(DealError::Rule(format!("{name} is given, but {}", G::BEFORE_COUNTS)));
    } else if table.knows_hand && view.position.table.blind.contains(seat) {
        return Err(DealError::Rule(format!(
            "hand is given, but {seat} is blind and has not seen it"
        )));
    } else if let Some(&(at, Some(card))) = table.gifts.iter().find(|(_, card)| card.is_some()) {
        return Err(DealError::Rule(format!(
            "action {} ('{card}'): {seat} sees that card only when it reaches the hand, so write '?'",
            at + 1
        )));
    }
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
    knows_hand: bool,
    /// The cards on their way to the seat: where each is in the history, and what it is told to be.
    gifts: Vec<(usize, Option<Card>)>,
    /// The sights still to be seen, with the cards told for them.
    awaited: Vec<(usize, CardSet)>,
}

impl<G: Hidden> Replay<G> {
    fn start(game: &G, account: &Account) -> Result<Replay<G>, DealError> {
        let (seat, context) =
            (game.seat(account.seat)?, Context::for_deal(game, &account.context)?);
        let is_dealt_in = game.dealt_in(context.dealer).contains(seat);
        let size = if is_dealt_in { game.dealing(context.number).hand } else { 0 };
        if let Some(hand) = account.hand.filter(|hand| hand.len() != size) {
            let error = DealError::HandTooLong { seat, size, given: hand.len() };
            let fitting = (0..game.cycle()).find(|&number| game.dealing(number).hand == hand.len());
            return Err(match fitting.filter(|_| is_dealt_in) {
                Some(number) => {
                    DealError::Rule(format!("{error}: for that hand, set number to {number}"))
                }
                None => error,
            });
        }
        let mut hands = vec![CardSet::EMPTY; game.players()];
        hands[seat.index()] = account.hand.unwrap_or_default();
        let (mut stock, mut awaited) = (Vec::new(), Vec::new());
        for (index, &Sight { name, size, .. }) in G::SIGHTS.iter().enumerate() {
            let cards = account.sight(name);
            game.check_in_deck(cards)?;
            if !game.has_sight(index) {
                if cards.is_empty() {
                    continue;
                }
                return Err(DealError::Rule(format!(
                    "{name} is given, but these options have none"
                )));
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
        let deal = Deal::around(game, &context, &Fixed { hands: Some(hands), stock }, 0, 0)?;
        let (witness, knows_hand) = (State::new(*game, context, deal), account.hand.is_some());
        Ok(Replay { seat, witness, knows_hand, gifts: Vec::new(), awaited })
    }

    /// The seat's view, with the cards that it is told to have but has not seen yet. A new witness
    /// must keep those too.
    fn view(&self) -> View<G> {
        let mut view = self.witness.view(self.seat);
        if self.knows_hand {
            view.dealt = self.witness.dealt()[self.seat];
            view.position.table.hands[self.seat] = self.witness.position().table.hands[self.seat];
        }
        for &(at, card) in &self.gifts {
            view.history.set_card(at, card);
            view.position.table.taken[self.seat] |= card.into_iter().collect();
        }
        view
    }

    /// Where the made-up cards show in the view, finds a witness for what `account` tells.
    fn amend(&mut self, account: &Account, place: impl Fn() -> String) -> Result<(), DealError> {
        let made_up = self.view();
        if !G::needs_amending(&made_up) {
            return Ok(());
        }
        let mut view = made_up;
        G::amend(&mut view, account).map_err(|error| match error {
            DealError::Missing { keyword, reason, .. } => {
                DealError::Missing { place: place(), keyword, reason }
            }
            other => DealError::Rule(format!("{}{other}", place())),
        })?;
        if view != made_up || !is_legal(&self.witness) {
            let unfit = || DealError::Rule(place() + "no deal fits all that is told so far");
            self.witness = witness(&view, Clues::of(&view), |_| true).ok_or_else(unfit)?;
        }
        Ok(())
    }

    /// Refuses an account that leaves out cards which the seat has now seen.
    fn check_told(&self, place: impl Fn() -> String) -> Result<(), DealError> {
        let seat = self.seat;
        let missing = |keyword, reason| Err(DealError::Missing { place: place(), keyword, reason });
        if !self.knows_hand && !self.witness.position().table.blind.contains(seat) {
            return missing("hand", format!("{seat} is not blind"));
        }
        for &(index, _) in self.awaited.iter().filter(|(_, cards)| cards.is_empty()) {
            let Sight { name, size, when } = G::SIGHTS[index];
            if size.is_some() && G::sight(&self.view(), index).is_some() {
                return missing(name, format!("{seat} sees that when {when}"));
            }
        }
        Ok(())
    }

    /// Once the gifts have reached the seat's hand, it must have been told what they are.
    fn pick_up_gifts(&mut self) -> Result<(), String> {
        if self.witness.position().table.incoming(self.seat).is_empty()
            && let Some((at, _)) = self.gifts.drain(..).find(|(_, card)| card.is_none())
        {
            return Err(format!(
                "{} now sees the card of action {}, so write it and not '?'",
                self.seat,
                at + 1
            ));
        }
        Ok(())
    }

    /// Takes in what the last action showed the seat.
    fn look(&mut self) -> Result<(), String> {
        if self.awaited.is_empty() {
            return Ok(());
        }
        let (mut view, seat) = (self.view(), self.seat);
        let seen = self.awaited.extract_if(.., |(index, _)| G::sight(&view, *index).is_some());
        for (index, cards) in seen.collect::<Vec<_>>() {
            let name = G::SIGHTS[index].name;
            if G::place(index, seat, view.context.dealer).is_none() {
                G::show_melds(&mut view, cards).map_err(|reason| format!("{name}: {reason}"))?;
                // A card shown now may be one that an earlier play denied.
                self.witness = witness(&view, Clues::of(&view), |_| true)
                    .filter(is_legal)
                    .ok_or_else(|| format!("no hand fits both the {name} and the play so far"))?;
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Option<Action>) -> Result<(), String> {
        let (game, position) = (self.witness.game(), self.witness.position());
        let (turn, phase) = (position.table.turn, position.table.phase);
        let destination =
            (phase == Phase::Discard && turn != self.seat).then(|| game.destination(position));
        let is_gift = destination == Some(Destination::Seat(self.seat));
        let unseen =
            destination.is_some_and(|destination| destination != Destination::FaceUp) && !is_gift;
        let told = action;
        let action = match action {
            None if unseen || is_gift => {
                self.witness.legal().nth(0).ok_or("there is nothing to discard")?
            }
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
        if destination.is_some() && G::has_deal_source(&self.view()) {
            // The witness holds the card, and `amend` will find one in which it is also legal.
            self.witness.apply_unchecked(action);
            return Ok(());
        }
        self.witness.apply(action).map_err(|refusal| refusal.to_string())?;
        let at = self.witness.history().len() - 1;
        if let (true, Event::Give { card, .. }) = (is_gift, self.witness.history().get(at).1) {
            self.gifts.push((at, card.filter(|_| told.is_some())));
        }
        Ok(())
    }

    /// Finds a witness in which another seat can take `action`.
    fn make_possible(&mut self, action: Action) -> Result<(), String> {
        let view = self.view();
        let View { game, position, .. } = &view;
        let (seat, mut clues) = (position.table.turn, Clues::of(&view));
        let (mut generous, text) = (*position, G::action_text(action));
        // What a deal source allows is slow to find, and the search for a witness will tell.
        generous.table.hands[seat] = if G::has_deal_source(&view) {
            clues.held[seat] | clues.allowed[seat]
        } else {
            super::possible(&view)[seat]
        };
        let card = match (position.table.phase, action) {
            (Phase::Play | Phase::Discard, Action::Card(card)) if game.deck().contains(card) => {
                card
            }
            (Phase::Play, _) => {
                return Err(format!("{seat} must play a card of this deck, and {text} is not one"));
            }
            (Phase::Call, Action::Call(call)) => {
                return self.allow_call(&view, clues, &generous, call);
            }
            // What is legal must not be told from the witness's cards, which are made up.
            _ => return generous.check(game, action).map_err(|refusal| refusal.to_string()),
        };
        clues = self.with_card(clues, &generous, card)?;
        let mut needs = String::new();
        let is_discard = position.table.phase == Phase::Discard;
        if is_discard {
            let mut least = *position;
            least.table.hands[seat] = clues.held[seat];
            if !least.allows(game, action) {
                generous
                    .check(game, action)
                    .and(least.check(game, action))
                    .map_err(|refusal| refusal.to_string())?;
            }
        } else {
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
        let is_amended = is_discard && G::has_deal_source(&view);
        self.witness = witness(&view, clues, |state| is_amended || state.legal().contains(action))
            .ok_or_else(|| {
                format!("the unseen cards cannot lie so that {text} is legal for {seat}{needs}")
            })?;
        Ok(())
    }

    /// Finds a witness in which another seat can make `call`. In `generous`, that seat holds all that
    /// it could.
    fn allow_call(
        &mut self,
        view: &View<G>,
        mut clues: Clues,
        generous: &Position<G>,
        call: Call,
    ) -> Result<(), String> {
        let (game, seat, action) = (&view.game, generous.table.turn, Action::Call(call));
        let refusal = generous.check(game, action).map_err(|refusal| refusal.to_string());
        match game.call_needs(&view.position, call) {
            Some(holding) if holding.number == holding.cards.len() => {
                refusal.clone()?;
                for card in holding.cards {
                    clues = self.with_card(clues, generous, card)?;
                }
            }
            Some(holding) => clues.holdings.push((seat, holding)),
            None if G::skips_replay(view) => return refusal,
            None => {}
        }
        let unfit = || {
            format!(
                "the unseen cards cannot lie so that {} is legal for {seat}",
                G::action_text(action)
            )
        };
        let found = witness(view, clues, |state| state.legal().contains(action));
        self.witness = found.ok_or_else(|| refusal.err().unwrap_or_else(unfit))?;
        Ok(())
    }

    /// `clues` and that the seat to act holds `card`, or why it cannot.
    fn with_card(&self, clues: Clues, generous: &Position<G>, card: Card) -> Result<Clues, String> {
        let seat = generous.table.turn;
        let clues = clues.with_card(seat, card).filter(|_| generous.table.hand().contains(card));
        clues.ok_or_else(|| format!("{seat} cannot hold {card}: {}", self.why_not_held(seat, card)))
    }

    fn why_not_held(&self, seat: Seat, card: Card) -> String {
        let view = self.view();
        let (table, clues) = (&view.position.table, Clues::of(&view));
        if table.played.contains(card) {
            return "it has been played".into();
        } else if table.discards.contains(card) {
            let discarded =
                |&(_, event): &(Seat, Event)| event.action() == Some(Action::Card(card));
            let (discarder, _) = view.history.iter().rfind(discarded).expect("it was seen");
            return format!("{discarder} discarded it");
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
            if let Event::Play(played) = event
                && player == seat
                && !turn.rules_out(played, CardSet::of(card)).is_empty()
            {
                let duty = duty(&turn, played, card);
                return format!("it did not {duty} at action {} ('{played}')", index + 1);
            }
        }
        "no deal that fits the play so far puts it there".into()
    }
}

/// Some deal that fits `view` and `clues`, and that is `wanted`.
fn witness<G: Hidden>(
    view: &View<G>,
    clues: Clues,
    wanted: impl Fn(&State<G>) -> bool,
) -> Option<State<G>> {
    let (sampler, mut rng) = (Sampler::fitting(view, clues)?, Rng::new(0, Purpose::Sample, 0));
    (0..ATTEMPTS).find_map(|_| sampler.try_state(&mut rng).filter(&wanted))
}

fn is_legal<G: Hidden>(state: &State<G>) -> bool {
    let mut again = state.at(0);
    state.history().actions().all(|a| again.apply(a).is_ok())
}

/// What a player who holds `other` must do instead of playing `card`.
fn duty(turn: &Turn, card: Card, other: Card) -> String {
    match turn.rules.duty(turn.order, CardSet::of(card).with(other), turn.trick, turn.played, card)
    {
        Duty::Follow(suit) => format!("follow {suit}"),
        Duty::FollowOrTrump(suit) => format!("follow {suit} or trump"),
        Duty::Trump => "trump".into(),
        Duty::Beat(best) => format!("beat {best}"),
        Duty::LeadFirst(cards) => format!("lead {cards}"),
        Duty::AwaitSecondTrick => format!("keep {card} from the first trick"),
        Duty::AwaitBreak(suit) => format!("lead a suit other than {suit}"),
    }
}

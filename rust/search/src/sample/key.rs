//! A short name for an information set.

use forehand_core::{Action, Call, Event, Fact, Game, History, Seat, SuitExchange, View};

use super::Hidden;

/// Bytes that differ for two views of one game just when the views do, leaving aside the match
/// scores and which seat dealt. The carry counts, as it changes what a deal pays.
pub fn key<G: Hidden>(view: &View<G>) -> Vec<u8> {
    write_key(view, &view.history, SuitExchange::NONE)
}

/// The least [`key`] of the views that `view` becomes when suits that the rules treat alike change places.
pub fn symmetric_key<G: Hidden>(view: &View<G>) -> Vec<u8> {
    least_key(view).0
}

/// The legal actions, in the order of those that they become in the view of the [`symmetric_key`].
pub fn symmetric_actions<G: Hidden>(view: &View<G>) -> Vec<Action> {
    let (exchange, mut actions) = (least_key(view).1, view.legal().iter().collect::<Vec<_>>());
    actions.sort_by_key(|&action| exchanged_action(&view.game, action, exchange));
    actions
}

/// What `action` becomes under an exchange that the rules cannot tell apart.
pub fn exchanged_action<G: Game>(game: &G, action: Action, exchange: SuitExchange) -> Action {
    match action {
        Action::Card(card) => Action::Card(exchange.card(card)),
        Action::Call(call) => Action::Call(exchanged_call(game, call, exchange)),
    }
}

fn exchanged_call<G: Game>(game: &G, call: Call, exchange: SuitExchange) -> Call {
    let Some((kind, suit)) = G::named_suit(call) else { return call };
    let is_it = |&other: &Call| G::named_suit(other) == Some((kind, exchange.suit(suit)));
    game.calls().iter().find(is_it).expect("suits that are alike have the same calls")
}

fn least_key<G: Hidden>(view: &View<G>) -> (Vec<u8>, SuitExchange) {
    let others = SuitExchange::all().skip(1).filter(|&other| view.game.is_symmetric_under(other));
    let keyed =
        |exchange| (write_key(view, &exchanged_history(view, exchange), exchange), exchange);
    let lesser =
        |least: (Vec<u8>, _), next: (Vec<u8>, _)| if next.0 < least.0 { next } else { least };
    others.map(keyed).fold((key(view), SuitExchange::NONE), lesser)
}

fn exchanged_history<G: Game>(view: &View<G>, exchange: SuitExchange) -> History<G> {
    let (mut history, card) = (History::EMPTY, |card| exchange.card(card));
    for (seat, event) in view.history.iter() {
        let event = match event {
            Event::Call(call) => Event::Call(exchanged_call(&view.game, call, exchange)),
            Event::Discard(discard) => Event::Discard(discard.map(card)),
            Event::FaceUp(discard) => Event::FaceUp(card(discard)),
            Event::Give { to, card: gift, delivers } => {
                Event::Give { to, card: gift.map(card), delivers }
            }
            Event::Play(played) => Event::Play(card(played)),
        };
        history.push(seat, event);
    }
    // This puts the cards that the viewer was given back in ascending order.
    history.conceal(view.seat);
    history
}

/// The key of `view` after `exchange`, which `history` has already undergone.
#[inline(always)]
fn write_key<G: Hidden>(view: &View<G>, history: &History<G>, exchange: SuitExchange) -> Vec<u8> {
    let View { game, context, .. } = view;
    let mut key = Vec::with_capacity(32 + history.len());
    key.push(view.seat.steps_from(context.dealer, game.players()) as u8);
    if game.cycle() > 1 {
        key.push(context.number);
    }
    let (deck, dealt) = (game.deck(), exchange.cards(view.dealt));
    let hand = dealt.iter().fold(0u64, |bits, card| bits | 1 << deck.count_below(card));
    key.extend(&hand.to_le_bytes()[..deck.len().div_ceil(8)]);
    push_numbers(&mut key, &game.carry_fact(context.carry), context.dealer, game.players());
    // With the counts, the actions tell who made each of them, and which sights there have been.
    key.push(history.len() as u8);
    key.extend(history.iter().map(|(_, event)| event.code()));
    let seen = (0..G::SIGHTS.len()).filter_map(|index| G::sight(view, index));
    key.extend(seen.flat_map(|cards| exchange.cards(cards)).map(|card| card.index() as u8));
    let blind = view.position.table.blind;
    if !blind.is_empty() {
        let bit = |seat: Seat| 1_u8 << seat.steps_from(context.dealer, game.players());
        key.push(blind.iter().map(bit).sum());
    }
    for count in G::counts(view).into_iter().filter_map(|(_, count)| count) {
        push_numbers(&mut key, &count, context.dealer, game.players());
    }
    key
}

/// Numbers take seven bits a byte, and lists have an entry for each seat.
fn push_numbers(key: &mut Vec<u8>, fact: &Fact, dealer: Seat, players: usize) {
    match fact {
        Fact::Seat(seat) => key.push(seat.steps_from(dealer, players) as u8),
        Fact::Number(number) => {
            let mut rest = number.cast_unsigned();
            while rest >= 0x80 {
                key.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            key.push(rest as u8);
        }
        Fact::List(seats) => {
            let (before, from) = seats.split_at(dealer.index());
            from.iter().chain(before).for_each(|fact| push_numbers(key, fact, dealer, players));
        }
        _ => {}
    }
}

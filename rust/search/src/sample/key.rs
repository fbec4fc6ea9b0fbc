//! A short name for an information set.

use forehand_core::{Fact, Seat, View};

use super::Hidden;

/// Bytes that differ for two views of one game just when the views do, leaving aside the match
/// scores and which seat dealt. The carry counts, as it changes what a deal pays.
pub fn key<G: Hidden>(view: &View<G>) -> Vec<u8> {
    let View { game, context, history, .. } = view;
    let mut key = Vec::with_capacity(32 + history.len());
    key.push(view.seat.steps_from(context.dealer, game.players()) as u8);
    if game.cycle() > 1 {
        key.push(context.number);
    }
    let deck = game.deck();
    let hand = view.dealt.iter().fold(0u64, |bits, card| bits | 1 << deck.count_below(card));
    key.extend(&hand.to_le_bytes()[..deck.len().div_ceil(8)]);
    push_numbers(&mut key, &game.carry_fact(context.carry), context.dealer, game.players());
    // With the counts, the actions tell who made each of them, and which sights there have been.
    key.push(history.len() as u8);
    key.extend(history.iter().map(|(_, event)| event.code()));
    let seen = (0..G::SIGHTS.len()).filter_map(|index| G::sight(view, index));
    key.extend(seen.flatten().map(|card| card.index() as u8));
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

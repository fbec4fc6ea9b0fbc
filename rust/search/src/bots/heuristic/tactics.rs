//! Card play that is the same in every game where tricks, and not the cards in them, count.
//!
//! `out` is always the cards that an opponent might hold.

use forehand_core::{Card, CardSet, OpenTrick, SeatSet, Suit};

use super::perspective::least;
use super::{Heuristic, Perspective, times};

/// Follows to `trick` so as to win it for `friends`, as cheaply as is safe.
#[inline]
pub fn contest<G: Heuristic>(
    seen: &Perspective<'_, G>,
    trick: OpenTrick,
    friends: SeatSet,
    out: CardSet,
) -> Card {
    let winners = seen.legal & seen.order.beaters(trick.best);
    if winners.is_empty() {
        return throw(seen, out);
    }
    let behind = seen.behind(trick);
    let (ours, last) = (friends.contains(trick.winner), behind.is_subset(friends));
    let threats = seen.above(trick.best) & out;
    let led = seen.order.suit(trick.led);
    if ours && (last || threats.is_empty() || !led.contains(trick.best)) {
        return throw(seen, out);
    } else if last {
        return seen.lowest(winners);
    }
    let masters = seen.masters(winners, out);
    if !winners.meets(led) {
        // The best trump will take a trick anyway, so a partner gets the chance of this one.
        let wait = masters == winners && behind.meets(friends) && !threats.is_empty();
        let spare = seen.legal != winners && seen.tricks_left() > 2;
        return if wait && spare { throw(seen, out) } else { seen.lowest(winners) };
    } else if !masters.is_empty() {
        return seen.lowest(masters);
    }
    let top = seen.highest(winners);
    let higher = seen.above(top) & out;
    if behind.meets(friends) || higher == threats && ours {
        // Second hand low, though an honour is covered.
        let cover = !ours && threats.len() <= 2;
        return seen.lowest(if cover { winners } else { seen.legal });
    }
    // Third hand high, with the lowest of equals.
    seen.lowest(seen.masters(winners, out - higher))
}

/// The legal card that will be missed least.
#[inline]
pub fn throw<G: Heuristic>(seen: &Perspective<'_, G>, out: CardSet) -> Card {
    let plain = (seen.legal - seen.order.trumps()).or(seen.legal);
    let low = seen.lowest(plain);
    if seen.suited(plain, low) == plain { low } else { spare(seen, plain, out) }
}

/// The most dispensable of `plain`: keeps winners and their guards, and makes a void to trump in.
#[inline]
pub fn spare<G: Heuristic>(seen: &Perspective<'_, G>, plain: CardSet, out: CardSet) -> Card {
    let can_trump = seen.hand.meets(seen.order.trumps());
    least(bottoms(seen, plain), |card| {
        let rest = seen.suited(seen.hand, card).without(card);
        let higher = seen.above(card) & out;
        let guards = rest.len() == 1 && (seen.above(seen.highest(rest)) & out).len() == 1;
        times(40, higher.is_empty()) - times(2, higher.len()) + times(7, guards)
            - times(7, can_trump && rest.is_empty())
    })
}

/// The lowest of `cards` in each suit.
#[inline]
pub fn bottoms<G: Heuristic>(seen: &Perspective<'_, G>, cards: CardSet) -> CardSet {
    let suits = Suit::ALL.into_iter().map(|suit| cards & seen.order.suit(suit));
    suits.filter(|held| !held.is_empty()).map(|held| seen.lowest(held)).collect()
}

/// Follows to `trick` so as to lose it, shedding the most dangerous card that can be shed.
#[inline]
pub fn duck<G: Heuristic>(seen: &Perspective<'_, G>, trick: OpenTrick) -> Card {
    let losers = seen.legal - seen.order.beaters(trick.best);
    if !losers.is_empty() {
        seen.highest((losers & seen.order.trumps()).or(losers))
    } else if seen.behind(trick).is_empty() {
        seen.highest(seen.legal)
    } else {
        seen.lowest(seen.legal)
    }
}

/// Of `winners`, one in the suit with the most cards out, where a ruff is least likely.
#[inline]
pub fn safest<G: Heuristic>(seen: &Perspective<'_, G>, winners: CardSet, out: CardSet) -> Card {
    least(winners, |card| -times(1, seen.suited(out, card).len()))
}

/// A lead from `plain`, which has no master: a singleton to trump after, the top of touching
/// honours, or low from length, and not away from a king.
#[inline]
pub fn develop<G: Heuristic>(
    seen: &Perspective<'_, G>,
    plain: CardSet,
    out: CardSet,
    ruff: bool,
) -> Card {
    let best_of = |card| {
        let held = seen.suited(plain, card);
        let top = seen.highest(held);
        let higher = seen.above(top) & out;
        let touching = seen.masters(held, out - higher).len() > 1;
        (held.len(), top, higher.len(), touching)
    };
    let low = least(bottoms(seen, plain), |card| {
        let (length, _, higher, touching) = best_of(card);
        let honour = if touching { -8 } else { 6 };
        times(honour, higher == 1) - times(1, length) - times(8, ruff && length == 1)
    });
    let (_, top, higher, touching) = best_of(low);
    if touching && higher <= 2 { top } else { low }
}

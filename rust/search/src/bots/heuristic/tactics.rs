//! Card play that is the same in every game where tricks, and not the cards in them, count.
//!
//! `out` is always the cards that an opponent might hold.

use forehand_core::{Card, CardSet, OpenTrick, SeatSet, Suit};

use super::sight::least;
use super::{Knowledge, Sight, times};

/// Follows to `trick` so as to win it for `friends`, as cheaply as is safe.
#[inline]
pub fn contest<G: Knowledge>(
    sight: &Sight<'_, G>,
    trick: OpenTrick,
    friends: SeatSet,
    out: CardSet,
) -> Card {
    let winners = sight.legal & sight.order.beaters(trick.best);
    if winners.is_empty() {
        return throw(sight, out);
    }
    let behind = sight.behind(trick);
    let (ours, last) = (friends.contains(trick.winner), behind.is_subset(friends));
    let threats = sight.above(trick.best) & out;
    let led = sight.order.suit(trick.led);
    if ours && (last || threats.is_empty() || !led.contains(trick.best)) {
        return throw(sight, out);
    } else if last {
        return sight.lowest(winners);
    }
    let masters = sight.masters(winners, out);
    if !winners.meets(led) {
        // The best trump will take a trick anyway, so a partner gets the chance of this one.
        let wait = masters == winners && behind.meets(friends) && !threats.is_empty();
        let spare = sight.legal != winners && sight.tricks_left() > 2;
        return if wait && spare { throw(sight, out) } else { sight.lowest(winners) };
    } else if !masters.is_empty() {
        return sight.lowest(masters);
    }
    let top = sight.highest(winners);
    let higher = sight.above(top) & out;
    if behind.meets(friends) || higher == threats && ours {
        // Second hand low, though an honour is covered.
        let cover = !ours && threats.len() <= 2;
        return sight.lowest(if cover { winners } else { sight.legal });
    }
    // Third hand high, with the lowest of equals.
    sight.lowest(sight.masters(winners, out - higher))
}

/// The legal card that will be missed least.
#[inline]
pub fn throw<G: Knowledge>(sight: &Sight<'_, G>, out: CardSet) -> Card {
    let plain = (sight.legal - sight.order.trumps()).or(sight.legal);
    let low = sight.lowest(plain);
    if sight.suited(plain, low) == plain { low } else { spare(sight, plain, out) }
}

/// The most dispensable of `plain`: keeps winners and their guards, and makes a void to trump in.
#[inline]
pub fn spare<G: Knowledge>(sight: &Sight<'_, G>, plain: CardSet, out: CardSet) -> Card {
    let can_trump = sight.hand.meets(sight.order.trumps());
    least(bottoms(sight, plain), |card| {
        let rest = sight.suited(sight.hand, card).without(card);
        let higher = sight.above(card) & out;
        let guards = rest.len() == 1 && (sight.above(sight.highest(rest)) & out).len() == 1;
        times(40, higher.is_empty()) - times(2, higher.len()) + times(7, guards)
            - times(7, can_trump && rest.is_empty())
    })
}

/// The lowest of `cards` in each suit.
#[inline]
pub fn bottoms<G: Knowledge>(sight: &Sight<'_, G>, cards: CardSet) -> CardSet {
    let suits = Suit::ALL.into_iter().map(|suit| cards & sight.order.suit(suit));
    suits.filter(|held| !held.is_empty()).map(|held| sight.lowest(held)).collect()
}

/// Follows to `trick` so as to lose it, shedding the most dangerous card that can be shed.
#[inline]
pub fn duck<G: Knowledge>(sight: &Sight<'_, G>, trick: OpenTrick) -> Card {
    let losers = sight.legal - sight.order.beaters(trick.best);
    if !losers.is_empty() {
        sight.highest((losers & sight.order.trumps()).or(losers))
    } else if sight.behind(trick).is_empty() {
        sight.highest(sight.legal)
    } else {
        sight.lowest(sight.legal)
    }
}

/// Of `winners`, one in the suit with the most cards out, where a ruff is least likely.
#[inline]
pub fn safest<G: Knowledge>(sight: &Sight<'_, G>, winners: CardSet, out: CardSet) -> Card {
    least(winners, |card| -times(1, sight.suited(out, card).len()))
}

/// A lead from `plain`, which has no master: a singleton to trump after, the top of touching
/// honours, or low from length, and not away from a king.
#[inline]
pub fn develop<G: Knowledge>(
    sight: &Sight<'_, G>,
    plain: CardSet,
    out: CardSet,
    ruff: bool,
) -> Card {
    let best_of = |card| {
        let held = sight.suited(plain, card);
        let top = sight.highest(held);
        let higher = sight.above(top) & out;
        let touching = sight.masters(held, out - higher).len() > 1;
        (held.len(), top, higher.len(), touching)
    };
    let low = least(bottoms(sight, plain), |card| {
        let (length, _, higher, touching) = best_of(card);
        let honour = if touching { -8 } else { 6 };
        times(honour, higher == 1) - times(1, length) - times(8, ruff && length == 1)
    });
    let (_, top, higher, touching) = best_of(low);
    if touching && higher <= 2 { top } else { low }
}

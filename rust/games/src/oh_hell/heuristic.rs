//! Oh Hell: bid the tricks that the hand should take, win that many, and duck the rest.

use forehand_core::{Call, Card, CardSet, Game, Position, SeatSet};
use forehand_search::bots::heuristic::tactics::{contest, duck, safest};
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, least, times};
use forehand_search::weights;

use super::*;

weights! {
    BASE = -12;
    /// A trump that nobody can beat, and what any other is still worth.
    TOP_TRUMP = 100;
    LOW_TRUMP = 30;
    /// The best card of a plain suit, in a large hand or on lead.
    TOP_CARD = 80;
    /// Each card by which a hand is short of [`LARGE_HAND`], when its suits may never be led.
    SMALL_HAND = -11;
    /// Each rival beyond three, who may trump it.
    CROWD = -8;
    /// Each trick by which the earlier bids exceed their share, in hundredths.
    OTHERS_BID = -20;
}

/// In a hand of this size, most suits get led.
const LARGE_HAND: usize = 6;

/// The tricks that `card` should take, in hundredths.
#[inline]
fn worth(seen: &Perspective<'_, OhHell>, w: &[i32], card: Card, out: CardSet) -> i32 {
    let (size, rivals) = (seen.hand.len(), seen.game.players() - 1);
    let higher = seen.above(card);
    let guards = (seen.suited(seen.hand, card) - higher).len() - 1;
    let threats = (higher & out).len();
    // A higher card is harmless if it was not dealt, and half so if a guard can be played under it.
    let undealt = 100 - (100 * size * rivals / out.len().max(1)).min(100) as i32;
    let survives = |threat| if threat < guards.min(2) { (100 + undealt) / 2 } else { undealt };
    let chance = (0..threats).fold(100, |chance, threat| chance * survives(threat) / 100);
    let crowd = times(w[CROWD], rivals) - 3 * w[CROWD];
    if seen.order.trumps().contains(card) {
        let low = w[LOW_TRUMP] + crowd / 2;
        return low + (w[TOP_TRUMP] - low) * chance / 100;
    }
    let is_on_lead = seen.active().after(seen.dealer()) == seen.seat;
    let unled = times(w[SMALL_HAND], LARGE_HAND.saturating_sub(size)) / (1 + i32::from(is_on_lead));
    (w[TOP_CARD] + unled + crowd).max(0) * chance / 100
}

impl Heuristic for OhHell {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, _: &Position<OhHell>) -> Pace {
        let swing = 0.7 * f64::from(self.bonus) + 1.5;
        Pace { target: None, gain: 1.0, swing }
    }

    #[inline]
    fn seen_discards(&self, position: &Position<OhHell>) -> CardSet {
        position.details.upcard.into_iter().collect()
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, OhHell>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let (details, out) = (seen.details(), seen.unseen());
        let held: i32 = seen.hand.iter().map(|card| worth(seen, w, card, out)).sum();
        let bidders = details.bids.0.iter().flatten().count();
        let share = times(100, bidders * seen.hand.len()) / i32::from(seen.game.players);
        let excess = times(100, details.total_bid()) - share;
        let hoped = w[BASE] + held + w[OTHERS_BID] * excess / 100;
        for tricks in 0..=details.hand_size {
            rate(bid(tricks), -(hoped - times(100, tricks)).abs());
        }
    }

    #[inline]
    fn play(seen: &Perspective<'_, OhHell>) -> Card {
        let (bid, tricks) = (seen.details().bids[seen.seat].unwrap_or(0), seen.tricks(seen.seat));
        // Once the bid is lost, each trick may still score.
        let is_keen = tricks < bid || tricks > bid && seen.game.scoring != Scoring::Penalty;
        let out = seen.unseen();
        match seen.trick() {
            Some(trick) if is_keen => contest(seen, trick, SeatSet::of(seen.seat), out),
            Some(trick) => duck(seen, trick),
            None if is_keen => lead_to_win(seen, out),
            None => least(seen.legal, |card| {
                let beaten = (seen.suited(out, card) - seen.above(card)).len();
                let is_master = !seen.above(card).meets(out);
                times(2, beaten)
                    + times(20, is_master)
                    + times(5, seen.order.trumps().contains(card))
            }),
        }
    }
}

/// A plain card that cannot be beaten in its suit, or else the best of the rest, keeping trumps.
#[inline]
fn lead_to_win(seen: &Perspective<'_, OhHell>, out: CardSet) -> Card {
    let (plain, masters) = (seen.legal - seen.order.trumps(), seen.masters(seen.legal, out));
    if masters.meets(plain) {
        safest(seen, masters & plain, out)
    } else {
        seen.highest(plain.or(seen.legal))
    }
}

//! Préférence: declare with six tricks in sight, and defend with two.

use forehand_core::{Call, Card, CardSet, Game, Position, Rank, SeatSet, Suit};
use forehand_search::bots::heuristic::least;
use forehand_search::bots::heuristic::tactics::{bottoms, contest, develop, safest};
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, times};
use forehand_search::weights;

use super::*;

weights! {
    /// A declarer's trumps, and what their honours add.
    TRUMP = 104;
    TRUMP_ACE = 86;
    TRUMP_KING = 53;
    TRUMP_QUEEN = 24;
    /// A declarer's side suits. Each honour needs its guards.
    ACE = 72;
    KING = 50;
    QUEEN = 25;
    ACE_KING = 6;
    /// Each card over three, and each suit held at all.
    LONG = 55;
    SUIT = -6;
    /// A premium as large as the pot.
    PREMIUM = 32;
    /// What a numbered bid needs, and more for each number and over a rival.
    BID = 546;
    BID_STEP = 5;
    OVERCALL = 10;
    HAND_GAME = 706;
    /// What it needs to outbid another hand game.
    HAND_OVERCALL = 668;
    /// A defender's trumps, and what their honours add.
    DEFENCE_TRUMP = 50;
    DEFENCE_LONG_TRUMP = 36;
    DEFENCE_TRUMP_ACE = 117;
    DEFENCE_TRUMP_KING = 83;
    DEFENCE_TRUMP_QUEEN = 63;
    DEFENCE_ACE = 104;
    DEFENCE_KING = 55;
    DEFENCE_QUEEN = 30;
    /// Each card over three in a suit with an honour, and each ruff.
    DEFENCE_LONG = -25;
    DEFENCE_RUFF = -4;
    /// What playing needs: to speak first, after `play`, after `home`, and more against `hand`.
    PLAY_FIRST = 236;
    PLAY_SECOND = 238;
    PLAY_ALONE = 242;
    PLAY_HAND = -20;
    /// Playing alone is the only way to win back a premium as large as the pot.
    PLAY_PREMIUM = 10;
}

/// The weights from `first` on for the ace, the king and the queen of `suit`, each if guarded.
#[inline]
fn honours(w: &[i32], first: usize, hand: CardSet, suit: Suit, length: usize) -> i32 {
    let held = |rank, guards| hand.contains(Card::new(rank, suit)) && length > guards;
    times(w[first], held(Rank::Ace, 0))
        + times(w[first + 1], held(Rank::King, 1))
        + times(w[first + 2], held(Rank::Queen, 2))
}

/// A declarer's tricks in `suit` when it is not trump, in hundredths.
#[inline]
fn as_side(w: &[i32], hand: CardSet, suit: Suit) -> i32 {
    let held = hand & CardSet::suit(suit);
    let length = held.len();
    let tops = CardSet::from_rank(Rank::King) & CardSet::suit(suit);
    honours(w, ACE, hand, suit, length)
        + times(w[ACE_KING], tops.is_subset(held))
        + times(w[LONG], length.saturating_sub(3))
        + times(w[SUIT], length > 0)
}

/// The premium as a share of what the deal is played for, in hundredths, up to twice as much.
#[inline]
fn premium(seen: &Perspective<'_, Preference>) -> i32 {
    (100 * seen.game.premium / seen.game.played_for(&seen.details()).max(1)).min(200) as i32
}

/// A declarer's tricks with each trump, in the order of their numbers.
#[inline]
fn strengths(seen: &Perspective<'_, Preference>, w: &[i32]) -> [i32; 4] {
    let sides = SUITS.map(|suit| as_side(w, seen.hand, suit));
    let total: i32 = sides.iter().sum();
    let mut strengths = [0, 1, 2, 3].map(|i| {
        let length = (seen.hand & CardSet::suit(SUITS[i])).len();
        total - sides[i]
            + times(w[TRUMP], length)
            + honours(w, TRUMP_ACE, seen.hand, SUITS[i], length)
    });
    strengths[3] += w[PREMIUM] * premium(seen) / 100;
    strengths
}

/// A defender's tricks, in hundredths.
#[inline]
fn defence(w: &[i32], hand: CardSet, trump: Suit) -> i32 {
    let trumps = (hand & CardSet::suit(trump)).len();
    let (mut total, mut short) = (honours(w, DEFENCE_TRUMP_ACE, hand, trump, trumps), 0);
    for suit in Suit::ALL.into_iter().filter(|&suit| suit != trump) {
        let length = (hand & CardSet::suit(suit)).len();
        let long = times(w[DEFENCE_LONG], length.saturating_sub(3));
        total += (honours(w, DEFENCE_ACE, hand, suit, length) + long).max(0);
        short += 2_usize.saturating_sub(length);
    }
    total
        + times(w[DEFENCE_TRUMP], trumps)
        + times(w[DEFENCE_LONG_TRUMP], trumps.saturating_sub(2))
        + times(w[DEFENCE_RUFF], short.min(trumps))
}

impl Heuristic for Preference {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, position: &Position<Preference>) -> Pace {
        let stakes = self.played_for(&position.details) + self.stake + self.premium;
        Pace { target: None, gain: 1.0, swing: stakes as f64 }
    }

    /// The next deal is played for its pot, and later ones for about two stakes, whatever the pot is now.
    /// The factors are fitted to who won matches between networks, under several locks and premiums.
    fn swing_to_come(&self, pot: i64, deals: f64) -> Option<f64> {
        let next = 1.3 * pot.min(self.lock) as f64;
        let later = (2.1 * self.stake as f64).min(self.lock as f64);
        let of_pots = ((next * next + (deals - 1.0) * later * later) / deals).sqrt();
        let share_dealt_in = 3.0 / f64::from(self.players);
        Some((of_pots + 2.9 * self.premium as f64) * share_dealt_in.sqrt())
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, Preference>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let details = seen.details();
        if let (Some(trump), Some(declarer)) = (seen.trump(), seen.declarer()) {
            let needed = if seen.active().len() == 2 {
                w[PLAY_ALONE] - times(w[PLAY_PREMIUM], trump == Suit::Hearts) * premium(seen) / 100
            } else {
                w[if seen.active().after(declarer) == seen.seat { PLAY_FIRST } else { PLAY_SECOND }]
            };
            let needed = needed + times(w[PLAY_HAND], !details.said_hand.is_empty());
            // The two best trumps make the quota by themselves.
            let sure = seen.masters(seen.hand & seen.order.trumps(), seen.unseen()).len();
            rate(PLAY, defence(w, seen.hand, trump) - needed);
            if sure < DEFENDER_QUOTA.into() {
                rate(HOME, 0);
            }
            return;
        }
        let strengths = strengths(seen, w);
        rate(PASS, 0);
        if details.stage != Stage::Auction {
            (1..=4).zip(strengths).for_each(|(n, held)| rate(name(n), held - w[HAND_OVERCALL]));
            return;
        }
        let (mut best, mut bidding) = (i32::MIN, 0);
        let needed = w[BID] + times(w[OVERCALL], details.bid.is_some());
        let legal = seen.legal_calls();
        for number in (1..=4).rev() {
            best = best.max(strengths[usize::from(number) - 1]);
            let margin = best - needed - times(w[BID_STEP].max(1), number);
            rate(bid(number), margin);
            bidding = if legal.contains(bid(number)) { margin.max(0) } else { bidding };
        }
        rate(HAND, bidding + best - w[HAND_GAME]);
    }

    #[inline]
    fn discard(seen: &Perspective<'_, Preference>, w: &[i32]) -> Card {
        let least_number = seen.details().bid.map_or(1, |(number, _)| usize::from(number));
        let rated = strengths(seen, w).into_iter().zip(SUITS).skip(least_number - 1);
        let trumps = rated.max().map_or(CardSet::EMPTY, |(_, suit)| CardSet::suit(suit));
        least(bottoms(seen, seen.hand - trumps), |card| {
            let (hand, suit) = (seen.hand, seen.order.suit_of(card));
            let loss = as_side(w, hand, suit) - as_side(w, hand.without(card), suit);
            loss + times(3, (hand & CardSet::suit(suit)).len()) + times(1, card.height())
        })
    }

    #[inline]
    fn play(seen: &Perspective<'_, Preference>) -> Card {
        let (out, declaring) = (seen.unseen(), seen.declarer() == Some(seen.seat));
        let Some(trick) = seen.trick() else { return lead(seen, out, declaring) };
        // Defenders help each other only once their own tricks are safe.
        let helping = !declaring && seen.tricks(seen.seat) >= DEFENDER_QUOTA;
        let friends = match seen.declarer() {
            Some(declarer) if helping => seen.game.seats().without(declarer),
            _ => SeatSet::of(seen.seat),
        };
        contest(seen, trick, friends, out)
    }

    #[inline]
    fn seen_discards(&self, Position { table, .. }: &Position<Preference>) -> CardSet {
        if table.declarer == Some(table.turn) { table.discards } else { CardSet::EMPTY }
    }
}

#[inline]
fn lead(seen: &Perspective<'_, Preference>, out: CardSet, declaring: bool) -> Card {
    let all_trumps = seen.order.trumps();
    let (trumps, plain) = (seen.hand & all_trumps, seen.hand - all_trumps);
    let (masters, against) = (seen.masters(seen.hand, out), (out & all_trumps).len());
    let draw = declaring && against > 0 && (masters.meets(trumps) || trumps.len() > against);
    if draw || plain.is_empty() {
        let higher = seen.above(seen.highest(trumps)) & out;
        let tops = seen.masters(trumps, out - higher);
        seen.lowest(if higher.is_empty() || tops.len() > 1 { tops } else { trumps })
    } else if masters.meets(plain) {
        safest(seen, masters & plain, out)
    } else {
        develop(seen, plain, out, !declaring && !trumps.is_empty())
    }
}

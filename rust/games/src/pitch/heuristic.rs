//! Pitch: bid on High, Low and length; save the jack and the tens, and catch the others'.

use forehand_core::{Call, Card, CardSet, Game, OpenTrick, Position, Rank, Suit};
use forehand_search::bots::heuristic::least;
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, times};
use forehand_search::weights;

use super::*;

weights! {
    /// A certain High, and a certain Low when it goes to its holder or to its taker.
    HIGH = 130;
    LOW = 90;
    LOW_TO_TAKER = 70;
    /// The jack, and each of up to two trumps beside it.
    JACK = 38;
    JACK_GUARD = 25;
    TRUMP = 25;
    /// Each ace, king and queen of trumps.
    HONOUR = 35;
    TRUMP_TEN = 24;
    SIDE_ACE = -6;
    /// What each bid needs at a table of four.
    BID_1 = 94;
    BID_2 = 220;
    BID_3 = 322;
    BID_4 = 486;
    BID_5 = 570;
    /// What each point of a bid needs less with two players, with three, with each over four,
    /// and with a partner.
    TWO_PLAYERS = 27;
    THREE_PLAYERS = 6;
    CROWD = 0;
    PARTNERSHIP = 15;
    /// What it needs less to take the bid from an opponent, and from a partner.
    OVER_OPPONENT = 10;
    OVER_PARTNER = -24;
    /// The margin at which to bid more than is needed, to shut others out.
    JUMP = 46;
}

/// What the jack of trumps, or a likely Low, is worth beside the count for Game.
const POINT: i32 = 30;
/// The strength of a suit of which the hand has no card.
const VOID: i32 = -1000;
/// What the moon needs beyond a plain bid for every point.
const MOON_RISK: i32 = 100;
/// A trick that is worth a trump.
const RICH: i32 = 7;

/// The chance, in hundredths, that no rival holds any of `count` cards.
#[inline]
fn undealt(game: &Pitch, count: usize) -> i32 {
    // A draw brings some four more cards into each hand.
    let stock = 52 - if game.has_draw { 10 } else { 6 } * game.players() as i32;
    (0..count as i32).fold(100, |chance, i| chance * (stock - i).max(0) / (46 - i))
}

/// The points that `hand` should make with `trump`, in hundredths.
#[inline]
fn strength(game: &Pitch, w: &[i32], hand: CardSet, trump: Suit) -> i32 {
    let trumps = hand & CardSet::suit(trump);
    if game.is_ten_point() {
        return ten_point_strength(game, hand, trump);
    }
    let (Some(low), Some(high)) = (trumps.first(), trumps.last()) else { return VOID };
    let off_jack = times(w[JACK] + w[TRUMP], game.points == 5 && hand.contains(off_jack(trump)));
    let (length, has) = (trumps.len(), |rank| trumps.contains(Card::new(rank, trump)));
    let high = w[HIGH] * undealt(game, Rank::Ace.index() - high.height());
    let low = w[if game.low_to_taker { LOW_TO_TAKER } else { LOW }] * undealt(game, low.height());
    (high + low) / 100
        + off_jack
        + times(w[JACK] + times(w[JACK_GUARD], (length - 1).min(2)), has(Rank::Jack))
        + times(w[TRUMP], length)
        + times(w[HONOUR], (trumps & CardSet::from_rank(Rank::Queen)).len())
        + times(w[TRUMP_TEN], has(Rank::Ten))
        + times(w[SIDE_ACE], ((hand - trumps) & CardSet::rank(Rank::Ace)).len())
}

/// What a team should make in ten-point, in hundredths. These numbers are estimates, and not fitted.
fn ten_point_strength(game: &Pitch, hand: CardSet, trump: Suit) -> i32 {
    let has = |rank| hand.contains(Card::new(rank, trump));
    let trumps = hand & game.trumps(trump);
    times(140, game.partnerships)
        + 200
        + times(50, trumps.len())
        + times(20, trump_points(trumps, trump))
        + times(130, has(Rank::Ace))
        + times(90, has(Rank::King))
        + times(50, has(Rank::Queen))
}

/// How far `held` is above what a bid of `points` needs. Each point of it needs `ease` less.
#[inline]
fn margin(game: &Pitch, w: &[i32], held: i32, ease: i32, points: u8) -> i32 {
    let promise = game.promise(points);
    let needed = if game.is_ten_point() {
        times(100, promise)
    } else {
        w[BID_1 + usize::from(promise) - 1] - times(ease, promise)
    };
    held - needed - times(MOON_RISK, points == MOON)
}

#[inline]
fn best_suit(seen: &Perspective<'_, Pitch>, w: &[i32]) -> (i32, Suit) {
    let rated = Suit::ALL.map(|suit| (strength(seen.game, w, seen.hand, suit), suit));
    rated.into_iter().fold(rated[0], Ord::max)
}

/// The trumps that score a point for whoever takes them.
#[inline]
fn prizes(seen: &Perspective<'_, Pitch>, trump: Suit) -> CardSet {
    let jack = CardSet::of(Card::new(Rank::Jack, trump));
    if seen.game.is_ten_point() {
        let scores = |&card: &Card| seen.game.captured_points(CardSet::of(card), trump) > 0;
        return scoring_trumps(trump).into_iter().filter(scores).collect();
    }
    let jack = jack.with_if(off_jack(trump), seen.game.points == 5);
    let known = (seen.hand | seen.played()) & CardSet::suit(trump);
    let low =
        known.first().filter(|low| seen.game.low_to_taker && low.height() <= Rank::Four.index());
    low.map_or(jack, |low| jack.with(low))
}

impl Heuristic for Pitch {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, _: &Position<Pitch>) -> Pace {
        Pace {
            target: Some(self.target),
            gain: 0.65 * f64::from(self.points) / self.team_count() as f64,
            swing: 0.5 * f64::from(self.points),
        }
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, Pitch>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let game = seen.game;
        if seen.declarer().is_some() {
            return Suit::ALL
                .into_iter()
                .for_each(|suit| rate(name(suit), strength(game, w, seen.hand, suit)));
        }
        let contested = match seen.details().bid {
            Some((_, seat)) if game.partners(seen.seat).contains(seat) => w[OVER_PARTNER],
            Some(_) => w[OVER_OPPONENT],
            None => 0,
        };
        let ease = times(w[PARTNERSHIP], game.partnerships)
            + match game.players() {
                2 => w[TWO_PLAYERS],
                3 => w[THREE_PLAYERS],
                players => times(w[CROWD], players - 4),
            };
        let held = best_suit(seen, w).0 + contested;
        let cheapest = seen.legal_calls().without(PASS).first();
        rate(PASS, 0);
        for points in (1..=game.points.max(SMUDGE)).chain(game.moon.then_some(MOON)) {
            let margin = margin(game, w, held, ease, points);
            let earns_more = points == MOON || points == SMUDGE && game.smudge;
            let rating = match cheapest {
                Some(call) if call == bid(points) => margin.min(w[JUMP].max(1)),
                _ if seen.seat == seen.dealer() && !earns_more => margin.min(0) - 100,
                _ => margin,
            };
            rate(bid(points), rating);
        }
    }

    #[inline]
    fn seen_discards(&self, position: &Position<Pitch>) -> CardSet {
        position.table.discards
    }

    #[inline]
    fn play(seen: &Perspective<'_, Pitch>) -> Card {
        let trump = seen.trump().unwrap_or_else(|| best_suit(seen, WEIGHTS).1);
        let prizes = prizes(seen, trump);
        let (trumps, three) = (seen.game.trumps(trump), Card::new(Rank::Three, trump));
        let stake = |card: Card| {
            let prize = times(POINT, prizes.contains(card));
            if seen.game.is_ten_point() {
                prize + times(2 * POINT, card == three)
            } else {
                prize + seen.game.card_value(card) as i32
            }
        };
        let keep = |card: Card| {
            4 * stake(card) + times(1, card.height()) + times(24, trumps.contains(card))
        };
        match seen.trick() {
            Some(trick) => follow(seen, trick, stake, keep),
            None => lead(seen, trump, keep),
        }
    }
}

#[inline]
fn lead(seen: &Perspective<'_, Pitch>, trump: Suit, keep: impl Fn(Card) -> i32) -> Card {
    let (trumps, out) = (seen.hand & seen.game.trumps(trump), seen.unseen());
    let plain = seen.legal - trumps;
    if let [Some(top), _] = seen.game.high_and_low(trumps, trump) {
        let higher = (out & seen.game.ranking().under(Some(trump)).beaters(top)).len();
        let is_court = CardSet::from_rank(Rank::Queen).contains(top);
        let safe = higher == 0 || is_court || undealt(seen.game, higher) > 60;
        let bidding =
            seen.declarer().is_some_and(|seat| seen.game.partners(seen.seat).contains(seat));
        if seen.trump().is_none() || plain.is_empty() {
            return if safe { top } else { least(trumps, keep) };
        } else if safe && (bidding && trumps.len() > 1 || higher == 0 && !is_court) {
            return top;
        }
    }
    let masters = seen.masters(plain, out);
    let others = (plain - CardSet::rank(Rank::Ten)).or(plain);
    if masters.meets(others) { seen.highest(masters & others) } else { least(others, keep) }
}

/// `stake` is what a card gives the trick's winner, and `keep` what it costs to part with.
#[inline]
fn follow(
    seen: &Perspective<'_, Pitch>,
    trick: OpenTrick,
    stake: impl Fn(Card) -> i32,
    keep: impl Fn(Card) -> i32,
) -> Card {
    let (friends, trumps) = (seen.game.partners(seen.seat), seen.order.trumps());
    let (out, rivals) = (seen.unseen(), (seen.behind(trick) - friends).len());
    let holds = |card| rivals == 0 || trumps.contains(card) && !seen.above(card).meets(out);
    // Tens and the jack are banked when a trick is safe; higher trumps are kept to catch them.
    let bank = |card: Card| {
        let stake = stake(card);
        if stake >= 10 {
            -stake
        } else {
            times(1, card.height()) + times(24, trumps.contains(card))
        }
    };
    if friends.contains(trick.winner) && holds(trick.best) {
        return least(seen.legal, bank);
    }
    let winners = seen.legal & seen.order.beaters(trick.best);
    let pot: i32 = trick.cards.iter().map(&stake).sum();
    let sure: CardSet = winners.iter().filter(|&card| holds(card)).collect();
    if !sure.is_empty() {
        let card = least(sure, bank);
        if !trumps.contains(card) || pot + times(stake(card), stake(card) >= 10) >= RICH {
            return card;
        }
    }
    if !winners.is_empty() && !friends.contains(trick.winner) {
        let (ruffs, plain) = (winners & trumps, winners - trumps - CardSet::rank(Rank::Ten));
        let ruffing = !ruffs.is_empty() && seen.order.suit(trick.led) != trumps;
        if ruffing && stake(least(ruffs, bank)) >= 10 && rivals <= 2 {
            return least(ruffs, bank);
        } else if pot >= RICH {
            return seen.highest(ruffs.or(winners));
        } else if !plain.is_empty() {
            return seen.highest(plain);
        }
    }
    least(seen.legal, keep)
}

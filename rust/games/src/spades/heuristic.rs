//! Spades: bid the hand's tricks, make the contract, cover or attack a nil, and then shun bags.

use forehand_core::{Call, Card, CardSet, Game, OpenTrick, Position, Rank, Seat, SeatSet, Suit};
use forehand_search::bots::heuristic::least;
use forehand_search::bots::heuristic::tactics::{bottoms, contest, develop, duck, safest, throw};
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, times};
use forehand_search::weights;

use super::*;

weights! {
    BASE = 18;
    /// A side suit's honours. Each but the ace needs its guards.
    ACE = 89;
    KING = 64;
    QUEEN = 36;
    /// Each card over four in a suit with a king, and over three with a queen.
    LONG_SUIT = -11;
    SPADE_ACE = 106;
    SPADE_KING = 77;
    SPADE_QUEEN = 60;
    SPADE_JACK = 36;
    SPADE = 10;
    /// Each spade over three.
    LONG_SPADE = 42;
    /// Each card short of three in a side suit, while there are spades to trump with.
    RUFF = 35;
    /// Each trick over three that another has bid.
    OTHERS_BID = -10;
    PARTNER_NIL = 62;
    OPPONENT_NIL = 14;
    /// The danger that a nil can bear, and that again with each trick of the partner's bid over three.
    NIL_LIMIT = 194;
    NIL_COVER = 23;
    /// The danger that a bonus of half the usual size takes off that.
    NIL_CHEAP = 42;
    /// Each rank by which a side suit's lowest, second and third cards are too high.
    NIL_FIRST = 16;
    NIL_SECOND = 22;
    NIL_THIRD = 16;
    NIL_SPADE_RANK = 21;
    NIL_SPADE = -7;
    NIL_LONG_SPADE = 150;
    NIL_SHORT = 4;
    /// Each trick that the hand could have bid instead.
    NIL_TRICK = 40;
    /// What a hand's tricks are scaled by with three players, in hundredths.
    THREE_PLAYERS = 125;
}

const SIDE_SUITS: [Suit; 3] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts];
/// With no more tricks than this unclaimed by either contract, it is worth trying for a set.
const SET_MARGIN: i32 = 2;

/// The hand that would be as strong if the ace of spades were the best trump.
#[inline]
fn without_top_trumps(seen: &Perspective<'_, Spades>) -> CardSet {
    if seen.game.top_trumps == TopTrumps::None {
        return seen.hand;
    }
    let (mut hand, mut trumps) = (seen.hand - seen.order.trumps(), seen.hand & seen.order.trumps());
    while !trumps.is_empty() {
        // The lowest trumps are moved up, so that each gets a rank of its own.
        let card = seen.highest(trumps);
        let height = Rank::Ace.index().saturating_sub(seen.above(card).len()).max(trumps.len() - 1);
        hand |=
            Rank::ALL.get(height).map(|&rank| Card::new(rank, Suit::Spades)).into_iter().collect();
        trumps = trumps.without(card);
    }
    hand
}

/// The tricks in `hand`, in hundredths.
#[inline]
fn tricks(w: &[i32], hand: CardSet) -> i32 {
    let (mut total, mut short) = (w[BASE], 0);
    for suit in SIDE_SUITS {
        let length = (hand & CardSet::suit(suit)).len();
        let guarded = |rank, guards| hand.contains(Card::new(rank, suit)) && length > guards;
        let long = |free| times(w[LONG_SUIT], length.saturating_sub(free));
        total += times(w[ACE], guarded(Rank::Ace, 0))
            + times((w[KING] + long(4)).max(0), guarded(Rank::King, 1))
            + times((w[QUEEN] + long(3)).max(0), guarded(Rank::Queen, 2));
        short += 3_usize.saturating_sub(length);
    }
    let length = (hand & CardSet::suit(Suit::Spades)).len();
    for (guards, rank) in [Rank::Ace, Rank::King, Rank::Queen, Rank::Jack].into_iter().enumerate() {
        let held = hand.contains(Card::new(rank, Suit::Spades));
        total += times(w[SPADE_ACE + guards], held && length > guards);
    }
    total
        + times(w[SPADE], length)
        + times(w[LONG_SPADE], length.saturating_sub(3))
        + times(w[RUFF], short.min(length))
}

/// How likely `hand` is to be forced to take a trick.
#[inline]
fn danger(w: &[i32], hand: CardSet) -> i32 {
    let excess = |card: Card, safe: Rank| card.height().saturating_sub(safe.index());
    let mut total = 0;
    for suit in SIDE_SUITS {
        let held = hand & CardSet::suit(suit);
        for (i, (card, safe)) in held.iter().zip([Rank::Four, Rank::Seven, Rank::Nine]).enumerate()
        {
            total += times(w[NIL_FIRST + i], excess(card, safe));
        }
        total += times(w[NIL_SHORT], 2_usize.saturating_sub(held.len()));
    }
    let spades = hand & CardSet::suit(Suit::Spades);
    total
        + spades.iter().map(|card| times(w[NIL_SPADE_RANK], excess(card, Rank::Eight))).sum::<i32>()
        + times(w[NIL_SPADE], spades.len())
        + times(w[NIL_LONG_SPADE], spades.len().saturating_sub(3))
}

/// Whether some spade in `hand` has too few spades out above it ever to lose.
#[inline]
fn sure_trick(hand: CardSet) -> bool {
    let spades = (hand & CardSet::suit(Suit::Spades)).iter().rev();
    spades.enumerate().any(|(i, card)| Rank::Ace.index() - card.height() <= 2 * i)
}

impl Heuristic for Spades {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;
    /// Between two teams, a lead holds more often than the table says.
    const AGAINST_ONE: f64 = 1.2;

    fn pace(&self, _: &Position<Spades>) -> Pace {
        Pace { target: Some(self.target.into()), gain: 50.0, swing: 93.0 }
    }

    /// Each bag is its share of the next penalty.
    #[inline]
    fn carry_worth(&self, bags: [i64; 4], seat: Seat) -> f64 {
        let each = self.bag_limit.map_or(0.0, |limit| BAG_PENALTY as f64 / f64::from(limit.get()));
        -each * bags[self.team(seat)] as f64
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, Spades>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let (game, bids, hand) = (seen.game, seen.details().bids, without_top_trumps(seen));
        if hand.is_empty() {
            rate(LOOK, 0);
            return rate(BLIND_NIL, -w[NIL_LIMIT]);
        }
        let [left, right] =
            [1, game.players() - 1].map(|step| bids[seen.seat.plus(step, game.players()).index()]);
        let partner = game.partner(seen.seat).and_then(|partner| bids[partner.index()]);
        let held = tricks(w, hand) * if game.players == 3 { w[THREE_PLAYERS] } else { 100 } / 100;
        let heard = |bid: Option<u8>, nil: usize| match bid {
            Some(0) => w[nil],
            _ => w[OTHERS_BID] * (i32::from(bid.unwrap_or(3)) - 3),
        };
        let hoped = held
            + heard(partner, PARTNER_NIL)
            + heard(left, OPPONENT_NIL)
            + heard(right, OPPONENT_NIL);
        let most = (i32::from(game.hand_size()) - i32::from(partner.unwrap_or(0))).max(1);
        for count in 1..=game.hand_size() {
            let miss = (hoped.clamp(100, 100 * most) - 100 * i32::from(count)).abs();
            rate(bid(count), (50 - miss).min(0));
        }
        let bonus = game.nil_bonus;
        if bonus > 0 && !sure_trick(hand) {
            let limit = w[NIL_LIMIT] + w[NIL_COVER] * (i32::from(partner.unwrap_or(3)) - 3)
                - w[NIL_CHEAP] * (100 - bonus.min(200)) / bonus.min(200);
            rate(NIL, limit - danger(w, hand) - w[NIL_TRICK] * held / 100);
        } else if game.bidding != Bidding::Free {
            // It may be the only bid, and is otherwise worse than any other.
            rate(NIL, -100 * i32::from(game.hand_size()));
        }
    }

    /// A blind nil gives its most dangerous cards away, and the partner gives low ones back.
    fn discard(seen: &Perspective<'_, Spades>, _: &[i32]) -> Card {
        let (trumps, plain) = (seen.hand & seen.order.trumps(), seen.hand - seen.order.trumps());
        if seen.details().blind_nils.contains(seen.seat) {
            let high_trumps: CardSet =
                trumps.iter().filter(|&card| seen.above(card).len() < 6).collect();
            seen.highest(high_trumps.or(plain).or(trumps))
        } else {
            seen.lowest(plain.or(trumps))
        }
    }

    #[inline]
    fn play(seen: &Perspective<'_, Spades>) -> Card {
        let (game, details, out) = (seen.game, seen.details(), seen.unseen());
        let clean = |seat: Seat| game.has_bid_nil(&details, seat) && seen.tricks(seat) == 0;
        let nils: SeatSet = game.seats().iter().filter(|&seat| clean(seat)).collect();
        let partner_on_nil = game.partner(seen.seat).filter(|&partner| nils.contains(partner));
        let left = i32::from(seen.tricks_left());
        let [ours, theirs] =
            [seen.seat, seen.active().after(seen.seat)].map(|seat| wanted(seen, &details, seat));
        let counts = !game.has_bid_nil(&details, seen.seat) || game.nil_tricks_help;
        let making = counts && (1..=left).contains(&ours);
        let setting = game.has_partners
            && (1..=left).contains(&theirs)
            && left - theirs - ours.max(0) <= SET_MARGIN;
        let keen = making || setting || seen.game.bag_limit.is_none();
        let Some(trick) = seen.trick() else {
            return if nils.contains(seen.seat) {
                seen.lowest(seen.legal)
            } else if partner_on_nil.is_some() {
                let plain = seen.legal - seen.order.trumps();
                let masters = seen.masters(seen.legal, out);
                seen.highest((masters & plain).or(masters).or(plain).or(seen.legal))
            } else if !nils.is_empty() && ours != left {
                undercut(seen, out)
            } else if keen {
                lead(seen, out)
            } else {
                seen.lowest(seen.legal)
            };
        };
        if nils.contains(seen.seat) || (nils - game.partners(seen.seat)).contains(trick.winner) {
            return duck(seen, trick);
        } else if let Some(partner) = partner_on_nil {
            if let Some(card) = cover(seen, trick, partner, out) {
                return card;
            }
        } else if exposes(seen, trick, nils, out) {
            return duck(seen, trick);
        }
        let friends = seen.game.partners(seen.seat) - nils;
        if keen { contest(seen, trick, friends, out) } else { duck(seen, trick) }
    }
}

/// The tricks that the team of `seat` still needs for its contract.
#[inline]
fn wanted(seen: &Perspective<'_, Spades>, details: &Details, seat: Seat) -> i32 {
    let of = |seat: Seat| match details.bids[seat.index()] {
        Some(0) if seen.game.allow_nil && !seen.game.nil_tricks_help => 0,
        bid => i32::from(bid.unwrap_or(0)) - i32::from(seen.tricks(seat)),
    };
    of(seat) + seen.game.partner(seat).map_or(0, of)
}

/// Whether one of `nils` has yet to play to `trick`, and may have to beat it.
#[inline]
fn exposes(seen: &Perspective<'_, Spades>, trick: OpenTrick, nils: SeatSet, out: CardSet) -> bool {
    seen.behind(trick).meets(nils)
        && seen.order.suit(trick.led).contains(trick.best)
        && seen.above(trick.best).meets(out)
}

/// A lead against a nil: low from the shortest suit, in which the nil is likeliest to be long.
#[inline]
fn undercut(seen: &Perspective<'_, Spades>, out: CardSet) -> Card {
    least(bottoms(seen, seen.legal), |card| {
        let higher = seen.above(card) & out;
        times(100, higher.is_empty())
            + times(10, seen.suited(seen.hand, card).len())
            + times(1, seen.suited(out, card).len())
    })
}

/// The card that shields a partner's nil, if this trick endangers it.
#[inline]
fn cover(
    seen: &Perspective<'_, Spades>,
    trick: OpenTrick,
    partner: Seat,
    out: CardSet,
) -> Option<Card> {
    let winners = seen.legal & seen.order.beaters(trick.best);
    let led = seen.order.suit(trick.led);
    if trick.winner != partner && !exposes(seen, trick, SeatSet::of(partner), out) {
        None
    } else if winners.is_empty() {
        Some(throw(seen, out))
    } else if trick.winner == partner || !winners.meets(led) {
        Some(seen.lowest(winners))
    } else {
        Some(seen.highest(winners))
    }
}

#[inline]
fn lead(seen: &Perspective<'_, Spades>, out: CardSet) -> Card {
    let spades = seen.order.trumps();
    let (trumps, plain) = (seen.legal & spades, seen.legal - spades);
    let masters = seen.masters(seen.legal, out);
    let (held, against) = ((seen.hand & spades).len(), (out & spades).len());
    if plain.is_empty() || masters.meets(trumps) && against > 0 && 2 * held > against {
        return seen.lowest((masters & trumps).or(trumps));
    }
    if masters.meets(plain) {
        let card = safest(seen, masters & plain, out);
        if against == 0 || seen.suited(out, card).len() >= 3 || plain.is_subset(masters) {
            return card;
        }
    }
    develop(seen, plain - masters, out, held > 0)
}

//! Euchre: count trumps, aces and voids; makers draw trumps and defenders cash aces.

use forehand_core::{Call, Card, CardSet, Game, Position, Rank, Suit};
use forehand_search::bots::heuristic::tactics::{contest, develop, safest, spare};
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, times};
use forehand_search::weights;

use super::*;

weights! {
    RIGHT = 114;
    LEFT = 70;
    TRUMP_ACE = 63;
    TRUMP_KING = 61;
    SMALL_TRUMP = 60;
    SIDE_ACE = 26;
    SIDE_KING = 8;
    /// Each suit that can be trumped at once.
    VOID = 25;
    /// What making needs in the first round, from eldest to the dealer.
    ORDER_1 = 282;
    ORDER_2 = 176;
    ORDER_3 = 264;
    ORDER_4 = 192;
    /// The upcard is a bower, and goes to a partner or to an opponent.
    BOWER_TO_PARTNER = -29;
    BOWER_TO_OPPONENT = -83;
    /// What making needs in the second round.
    NAME_1 = 184;
    NAME_2 = 144;
    NAME_3 = 170;
    NAME_4 = 156;
    /// The suit of the colour turned down, for the dealer's opponents and for the dealer's side.
    NEXT = 45;
    NEXT_OF_DEALER = -24;
    /// What going alone needs, and what counts for or against it beyond making.
    LONER = 314;
    LONER_LEADS = 1;
    LONER_RIGHT = 18;
    LONER_ACE = 0;
    LONER_LOSER = 4;
    /// The dealer's partner, by going alone, would waste the upcard.
    LONER_OPPOSITE = -6;
    /// What the dealer's partner needs when it is alone or nothing.
    CANADIAN = 254;
    DEFEND_ALONE = 272;
    /// Each rank added to the 24 cards.
    LARGER_DECK = 0;
    JOKER = 130;
    /// What making needs more with no partner, against one opponent and against two.
    TWO_PLAYERS = -30;
    THREE_PLAYERS = 50;
    /// No trump: each ace, each king beside its ace, and what the call needs.
    NO_TRUMP_ACE = 100;
    NO_TRUMP_KING = 60;
    NO_TRUMP_NEEDS = 290;
    /// A hand that is weaker than this in every suit goes under.
    UNDER_BELOW = 230;
}

/// What `hand` is worth with `trump`, with a partner and alone.
#[inline]
fn strength(game: &Euchre, w: &[i32], hand: CardSet, trump: Suit) -> (i32, i32) {
    let order = game.trick_rules().order(Some(trump));
    let (trumps, plain) = (hand & order.trumps(), hand - order.trumps());
    let has = |rank, suit| trumps.contains(Card::new(rank, suit));
    let honour = |weight: usize, rank, suit| times(w[weight] - w[SMALL_TRUMP], has(rank, suit));
    let (length, aces) = (trumps.len(), (plain & CardSet::rank(Rank::Ace)).len());
    let suits = Suit::ALL.into_iter().filter(|&suit| plain.meets(CardSet::suit(suit))).count();
    let making = times(w[SMALL_TRUMP], length)
        + honour(RIGHT, Rank::Jack, trump)
        + honour(LEFT, Rank::Jack, trump.mate())
        + honour(TRUMP_ACE, Rank::Ace, trump)
        + honour(TRUMP_KING, Rank::King, trump)
        + times(w[JOKER] - w[SMALL_TRUMP], trumps.contains(Card::BIG_JOKER))
        + times(w[SIDE_ACE], aces)
        + times(w[SIDE_KING], (plain & CardSet::rank(Rank::King)).len())
        + times(w[VOID], (3 - suits).min(length))
        + times(w[LARGER_DECK], Rank::Nine.index() - game.lowest.index());
    let alone = times(w[LONER_RIGHT], has(Rank::Jack, trump))
        + times(w[LONER_ACE], aces)
        + times(w[LONER_LOSER], suits - aces);
    (making, making + alone)
}

/// The dealer's best five of `hand` and the upcard, by their strength.
#[inline]
fn picked_up(game: &Euchre, w: &[i32], hand: CardSet, upcard: Card, trump: Suit) -> (i32, i32) {
    let trumps = game.trick_rules().order(Some(trump)).trumps();
    let candidates = (hand - trumps - CardSet::rank(Rank::Ace)).or(hand);
    let without = |card| strength(game, w, hand.without(card).with(upcard), trump);
    candidates.iter().map(without).max().unwrap_or_default()
}

impl Heuristic for Euchre {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, _: &Position<Euchre>) -> Pace {
        Pace { target: Some(self.target), gain: 0.73, swing: 1.6 }
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, Euchre>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let (game, details) = (seen.game, seen.details());
        // With no partner, a player is placed as an opponent of the dealer.
        let (place, handicap) = match game.players {
            4 => ((seen.seat.steps_from(seen.dealer(), 4) + 3) % 4, 0),
            players => (
                if seen.seat == seen.dealer() { 3 } else { 0 },
                w[TWO_PLAYERS + usize::from(players) - 2],
            ),
        };
        let turned = details.upcard.suit().or(seen.trump()).unwrap_or(Suit::Spades);
        let leads = times(w[LONER_LEADS], place == 0 && !game.lead_left_of_maker);
        let as_trump = |trump| match place {
            3 if trump == turned => picked_up(game, w, seen.hand, details.upcard, trump),
            _ => strength(game, w, seen.hand, trump),
        };
        match details.stage {
            Stage::FirstRound => {
                let (making, alone) = as_trump(turned);
                let bower = [w[BOWER_TO_OPPONENT], w[BOWER_TO_PARTNER], w[BOWER_TO_OPPONENT], 0];
                let bower = times(bower[place], details.upcard.rank() == Some(Rank::Jack));
                let order = making + bower - w[ORDER_1 + place] - handicap;
                let alone = alone + leads + if place == 1 { w[LONER_OPPOSITE] } else { bower };
                let forced = place == 1 && game.canadian_loner;
                rate(PASS, 0);
                rate(ORDER, order);
                rate(
                    ORDER_ALONE,
                    if forced { alone - w[CANADIAN] } else { order + alone - w[LONER] },
                );
            }
            Stage::SecondRound => {
                rate(PASS, 0);
                for suit in Suit::ALL.into_iter().filter(|&suit| suit != turned) {
                    let (making, alone) = as_trump(suit);
                    let next = times(w[NEXT + place % 2], suit == turned.mate());
                    let named = making + next - w[NAME_1 + place] - handicap;
                    rate(name(suit, false), named);
                    rate(name(suit, true), named + alone + leads - w[LONER]);
                }
                if game.no_trump {
                    let [aces, kings] =
                        [Rank::Ace, Rank::King].map(|rank| seen.hand & CardSet::rank(rank));
                    let backed = (aces.bits() >> 1 & kings.bits()).count_ones();
                    let tricks =
                        times(w[NO_TRUMP_ACE], aces.len()) + times(w[NO_TRUMP_KING], backed);
                    rate(NO_TRUMP, tricks - w[NO_TRUMP_NEEDS] - handicap);
                }
            }
            Stage::GoingUnder => {
                rate(PASS, 0);
                let best = Suit::ALL
                    .map(|suit| strength(game, w, seen.hand, suit).0)
                    .into_iter()
                    .fold(0, i32::max);
                rate(UNDER, w[UNDER_BELOW] - best);
            }
            Stage::BlindCall => Suit::ALL.into_iter().for_each(|suit| rate(name(suit, false), 0)),
            Stage::DealerAlone => {
                rate(PARTNER, 0);
                rate(ALONE, as_trump(turned).1 - w[LONER]);
            }
            _ => {
                rate(PARTNER, 0);
                rate(ALONE, as_trump(seen.trump().unwrap_or(turned)).0 - w[DEFEND_ALONE]);
            }
        }
    }

    #[inline]
    fn discard(seen: &Perspective<'_, Euchre>, _: &[i32]) -> Card {
        let legal = seen.legal_discards();
        let plain = legal - seen.order.trumps();
        if seen.details().stage == Stage::PartnersGift {
            return seen.highest((legal - plain).or(legal));
        }
        if plain.is_empty() { seen.lowest(legal) } else { spare(seen, plain, seen.unseen()) }
    }

    #[inline]
    fn play(seen: &Perspective<'_, Euchre>) -> Card {
        let (upcard, friends) = (seen.details().upcard, seen.side());
        let opponents = seen.active() - friends;
        let against = seen.details().took_upcard && opponents.contains(seen.dealer());
        let out = if against { seen.unseen() } else { seen.unseen().without(upcard) };
        match seen.trick() {
            Some(trick) => contest(seen, trick, friends, out),
            None => lead(seen, out),
        }
    }

    #[inline]
    fn seen_discards(&self, Position { table, details }: &Position<Euchre>) -> CardSet {
        let has_made_all = table.turn == table.dealer && !(self.partners_best && details.alone);
        if has_made_all { table.discards } else { CardSet::EMPTY }
    }
}

#[inline]
fn lead(seen: &Perspective<'_, Euchre>, out: CardSet) -> Card {
    let all_trumps = seen.order.trumps();
    let (trumps, plain) = (seen.hand & all_trumps, seen.hand - all_trumps);
    let masters = seen.masters(seen.hand, out);
    let (boss, aces) = (masters.meets(trumps), masters & plain);
    let maker = seen.declarer() == Some(seen.seat);
    let making = seen.declarer().is_some_and(|maker| seen.game.partners(seen.seat).contains(maker));
    let undrawn = !seen.played().meets(all_trumps);
    let draw = if maker && seen.details().alone {
        boss || trumps.len() >= 3 || trumps.len() == 2 && undrawn
    } else if maker {
        // One trump that is out is worth drawing only if the rest of the hand then wins.
        let to_draw = (out & all_trumps).len() >= if aces == plain { 1 } else { 2 };
        boss && to_draw && (trumps.len() >= 2 || aces == plain) || undrawn && trumps.len() >= 3
    } else if making {
        undrawn && !trumps.is_empty()
    } else {
        boss && aces == plain
    };
    if draw || plain.is_empty() {
        if boss || !maker { seen.highest(trumps) } else { seen.lowest(trumps) }
    } else if !aces.is_empty() {
        safest(seen, aces, out)
    } else if trumps.is_empty() || seen.tricks_left() <= 2 {
        seen.highest(plain)
    } else {
        develop(seen, plain, out, true)
    }
}

//! Euchre: count trumps, aces and voids; makers draw trumps and defenders cash aces.

use forehand_core::{Call, Card, CardSet, Game, Position, Rank, Seat, Suit, Table};
use forehand_games::euchre::{ALONE, Euchre, ORDER, ORDER_ALONE, PARTNER, PASS, Stage, name};

use super::tactics::{contest, develop, safest, spare};
use super::{Knowledge, Pace, Sight, times};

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
fn picked_up(game: &Euchre, w: &[i32], hand: CardSet, upcard: Card) -> (i32, i32) {
    let trumps = game.trick_rules().order(Some(upcard.suit())).trumps();
    let candidates = (hand - trumps - CardSet::rank(Rank::Ace)).or(hand);
    let without = |card| strength(game, w, hand.without(card).with(upcard), upcard.suit());
    candidates.iter().map(without).max().unwrap_or_default()
}

impl Knowledge for Euchre {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;
    const ACE_HIGH: bool = false;
    const SOLVED_TRICKS: u8 = 5;

    fn pace(&self, _: &Position<Euchre>) -> Pace {
        Pace { target: Some(self.target), gain: 0.73, swing: 1.6, deal_worth: 0.24 }
    }

    #[inline]
    fn rate_calls(sight: &Sight<'_, Euchre>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let (game, own) = (sight.game, sight.own());
        let (place, turned) =
            ((sight.seat.steps_from(sight.dealer(), 4) + 3) % 4, own.upcard.suit());
        let leads = times(w[LONER_LEADS], place == 0 && !game.lead_left_of_maker);
        let as_trump = |trump| match place {
            3 if trump == turned => picked_up(game, w, sight.hand, own.upcard),
            _ => strength(game, w, sight.hand, trump),
        };
        match own.stage {
            Stage::FirstRound => {
                let (making, alone) = as_trump(turned);
                let bower = [w[BOWER_TO_OPPONENT], w[BOWER_TO_PARTNER], w[BOWER_TO_OPPONENT], 0];
                let bower = times(bower[place], own.upcard.rank() == Rank::Jack);
                let order = making + bower - w[ORDER_1 + place];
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
                    let named = making + next - w[NAME_1 + place];
                    rate(name(suit, false), named);
                    rate(name(suit, true), named + alone + leads - w[LONER]);
                }
            }
            Stage::Made => {
                rate(PARTNER, 0);
                rate(ALONE, as_trump(sight.trump().unwrap_or(turned)).0 - w[DEFEND_ALONE]);
            }
        }
    }

    #[inline]
    fn discard(sight: &Sight<'_, Euchre>, _: &[i32]) -> Card {
        let legal = sight.legal_discards();
        let plain = legal - sight.order.trumps();
        if plain.is_empty() { sight.lowest(legal) } else { spare(sight, plain, sight.unseen()) }
    }

    #[inline]
    fn play(sight: &Sight<'_, Euchre>) -> Card {
        let (upcard, friends) = (sight.own().upcard, sight.game.partners(sight.seat));
        let opponents = sight.active() - friends;
        let against = sight.trump() == Some(upcard.suit()) && opponents.contains(sight.dealer());
        let out = if against { sight.unseen() } else { sight.unseen().without(upcard) };
        match sight.trick() {
            Some(trick) => contest(sight, trick, friends, out),
            None => lead(sight, out),
        }
    }

    #[inline]
    fn discarder(table: &Table) -> Option<Seat> {
        Some(table.dealer)
    }
}

#[inline]
fn lead(sight: &Sight<'_, Euchre>, out: CardSet) -> Card {
    let all_trumps = sight.order.trumps();
    let (trumps, plain) = (sight.hand & all_trumps, sight.hand - all_trumps);
    let masters = sight.masters(sight.hand, out);
    let (boss, aces) = (masters.meets(trumps), masters & plain);
    let maker = sight.declarer() == Some(sight.seat);
    let making = maker || sight.declarer() == Some(sight.seat.plus(2, 4));
    let undrawn = !sight.played().meets(all_trumps);
    let draw = if maker && sight.own().alone {
        boss || trumps.len() >= 3 || trumps.len() == 2 && undrawn
    } else if maker {
        let to_draw = (out & all_trumps).len() >= 2;
        boss && to_draw && (trumps.len() >= 2 || aces == plain) || undrawn && trumps.len() >= 3
    } else if making {
        undrawn && !trumps.is_empty()
    } else {
        boss && aces == plain
    };
    if draw || plain.is_empty() {
        if boss || !maker { sight.highest(trumps) } else { sight.lowest(trumps) }
    } else if !aces.is_empty() {
        safest(sight, aces, out)
    } else if trumps.is_empty() || sight.tricks_left() <= 2 {
        sight.highest(plain)
    } else {
        develop(sight, plain, out, true)
    }
}

//! Klabberjass: make trump on the jack, the nine and melds; cash aces and bank tens.

use forehand_core::{Call, Card, CardSet, Position, Rank, Suit};
use forehand_search::bots::heuristic::least;
use forehand_search::bots::heuristic::tactics::safest;
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, times};
use forehand_search::weights;

use super::*;

weights! {
    JACK = 210;
    NINE = 146;
    TRUMP_ACE = 85;
    TRUMP_TEN = 104;
    SMALL_TRUMP = 75;
    BELA = 80;
    ACE = 40;
    TEN = 40;
    ACE_TEN = 17;
    /// Each ten points of runs.
    RUN = 11;
    /// The upcard is the jack or the nine, and this hand cannot swap for it.
    HONOUR_TURNED = 24;
    /// What each call needs, for eldest and then for the dealer.
    TAKE_1 = 320;
    TAKE_2 = 262;
    SCHMEISS_1 = 328;
    SCHMEISS_2 = 260;
    NAME_1 = 324;
    NAME_2 = 326;
    REFUSE_1 = 204;
    REFUSE_2 = 240;
    /// The share, in hundredths, of a better suit's lead that counts against the upcard's.
    WAIT = 74;
}

#[inline]
fn strength(w: &[i32], hand: CardSet, trump: Suit) -> i32 {
    let trumps = hand & CardSet::suit(trump);
    let [aces, tens] = [Rank::Ace, Rank::Ten].map(|rank| (hand - trumps) & CardSet::rank(rank));
    let backed = aces.bits() >> (Rank::Ace.index() - Rank::Ten.index()) & tens.bits();
    let honour = |weight: usize, rank| {
        times(w[weight] - w[SMALL_TRUMP], hand.contains(Card::new(rank, trump)))
    };
    times(w[SMALL_TRUMP], trumps.len())
        + honour(JACK, Rank::Jack)
        + honour(NINE, Rank::Nine)
        + honour(TRUMP_ACE, Rank::Ace)
        + honour(TRUMP_TEN, Rank::Ten)
        + times(w[BELA], bela_cards(trump).is_subset(hand))
        + times(w[ACE], aces.len())
        + times(w[TEN], tens.len())
        + times(w[ACE_TEN], backed.count_ones())
        + times(w[RUN], Runs::of(hand).value() / 10)
}

impl Heuristic for Klabberjass {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, _: &Position<Klabberjass>) -> Pace {
        Pace { target: Some(self.target), gain: 54.0, swing: 76.0 }
    }

    #[inline]
    fn rate_calls(seen: &Perspective<'_, Klabberjass>, w: &[i32], mut rate: impl FnMut(Call, i32)) {
        let (details, hand) = (seen.details(), seen.hand);
        let (turned, place) = (details.turned(), usize::from(seen.seat == seen.dealer()));
        let others = Suit::ALL.into_iter().filter(|&suit| suit != turned);
        let kept = strength(w, hand, turned);
        let swapped = strength(w, hand.without(details.dix()).with(details.upcard), turned);
        let honour = matches!(details.upcard.rank(), Some(Rank::Jack | Rank::Nine));
        let held = if hand.contains(details.dix()) {
            kept.max(swapped)
        } else {
            kept + times(w[HONOUR_TURNED], honour)
        };
        rate(PASS, 0);
        match details.stage {
            Stage::FirstRound => {
                let better = others.map(|suit| strength(w, hand, suit) - held).fold(0, i32::max);
                let held = held - w[WAIT] * better / 100;
                let schmeiss = held - w[SCHMEISS_1 + place];
                let take = held - w[TAKE_1 + place];
                rate(TAKE, take + times(schmeiss.max(0), seen.game.schmeiss));
                rate(SCHMEISS, schmeiss);
            }
            Stage::Schmeiss => {
                rate(ACCEPT, 0);
                rate(REFUSE, held - w[REFUSE_1 + place]);
            }
            Stage::SecondRound => {
                others
                    .for_each(|suit| rate(name(suit), strength(w, hand, suit) - w[NAME_1 + place]));
            }
            // Any upcard outranks the dix, so only a broken run speaks against the swap.
            Stage::Made => rate(SWAP, swapped - kept + if swapped >= kept { 100 } else { 0 }),
        }
    }

    #[inline]
    fn play(seen: &Perspective<'_, Klabberjass>) -> Card {
        let (details, all_trumps) = (seen.details(), seen.order.trumps());
        let trump = seen.trump().unwrap_or(details.turned());
        let face_up = if details.swapped.is_some() { details.dix() } else { details.upcard };
        let out = seen.unseen().without(face_up).without(details.bottom.unwrap_or(face_up));
        let masters = seen.masters(seen.legal, out);
        let points = |card| card_points(CardSet::of(card), trump) as i32;
        let cheapest = |cards| {
            least(cards, |card| {
                let rest = seen.suited(seen.hand, card).without(card);
                let bares_ten = rest.len() == 1 && rest.meets(CardSet::rank(Rank::Ten));
                4 * points(card) + times(20, bares_ten) + i32::from(seen.order.strength(card))
                    - times(1, rest.len())
            })
        };
        if let Some(trick) = seen.trick() {
            let winners = seen.legal & seen.order.beaters(trick.best);
            // A ten or an ace that could be caught later is banked now.
            let exposed =
                (winners - masters) & (CardSet::rank(Rank::Ten) | CardSet::rank(Rank::Ace));
            return if winners.is_empty() {
                cheapest(seen.legal)
            } else {
                seen.lowest(exposed.or(winners))
            };
        }
        let (trumps, plain) = (seen.hand & all_trumps, seen.hand - all_trumps);
        let declaring = seen.declarer() == Some(seen.seat);
        let drawn = (seen.played() & all_trumps).len() >= 4 || !out.meets(all_trumps);
        if masters.meets(trumps) && (plain.is_empty() || declaring && !drawn && trumps.len() > 1) {
            seen.highest(trumps)
        } else if masters.meets(plain) {
            safest(seen, masters & plain, out)
        } else {
            cheapest(plain.or(trumps))
        }
    }
}

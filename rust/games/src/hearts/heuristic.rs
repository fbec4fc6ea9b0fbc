//! Hearts: pass and throw the dangerous cards, drive out the queen, and duck what can be ducked.

use forehand_core::{Call, Card, CardSet, OpenTrick, Position, Rank, Suit};
use forehand_search::bots::heuristic::{Heuristic, Pace, Perspective, least, times};
use forehand_search::weights;

use super::*;

weights! {
    /// The queen, or a spade above her, with too few low spades to guard it.
    BARE_QUEEN = 400;
    BARE_HONOUR = 300;
    /// A spade below the queen, while she is still to be played.
    GUARD = -150;
    /// Each card still out that a card beats in its suit, and that again if it is a heart.
    BEATS = 12;
    HEART_BEATS = 4;
    /// Each lower card of the same suit in the hand.
    COVER = -18;
    /// A card of a suit that passing or throwing can soon empty.
    SHORT_SUIT = 25;
    /// The jack of diamonds, or a card that could catch it, when it has a bonus.
    JACK_CATCHER = -200;
}

const SPADES: CardSet = CardSet::suit(Suit::Spades);
/// The ace and king of spades.
const HONOURS: CardSet =
    CardSet::of(Card::new(Rank::Ace, Suit::Spades)).with(Card::new(Rank::King, Suit::Spades));
/// So many low spades guard the queen and the spades above her.
const GUARDS: usize = 4;
/// With so many penalty points, a player who has all those taken may be shooting the moon.
const MOON_ALARM: u8 = 17;

/// How much better `card` would be out of the hand.
#[inline]
fn danger(seen: &Perspective<'_, Hearts>, w: &[i32], card: Card, out: CardSet) -> i32 {
    let (held, higher) = (seen.suited(seen.hand, card), seen.above(card));
    let is_bare = (seen.hand & (SPADES - HONOURS).without(QUEEN)).len() < GUARDS;
    let special = match card {
        QUEEN if is_bare => w[BARE_QUEEN],
        _ if HONOURS.contains(card) => {
            times(w[BARE_HONOUR], is_bare && !seen.played().contains(QUEEN))
        }
        _ if SPADES.contains(card) => times(w[GUARD], !seen.played().contains(QUEEN)),
        _ if seen.game.jack_bonus > 0 && seen.above(JACK).with(JACK).contains(card) => {
            times(w[JACK_CATCHER], !seen.played().contains(JACK))
        }
        _ => 0,
    };
    let beaten = (seen.suited(out, card) - higher).len();
    special
        + times(w[BEATS] + times(w[HEART_BEATS], HEARTS.contains(card)), beaten)
        + times(w[COVER], (held - higher).len() - 1)
        + times(w[SHORT_SUIT], held.len() <= 2)
}

impl Heuristic for Hearts {
    const WEIGHTS: &'static [i32] = WEIGHTS;
    const WEIGHT_NAMES: &'static [&'static str] = NAMES;

    fn pace(&self, _: &Position<Hearts>) -> Pace {
        let gain = (f64::from(self.jack_bonus) - f64::from(MOON)) / f64::from(self.players);
        Pace { target: Some(-i64::from(self.target)), gain, swing: 11.0 }
    }

    fn rate_calls(_: &Perspective<'_, Hearts>, _: &[i32], _: impl FnMut(Call, i32)) {}

    #[inline]
    fn discard(seen: &Perspective<'_, Hearts>, w: &[i32]) -> Card {
        least(seen.hand, |card| -danger(seen, w, card, seen.unseen()))
    }

    #[inline]
    fn play(seen: &Perspective<'_, Hearts>) -> Card {
        let out = seen.unseen();
        match seen.trick() {
            None => lead(seen, out),
            Some(trick) if seen.legal.meets(CardSet::suit(trick.led)) => follow(seen, trick, out),
            Some(_) if seen.legal.contains(QUEEN) => QUEEN,
            Some(_) => least(seen.legal, |card| -danger(seen, WEIGHTS, card, out)),
        }
    }
}

/// The card that is least likely to hold the trick, and a spade if that may drive out the queen.
#[inline]
fn lead(seen: &Perspective<'_, Hearts>, out: CardSet) -> Card {
    let wants_jack = seen.game.jack_bonus > 0 && seen.legal.contains(JACK);
    if wants_jack && !seen.above(JACK).meets(out) {
        return JACK;
    } else if out.contains(QUEEN) && !seen.hand.meets(HONOURS) && seen.legal.meets(SPADES) {
        return seen.highest(seen.legal & SPADES);
    }
    least(seen.legal, |card| {
        let (others, higher) = (seen.suited(out, card), seen.above(card) & out);
        let is_exposed = card == QUEEN || HONOURS.contains(card) && out.contains(QUEEN);
        let spends_guard = SPADES.contains(card) && seen.hand.meets(HONOURS.with(QUEEN));
        times(100, (others - higher).len() + 2 * usize::from(higher.is_empty()))
            / (others.len() as i32 + 1)
            + times(400, is_exposed)
            + times(30, spends_guard && !seen.played().contains(QUEEN))
            + times(100, wants_jack && card == JACK)
            + times(3, seen.suited(seen.hand, card).len())
    })
}

#[inline]
fn follow(seen: &Perspective<'_, Hearts>, trick: OpenTrick, out: CardSet) -> Card {
    let (game, is_last) = (seen.game, seen.behind(trick).is_empty());
    let losers = seen.legal - seen.order.beaters(trick.best);
    if losers.contains(QUEEN) {
        return QUEEN;
    }
    let (safe, at_stake) = (seen.legal.without(QUEEN), penalty(trick.cards));
    let winners = safe - losers;
    let has_jack = game.jack_bonus > at_stake && (trick.cards | winners).contains(JACK);
    let stops_moon = at_stake > 0 && !trick.cards.contains(QUEEN) && is_shooting(seen, trick);
    if has_jack && is_last && winners.contains(JACK) {
        return JACK;
    } else if !winners.is_empty() && (stops_moon || has_jack && trick.cards.contains(JACK)) {
        return seen.highest(winners);
    }
    let safe = if game.jack_bonus > 0 { safe.without(JACK).or(safe) } else { safe };
    // A high card can go while the others are likely to follow suit.
    let is_early = (out & CardSet::suit(trick.led)).len() >= 2 * seen.behind(trick).len() + 3;
    let is_harmless = is_last || is_early;
    let unexposed = if !is_last && out.contains(QUEEN) { safe - HONOURS } else { safe };
    if at_stake == 0 && is_harmless && trick.led != Suit::Hearts {
        seen.highest(unexposed.or(safe))
    } else if !losers.is_empty() {
        seen.highest((losers & safe).or(losers))
    } else if is_last {
        seen.highest(safe)
    } else {
        seen.lowest(safe)
    }
}

/// Whether the player who is winning `trick` has many penalty points, and nobody else has any.
#[inline]
fn is_shooting(seen: &Perspective<'_, Hearts>, trick: OpenTrick) -> bool {
    let theirs = penalty(seen.taken(trick.winner) | trick.cards);
    theirs >= MOON_ALARM && theirs == penalty(seen.played())
}

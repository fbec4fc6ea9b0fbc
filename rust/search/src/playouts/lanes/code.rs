//! Cards as bytes that sort by suit and then by strength, with the trumps above all others.

use forehand_core::{Card, CardGroup, CardSet, LeadBan, Suit, TrickRules};

use super::batch::SLOTS;
use super::scoring::LaneScoring;

/// What a seat that sits out holds and plays. It follows no suit and wins no trick.
pub const BLANK: u8 = 0;
/// The bits of a code that tell its suit. The rest are its strength.
pub const SUIT: u8 = 0x70;
pub const STRENGTH: u8 = 0x0f;
/// The suit bits of every trump.
pub const TRUMP: u8 = 0x50;
/// The suit bits of the last plain suit.
const LAST_PLAIN: u8 = 0x40;
/// A code that no card has.
pub const NO_CARD: u8 = 0x7f;

/// One game's [`TrickRules`] and card values, in the form that the kernel reads.
pub struct Codes {
    pub rules: TrickRules,
    /// For each trump and then for none: each card's code by its index, and then a blank.
    codes: [[u8; 65]; 5],
    /// The suit bits of the trumps or, in a game with a special suit, of that. No card is higher.
    pub special: u8,
    /// If a special suit must be broken: the one other card that breaks it, or [`NO_CARD`].
    pub breaker: Option<u8>,
    /// What the other cards and the special ones are worth, by strength, if the game counts cards.
    pub worth: Option<[[u8; 16]; 2]>,
}

impl Codes {
    /// None if the lanes cannot play or cannot score `game`.
    pub fn new<G: LaneScoring>(game: &G) -> Option<Codes> {
        let (rules, special_suit) = (game.trick_rules(), game.special_suit());
        if !game.can_score_lanes() || usize::from(game.max_tricks()) > SLOTS {
            return None;
        }
        let (mut codes, mut worth) = ([[BLANK; 65]; 5], [[0; 16]; 2]);
        // This reorders the suits so that the special one comes last.
        let exchange = special_suit.map_or(0, |suit| suit as u8 ^ 3);
        for (i, codes) in codes.iter_mut().enumerate() {
            let order = rules.order(Suit::ALL.get(i).copied());
            for card in game.deck() {
                (order.strength(card) <= STRENGTH).then_some(())?;
                let plain = ((order.suit_of(card) as u8 ^ exchange) + 1) << 4;
                let suit = if order.trumps().contains(card) { TRUMP } else { plain };
                codes[card.index()] = suit | order.strength(card);
            }
        }
        // Any trump will do, as worth depends only on strength and on being a trump.
        let trump = special_suit.is_none().then_some(Suit::Clubs);
        let order = rules.order(trump);
        let special = special_suit.map_or(order.trumps(), |suit| order.suit(suit));
        for card in game.deck() {
            worth[usize::from(special.contains(card))][usize::from(order.strength(card))] =
                game.worth(CardSet::of(card), trump);
        }
        let breaker = match (rules.lead_ban, special_suit) {
            (None, _) | (Some(LeadBan::TRUMPS), None) => None,
            (Some(LeadBan { cards, until: CardGroup::These(until) }), Some(_))
                if cards == CardGroup::These(special)
                    && special.is_subset(until)
                    && (until - special).len() <= 1 =>
            {
                Some((until - special).first().map_or(NO_CARD, |card| codes[4][card.index()]))
            }
            _ => return None,
        };
        let special = if special_suit.is_some() { LAST_PLAIN } else { TRUMP };
        Some(Codes { rules, codes, special, breaker, worth: G::COUNTS_CARDS.then_some(worth) })
    }

    #[inline(always)]
    pub fn under(&self, trump: Option<Suit>) -> Coder<'_> {
        Coder(&self.codes[trump.map_or(4, Suit::index)])
    }
}

/// The codes under one trump.
#[derive(Clone, Copy)]
pub struct Coder<'a>(&'a [u8; 65]);

impl Coder<'_> {
    #[inline(always)]
    pub fn code(self, card: Card) -> u8 {
        self.0[card.index()]
    }

    /// Takes the first of `cards` away and gives its code, or a blank if there is none.
    #[inline(always)]
    pub fn pop(self, cards: &mut CardSet) -> u8 {
        let bits = cards.bits();
        *cards = CardSet::from_bits(bits & bits.wrapping_sub(1));
        self.0[bits.trailing_zeros() as usize]
    }
}

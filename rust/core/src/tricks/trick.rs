//! The one trick engine. A game gives it a card order and a player's duties as data.

use std::fmt;

use crate::{Card, CardSet, Order, Ranking, Seat, Suit};

/// When a player who can beat the best card in the trick has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Beat {
    Never,
    WhenTrumpsAreLed,
    Always,
    /// A player who follows suit beats the highest card of that suit, even in a trick that is trumped.
    InSuit,
}

/// What a deal is played in.
///
/// ```
/// # use forehand_core::Contract;
/// assert_eq!(Contract::NoTrump.trump(), Contract::Undecided.trump());
/// assert_ne!(Contract::NoTrump, Contract::Undecided);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contract {
    Trump(Suit),
    /// Nobody has made trump yet, or the deal was thrown in.
    Undecided,
    NoTrump,
}

impl Contract {
    #[inline]
    pub const fn trump(self) -> Option<Suit> {
        match self {
            Contract::Trump(suit) => Some(suit),
            Contract::Undecided | Contract::NoTrump => None,
        }
    }
}

/// The cards that a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardGroup {
    Trumps,
    These(CardSet),
}

impl CardGroup {
    #[inline]
    pub fn under(self, order: &Order) -> CardSet {
        match self {
            CardGroup::Trumps => order.trumps(),
            CardGroup::These(cards) => cards,
        }
    }
}

impl fmt::Display for CardGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CardGroup::Trumps => f.write_str("a trump"),
            CardGroup::These(cards) if cards.len() == 1 => cards.fmt(f),
            CardGroup::These(cards) => write!(f, "one of {cards}"),
        }
    }
}

/// `cards` may be led only once one of `until` has been played, or from a hand of nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeadBan {
    pub cards: CardGroup,
    pub until: CardGroup,
}

impl LeadBan {
    /// Trumps must be broken.
    pub const TRUMPS: LeadBan = LeadBan { cards: CardGroup::Trumps, until: CardGroup::Trumps };
}

/// How a game's tricks are played.
///
/// ```
/// # use forehand_core::{ACE_HIGH, CardSet, LeadBan, Suit, TrickRules, text::cards};
/// let rules = TrickRules { lead_ban: Some(LeadBan::TRUMPS), ..TrickRules::following(&ACE_HIGH) };
/// let (order, hand) = (rules.order(Some(Suit::Spades)), cards("2C AS").unwrap());
/// assert_eq!(rules.legal(order, hand, None, CardSet::EMPTY).to_string(), "2C");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TrickRules {
    pub ranking: &'static Ranking,
    /// A player who could follow suit may play a trump instead.
    pub may_trump: bool,
    /// A player who cannot follow suit has to trump.
    pub must_trump: bool,
    pub beat: Beat,
    pub lead_ban: Option<LeadBan>,
    /// A leader to the first trick who holds any of these must lead one.
    pub first_lead: Option<CardGroup>,
    /// These may be played to the first trick only by a player who has no other legal card.
    pub first_trick_ban: Option<CardGroup>,
    /// While the contract is undecided, the suit of the card led becomes trump.
    pub lead_names_trump: bool,
}

/// A trick with at least one card in it.
///
/// ```
/// # use forehand_core::{ACE_HIGH, OpenTrick, Seat, text::card};
/// let (order, second) = (ACE_HIGH.under(None), Seat::new(1));
/// let lead = OpenTrick::after(None, order, Seat::new(0), card("9C").unwrap());
/// assert_eq!(OpenTrick::after(Some(lead), order, second, card("KC").unwrap()).winner, second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenTrick {
    pub cards: CardSet,
    pub leader: Seat,
    pub led: Suit,
    pub best: Card,
    pub winner: Seat,
}

impl OpenTrick {
    /// The highest card that followed suit.
    #[inline]
    pub fn best_of_suit_led(self, order: &Order) -> Card {
        let followers = self.cards & order.suit(self.led);
        followers.iter().max_by_key(|&card| order.strength(card)).unwrap_or(self.best)
    }

    /// `trick` after `seat` plays `card` to it, or leads `card` if there is no trick yet.
    #[inline]
    pub fn after(trick: Option<OpenTrick>, order: &Order, seat: Seat, card: Card) -> OpenTrick {
        let Some(trick) = trick else {
            let (cards, led) = (CardSet::of(card), order.suit_of(card));
            return OpenTrick { cards, leader: seat, led, best: card, winner: seat };
        };
        let beats = order.beaters(trick.best).contains(card);
        OpenTrick {
            cards: trick.cards.with(card),
            best: if beats { card } else { trick.best },
            winner: if beats { seat } else { trick.winner },
            ..trick
        }
    }
}

/// The duty that keeps a player from playing a card in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Follow(Suit),
    FollowOrTrump(Suit),
    Trump,
    Beat(Card),
    AwaitBreak(Suit),
    LeadFirst(CardGroup),
    AwaitSecondTrick,
}

// A game's rules are constants, and only inlining lets the compiler drop those that it lacks.
impl TrickRules {
    /// Follow suit if you can, and nothing more.
    #[inline]
    pub const fn following(ranking: &'static Ranking) -> TrickRules {
        TrickRules {
            ranking,
            may_trump: false,
            must_trump: false,
            beat: Beat::Never,
            lead_ban: None,
            first_lead: None,
            first_trick_ban: None,
            lead_names_trump: false,
        }
    }

    #[inline]
    pub fn order(&self, trump: Option<Suit>) -> &'static Order {
        self.ranking.under(trump)
    }

    /// Whether the next card played will name the trump.
    #[inline]
    pub fn awaits_trump(&self, contract: Contract) -> bool {
        self.lead_names_trump && contract == Contract::Undecided
    }

    /// The contract once `card` has been played.
    #[inline(always)]
    pub fn contract_after(&self, contract: Contract, card: Card) -> Contract {
        if self.awaits_trump(contract) {
            Contract::Trump(self.order(None).suit_of(card))
        } else {
            contract
        }
    }

    /// The cards that may not be led yet, once `played` have been played.
    #[inline(always)]
    pub fn banned_leads(&self, order: &Order, played: CardSet) -> CardSet {
        match self.lead_ban {
            Some(ban) if !played.meets(ban.until.under(order)) => ban.cards.under(order),
            _ => CardSet::EMPTY,
        }
    }

    /// Whether a rule of the first trick bears on the next card.
    #[inline(always)]
    pub fn restricts_first_trick(&self, trick: Option<OpenTrick>, played: CardSet) -> bool {
        let is_first_trick = played == trick.map_or(CardSet::EMPTY, |trick| trick.cards);
        (self.first_lead.is_some() && played.is_empty())
            || (self.first_trick_ban.is_some() && is_first_trick)
    }

    /// These rules for an ending, in which any card may be led and the first trick is past.
    pub fn unrestricted(self) -> TrickRules {
        TrickRules { lead_ban: None, first_lead: None, first_trick_ban: None, ..self }
    }

    /// The cards of `hand` that may be played. `played` is every card played so far.
    #[inline(always)]
    pub fn legal(
        &self,
        order: &Order,
        hand: CardSet,
        trick: Option<OpenTrick>,
        played: CardSet,
    ) -> CardSet {
        let allowed = match trick {
            None => self.leads(order, hand, played),
            Some(trick) => self.replies(order, hand, trick),
        };
        match self.first_trick_ban {
            Some(ban) if self.restricts_first_trick(trick, played) => {
                (allowed - ban.under(order)).or(allowed)
            }
            _ => allowed,
        }
    }

    #[inline(always)]
    fn leads(&self, order: &Order, hand: CardSet, played: CardSet) -> CardSet {
        let required = match self.first_lead {
            Some(cards) if played.is_empty() => hand & cards.under(order),
            _ => CardSet::EMPTY,
        };
        required.or(hand - self.banned_leads(order, played)).or(hand)
    }

    #[inline(always)]
    fn replies(&self, order: &Order, hand: CardSet, trick: OpenTrick) -> CardSet {
        let trumps = order.trumps();
        let following = hand & order.suit(trick.led);
        let allowed = if following.is_empty() {
            if self.must_trump { (hand & trumps).or(hand) } else { hand }
        } else if self.may_trump {
            following | (hand & trumps)
        } else {
            following
        };
        let higher = match self.beat {
            Beat::Never => return allowed,
            Beat::WhenTrumpsAreLed if order.suit(trick.led) != trumps => return allowed,
            Beat::WhenTrumpsAreLed | Beat::Always => order.beaters(trick.best),
            Beat::InSuit => following & order.beaters(trick.best_of_suit_led(order)),
        };
        (allowed & higher).or(allowed)
    }

    /// Why `card`, which is in `hand` but not legal, may not be played.
    pub fn duty(
        &self,
        order: &Order,
        hand: CardSet,
        trick: Option<OpenTrick>,
        played: CardSet,
        card: Card,
    ) -> Duty {
        if (TrickRules { first_trick_ban: None, ..*self })
            .legal(order, hand, trick, played)
            .contains(card)
        {
            return Duty::AwaitSecondTrick;
        }
        let Some(open) = trick else {
            return match self.first_lead {
                Some(cards) if played.is_empty() && hand.meets(cards.under(order)) => {
                    Duty::LeadFirst(cards)
                }
                _ => Duty::AwaitBreak(order.suit_of(card)),
            };
        };
        let lenient = TrickRules { beat: Beat::Never, ..*self };
        if lenient.replies(order, hand, open).contains(card) {
            Duty::Beat(if self.beat == Beat::InSuit {
                open.best_of_suit_led(order)
            } else {
                open.best
            })
        } else if !hand.meets(order.suit(open.led)) {
            Duty::Trump
        } else if self.may_trump && order.suit(open.led) != order.trumps() {
            Duty::FollowOrTrump(open.led)
        } else {
            Duty::Follow(open.led)
        }
    }
}

//! The one trick engine. A game gives it a card order and a player's duties as data.

use crate::{Card, CardSet, Order, Ranking, Seat, Suit};

/// When a player who can beat the best card in the trick has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Never,
    WhenTrumpsAreLed,
    Always,
}

/// How a game's tricks are played.
#[derive(Clone, Copy, Debug)]
pub struct TrickRules {
    pub ranking: &'static Ranking,
    /// A player who could follow suit may play a trump instead.
    pub may_trump: bool,
    /// A player who cannot follow suit has to trump.
    pub must_trump: bool,
    pub beat: Beat,
    /// A trump may be led only once one has been played, or from a hand of nothing else.
    pub break_trumps: bool,
    /// While there is no trump, the suit of the card led becomes trump.
    pub lead_names_trump: bool,
}

/// A trick with at least one card in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenTrick {
    pub cards: CardSet,
    pub leader: Seat,
    pub led: Suit,
    pub best: Card,
    pub winner: Seat,
}

impl OpenTrick {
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
}

impl TrickRules {
    /// Follow suit if you can, and nothing more.
    #[inline]
    pub const fn following(ranking: &'static Ranking) -> TrickRules {
        TrickRules {
            ranking,
            may_trump: false,
            must_trump: false,
            beat: Beat::Never,
            break_trumps: false,
            lead_names_trump: false,
        }
    }

    #[inline]
    pub fn order(&self, trump: Option<Suit>) -> &'static Order {
        self.ranking.under(trump)
    }

    /// The trump once `card` has been played.
    #[inline]
    pub fn trump_after(&self, trump: Option<Suit>, card: Card) -> Option<Suit> {
        if self.lead_names_trump && trump.is_none() { Some(card.suit()) } else { trump }
    }

    /// The cards of `hand` that may be played. `played` is every card played so far.
    #[inline]
    pub fn legal(
        &self,
        order: &Order,
        hand: CardSet,
        trick: Option<OpenTrick>,
        played: CardSet,
    ) -> CardSet {
        let trumps = order.trumps();
        let Some(trick) = trick else {
            let unbroken = self.break_trumps && !played.meets(trumps);
            return if unbroken { (hand - trumps).or(hand) } else { hand };
        };
        let following = hand & order.suit(trick.led);
        let allowed = if following.is_empty() {
            if self.must_trump { (hand & trumps).or(hand) } else { hand }
        } else if self.may_trump {
            following | (hand & trumps)
        } else {
            following
        };
        let must_beat = match self.beat {
            Beat::Never => false,
            Beat::WhenTrumpsAreLed => order.suit(trick.led) == trumps,
            Beat::Always => true,
        };
        if must_beat { (allowed & order.beaters(trick.best)).or(allowed) } else { allowed }
    }

    /// Why `card`, which is in `hand` but not legal, may not be played.
    pub fn duty(&self, order: &Order, hand: CardSet, trick: Option<OpenTrick>, card: Card) -> Duty {
        let Some(open) = trick else { return Duty::AwaitBreak(order.suit_of(card)) };
        let lenient = TrickRules { beat: Beat::Never, ..*self };
        if lenient.legal(order, hand, trick, CardSet::EMPTY).contains(card) {
            Duty::Beat(open.best)
        } else if !hand.meets(order.suit(open.led)) {
            Duty::Trump
        } else if self.may_trump && order.suit(open.led) != order.trumps() {
            Duty::FollowOrTrump(open.led)
        } else {
            Duty::Follow(open.led)
        }
    }
}

//! Cards as the searches see them: bits in order of strength.
//!
//! A word has a lane of 16 bits for each suit, trumps first, and a suit's best card is the lowest
//! bit of its lane. So of two cards that could win a trick, the smaller number does.

use std::hint::select_unpredictable as select;

use forehand_core::{Beat, Card, CardSet, Order, Suit, Table, TrickRules};

/// The first lane.
pub const LANE: u64 = 0xffff;
/// The first bit of each lane.
pub const TOPS: u64 = 0x0001_0001_0001_0001;
/// The most cards of one suit that fit in its lane.
pub const LANE_CARDS: usize = 16;
/// Loses to every card.
pub const NO_CARD: u64 = u64::MAX;

#[inline]
pub const fn lane(suit: usize) -> u64 {
    LANE << (16 * suit)
}

#[inline]
pub const fn lane_of(card: u64) -> u64 {
    LANE << (card.trailing_zeros() & 48)
}

/// The lanes of two words, as a vector.
#[inline(always)]
pub fn lanes(words: [u64; 2]) -> [u16; 8] {
    std::array::from_fn(|lane| (words[lane / 4] >> (16 * (lane % 4))) as u16)
}

/// The first of `cards`, or 0 if there are none.
#[inline]
pub const fn strongest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

/// The last of `cards`, or 0 if there are none.
#[inline]
pub const fn weakest(cards: u64) -> u64 {
    (1 << (cards | 1).ilog2()) & cards
}

/// `cards`, or `others` if there are none.
#[inline]
pub fn or(cards: u64, others: u64) -> u64 {
    select(cards != 0, cards, others)
}

/// A 1 in the lane of each suit that `cards` have.
#[inline]
pub const fn suits_of(cards: u64) -> u64 {
    // Only trumps can fill a lane, and then its last bit would carry into the next.
    (((cards & !0x8000) + 0x7fff * TOPS) | cards) >> 15 & TOPS
}

/// In the lane of each suit, how many of it `cards` have.
#[inline]
pub const fn lengths(cards: u64) -> u64 {
    let pairs = cards - (cards >> 1 & (0x5555 * TOPS));
    let fours = (pairs & (0x3333 * TOPS)) + (pairs >> 2 & (0x3333 * TOPS));
    let bytes = (fours + (fours >> 4)) & (0x0f0f * TOPS);
    (bytes + (bytes >> 8)) & (0x1f * TOPS)
}

/// A number below `size` that depends on all of `word`.
#[inline]
pub const fn spread(word: u64, size: usize) -> usize {
    ((word.wrapping_mul(0x9e37_79b9_7f4a_7c15) as u128 * size as u128) >> 64) as usize
}

/// Each of `cards`, from the first.
#[inline]
pub fn each(mut cards: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let card = strongest(cards);
        cards ^= card;
        (card != 0).then_some(card)
    })
}

/// Gives a bit to each card still in play on a table, with no gaps in any suit.
pub struct Ranks {
    order: &'static Order,
    live: CardSet,
    first: usize,
}

impl Ranks {
    pub fn new(table: &Table, rules: &TrickRules) -> Ranks {
        let open = table.trick.map_or(CardSet::EMPTY, |trick| trick.cards);
        let live = table.active.iter().fold(open, |live, seat| live | table.hands[seat]);
        Ranks::among(live, table.trump(), rules)
    }

    pub fn among(live: CardSet, trump: Option<Suit>, rules: &TrickRules) -> Ranks {
        Ranks { order: rules.order(trump), live, first: trump.map_or(0, Suit::index) }
    }

    #[inline]
    pub fn suit(&self, suit: Suit) -> usize {
        suit.index() ^ self.first
    }

    #[inline]
    pub fn card(&self, card: Card) -> u64 {
        let suit = self.order.suit_of(card);
        let better = self.order.beaters(card) & self.order.suit(suit) & self.live;
        1 << (16 * self.suit(suit) + better.len())
    }

    #[inline]
    pub fn cards(&self, cards: CardSet) -> u64 {
        cards.iter().fold(0, |bits, card| bits | self.card(card))
    }
}

/// A trick with a card in it. The searches number its players as suits them.
#[derive(Clone, Copy)]
pub struct Trick {
    /// The lane of the suit led.
    pub led: u64,
    pub best: u64,
    pub winner: usize,
}

impl Trick {
    /// The best card, if it had to beat another of its suit among the trick's `cards`.
    #[inline]
    pub fn won_by_rank(&self, cards: u64) -> u64 {
        select(cards & lane_of(self.best) == self.best, 0, self.best)
    }
}

/// A game's [`TrickRules`], to be applied to these bits.
#[derive(Clone, Copy)]
pub struct Duties {
    /// The first lane, or nothing if there is no trump.
    pub trumps: u64,
    /// `trumps` if a player who can follow may trump, and otherwise nothing.
    pub may_trump: u64,
    /// `trumps` if a player who cannot follow must trump, and otherwise nothing.
    pub must_trump: u64,
    /// The lanes whose lead obliges a player to beat.
    pub must_beat: u64,
    /// That duty is only to beat the best card of the suit led, with a card of that suit.
    pub beats_in_suit: bool,
}

impl Duties {
    pub fn new(rules: &TrickRules, trump: Option<Suit>) -> Duties {
        let trumps = if trump.is_some() { LANE } else { 0 };
        let must_beat = match rules.beat {
            Beat::Never => 0,
            Beat::WhenTrumpsAreLed => trumps,
            Beat::Always | Beat::InSuit => u64::MAX,
        };
        let [may_trump, must_trump] =
            [rules.may_trump, rules.must_trump].map(|on| trumps * u64::from(on));
        Duties {
            trumps,
            may_trump,
            must_trump,
            must_beat,
            beats_in_suit: rules.beat == Beat::InSuit,
        }
    }

    /// Five bits that tell these duties from any others.
    pub fn code(&self) -> u32 {
        let Duties { trumps, may_trump, must_trump, must_beat, beats_in_suit } = *self;
        // No other duty binds the plain suits and not the trumps, so that code is free.
        let must_beat = if beats_in_suit { must_beat & !LANE } else { must_beat };
        let lanes = [trumps, may_trump, must_trump, must_beat & LANE, must_beat & !LANE];
        lanes.into_iter().fold(0, |code, lanes| code << 1 | u32::from(lanes != 0))
    }

    /// The cards that take over `trick`.
    #[inline]
    pub fn beaters(&self, trick: Trick) -> u64 {
        (trick.best - 1) & (trick.led | self.trumps)
    }

    /// `trick` after `player` adds `card`.
    #[inline]
    pub fn after(&self, trick: Trick, player: usize, card: u64) -> Trick {
        let beats = card & self.beaters(trick) != 0;
        let (best, winner) = (select(beats, card, trick.best), select(beats, player, trick.winner));
        Trick { best, winner, ..trick }
    }

    /// What `hand` may play to a lead in `led`, but for any duty to beat.
    #[inline]
    pub fn allowed(&self, hand: u64, led: u64) -> u64 {
        select(hand & led == 0, or(hand & self.must_trump, hand), hand & (led | self.may_trump))
    }

    /// What the duty to beat leaves of `allowed`.
    #[inline]
    pub fn legal(&self, allowed: u64, trick: Trick) -> u64 {
        if self.must_beat & trick.led == 0 {
            return allowed;
        }
        or(allowed & self.beaters(trick), allowed)
    }

    /// The best that `hand` can put up against a lead in `led`.
    #[inline]
    pub fn utmost(&self, hand: u64, led: u64) -> u64 {
        let trumps = select(hand & led == 0, self.trumps, self.may_trump);
        or(strongest(hand & (led | trumps)), NO_CARD)
    }
}

/// How a trick looks to the player to act, given what those still to play could do.
pub struct Prospect {
    /// The player's side takes the trick whatever the player does.
    pub is_safe: bool,
    /// The cards that head the trick for now.
    pub heading: u64,
    /// The cards that no opponent could then beat.
    pub winning: u64,
}

impl Prospect {
    /// `later` has each hand still to play, and whether it is a friend's.
    #[inline]
    pub fn new(
        duties: &Duties,
        trick: Trick,
        friend_heads: bool,
        later: impl Iterator<Item = (u64, bool)>,
    ) -> Prospect {
        let (mut help, mut threat) = (NO_CARD, NO_CARD);
        for (hand, is_friend) in later {
            let card = duties.utmost(hand, trick.led);
            help = help.min(select(is_friend, card, NO_CARD));
            threat = threat.min(select(is_friend, NO_CARD, card));
        }
        let (heading, bar) = (duties.beaters(trick), trick.best.min(threat));
        let is_safe = (friend_heads & (trick.best < threat)) | (help < bar);
        Prospect { is_safe, heading, winning: heading & (bar - 1) }
    }
}

//! Which suit a card follows as, and which cards beat it: data, built at compile time.

use crate::{Card, CardSet, Rank, Suit};

/// The most cards that can be trumps at once.
pub const MAX_TRUMPS: usize = 18;

/// The order of the cards under one trump.
///
/// ```
/// # use forehand_core::{ACE_HIGH, Suit, text::card};
/// let order = ACE_HIGH.under(Some(Suit::Hearts));
/// assert!(order.beaters(card("AS").unwrap()).contains(card("2H").unwrap()));
/// ```
#[derive(Debug)]
pub struct Order {
    trumps: CardSet,
    suits: [CardSet; 4],
    suit_of: [Suit; 64],
    strength: [u8; 64],
    beaters: [CardSet; 64],
}

/// One step in the order of trumps.
#[derive(Clone, Copy, Debug)]
pub enum Trump {
    /// This rank in the trump suit.
    OfSuit(Rank),
    /// This rank in the other suit of trump's colour, which loses the card.
    OfMate(Rank),
    /// This card, which may be a joker, whatever the trump. Its own suit loses it.
    Fixed(Card),
}

impl Order {
    const fn new(trump: Option<Suit>, plain: &[Rank], trumps: &[Trump]) -> Order {
        let mut order = Order {
            trumps: CardSet::EMPTY,
            suits: [CardSet::EMPTY; 4],
            suit_of: [Suit::Clubs; 64],
            strength: [0; 64],
            beaters: [CardSet::EMPTY; 64],
        };
        assert!(trumps.len() <= MAX_TRUMPS, "a ranking has at most 18 trumps");
        let mut step = 0;
        while step < trumps.len() {
            let card = match (trumps[step], trump) {
                (Trump::OfSuit(rank), Some(trump)) => Some(Card::new(rank, trump)),
                (Trump::OfMate(rank), Some(trump)) => Some(Card::new(rank, trump.mate())),
                (Trump::Fixed(card), Some(_)) => Some(card),
                // No rules play a joker without a trump, but every card needs a place in the order.
                (Trump::Fixed(card), None) if card.is_joker() => {
                    order.append(card, Suit::Spades, card.height());
                    None
                }
                (_, None) => None,
            };
            // A fixed card comes up again when its own suit is trump.
            if let (Some(card), Some(trump)) = (card, trump)
                && !order.trumps.contains(card)
            {
                order.append(card, trump, trumps.len() - 1 - step);
                order.trumps = order.trumps.with(card);
            }
            step += 1;
        }
        let mut i = 0;
        while i < 4 * plain.len() {
            let (suit, step) = (Suit::ALL[i / plain.len()], i % plain.len());
            let card = Card::new(plain[step], suit);
            if !order.trumps.contains(card) {
                order.append(card, suit, plain.len() - 1 - step);
            }
            i += 1;
        }
        order
    }

    /// Puts `card` below the trumps so far and below all that `suit` has so far.
    const fn append(&mut self, card: Card, suit: Suit, strength: usize) {
        let higher = self.suits[suit.index()];
        self.beaters[card.index()] = CardSet::from_bits(higher.bits() | self.trumps.bits());
        self.suit_of[card.index()] = suit;
        self.strength[card.index()] = strength as u8;
        self.suits[suit.index()] = higher.with(card);
    }

    /// Every trump, in the deck or not; none while there is no trump.
    #[inline]
    pub fn trumps(&self) -> CardSet {
        self.trumps
    }

    /// The cards that follow as `suit`.
    #[inline]
    pub fn suit(&self, suit: Suit) -> CardSet {
        self.suits[suit.index()]
    }

    #[inline]
    pub fn suit_of(&self, card: Card) -> Suit {
        self.suit_of[card.index()]
    }

    /// The card's height in the suit that it follows as: below [`MAX_TRUMPS`], and perhaps with gaps.
    #[inline]
    pub fn strength(&self, card: Card) -> u8 {
        self.strength[card.index()]
    }

    /// The cards that take over a trick whose best card is `best`.
    #[inline]
    pub fn beaters(&self, best: Card) -> CardSet {
        self.beaters[best.index()]
    }
}

/// A game's [`Order`] under each trump, and under none.
///
/// ```
/// # use forehand_core::{Card, Rank::*, Ranking, Suit, Trump::*};
/// let trumps = [Fixed(Card::BIG_JOKER), OfSuit(Jack), OfMate(Jack), OfSuit(Ace)];
/// let ranking = Ranking::new(&[Ace, Jack], &trumps);
/// let hearts = ranking.under(Some(Suit::Hearts));
/// assert_eq!(hearts.trumps().to_string(), "JD JH AH BJ");
/// assert_eq!(hearts.suit_of(Card::BIG_JOKER), Suit::Hearts);
/// ```
#[derive(Debug)]
pub struct Ranking {
    orders: [Order; 5],
    is_ace_high: bool,
}

/// Ace high, with the trumps in the same order.
pub static ACE_HIGH: Ranking = Ranking { is_ace_high: true, ..Ranking::ace_high_with(&[], 0) };

impl Ranking {
    /// Both lists run from high to low.
    pub const fn new(plain: &[Rank], trumps: &[Trump]) -> Ranking {
        let orders = [
            Order::new(Some(Suit::Clubs), plain, trumps),
            Order::new(Some(Suit::Diamonds), plain, trumps),
            Order::new(Some(Suit::Hearts), plain, trumps),
            Order::new(Some(Suit::Spades), plain, trumps),
            Order::new(None, plain, trumps),
        ];
        Ranking { orders, is_ace_high: false }
    }

    /// Ace high, with `extras` in the order of trumps below the `above` highest of the suit. An extra
    /// that is [of the suit](Trump::OfSuit) leaves its usual place.
    ///
    /// ```
    /// # use forehand_core::{Card, Rank::*, Ranking, Suit, Trump::*, text::card};
    /// let ranking = Ranking::ace_high_with(&[Fixed(Card::BIG_JOKER), OfSuit(Two)], 1);
    /// let beaters = |name| ranking.under(Some(Suit::Clubs)).beaters(card(name).unwrap());
    /// assert_eq!(beaters("2C").to_string(), "AC BJ");
    /// assert_eq!(beaters("KC").to_string(), "2C AC BJ");
    /// ```
    pub const fn ace_high_with(extras: &[Trump], above: usize) -> Ranking {
        let mut trumps = [Trump::OfSuit(Rank::Ace); MAX_TRUMPS];
        let (mut is_placed, mut count, mut step) = ([false; Rank::ALL.len()], 0, 0);
        while step < Rank::ALL.len() + extras.len() {
            let trump = match step.checked_sub(above) {
                None => Trump::OfSuit(Rank::DESCENDING[step]),
                Some(extra) if extra < extras.len() => extras[extra],
                Some(_) => Trump::OfSuit(Rank::DESCENDING[step - extras.len()]),
            };
            step += 1;
            if let Trump::OfSuit(rank) = trump
                && std::mem::replace(&mut is_placed[rank.index()], true)
            {
                continue;
            }
            assert!(count < MAX_TRUMPS, "a ranking has at most 18 trumps");
            (trumps[count], count) = (trump, count + 1);
        }
        Ranking::new(&Rank::DESCENDING, trumps.split_at(count).0)
    }

    /// Whether this is [`ACE_HIGH`], in which a card's height is its strength.
    #[inline]
    pub fn is_ace_high(&self) -> bool {
        self.is_ace_high
    }

    #[inline]
    pub fn under(&self, trump: Option<Suit>) -> &Order {
        &self.orders[trump.map_or(4, Suit::index)]
    }
}

//! A position as the seat to act sees it.

use forehand_core::{
    Call, CallSet, Card, CardSet, OpenTrick, Order, Phase, Position, Seat, SeatSet, Suit,
};

use super::Heuristic;

/// The lowest bit of each suit.
const EACH_SUIT: u64 = 0x0001_0001_0001_0001;

/// What the seat to act knows. The position is private to this module, so advice cannot peek.
pub struct Perspective<'a, G: Heuristic> {
    position: &'a Position<G>,
    pub game: &'a G,
    pub order: &'static Order,
    pub seat: Seat,
    /// Nothing while the seat is blind.
    pub hand: CardSet,
    /// The cards that may be played, during the play.
    pub legal: CardSet,
    /// The cards of earlier tricks that are taken to be still out.
    forgotten: CardSet,
}

impl<'a, G: Heuristic> Perspective<'a, G> {
    #[inline]
    pub(crate) fn new(game: &'a G, position: &'a Position<G>) -> Perspective<'a, G> {
        let (table, rules) = (&position.table, game.trick_rules());
        let (order, legal) = (rules.order(table.trump()), table.legal_plays(&rules));
        let is_blind = table.phase == Phase::Call && table.blind.contains(table.turn);
        let hand = if is_blind { CardSet::EMPTY } else { table.hand() };
        Perspective {
            position,
            game,
            order,
            seat: table.turn,
            hand,
            legal: legal & hand,
            forgotten: CardSet::EMPTY,
        }
    }

    /// The perspective of a player who does not remember the cards of earlier tricks.
    pub(crate) fn forgetful(self) -> Perspective<'a, G> {
        let open = self.trick().map_or(CardSet::EMPTY, |trick| trick.cards);
        Perspective { forgotten: self.played() - open, ..self }
    }

    /// The first of the legal calls with the best rating, when each is off by an `error`.
    #[inline]
    pub(crate) fn best_call(&self, weights: &[i32], mut error: impl FnMut() -> i32) -> Call {
        let legal = self.legal_calls() & G::ALL_CALLS;
        let mut best = (legal.first().expect("some call is legal"), i32::MIN);
        G::rate_calls(self, weights, |call, rating| {
            if legal.contains(call) {
                let rating = rating + error();
                best = if rating > best.1 { (call, rating) } else { best };
            }
        });
        best.0
    }

    /// Whether every suit ranks from the ace down to the two, which makes comparing cards cheaper.
    #[inline]
    fn is_ace_high(&self) -> bool {
        self.game.trick_rules().ranking.is_ace_high()
    }

    /// The game's own part of the position, less its secrets.
    #[inline]
    pub fn details(&self) -> G::Details {
        self.game.conceal(self.position, self.seat)
    }

    #[inline]
    pub fn legal_calls(&self) -> CallSet {
        self.game.legal_calls(self.position)
    }

    #[inline]
    pub fn legal_discards(&self) -> CardSet {
        self.game.legal_discards(self.position)
    }

    #[inline]
    pub fn dealer(&self) -> Seat {
        self.position.table.dealer
    }

    #[inline]
    pub fn declarer(&self) -> Option<Seat> {
        self.position.table.declarer
    }

    #[inline]
    pub fn side(&self) -> SeatSet {
        self.game.side(self.position, self.seat)
    }

    #[inline]
    pub fn active(&self) -> SeatSet {
        self.position.table.active
    }

    #[inline]
    pub fn trump(&self) -> Option<Suit> {
        self.position.table.trump()
    }

    #[inline]
    pub fn trick(&self) -> Option<OpenTrick> {
        self.position.table.trick
    }

    #[inline]
    pub fn played(&self) -> CardSet {
        self.position.table.played
    }

    #[inline]
    pub fn tricks(&self, seat: Seat) -> u8 {
        self.position.table.tricks[seat]
    }

    /// The cards in the tricks that `seat` has won.
    #[inline]
    pub fn taken(&self, seat: Seat) -> CardSet {
        let table = &self.position.table;
        table.taken[seat] - table.incoming(seat)
    }

    #[inline]
    pub fn tricks_left(&self) -> u8 {
        self.position.table.tricks_left
    }

    /// The cards that this seat has not held or seen played.
    #[inline]
    pub fn unseen(&self) -> CardSet {
        let seen = self.hand | self.played() | self.game.seen_discards(self.position);
        (self.game.deck() - seen) | self.forgotten
    }

    /// The seats that play to `trick` after this one.
    #[inline]
    pub fn behind(&self, trick: OpenTrick) -> SeatSet {
        let (later, earlier) = (0xfe_u8 << self.seat.index(), !(0xff_u8 << trick.leader.index()));
        let between = if self.seat < trick.leader { later & earlier } else { later | earlier };
        self.active() & SeatSet::from_bits(between)
    }

    /// The lowest in its suit of `cards`, which are not none.
    #[inline]
    pub fn lowest(&self, cards: CardSet) -> Card {
        if self.is_ace_high() {
            return of_rank(cards, ranks(cards).trailing_zeros());
        }
        least(cards, |card| self.order.strength(card).into())
    }

    /// The highest in its suit of `cards`, which are not none.
    #[inline]
    pub fn highest(&self, cards: CardSet) -> Card {
        if self.is_ace_high() {
            return of_rank(cards, ranks(cards).ilog2());
        }
        least(cards, |card| -i32::from(self.order.strength(card)))
    }

    /// The cards of its own suit that beat `card`.
    #[inline]
    pub fn above(&self, card: Card) -> CardSet {
        self.order.beaters(card) & self.order.suit(self.order.suit_of(card))
    }

    /// Those of `cards` that nothing in `out` beats in their own suit.
    #[inline]
    pub fn masters(&self, cards: CardSet, out: CardSet) -> CardSet {
        if self.is_ace_high() {
            let fill_down = |bits: u64, by: u32| bits | bits >> by & ((0xffff >> by) * EACH_SUIT);
            return cards
                - CardSet::from_bits([1, 2, 4, 8].into_iter().fold(out.bits(), fill_down));
        }
        let add = |set: CardSet, card| set.with_if(card, !self.above(card).meets(out));
        cards.iter().fold(CardSet::EMPTY, add)
    }

    /// Those of `cards` that follow as the same suit as `card`.
    #[inline]
    pub fn suited(&self, cards: CardSet, card: Card) -> CardSet {
        cards & self.order.suit(self.order.suit_of(card))
    }
}

/// The first of `cards`, which are not none, with the least `cost`.
#[inline]
pub fn least(cards: CardSet, cost: impl Fn(Card) -> i32) -> Card {
    let key =
        cards.iter().fold(i32::MAX, |key, card| key.min(cost(card) << 6 | card.index() as i32));
    CardSet::from_bits(1 << (key & 63)).first().expect("one bit is set")
}

/// A bit for each rank that is among `cards`.
#[inline]
fn ranks(cards: CardSet) -> u16 {
    let halves = cards.bits() | cards.bits() >> 32;
    (halves | halves >> 16) as u16
}

#[inline]
fn of_rank(cards: CardSet, rank: u32) -> Card {
    (cards & CardSet::from_bits(EACH_SUIT << rank)).first().expect("the rank is held")
}

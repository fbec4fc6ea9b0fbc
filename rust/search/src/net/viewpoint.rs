//! What the seat to act makes of the cards, with its suits in an order that ignores their names.

use forehand_core::{Card, CardSet, MAX_TRUMPS, Order, PerSeat, Position, Seat, SeenCards, Suit};

use super::{Learnable, Line};

/// A suit's slot is its role: one of the two special suits, the suit led, or one of the four others,
/// from the longest in hand to the shortest.
pub const SLOTS: usize = 7;
const LED_SLOT: u8 = 2;
/// The ways in which a card is told apart from others: by its slot and its strength.
pub const CARDS: usize = SLOTS * MAX_TRUMPS;

/// The cards as one seat sees them.
pub struct Viewpoint {
    pub seat: Seat,
    pub players: usize,
    pub order: &'static Order,
    pub trump: Option<Suit>,
    pub hand: CardSet,
    /// The cards that may yet be played from other hands.
    pub outstanding: CardSet,
    /// The cards that each other seat is known or likely to hold.
    pub known: PerSeat<CardSet>,
    slots: [u8; 4],
}

impl Viewpoint {
    /// The viewpoint of the seat to act, and the position less all that it does not know.
    #[inline(always)]
    pub fn of<G: Learnable>(line: &Line<'_, G>) -> (Viewpoint, Position<G>) {
        let (game, memory, seat) = (line.game(), &line.memory, line.position.table.turn);
        let given = memory.parted[seat] & memory.gifts;
        let discards = (memory.parted[seat] - given) | memory.face_up;
        let position = line.position.conceal(game, seat, SeenCards { discards, in_transit: given });
        let (table, trump) = (&position.table, game.likely_trump(&position));
        let (mut known, gone) =
            (PerSeat::<CardSet>::default(), table.hand() | table.played | discards);
        let mut dead = G::face_up(&position);
        for other in game.seats().without(seat) {
            let shown = game.shown(&position, other) | game.may_part_with(&position, other, 0);
            let gifts = if memory.receivers[seat] == Some(other) { given } else { CardSet::EMPTY };
            known[other] = (shown | gifts) - gone;
            dead -= known[other];
        }
        let order = game.trick_rules().order(trump);
        let led = table.trick.map(|trick| trick.led);
        let outstanding = game.deck() - gone - dead;
        let slots = slots(order, table.hand(), outstanding, game.special_suits(&position), led);
        let (players, hand) = (game.players(), table.hand());
        (Viewpoint { seat, players, order, trump, hand, outstanding, known, slots }, position)
    }

    /// How many steps to the left of the seat to act `seat` sits.
    #[inline(always)]
    pub fn place(&self, seat: Seat) -> usize {
        seat.steps_from(self.seat, self.players)
    }

    #[inline(always)]
    pub fn slot(&self, suit: Suit) -> usize {
        self.slots[suit.index()].into()
    }

    #[inline(always)]
    pub fn slot_of(&self, card: Card) -> usize {
        self.slot(self.order.suit_of(card))
    }

    /// A number below [`CARDS`].
    #[inline(always)]
    pub fn card(&self, card: Card) -> usize {
        self.slot_of(card) * MAX_TRUMPS + usize::from(self.order.strength(card))
    }

    /// The cards that follow as the same suit as `card`.
    #[inline(always)]
    pub fn suit_of(&self, card: Card) -> CardSet {
        self.order.suit(self.order.suit_of(card))
    }

    #[inline(always)]
    pub fn above(&self, card: Card) -> CardSet {
        self.order.beaters(card) & self.suit_of(card)
    }

    #[inline(always)]
    pub fn below(&self, card: Card) -> CardSet {
        (self.suit_of(card) - self.order.beaters(card)).without(card)
    }
}

#[inline(always)]
fn slots(
    order: &Order,
    hand: CardSet,
    outstanding: CardSet,
    special: [Option<Suit>; 2],
    led: Option<Suit>,
) -> [u8; 4] {
    let (mut keys, mut slots) = ([0; 4], [LED_SLOT + 1; 4]);
    for suit in Suit::ALL {
        // A suit without a role has no card from another suit, so its own sixteen bits hold it.
        let bits =
            |cards: CardSet| (cards & order.suit(suit)).bits() >> (16 * suit.index()) & 0xffff;
        let key =
            u64::from(bits(hand).count_ones()) << 34 | bits(hand) << 18 | bits(outstanding) << 2;
        let has_role =
            (special[0] == Some(suit)) | (special[1] == Some(suit)) | (led == Some(suit));
        keys[suit.index()] = if has_role { 0 } else { key + suit.index() as u64 + 1 };
    }
    for (slot, own) in slots.iter_mut().zip(keys) {
        *slot += keys.iter().map(|&key| u8::from(key > own)).sum::<u8>();
    }
    for (slot, suit) in [(LED_SLOT, led), (1, special[1]), (0, special[0])] {
        if let Some(suit) = suit {
            slots[suit.index()] = slot;
        }
    }
    slots
}

//! The part of a position that every game has.

use crate::{Card, CardSet, Contract, OpenTrick, PerSeat, Seat, SeatSet, Suit, TrickRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Call,
    Discard,
    Play,
    Over,
}

/// Where a card goes when it leaves a hand in [`Phase::Discard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    FaceDown,
    FaceUp,
    /// It lies face down before this seat until the game calls [`Table::deliver`].
    Seat(Seat),
}

/// Hands, tricks and whose turn it is.
///
/// ```
/// # use forehand_core::{ACE_HIGH, PerSeat, Seat, SeatSet, Table, TrickRules, text};
/// let hands = PerSeat::from_fn(2, |seat| text::cards(["9C", "KC"][seat.index()]).unwrap());
/// let (mut table, rules) = (Table::new(hands, SeatSet::all(2), Seat::new(1)), TrickRules::following(&ACE_HIGH));
/// table.begin_play(table.eldest(), 1);
/// while let Some(card) = table.legal_plays(&rules).first() {
///     table.play_unchecked(&rules, card);
/// }
/// assert_eq!(table.tricks[Seat::new(1)], 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub hands: PerSeat<CardSet>,
    /// The cards that lie before each seat: those in the tricks that it has won or, until the play
    /// begins, those [given](Table::incoming) to it and not yet picked up.
    pub taken: PerSeat<CardSet>,
    pub tricks: PerSeat<u8>,
    /// Every card played, the open trick's too.
    pub played: CardSet,
    /// Face down and face up. The history says which.
    pub discards: CardSet,
    pub trick: Option<OpenTrick>,
    pub phase: Phase,
    /// The seat to act or, after the last trick, the seat that won it.
    pub turn: Seat,
    pub dealer: Seat,
    /// The seats that do not sit out.
    pub active: SeatSet,
    /// The seats that have not yet looked at their cards.
    pub blind: SeatSet,
    pub contract: Contract,
    pub declarer: Option<Seat>,
    /// Tricks to be finished, once play has begun.
    pub tricks_left: u8,
}

impl Table {
    /// The table as dealt to the `active` seats, with eldest to make the first call.
    #[inline]
    pub fn new(hands: PerSeat<CardSet>, active: SeatSet, dealer: Seat) -> Table {
        Table {
            hands,
            taken: PerSeat::default(),
            tricks: PerSeat::default(),
            played: CardSet::EMPTY,
            discards: CardSet::EMPTY,
            trick: None,
            phase: Phase::Call,
            turn: active.after(dealer),
            dealer,
            active,
            blind: SeatSet::EMPTY,
            contract: Contract::Undecided,
            declarer: None,
            tricks_left: 0,
        }
    }

    #[inline]
    pub fn to_act(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.turn)
    }

    #[inline]
    pub fn trump(&self) -> Option<Suit> {
        self.contract.trump()
    }

    /// The cards given to `seat` that have not yet reached its hand.
    #[inline]
    pub fn incoming(&self, seat: Seat) -> CardSet {
        if self.phase == Phase::Discard { self.taken[seat] } else { CardSet::EMPTY }
    }

    /// Puts all the cards given in their new hands. A game does this straight after a gift, and
    /// before it leaves [`Phase::Discard`].
    #[inline]
    pub fn deliver(&mut self) {
        for (hand, given) in self.hands.0.iter_mut().zip(&mut self.taken.0) {
            *hand |= std::mem::take(given);
        }
    }

    /// The hand of the seat to act.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.hands[self.turn]
    }

    /// The first seat on the dealer's left that does not sit out.
    #[inline]
    pub fn eldest(&self) -> Seat {
        self.active.after(self.dealer)
    }

    /// Gives the turn to the next seat that does not sit out.
    #[inline]
    pub fn pass_turn(&mut self) {
        self.turn = self.active.after(self.turn);
    }

    #[inline]
    pub fn begin_play(&mut self, leader: Seat, tricks: u8) {
        self.phase = Phase::Play;
        self.turn = leader;
        self.tricks_left = tricks;
    }

    /// The tricks that `seats` have won between them.
    #[inline]
    pub fn tricks_of(&self, seats: SeatSet) -> u8 {
        seats.iter().map(|seat| self.tricks[seat]).sum()
    }

    #[inline(always)]
    pub fn legal_plays(&self, rules: &TrickRules) -> CardSet {
        rules.legal(rules.order(self.trump()), self.hand(), self.trick, self.played)
    }

    /// Plays one of [`legal_plays`](Table::legal_plays) for the seat to act.
    #[inline(always)]
    pub fn play_unchecked(&mut self, rules: &TrickRules, card: Card) {
        let seat = self.turn;
        self.hands[seat] = self.hands[seat].without(card);
        self.played = self.played.with(card);
        self.contract = rules.contract_after(self.contract, card);
        let trick = OpenTrick::after(self.trick, rules.order(self.trump()), seat, card);
        self.turn = self.active.after(seat);
        if self.turn != trick.leader {
            self.trick = Some(trick);
            return;
        }
        self.trick = None;
        self.turn = trick.winner;
        self.taken[trick.winner] |= trick.cards;
        self.tricks[trick.winner] += 1;
        self.tricks_left -= 1;
        if self.tricks_left == 0 {
            self.phase = Phase::Over;
        }
    }
}

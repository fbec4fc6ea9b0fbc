//! The part of a position that every game has.

use crate::{Card, CardSet, OpenTrick, PerSeat, Seat, SeatSet, Suit, TrickRules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Call,
    Discard,
    Play,
    Over,
}

/// Hands, tricks and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub hands: PerSeat<CardSet>,
    /// The cards in the tricks that each seat has won.
    pub taken: PerSeat<CardSet>,
    pub tricks: PerSeat<u8>,
    /// Every card played, the open trick's too.
    pub played: CardSet,
    pub discards: CardSet,
    pub trick: Option<OpenTrick>,
    pub phase: Phase,
    /// The seat to act or, after the last trick, the seat that won it.
    pub turn: Seat,
    pub dealer: Seat,
    /// The seats that do not sit out.
    pub active: SeatSet,
    pub trump: Option<Suit>,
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
            trump: None,
            declarer: None,
            tricks_left: 0,
        }
    }

    #[inline]
    pub fn to_act(&self) -> Option<Seat> {
        (self.phase != Phase::Over).then_some(self.turn)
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

    #[inline]
    pub fn legal_plays(&self, rules: &TrickRules) -> CardSet {
        rules.legal(rules.order(self.trump), self.hand(), self.trick, self.played)
    }

    /// Plays one of [`legal_plays`](Table::legal_plays) for the seat to act.
    #[inline]
    pub fn play_unchecked(&mut self, rules: &TrickRules, card: Card) {
        let seat = self.turn;
        self.hands[seat] = self.hands[seat].without(card);
        self.played = self.played.with(card);
        self.trump = rules.trump_after(self.trump, card);
        let trick = OpenTrick::after(self.trick, rules.order(self.trump), seat, card);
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

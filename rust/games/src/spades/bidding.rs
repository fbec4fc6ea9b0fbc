//! The bids of Spades, and the exchange after a blind nil.

use forehand_core::{Action, Call, CallSet, Game, Phase, Position, Scores, Seat, SeatSet};

use super::*;

pub const NIL: Call = Call::new(0);
const BID_0: Call = Call::new(14);
pub const BLIND_NIL: Call = Call::new(20);
pub const LOOK: Call = Call::new(21);
/// The least that may be bid under suicide.
const SUICIDE_BID: u8 = 4;

/// The bid of one or more `tricks`. In the list of calls, `bid0` comes between 13 and 14.
pub const fn bid(tricks: u8) -> Call {
    Call::new(tricks as usize + (tricks > 13) as usize)
}

/// The tricks that `call` bids.
#[inline]
pub fn tricks_bid(call: Call) -> u8 {
    match call {
        BID_0 | BLIND_NIL => 0,
        _ => call.index() as u8 - u8::from(call > BID_0),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// By seat. A nil is 0.
    pub bids: [Option<u8>; 4],
    /// By team, as the deal began.
    pub bags: [i64; 4],
    pub blind_nils: SeatSet,
    /// The cards given so far in the exchanges.
    pub gifts: u8,
}

impl Spades {
    #[inline]
    pub fn partner(&self, seat: Seat) -> Option<Seat> {
        self.has_partners.then(|| seat.plus(2, 4))
    }

    #[inline]
    pub fn has_bid_nil(&self, details: &Details, seat: Seat) -> bool {
        self.allow_nil && details.bids[seat.index()] == Some(0)
    }

    /// The bids of `least` tricks or more, which are one at the least.
    #[inline(always)]
    fn bids_from(&self, least: u8) -> CallSet {
        CallSet::span(bid(least), bid(self.hand_size())).without(BID_0)
    }

    #[inline(always)]
    pub(super) fn all_calls(&self) -> CallSet {
        let least = if self.bidding == Bidding::Suicide { SUICIDE_BID } else { 1 };
        let bids = self.bids_from(least).with(if self.allow_nil { NIL } else { BID_0 });
        bids.with_if(BLIND_NIL, self.blind_nil).with_if(LOOK, self.blind_nil)
    }

    /// The seats that are asked whether to bid blind, when a deal begins at `scores`.
    #[inline(always)]
    pub(super) fn blind_seats(&self, scores: &Scores) -> SeatSet {
        if !self.blind_nil {
            return SeatSet::EMPTY;
        }
        let trails = |seat: Seat, lead: i32| {
            (self.seats() - self.partners(seat))
                .iter()
                .any(|rival| scores[rival] - scores[seat] >= lead.into())
        };
        self.seats()
            .iter()
            .filter(|&seat| self.blind_behind.is_none_or(|lead| trails(seat, lead)))
            .collect()
    }

    #[inline(always)]
    pub(super) fn calls_now(&self, Position { table, details }: &Position<Spades>) -> CallSet {
        let partner = self.partner(table.turn);
        let partners_bid = partner.and_then(|partner| details.bids[partner.index()]);
        let least = partners_bid.map_or(0, |bid| self.min_team_bid.saturating_sub(bid));
        if self.blind_nil && table.blind.contains(table.turn) {
            let is_partner_blind =
                partner.is_some_and(|partner| details.blind_nils.contains(partner));
            return CallSet::of(LOOK).with_if(BLIND_NIL, least == 0 && !is_partner_blind);
        }
        let spades_held = || {
            let count = (table.hand() & self.trumps()).len() as u8;
            CallSet::of(if count == 0 { NIL } else { bid(count) })
        };
        match (self.bidding, partners_bid) {
            (Bidding::Free, _) if least > 0 => self.bids_from(least),
            (Bidding::Free, _) | (Bidding::Suicide, None) => {
                self.all_calls().without(BLIND_NIL).without(LOOK)
            }
            (Bidding::Mirror, _) => spades_held(),
            (Bidding::Whiz, _) => spades_held().with(NIL),
            (Bidding::Suicide, Some(0)) => self.bids_from(SUICIDE_BID),
            (Bidding::Suicide, Some(_)) => CallSet::of(NIL),
        }
    }

    #[inline(always)]
    pub(super) fn make_call(&self, position: &mut Position<Spades>, call: Call) {
        let Position { table, details } = position;
        if self.blind_nil {
            table.blind = table.blind.without(table.turn);
            details.blind_nils = details.blind_nils.with_if(table.turn, call == BLIND_NIL);
            if call == LOOK {
                return;
            }
        }
        details.bids[table.turn.index()] = Some(tricks_bid(call));
        if table.turn == table.dealer { self.exchange_or_play(position) } else { table.pass_turn() }
    }

    /// Moves on after a card has been given.
    pub(super) fn go_on_from_gift(&self, position: &mut Position<Spades>) {
        position.details.gifts += 1;
        if position.details.gifts.is_multiple_of(self.blind_pass) {
            position.table.deliver();
            self.exchange_or_play(position);
        }
    }

    #[inline(always)]
    fn exchange_or_play(&self, position: &mut Position<Spades>) {
        let may_exchange = self.blind_pass > 0 && !position.details.blind_nils.is_empty();
        match may_exchange.then(|| self.next_giver(position)).flatten() {
            Some(giver) => (position.table.phase, position.table.turn) = (Phase::Discard, giver),
            None => position.table.begin_play(position.table.eldest(), self.hand_size()),
        }
    }

    /// Each blind bidder whose partner has not bid nil too gives, and then that partner gives back.
    fn next_giver(&self, Position { table, details }: &Position<Spades>) -> Option<Seat> {
        let pairs =
            (0..4).map(|step| table.eldest().plus(step, 4)).map(|seat| [seat, seat.plus(2, 4)]);
        let exchanges = |&[seat, partner]: &[Seat; 2]| {
            details.blind_nils.contains(seat) && !self.has_bid_nil(details, partner)
        };
        pairs.filter(exchanges).flatten().nth((details.gifts / self.blind_pass).into())
    }

    pub(super) fn why_not(
        &self,
        Position { table, details }: &Position<Spades>,
        action: Action,
    ) -> String {
        let partner = self.partner(table.turn);
        let board = || format!("the team must bid at least {} (min_team_bid)", self.min_team_bid);
        match (action, self.bidding) {
            (Action::Call(BLIND_NIL), _) if table.blind.contains(table.turn) => {
                let is_partner_blind =
                    partner.is_some_and(|partner| details.blind_nils.contains(partner));
                if is_partner_blind { "the partner has already bid blind".into() } else { board() }
            }
            _ if table.blind.contains(table.turn) => {
                "a player who may bid blind must first say blind-nil or look".into()
            }
            (Action::Call(BLIND_NIL | LOOK), _) => {
                "that is only for a player who has not seen the cards".into()
            }
            (_, Bidding::Mirror) => "the bid must be the number of spades held (mirror)".into(),
            (_, Bidding::Whiz) => "the bid must be the number of spades held, or nil (whiz)".into(),
            (_, Bidding::Suicide) => {
                "one partner must bid nil, and the other at least four (suicide)".into()
            }
            (_, Bidding::Free) => board(),
        }
    }
}

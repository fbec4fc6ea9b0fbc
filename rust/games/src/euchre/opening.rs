//! All that comes before the first lead: going under, making trump, and the discards.

use forehand_core::{
    Action, Call, CallSet, Card, CardSet, Contract, Phase, Position, Rank, Seat, SeatSet, Suit,
    Table,
};

use super::*;

pub const ORDER: Call = Call::new(1);
pub const ORDER_ALONE: Call = Call::new(2);
pub const ALONE: Call = Call::new(11);
pub const PARTNER: Call = Call::new(12);
pub const NO_TRUMP: Call = Call::new(13);
pub const NO_TRUMP_ALONE: Call = Call::new(14);
pub const UNDER: Call = Call::new(15);

/// The call that names `suit`.
pub const fn name(suit: Suit, alone: bool) -> Call {
    Call::new(3 + 2 * suit.index() + alone as usize)
}

/// The calls that name a suit, with a partner or alone.
pub const SUIT_CALLS: CallSet = CallSet::span(name(Suit::Clubs, false), name(Suit::Spades, true));
/// The calls that make trump and go alone.
pub const LONE_CALLS: CallSet = CallSet::of(ORDER_ALONE)
    .with(name(Suit::Clubs, true))
    .with(name(Suit::Diamonds, true))
    .with(name(Suit::Hearts, true))
    .with(name(Suit::Spades, true))
    .with(NO_TRUMP_ALONE);

/// The cards that a player who goes under trades, and that such a player must hold.
pub const UNDER_CARDS: usize = 3;
pub const LOW_CARDS: CardSet =
    CardSet::from_bits(CardSet::STANDARD.bits() & !CardSet::from_rank(Rank::Jack).bits());

/// What the deal is waiting for, in the order in which they can come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    GoingUnder,
    /// The player who went under discards low cards.
    Burying,
    FirstRound,
    SecondRound,
    /// The joker was turned up, so the dealer names a suit without looking.
    BlindCall,
    /// That dealer has looked, and says whether to go alone.
    DealerAlone,
    Defence,
    DealerDiscard,
    PartnersGift,
    MakerDiscard,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    pub upcard: Card,
    /// The cards below the upcard, where a player may go under.
    pub kitty: CardSet,
    pub stage: Stage,
    pub alone: bool,
    pub took_upcard: bool,
    pub lone_defender: Option<Seat>,
    pub under: Option<Seat>,
}

impl Details {
    /// The seat that has gone under and taken the kitty.
    #[inline]
    pub fn kitty_taker(&self) -> Option<Seat> {
        self.under.filter(|_| self.stage != Stage::Burying)
    }
}

#[inline]
fn partner_of(seat: Seat) -> Seat {
    seat.plus(2, 4)
}

impl Euchre {
    #[inline]
    pub(super) fn first_stage(&self, table: &mut Table, upcard: Card) -> Stage {
        if upcard.is_joker() {
            (table.turn, table.blind) = (table.dealer, SeatSet::of(table.dealer));
            Stage::BlindCall
        } else if self.go_under {
            Stage::GoingUnder
        } else {
            Stage::FirstRound
        }
    }

    #[inline]
    pub(super) fn calls_now(&self, Position { table, details }: &Position<Euchre>) -> CallSet {
        let calls = match details.stage {
            Stage::FirstRound => {
                let must_go_alone = self.canadian_loner && table.turn == partner_of(table.dealer);
                CallSet::of(PASS).with(ORDER_ALONE).with_if(ORDER, !must_go_alone)
            }
            Stage::SecondRound => {
                let dead = details.upcard.suit().unwrap_or(Suit::Spades);
                let stuck = self.stick_the_dealer && table.turn == table.dealer;
                let suits = SUIT_CALLS.without(name(dead, false)).without(name(dead, true));
                suits
                    .with_if(PASS, !stuck)
                    .with_if(NO_TRUMP, self.no_trump)
                    .with_if(NO_TRUMP_ALONE, self.no_trump)
            }
            Stage::GoingUnder => {
                CallSet::of(PASS).with_if(UNDER, (table.hand() & LOW_CARDS).len() >= UNDER_CARDS)
            }
            Stage::BlindCall => SUIT_CALLS - LONE_CALLS,
            _ => CallSet::of(ALONE).with(PARTNER),
        };
        if self.players == 4 { calls } else { calls - LONE_CALLS }
    }

    #[inline(always)]
    pub(super) fn make_call(&self, position: &mut Position<Euchre>, call: Call) {
        let Position { table, details } = position;
        match call {
            PASS if table.turn != table.dealer => table.pass_turn(),
            PASS if details.stage == Stage::SecondRound => table.phase = Phase::Over,
            PASS => {
                details.stage = if details.stage == Stage::FirstRound {
                    Stage::SecondRound
                } else {
                    Stage::FirstRound
                };
                table.pass_turn();
            }
            ORDER | ORDER_ALONE => {
                let contract = details.upcard.suit().map_or(Contract::NoTrump, Contract::Trump);
                self.make(position, contract, call == ORDER_ALONE);
            }
            NO_TRUMP | NO_TRUMP_ALONE => {
                self.make(position, Contract::NoTrump, call == NO_TRUMP_ALONE)
            }
            UNDER => {
                (details.stage, details.under, table.phase) =
                    (Stage::Burying, Some(table.turn), Phase::Discard)
            }
            ALONE | PARTNER if details.stage == Stage::DealerAlone => {
                self.ask_defenders(position, call == ALONE)
            }
            ALONE => {
                details.lone_defender = Some(table.turn);
                table.active = table.active.without(partner_of(table.turn));
                self.end_calls(position);
            }
            PARTNER if table.declarer == Some(table.turn.plus(1, 4)) => self.end_calls(position),
            PARTNER => table.turn = partner_of(table.turn),
            _ => {
                let step = call.index() - name(Suit::Clubs, false).index();
                self.make(position, Contract::Trump(Suit::ALL[step / 2]), step % 2 == 1);
            }
        }
    }

    #[inline(always)]
    fn make(&self, position: &mut Position<Euchre>, contract: Contract, alone: bool) {
        let Position { table, details } = position;
        (table.contract, table.declarer, table.blind) =
            (contract, Some(table.turn), SeatSet::EMPTY);
        if details.stage == Stage::BlindCall && self.players == 4 {
            details.stage = Stage::DealerAlone;
        } else {
            self.ask_defenders(position, alone);
        }
    }

    /// The maker, who is to act, has said whether to play `alone`.
    #[inline(always)]
    fn ask_defenders(&self, position: &mut Position<Euchre>, alone: bool) {
        let Position { table, details } = position;
        details.alone = alone;
        table.active -= SeatSet::EMPTY.with_if(partner_of(table.turn), alone);
        if self.defend_alone && (alone || self.defend_any) {
            details.stage = Stage::Defence;
            table.pass_turn();
        } else {
            self.end_calls(position);
        }
    }

    #[inline]
    fn end_calls(&self, position: &mut Position<Euchre>) {
        let Position { table, details } = position;
        let is_trump = details.upcard.is_joker() || table.trump() == details.upcard.suit();
        if is_trump && table.active.contains(table.dealer) {
            table.hands[table.dealer] |= CardSet::of(details.upcard);
            (details.stage, details.took_upcard) = (Stage::DealerDiscard, true);
            (table.phase, table.turn) = (Phase::Discard, table.dealer);
        } else {
            self.after_dealer(position);
        }
    }

    #[inline]
    fn after_dealer(&self, position: &mut Position<Euchre>) {
        let Position { table, details } = position;
        match table.declarer {
            Some(maker) if self.partners_best && details.alone => {
                (details.stage, table.phase, table.turn) =
                    (Stage::PartnersGift, Phase::Discard, partner_of(maker));
            }
            _ => self.begin_play(position),
        }
    }

    #[inline]
    fn begin_play(&self, Position { table, details }: &mut Position<Euchre>) {
        let leader = match table.declarer {
            Some(maker) if details.alone && self.lead_left_of_maker => table.active.after(maker),
            _ => table.eldest(),
        };
        details.stage = Stage::Play;
        table.begin_play(leader, HAND_SIZE as u8);
    }

    #[inline]
    pub(super) fn discards_now(&self, Position { table, details }: &Position<Euchre>) -> CardSet {
        match details.stage {
            Stage::DealerDiscard if !self.discard_upcard => table.hand().without(details.upcard),
            Stage::Burying => table.hand() & LOW_CARDS,
            _ => table.hand(),
        }
    }

    #[inline]
    pub(super) fn go_on_from_discard(&self, position: &mut Position<Euchre>) {
        let Position { table, details } = position;
        match details.stage {
            Stage::DealerDiscard => self.after_dealer(position),
            Stage::Burying if table.discards.len() < UNDER_CARDS => {}
            Stage::Burying => {
                table.hands[table.turn] |= details.kitty;
                (details.stage, table.phase, table.turn) =
                    (Stage::FirstRound, Phase::Call, table.eldest());
            }
            Stage::PartnersGift => {
                table.deliver();
                (details.stage, table.turn) = (Stage::MakerDiscard, partner_of(table.turn));
            }
            _ => self.begin_play(position),
        }
    }
}

pub(super) fn objection(stage: Stage, action: Action) -> &'static str {
    match (stage, action) {
        (Stage::Burying, _) => "only cards below the jack go under",
        (_, Action::Card(_)) => "the dealer keeps the upcard",
        (Stage::GoingUnder, Action::Call(UNDER)) => "going under takes three cards below the jack",
        (Stage::GoingUnder, _) => "each player must first say whether to go under",
        (Stage::BlindCall, _) => "the joker is turned up, so the dealer must name a suit blind",
        (Stage::DealerAlone, _) => "the dealer must say whether to play alone",
        (Stage::Defence, _) => "a defender must say whether to defend alone",
        (_, Action::Call(UNDER)) => "the time to go under is past",
        (_, Action::Call(ALONE | PARTNER)) => "that is a defender's answer to a lone maker",
        (Stage::FirstRound, Action::Call(ORDER)) => {
            "the dealer's partner may only order alone (canadian_loner)"
        }
        (Stage::FirstRound, Action::Call(NO_TRUMP | NO_TRUMP_ALONE)) => {
            "no trump is called only in the second round"
        }
        (Stage::FirstRound, _) => "a suit is named only in the second round",
        (_, Action::Call(PASS)) => "the dealer must name a suit (stick_the_dealer)",
        _ => "the upcard was turned down, so its suit cannot be trump",
    }
}

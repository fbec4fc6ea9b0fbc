//! The calls of Spades, and how a deal and a match go on.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, CardSet, Context, Contract, DealError, Dealing, EventSlot,
    Fact, Facts, Game, LeadBan, OptionError, OptionSpec, Options, Position, ScoreLine, Scores,
    Seat, SeatSet, Stock, Suit, Table, TrickRules, per_team,
};

use super::*;

use crate::common::{ahead_at_target, check_unwon};

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 13;

pub const NIL: Call = bid(0);

pub const fn bid(tricks: u8) -> Call {
    Call::new(tricks as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// By seat; 0 is nil.
    pub bids: [Option<u8>; 4],
    /// By team, as the deal began.
    pub bags: [i64; 2],
}

impl Game for Spades {
    type Details = Details;
    /// Each team's bags.
    type Carry = [i64; 2];
    type Events = [EventSlot; 56];

    const NAME: &'static str = "spades";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "nil", "bid1", "bid2", "bid3", "bid4", "bid5", "bid6", "bid7", "bid8", "bid9", "bid10",
        "bid11", "bid12", "bid13",
    ];
    const CARRY: Option<&'static str> = Some("bags");

    fn from_options(options: &Options<'_>) -> Result<Spades, OptionError> {
        Spades::read(options)
    }

    #[inline]
    fn players(&self) -> usize {
        4
    }

    #[inline]
    fn team_count(&self) -> usize {
        2
    }

    #[inline]
    fn deck(&self) -> CardSet {
        CardSet::STANDARD
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(NIL, bid(13))
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, &[])
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            lead_ban: self.break_spades.then_some(LeadBan::TRUMPS),
            ..TrickRules::following(&ACE_HIGH)
        }
    }

    #[inline]
    fn start(&self, table: &mut Table, _: &Stock<'_>, context: &Context<Spades>) -> Details {
        table.contract = Contract::Trump(Suit::Spades);
        Details { bids: [None; 4], bags: context.carry }
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Spades>, call: Call) {
        let Position { table, details } = position;
        details.bids[table.turn.index()] = Some(call.index() as u8);
        if table.turn == table.dealer {
            table.begin_play(table.eldest(), HAND_SIZE as u8);
        } else {
            table.pass_turn();
        }
    }

    fn objection(&self, _: &Position<Spades>, _: Action) -> String {
        "each player bids once".into()
    }

    #[inline(always)]
    fn points(&self, position: &Position<Spades>) -> Scores {
        let teams = [0, 1].map(|team| self.settle(position, team).points());
        Scores::from_fn(4, |seat| teams[self.team(seat)])
    }

    fn explain(&self, position: &Position<Spades>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn facts(&self, position: &Position<Spades>) -> Facts {
        let Position { table, details } = position;
        vec![
            ("bids", Fact::List(details.bids.map(Fact::number).into())),
            ("bags", self.carry_fact(details.bags)),
            ("broken", Fact::Flag(table.played.meets(CardSet::suit(Suit::Spades)))),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Spades>, _: Seat) -> Details {
        position.details
    }

    fn read_carry(&self, numbers: Option<&[i64]>) -> Result<[i64; 2], DealError> {
        let bags = per_team(self, "bags", numbers.unwrap_or(&[0; 4]))?.0;
        if bags.iter().any(|&bags| bags < 0) {
            return Err(DealError::Rule("bags cannot be below zero".into()));
        }
        match self.bag_limit {
            Some(limit) if bags.iter().any(|&bags| bags >= limit.into()) => {
                Err(DealError::Rule(format!("bags must be fewer than the bag_limit of {limit}")))
            }
            _ => Ok([bags[0], bags[1]]),
        }
    }

    fn carry_fact(&self, bags: [i64; 2]) -> Fact {
        Fact::per_seat(4, |seat| Fact::Number(bags[self.team(seat)]))
    }

    fn check_match(&self, context: &Context<Spades>) -> Result<(), DealError> {
        check_unwon(ahead_at_target(self, &context.scores, self.target), self.target)
    }

    fn carry_after(&self, position: &Position<Spades>) -> [i64; 2] {
        [0, 1].map(|team| self.settle(position, team).bags_left)
    }

    fn winners(&self, _: &Position<Spades>, _: &Scores, after: &Scores) -> SeatSet {
        ahead_at_target(self, after, self.target)
    }
}

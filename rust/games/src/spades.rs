//! Spades, as `docs/rules/spades.md` has it.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, CardSet, Context, DealError, Fact, Game, OptionError, Options,
    Position, Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules, per_team,
};

use crate::common::{ahead_at_target, check_unwon};

pub const NIL: Call = bid(0);
pub const BAG_PENALTY: i64 = 100;
const MAX_SETTING: i64 = 1_000_000;

pub const fn bid(tricks: u8) -> Call {
    Call::new(tricks as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spades {
    pub break_spades: bool,
    pub nil_tricks_help: bool,
    pub nil_bonus: i64,
    pub bag_limit: Option<u32>,
    pub target: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Own {
    /// By seat; 0 is nil.
    pub bids: [Option<u8>; 4],
    /// By team, as the deal began.
    pub bags: [i64; 2],
}

impl Spades {
    /// The points of `team`, and the bags that it is left with, when its two seats take `tricks`.
    #[inline]
    pub fn settle(&self, own: &Own, team: usize, tricks: [u8; 2]) -> (i64, i64) {
        let (mut points, mut contract, mut towards, mut new_bags) = (0, 0, 0, 0);
        for (bid, tricks) in [own.bids[team], own.bids[team + 2]].into_iter().zip(tricks) {
            let (bid, tricks) = (i64::from(bid.unwrap_or(0)), i64::from(tricks));
            // Products and not branches, which random play would mispredict.
            points += i64::from(bid == 0) * (2 * i64::from(tricks == 0) - 1) * self.nil_bonus;
            contract += bid;
            let helping = tricks * i64::from((bid > 0) | self.nil_tricks_help);
            (towards, new_bags) = (towards + helping, new_bags + tricks - helping);
        }
        points += if towards >= contract { 10 * contract } else { -10 * contract };
        new_bags += (towards - contract).max(0);
        let bags = own.bags[team] + new_bags;
        match self.bag_limit.map(i64::from) {
            Some(limit) if bags >= limit => {
                (points + new_bags - BAG_PENALTY * (bags / limit), bags % limit)
            }
            _ => (points + new_bags, bags),
        }
    }

    #[inline]
    fn settle_teams(&self, position: &Position<Spades>) -> [(i64, i64); 2] {
        let tricks = &position.table.tricks.0;
        [0, 1].map(|team| self.settle(&position.own, team, [tricks[team], tricks[team + 2]]))
    }
}

impl Game for Spades {
    type Own = Own;
    /// Each team's bags.
    type Carry = [i64; 2];

    const NAME: &'static str = "spades";
    const CALLS: &'static [&'static str] = &[
        "nil", "bid1", "bid2", "bid3", "bid4", "bid5", "bid6", "bid7", "bid8", "bid9", "bid10",
        "bid11", "bid12", "bid13",
    ];
    const HAND: usize = 13;
    const CARRY: Option<&'static str> = Some("bags");

    fn from_options(options: &Options) -> Result<Spades, OptionError> {
        Ok(Spades {
            break_spades: options.flag("break_spades", true)?,
            nil_tricks_help: options.flag("nil_tricks_help", false)?,
            nil_bonus: options.number("nil_bonus", 100, 0..=MAX_SETTING)?,
            bag_limit: options.limit("bag_limit", 10, MAX_SETTING)?.map(|limit| limit as u32),
            target: options.target(500)?,
        })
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
        CardSet::ALL
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(NIL, bid(13))
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules { break_trumps: self.break_spades, ..TrickRules::following(&ACE_HIGH) }
    }

    #[inline]
    fn start(&self, table: &mut Table, _: &Stock, bags: [i64; 2]) -> Own {
        table.trump = Some(Suit::Spades);
        Own { bids: [None; 4], bags }
    }

    #[inline]
    fn legal_calls(&self, _: &Position<Spades>) -> CallSet {
        self.calls()
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Spades>, call: Call) {
        let Position { table, own } = position;
        own.bids[table.turn.index()] = Some(call.index() as u8);
        if table.turn == table.dealer {
            table.begin_play(table.eldest(), Spades::HAND as u8);
        } else {
            table.pass_turn();
        }
    }

    fn objection(&self, _: &Position<Spades>, _: Action) -> String {
        "each player bids once".into()
    }

    #[inline(always)]
    fn points(&self, position: &Position<Spades>) -> Scores {
        let teams = self.settle_teams(position);
        Scores::from_fn(4, |seat| teams[self.team(seat)].0)
    }

    fn facts(&self, position: &Position<Spades>) -> Vec<Fact> {
        let Position { table, own } = position;
        vec![
            Fact::List(own.bids.map(Fact::number).into()),
            self.carry_fact(own.bags),
            Fact::Flag(table.played.meets(CardSet::suit(Suit::Spades))),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Spades>, _: Seat) -> Own {
        position.own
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
        self.settle_teams(position).map(|(_, bags)| bags)
    }

    fn winners(&self, _: &Position<Spades>, _: &Scores, after: &Scores) -> SeatSet {
        ahead_at_target(self, after, self.target)
    }
}

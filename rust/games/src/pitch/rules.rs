//! The calls of Auction Pitch, and how a deal and a match go on.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, CardSet, Context, DealError, Dealing, EventSlot, Fact, Facts,
    Game, OptionError, OptionSpec, Options, PerSeat, Phase, Position, ScoreLine, Scores, Seat,
    SeatSet, Stock, Table, TrickRules,
};

use super::*;

use crate::common::{at_target, check_unwon};

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 6;

/// The bid for all four points and every trick.
pub const SMUDGE: u8 = 5;

pub const fn bid(points: u8) -> Call {
    Call::new(points as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// The highest bid so far, and who made it.
    pub bid: Option<(u8, Seat)>,
    /// The hands as dealt, which decide High and Low.
    pub dealt: PerSeat<CardSet>,
}

impl Game for Pitch {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 56];

    const NAME: &'static str = "pitch";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &["pass", "bid1", "bid2", "bid3", "bid4", "bid5"];
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options<'_>) -> Result<Pitch, OptionError> {
        Pitch::read(options)
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        if self.partnerships { self.players() / 2 } else { self.players() }
    }

    #[inline]
    fn deck(&self) -> CardSet {
        CardSet::STANDARD
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(bid(self.min_bid), bid(if self.smudge { SMUDGE } else { 4 })).with(PASS)
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, &[])
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            may_trump: !self.must_follow,
            lead_names_trump: true,
            ..TrickRules::following(&ACE_HIGH)
        }
    }

    #[inline]
    fn start(&self, table: &mut Table, _: &Stock<'_>, _: &Context<Pitch>) -> Details {
        Details { bid: None, dealt: table.hands }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Pitch>) -> CallSet {
        let dealing = position.table.turn == position.table.dealer;
        let Some((highest, _)) = position.details.bid else {
            return self.calls().without(PASS).with_if(PASS, !(dealing && self.dealer_must_bid));
        };
        let least = if dealing && self.dealer_may_steal { highest } else { highest + 1 };
        self.calls() & CallSet::span(bid(least), bid(SMUDGE)).with(PASS)
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Pitch>, call: Call) {
        let Position { table, details } = position;
        if call != PASS {
            details.bid = Some((call.index() as u8, table.turn));
        }
        if table.turn != table.dealer {
            table.pass_turn();
        } else if let Some((_, declarer)) = details.bid {
            table.declarer = Some(declarer);
            table.begin_play(declarer, HAND_SIZE as u8);
        } else {
            table.phase = Phase::Over;
        }
    }

    fn objection(&self, position: &Position<Pitch>, _: Action) -> String {
        let steals = self.dealer_may_steal && position.table.turn == position.table.dealer;
        match position.details.bid {
            None => "the dealer must bid when all others pass (dealer_must_bid)".into(),
            Some((highest, _)) if steals => format!("the dealer's bid must be at least {highest}"),
            Some((highest, _)) => format!("a bid must be higher than {highest}"),
        }
    }

    #[inline]
    fn points(&self, position: &Position<Pitch>) -> Scores {
        self.points_for(position, self.honours(position))
    }

    fn explain(&self, position: &Position<Pitch>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn facts(&self, position: &Position<Pitch>) -> Facts {
        let bid = Fact::number(position.details.bid.map(|(bid, _)| bid));
        let honours = ["high", "low", "jack", "game_point"]
            .into_iter()
            .zip(self.honours(position).map(Fact::seat));
        [("bid", bid)].into_iter().chain(honours).collect()
    }

    #[inline]
    fn conceal(&self, position: &Position<Pitch>, seat: Seat) -> Details {
        let Position { table, details } = position;
        let seen = table.played | table.hands[seat];
        Details { bid: details.bid, dealt: PerSeat(details.dealt.0.map(|hand| hand & seen)) }
    }

    fn check_match(&self, context: &Context<Pitch>) -> Result<(), DealError> {
        if self.must_bid_to_win {
            return Ok(());
        }
        check_unwon(at_target(self, &context.scores, self.target), self.target)
    }

    fn next_dealer(&self, position: &Position<Pitch>) -> Seat {
        let table = &position.table;
        if table.declarer.is_none() { table.dealer } else { table.eldest() }
    }

    fn winners(&self, position: &Position<Pitch>, before: &Scores, after: &Scores) -> SeatSet {
        let Some(declarer) = position.table.declarer else { return SeatSet::EMPTY };
        let bidders = self.partners(declarer);
        if after[declarer] > before[declarer] && after[declarer] >= self.target {
            return bidders;
        } else if self.must_bid_to_win {
            return SeatSet::EMPTY;
        }
        let mut scores = *before;
        for seat in self.honours(position).into_iter().flatten() {
            let team = Seat::new(self.team(seat));
            scores[team] += 1;
            if !bidders.contains(seat) && scores[team] >= self.target {
                return self.partners(seat);
            }
        }
        SeatSet::EMPTY
    }
}

//! Auction Pitch, as `docs/rules/pitch.md` has it.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, Card, CardSet, Context, DealError, Fact, Game, OptionError,
    Options, PerSeat, Phase, Position, Rank, Scores, Seat, SeatSet, Stock, Table, TrickRules,
};

pub use crate::common::PASS;
use crate::common::{at_target, check_unwon};

/// The bid for all four points and every trick.
pub const SMUDGE: u8 = 5;

pub const fn bid(points: u8) -> Call {
    Call::new(points as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pitch {
    pub players: u8,
    pub partnerships: bool,
    pub min_bid: u8,
    pub dealer_may_steal: bool,
    pub dealer_must_bid: bool,
    pub low_to_taker: bool,
    pub jack_counts: bool,
    pub smudge: bool,
    pub must_follow: bool,
    pub must_bid_to_win: bool,
    pub target: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Own {
    /// The highest bid so far, and who made it.
    pub bid: Option<(u8, Seat)>,
    /// The hands as dealt, which decide High and Low.
    pub dealt: PerSeat<CardSet>,
}

/// Who has High, Low, Jack and Game, in that order. Game goes to a team's lowest seat.
pub type Honours = [Option<Seat>; 4];

impl Pitch {
    /// What a card of `rank` counts towards Game.
    #[inline]
    pub fn rank_value(&self, rank: Rank) -> u32 {
        match rank {
            Rank::Ten => 10,
            Rank::Ace => 4,
            Rank::King => 3,
            Rank::Queen => 2,
            Rank::Jack => self.jack_counts.into(),
            _ => 0,
        }
    }

    /// What `cards` count towards Game.
    #[inline]
    pub fn count(&self, cards: CardSet) -> u32 {
        let ranks = [Rank::Ten, Rank::Jack, Rank::Queen, Rank::King, Rank::Ace];
        let of_rank = |rank: Rank| {
            let each_suit = (cards & CardSet::rank(rank)).bits() >> rank.index();
            each_suit * u64::from(self.rank_value(rank))
        };
        (ranks.map(of_rank).iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }

    /// Who earned each point, once the last trick has been played.
    #[inline]
    pub fn honours(&self, position: &Position<Pitch>) -> Honours {
        self.honours_counting(position, |seat| self.count(position.table.taken[seat]))
    }

    /// The lowest seat of the team that earns Game, given what each seat's tricks count.
    #[inline]
    pub fn game_point(&self, count: impl Fn(Seat) -> u32) -> Option<Seat> {
        let (mut most, mut next, teams) = (0, 0, self.team_count());
        for team in 0..teams {
            let partner = if self.partnerships { count(Seat::new(team + teams)) } else { 0 };
            // The team rides below its count, so that the search needs no branch.
            let entry = (count(Seat::new(team)) + partner) << 8 | team as u32;
            (most, next) = (most.max(entry), next.max(most.min(entry)));
        }
        (most >> 8 > next >> 8).then_some(Seat::new(most as usize & 0xff))
    }

    /// As [`honours`](Pitch::honours), given what each seat's tricks count. Of the cards taken, it
    /// reads only Low and the jack.
    #[inline]
    pub fn honours_counting(
        &self,
        position: &Position<Pitch>,
        count: impl Fn(Seat) -> u32,
    ) -> Honours {
        let Position { table, own } = position;
        let Some(trump) = table.trump.filter(|_| position.is_over()) else { return [None; 4] };
        let owner = |piles: &PerSeat<CardSet>, card: Option<Card>| {
            let card = card?;
            let holders = (0..self.players()).map(Seat::new);
            holders
                .fold(SeatSet::EMPTY, |set, seat| set.with_if(seat, piles[seat].contains(card)))
                .first()
        };
        let trumps = table.played & CardSet::suit(trump);
        [
            owner(&own.dealt, trumps.last()),
            owner(if self.low_to_taker { &table.taken } else { &own.dealt }, trumps.first()),
            owner(&table.taken, Some(Card::new(Rank::Jack, trump))),
            self.game_point(count),
        ]
    }

    /// The points of a finished deal with these `honours`.
    #[inline]
    pub fn points_for(&self, position: &Position<Pitch>, honours: Honours) -> Scores {
        let Some((bid, declarer)) = position.own.bid else { return Scores::default() };
        let all_tricks = position.table.tricks_of(self.partners(declarer)) == Pitch::HAND as u8;
        self.settle((bid, declarer), honours, all_tricks)
    }

    /// The points when `declarer` bid `bid` and that team took every trick or did not.
    #[inline]
    pub fn settle(
        &self,
        (bid, declarer): (u8, Seat),
        honours: Honours,
        all_tricks: bool,
    ) -> Scores {
        // Who earns what is a matter of luck, so nothing here branches on it.
        let team_of = |seat: Option<Seat>| seat.map_or(SeatSet::EMPTY, |seat| self.partners(seat));
        let [high, low, jack, game] = honours;
        let teams = [team_of(high), team_of(low), team_of(jack), team_of(game)];
        let earned = |seat| teams.iter().map(|team| i64::from(team.contains(seat))).sum::<i64>();
        let ours = earned(declarer) + i64::from(bid == SMUDGE && all_tricks);
        let ours = if ours >= bid.into() { ours } else { -i64::from(bid) };
        let mut points = Scores::from_fn(self.players(), earned);
        self.partners(declarer).iter().for_each(|seat| points[seat] = ours);
        points
    }
}

impl Game for Pitch {
    type Own = Own;
    type Carry = ();

    const NAME: &'static str = "pitch";
    const CALLS: &'static [&'static str] = &["pass", "bid1", "bid2", "bid3", "bid4", "bid5"];
    const HAND: usize = 6;
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options) -> Result<Pitch, OptionError> {
        let players = options.number("players", 4, 2..=8)? as u8;
        let partnerships = options.flag("partnerships", false)?;
        if partnerships && !matches!(players, 4 | 6 | 8) {
            return Err(options.refuse("players", "4, 6 or 8 with partnerships"));
        }
        Ok(Pitch {
            players,
            partnerships,
            min_bid: options.number_where("min_bid", 2, "1 or 2", |bid| matches!(bid, 1 | 2))?
                as u8,
            dealer_may_steal: options.flag("dealer_may_steal", false)?,
            dealer_must_bid: options.flag("dealer_must_bid", false)?,
            low_to_taker: options.switch("low_to", "holder", "taker")?,
            jack_counts: options.flag("jack_counts", true)?,
            smudge: options.flag("smudge", false)?,
            must_follow: options.flag("must_follow", false)?,
            must_bid_to_win: options.flag("must_bid_to_win", false)?,
            target: options.target(11)?,
        })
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
        CardSet::ALL
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(bid(self.min_bid), bid(if self.smudge { SMUDGE } else { 4 })).with(PASS)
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
    fn start(&self, table: &mut Table, _: &Stock, (): ()) -> Own {
        Own { bid: None, dealt: table.hands }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Pitch>) -> CallSet {
        let dealing = position.table.turn == position.table.dealer;
        let Some((highest, _)) = position.own.bid else {
            return self.calls().without(PASS).with_if(PASS, !(dealing && self.dealer_must_bid));
        };
        let least = if dealing && self.dealer_may_steal { highest } else { highest + 1 };
        self.calls() & CallSet::span(bid(least), bid(SMUDGE)).with(PASS)
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Pitch>, call: Call) {
        let Position { table, own } = position;
        if call != PASS {
            own.bid = Some((call.index() as u8, table.turn));
        }
        if table.turn != table.dealer {
            table.pass_turn();
        } else if let Some((_, declarer)) = own.bid {
            table.declarer = Some(declarer);
            table.begin_play(declarer, Pitch::HAND as u8);
        } else {
            table.phase = Phase::Over;
        }
    }

    fn objection(&self, position: &Position<Pitch>, _: Action) -> String {
        let steals = self.dealer_may_steal && position.table.turn == position.table.dealer;
        match position.own.bid {
            None => "the dealer must bid when all others pass (dealer_must_bid)".into(),
            Some((highest, _)) if steals => format!("the dealer's bid must be at least {highest}"),
            Some((highest, _)) => format!("a bid must be higher than {highest}"),
        }
    }

    #[inline]
    fn points(&self, position: &Position<Pitch>) -> Scores {
        self.points_for(position, self.honours(position))
    }

    fn facts(&self, position: &Position<Pitch>) -> Vec<Fact> {
        let bid = Fact::number(position.own.bid.map(|(bid, _)| bid));
        [bid].into_iter().chain(self.honours(position).map(Fact::seat)).collect()
    }

    #[inline]
    fn conceal(&self, position: &Position<Pitch>, seat: Seat) -> Own {
        let Position { table, own } = position;
        let seen = table.played | table.hands[seat];
        Own { bid: own.bid, dealt: PerSeat(own.dealt.0.map(|hand| hand & seen)) }
    }

    fn read_carry(&self, _: Option<&[i64]>) -> Result<(), DealError> {
        Ok(())
    }

    fn check_match(&self, context: &Context<Pitch>) -> Result<(), DealError> {
        if self.must_bid_to_win {
            return Ok(());
        }
        check_unwon(at_target(self, &context.scores, self.target), self.target)
    }

    fn carry_after(&self, _: &Position<Pitch>) {}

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

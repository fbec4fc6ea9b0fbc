//! The calls of Austrian Préférence, and how a deal and a match go on.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, CardSet, Context, DealError, Dealing, EventSlot, Fact, Facts,
    Game, OptionError, OptionSpec, Options, Phase, Position, Rank, ScoreLine, Scores, Seat,
    SeatSet, Stock, Suit, Table, TrickRules,
};

use super::*;

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// The pot as the deal began, after the stake.
    pub pot: i64,
    pub talon: CardSet,
    pub stage: Stage,
    pub spoken: SeatSet,
    pub passed: SeatSet,
    pub said_hand: SeatSet,
    /// The highest numbered bid so far, and who holds it.
    pub bid: Option<(u8, Seat)>,
    /// The number of the last suit named for a hand game, and who named it.
    pub named: Option<(u8, Seat)>,
}

/// The declarer, unless the deal is a hand game.
#[inline]
pub fn talon_taker(position: &Position<Preference>) -> Option<Seat> {
    position.table.declarer.filter(|_| position.details.said_hand.is_empty())
}

impl Game for Preference {
    type Details = Details;
    /// The pot.
    type Carry = i64;
    type Events = [EventSlot; 48];

    const NAME: &'static str = "preference";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "pass", "bid1", "bid2", "bid3", "bid4", "hand", "clubs", "spades", "diamonds", "hearts",
        "play", "home",
    ];
    const CARRY: Option<&'static str> = Some("pot");

    fn from_options(options: &Options<'_>) -> Result<Preference, OptionError> {
        Preference::read(options)
    }

    #[inline(always)]
    fn usual(self) -> Preference {
        Preference { beat: forehand_core::Beat::Always, one_round: false, ..self }
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        self.players()
    }

    #[inline]
    fn deck(&self) -> CardSet {
        CardSet::from_rank(Rank::Seven)
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(PASS, HOME)
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, &[2])
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules { must_trump: true, beat: self.beat, ..TrickRules::following(&ACE_HIGH) }
    }

    fn match_deals(&self) -> u32 {
        12
    }

    #[inline]
    fn dealt_in(&self, dealer: Seat) -> SeatSet {
        if self.players == 4 { self.seats().without(dealer) } else { self.seats() }
    }

    #[inline]
    fn start(&self, _: &mut Table, stock: &Stock<'_>, context: &Context<Preference>) -> Details {
        Details {
            pot: context.carry,
            talon: stock.piles[0],
            stage: Stage::Auction,
            spoken: SeatSet::EMPTY,
            passed: SeatSet::EMPTY,
            said_hand: SeatSet::EMPTY,
            bid: None,
            named: None,
        }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Preference>) -> CallSet {
        auction::legal(self, position)
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Preference>, call: Call) {
        auction::apply(self, position, call);
    }

    #[inline]
    fn pile_taker(&self, position: &Position<Preference>, _: usize) -> Option<Seat> {
        talon_taker(position)
    }

    #[inline]
    fn after_discard(&self, position: &mut Position<Preference>) {
        if position.table.hand().len() == HAND_SIZE {
            position.table.phase = Phase::Call;
        }
    }

    fn objection(&self, position: &Position<Preference>, action: Action) -> String {
        match action {
            Action::Call(call) => {
                auction::objection(&position.details, call, self.legal_calls(position))
            }
            Action::Card(_) => "only a card in hand can be discarded".into(),
        }
    }

    #[inline]
    fn side(&self, position: &Position<Preference>, seat: Seat) -> SeatSet {
        let dealt_in = self.dealt_in(position.table.dealer);
        match position.table.declarer {
            Some(declarer) if seat != declarer && dealt_in.contains(seat) => {
                dealt_in.without(declarer)
            }
            _ => SeatSet::of(seat),
        }
    }

    #[inline]
    fn side_tricks(&self, position: &Position<Preference>, seat: Seat) -> u8 {
        self.side(position, seat).iter().map(|member| credited(&position.table, member)).sum()
    }

    #[inline]
    fn points(&self, position: &Position<Preference>) -> Scores {
        self.score(position)
    }

    fn explain(&self, position: &Position<Preference>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<Preference>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    #[inline(always)]
    fn named_suit(call: Call) -> Option<(Call, Suit)> {
        let step = call.index().checked_sub(name(1).index())?;
        Some((name(1), *SUITS.get(step)?))
    }

    fn facts(&self, position: &Position<Preference>) -> Facts {
        let details = &position.details;
        vec![
            ("pot", Fact::Number(details.pot)),
            ("played_for", Fact::Number(self.played_for(details))),
            ("bid", Fact::number(details.bid.map(|(number, _)| number))),
            ("hand_game", Fact::Flag(!details.said_hand.is_empty())),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Preference>, seat: Seat) -> Details {
        let (details, took_talon) = (&position.details, talon_taker(position) == Some(seat));
        Details { talon: if took_talon { details.talon } else { CardSet::EMPTY }, ..*details }
    }

    fn read_carry(&self, numbers: Option<&[i64]>) -> Result<i64, DealError> {
        match numbers {
            None => Ok(0),
            Some(&[pot]) if pot >= 0 && pot % 10 == 0 => Ok(pot),
            Some(_) => Err(DealError::Rule("the pot must be a multiple of 10, not below 0".into())),
        }
    }

    fn carry_fact(&self, pot: i64) -> Fact {
        Fact::Number(pot)
    }

    fn check_deal(&self, pot: i64) -> Result<(), DealError> {
        if pot == 0 {
            return Err(DealError::Rule("a deal's pot holds the stake, so it cannot be 0".into()));
        }
        Ok(())
    }

    fn check_match(&self, context: &Context<Preference>) -> Result<(), DealError> {
        match context.scores.0.iter().sum::<i64>() + context.carry {
            0 => Ok(()),
            sum => Err(DealError::Rule(format!("the scores and the pot must sum to 0, not {sum}"))),
        }
    }

    fn is_redealt(&self, position: &Position<Preference>) -> bool {
        self.redeal && position.table.declarer.is_none()
    }

    fn next_dealer(&self, position: &Position<Preference>) -> Seat {
        let dealer = position.table.dealer;
        if self.is_redealt(position) { dealer } else { dealer.plus(1, self.players()) }
    }

    fn open_deal(&self, context: &mut Context<Preference>) {
        context.scores[context.dealer] -= self.stake;
        context.carry += self.stake;
    }

    fn carry_after(&self, position: &Position<Preference>) -> i64 {
        position.details.pot - self.points(position).0.iter().sum::<i64>()
    }
}

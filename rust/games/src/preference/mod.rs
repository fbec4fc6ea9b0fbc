//! Austrian Préférence, as `docs/rules/preference.md` has it.

mod auction;

use forehand_core::{
    ACE_HIGH, Action, Beat, Call, CallSet, CardSet, Context, DealError, Fact, Game, OptionError,
    Options, Phase, Position, Rank, Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules,
};

pub use self::auction::{HAND, HOME, PLAY, SUITS, Stage, bid, name};
pub use crate::common::PASS;

/// The most that a deal is played for. With it, no match can overflow a score.
const MAX_TOKENS: i64 = 10_i64.pow(12);
/// The tricks that a declarer needs, and that a defender who plays needs.
pub const DECLARER_QUOTA: u8 = 6;
pub const DEFENDER_QUOTA: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference {
    pub players: u8,
    pub stake: i64,
    /// The most of the pot that one deal is played for, in tokens.
    pub lock: i64,
    pub premium: i64,
    pub holding: bool,
    pub must_beat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Own {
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

impl Preference {
    /// The part of the pot that the deal is played for.
    #[inline]
    pub fn played_for(&self, own: &Own) -> i64 {
        own.pot.min(self.lock)
    }

    /// What each seat draws from the pot, less what it pays in; and whether the declarer made it.
    #[inline]
    fn draws(&self, position: &Position<Preference>, declarer: Seat) -> (Scores, bool) {
        let Position { table, own } = position;
        let stakes = self.played_for(own);
        let unopposed = table.active == SeatSet::of(declarer);
        let mut tricks = table.tricks;
        if unopposed {
            tricks[declarer] = Preference::HAND as u8;
        }
        let mut draws = Scores::default();
        for seat in table.active {
            let (quota, fine) = if seat == declarer {
                (DECLARER_QUOTA, 2 * stakes)
            } else {
                (DEFENDER_QUOTA, stakes)
            };
            let fine = if tricks[seat] < quota { fine } else { 0 };
            draws[seat] = stakes / 10 * i64::from(tricks[seat]) - fine;
        }
        (draws, tricks[declarer] >= DECLARER_QUOTA)
    }
}

impl Game for Preference {
    type Own = Own;
    /// The pot.
    type Carry = i64;

    const NAME: &'static str = "preference";
    const CALLS: &'static [&'static str] = &[
        "pass", "bid1", "bid2", "bid3", "bid4", "hand", "clubs", "spades", "diamonds", "hearts",
        "play", "home",
    ];
    const HAND: usize = 10;
    const STOCK_PILES: &'static [usize] = &[2];
    const MATCH_DEALS: u32 = 12;
    const CARRY: Option<&'static str> = Some("pot");

    fn from_options(options: &Options) -> Result<Preference, OptionError> {
        let tens = |stake| (10..=MAX_TOKENS).contains(&stake) && stake % 10 == 0;
        let allowed = format!("a multiple of 10 from 10 to {MAX_TOKENS}");
        let stake = options.number_where("stake", 10, &allowed, tens)?;
        let pot_lock = options.limit("pot_lock", 10, MAX_TOKENS)?;
        if pot_lock.is_some_and(|stakes| stakes > MAX_TOKENS / stake) {
            let allowed = format!("None or at most {} with a stake of {stake}", MAX_TOKENS / stake);
            return Err(options.refuse("pot_lock", allowed));
        }
        let players = options.number_where("players", 3, "3 or 4", |n| matches!(n, 3 | 4))?;
        Ok(Preference {
            players: players as u8,
            stake,
            lock: pot_lock.map_or(MAX_TOKENS, |stakes| stakes * stake),
            premium: options.number("premium", 5, 0..=MAX_TOKENS)?,
            holding: options.flag("holding", false)?,
            must_beat: options.flag("must_beat", true)?,
        })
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
    fn trick_rules(&self) -> TrickRules {
        let beat = if self.must_beat { Beat::Always } else { Beat::Never };
        TrickRules { must_trump: true, beat, ..TrickRules::following(&ACE_HIGH) }
    }

    #[inline]
    fn dealt_in(&self, dealer: Seat) -> SeatSet {
        if self.players == 4 { self.seats().without(dealer) } else { self.seats() }
    }

    #[inline]
    fn start(&self, _: &mut Table, stock: &Stock, pot: i64) -> Own {
        Own {
            pot,
            talon: stock[0],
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
    fn after_discard(&self, position: &mut Position<Preference>) {
        if position.table.hand().len() == Preference::HAND {
            position.table.phase = Phase::Call;
        }
    }

    fn objection(&self, position: &Position<Preference>, action: Action) -> String {
        match action {
            Action::Call(call) => {
                auction::objection(&position.own, call, self.legal_calls(position))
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
    fn points(&self, position: &Position<Preference>) -> Scores {
        let table = &position.table;
        let Some(declarer) = table.declarer else { return Scores::default() };
        let (mut points, made) = self.draws(position, declarer);
        if table.trump == Some(Suit::Hearts) {
            let premium = if made { self.premium } else { -self.premium };
            for defender in self.dealt_in(table.dealer).without(declarer) {
                points[defender] -= premium;
                points[declarer] += premium;
            }
        }
        points
    }

    fn facts(&self, position: &Position<Preference>) -> Vec<Fact> {
        let own = &position.own;
        vec![
            Fact::Number(own.pot),
            Fact::Number(self.played_for(own)),
            Fact::number(own.bid.map(|(number, _)| number)),
            Fact::Flag(!own.said_hand.is_empty()),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Preference>, seat: Seat) -> Own {
        let Position { table, own } = position;
        let took_talon = table.declarer == Some(seat) && own.said_hand.is_empty();
        Own { talon: if took_talon { own.talon } else { CardSet::EMPTY }, ..*own }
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

    fn open_deal(&self, context: &mut Context<Preference>) {
        context.scores[context.dealer] -= self.stake;
        context.carry += self.stake;
    }

    fn carry_after(&self, position: &Position<Preference>) -> i64 {
        position.own.pot - self.points(position).0.iter().sum::<i64>()
    }

    fn winners(&self, _: &Position<Preference>, _: &Scores, _: &Scores) -> SeatSet {
        SeatSet::EMPTY
    }
}

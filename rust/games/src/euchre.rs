//! Euchre, as `docs/rules/euchre.md` has it.

use forehand_core::{
    Action, Call, CallSet, Card, CardSet, Context, DealError, Fact, Game, OptionError, Options,
    Phase, Position, Rank, Ranking, Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules, Trump,
};

pub use crate::common::PASS;
use crate::common::{at_target, check_not_negative, check_unwon};

pub const ORDER: Call = Call::new(1);
pub const ORDER_ALONE: Call = Call::new(2);
pub const ALONE: Call = Call::new(11);
pub const PARTNER: Call = Call::new(12);

/// The second-round call that names `suit`.
pub const fn name(suit: Suit, alone: bool) -> Call {
    Call::new(3 + 2 * suit.index() + alone as usize)
}

static RANKING: Ranking = {
    use {Rank::*, Trump::*};
    let trumps = [
        Own(Jack),
        Mate(Jack),
        Own(Ace),
        Own(King),
        Own(Queen),
        Own(Ten),
        Own(Nine),
        Own(Eight),
        Own(Seven),
    ];
    Ranking::new(&[Ace, King, Queen, Jack, Ten, Nine, Eight, Seven], &trumps)
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Euchre {
    pub stick_the_dealer: bool,
    pub canadian_loner: bool,
    pub defend_alone: bool,
    /// Against a lone maker, the lead comes from the maker's left.
    pub lead_left_of_maker: bool,
    pub lowest: Rank,
    pub target: i64,
}

/// Which question a call answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    FirstRound,
    SecondRound,
    /// Trump is made; any call now is a defender's answer to a lone maker.
    Made,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Own {
    pub upcard: Card,
    pub stage: Stage,
    pub alone: bool,
    pub lone_defender: Option<Seat>,
}

impl Euchre {
    #[inline]
    fn make(&self, position: &mut Position<Euchre>, trump: Suit, alone: bool) {
        let Position { table, own } = position;
        (table.trump, table.declarer) = (Some(trump), Some(table.turn));
        (own.stage, own.alone) = (Stage::Made, alone);
        if alone {
            go_alone(table);
        }
        if alone && self.defend_alone { table.pass_turn() } else { self.end_calls(position) }
    }

    #[inline]
    fn end_calls(&self, position: &mut Position<Euchre>) {
        let Position { table, own } = position;
        if table.trump == Some(own.upcard.suit()) && table.active.contains(table.dealer) {
            table.hands[table.dealer] |= CardSet::of(own.upcard);
            (table.phase, table.turn) = (Phase::Discard, table.dealer);
        } else {
            self.begin_play(position);
        }
    }

    #[inline]
    fn begin_play(&self, position: &mut Position<Euchre>) {
        let Position { table, own } = position;
        let leader = match table.declarer {
            Some(maker) if own.alone && self.lead_left_of_maker => table.active.after(maker),
            _ => table.eldest(),
        };
        table.begin_play(leader, Euchre::HAND as u8);
    }

    #[inline]
    fn must_go_alone(&self, table: &Table) -> bool {
        self.canadian_loner && table.turn == table.dealer.plus(2, 4)
    }

    /// The points of the makers and of the defenders, when the makers take `tricks`.
    #[inline]
    pub fn award(own: &Own, tricks: u8) -> (i64, i64) {
        match tricks {
            0..=2 => (0, if own.lone_defender.is_some() { 4 } else { 2 }),
            3 | 4 => (1, 0),
            _ => (if own.alone { 4 } else { 2 }, 0),
        }
    }
}

/// The partner of the seat to act sits out.
#[inline]
fn go_alone(table: &mut Table) {
    table.active = table.active.without(table.turn.plus(2, 4));
}

impl Game for Euchre {
    type Own = Own;
    type Carry = ();

    const NAME: &'static str = "euchre";
    const CALLS: &'static [&'static str] = &[
        "pass",
        "order",
        "order-alone",
        "clubs",
        "clubs-alone",
        "diamonds",
        "diamonds-alone",
        "hearts",
        "hearts-alone",
        "spades",
        "spades-alone",
        "alone",
        "partner",
    ];
    const HAND: usize = 5;
    const STOCK_PILES: &'static [usize] = &[1];

    fn from_options(options: &Options) -> Result<Euchre, OptionError> {
        let sizes = |size| matches!(size, 24 | 28 | 32);
        let deck_size = options.number_where("deck_size", 24, "24, 28 or 32", sizes)?;
        Ok(Euchre {
            stick_the_dealer: options.flag("stick_the_dealer", true)?,
            canadian_loner: options.flag("canadian_loner", false)?,
            defend_alone: options.flag("defend_alone", false)?,
            lead_left_of_maker: options.switch("lone_lead", "left_of_dealer", "left_of_maker")?,
            lowest: Rank::ALL[Rank::ALL.len() - deck_size as usize / 4],
            target: options.target(10)?,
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
        CardSet::from_rank(self.lowest)
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(PASS, if self.defend_alone { PARTNER } else { name(Suit::Spades, true) })
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules::following(&RANKING)
    }

    #[inline]
    fn start(&self, _: &mut Table, stock: &Stock, (): ()) -> Own {
        let upcard = stock[0].first().expect("the stock has a first card");
        Own { upcard, stage: Stage::FirstRound, alone: false, lone_defender: None }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Euchre>) -> CallSet {
        let Position { table, own } = position;
        match own.stage {
            Stage::FirstRound => {
                CallSet::of(PASS).with(ORDER_ALONE).with_if(ORDER, !self.must_go_alone(table))
            }
            Stage::SecondRound => {
                let dead = own.upcard.suit();
                let suits = CallSet::span(name(Suit::Clubs, false), name(Suit::Spades, true));
                let stuck = self.stick_the_dealer && table.turn == table.dealer;
                suits.without(name(dead, false)).without(name(dead, true)).with_if(PASS, !stuck)
            }
            Stage::Made => CallSet::of(ALONE).with(PARTNER),
        }
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Euchre>, call: Call) {
        let Position { table, own } = position;
        match call {
            PASS if table.turn != table.dealer => table.pass_turn(),
            PASS if own.stage == Stage::FirstRound => {
                own.stage = Stage::SecondRound;
                table.pass_turn();
            }
            PASS => table.phase = Phase::Over,
            ORDER | ORDER_ALONE => {
                let trump = own.upcard.suit();
                self.make(position, trump, call == ORDER_ALONE);
            }
            ALONE => {
                own.lone_defender = Some(table.turn);
                go_alone(table);
                self.end_calls(position);
            }
            PARTNER => {
                table.pass_turn();
                if table.declarer == Some(table.turn) {
                    self.end_calls(position);
                }
            }
            _ => {
                let step = call.index() - name(Suit::Clubs, false).index();
                self.make(position, Suit::ALL[step / 2], step % 2 == 1);
            }
        }
    }

    #[inline]
    fn legal_discards(&self, position: &Position<Euchre>) -> CardSet {
        position.table.hand().without(position.own.upcard)
    }

    #[inline]
    fn after_discard(&self, position: &mut Position<Euchre>) {
        self.begin_play(position);
    }

    fn objection(&self, position: &Position<Euchre>, action: Action) -> String {
        match (position.own.stage, action) {
            (_, Action::Card(_)) => "the dealer keeps the upcard",
            (Stage::Made, _) => "a defender must say whether to defend alone",
            (_, Action::Call(ALONE | PARTNER)) => "that is a defender's answer to a lone maker",
            (Stage::FirstRound, Action::Call(ORDER)) => {
                "the dealer's partner may only order alone (canadian_loner)"
            }
            (Stage::FirstRound, _) => "a suit is named only in the second round",
            (Stage::SecondRound, Action::Call(PASS)) => {
                "the dealer must name a suit (stick_the_dealer)"
            }
            (Stage::SecondRound, _) => "the upcard was turned down, so its suit cannot be trump",
        }
        .into()
    }

    fn odd_card(&self, trump: Suit) -> Option<(Card, &'static str)> {
        Some((Card::new(Rank::Jack, trump.mate()), "the left bower"))
    }

    #[inline]
    fn points(&self, position: &Position<Euchre>) -> Scores {
        let Position { table, own } = position;
        let Some(maker) = table.declarer else { return Scores::default() };
        let tricks = table.tricks[maker] + table.tricks[maker.plus(2, 4)];
        let (makers, defenders) = Euchre::award(own, tricks);
        Scores::from_fn(
            4,
            |seat| if self.team(seat) == self.team(maker) { makers } else { defenders },
        )
    }

    fn facts(&self, position: &Position<Euchre>) -> Vec<Fact> {
        let own = &position.own;
        vec![Fact::Card(own.upcard), Fact::Flag(own.alone), Fact::seat(own.lone_defender)]
    }

    #[inline]
    fn conceal(&self, position: &Position<Euchre>, _: Seat) -> Own {
        position.own
    }

    fn read_carry(&self, _: Option<&[i64]>) -> Result<(), DealError> {
        Ok(())
    }

    fn check_match(&self, context: &Context<Euchre>) -> Result<(), DealError> {
        check_not_negative(&context.scores)?;
        check_unwon(at_target(self, &context.scores, self.target), self.target)
    }

    fn carry_after(&self, _: &Position<Euchre>) {}

    fn winners(&self, _: &Position<Euchre>, _: &Scores, after: &Scores) -> SeatSet {
        at_target(self, after, self.target)
    }
}

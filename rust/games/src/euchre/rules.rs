//! The calls of Euchre, and how a deal and a match go on.

use forehand_core::{
    Action, Call, CallSet, Card, CardSet, Context, Contract, DealError, Dealing, EventSlot, Fact,
    Facts, Game, OptionError, OptionSpec, Options, Phase, Position, Rank, Ranking, ScoreLine,
    Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules, Trump,
};

use super::*;

use crate::common::{at_target, check_not_negative, check_unwon};

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 5;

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
        OfSuit(Jack),
        OfMate(Jack),
        OfSuit(Ace),
        OfSuit(King),
        OfSuit(Queen),
        OfSuit(Ten),
        OfSuit(Nine),
        OfSuit(Eight),
        OfSuit(Seven),
    ];
    Ranking::new(&[Ace, King, Queen, Jack, Ten, Nine, Eight, Seven], &trumps)
};

/// Which question a call answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    FirstRound,
    SecondRound,
    /// Trump is made; any call now is a defender's answer to a lone maker.
    Made,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    pub upcard: Card,
    pub stage: Stage,
    pub alone: bool,
    pub lone_defender: Option<Seat>,
}

impl Details {
    /// The upcard's suit.
    #[inline]
    pub fn turned(&self) -> Suit {
        self.upcard.suit().expect("the deck has no joker")
    }
}

impl Euchre {
    #[inline]
    fn make(&self, position: &mut Position<Euchre>, trump: Suit, alone: bool) {
        let Position { table, details } = position;
        (table.contract, table.declarer) = (Contract::Trump(trump), Some(table.turn));
        (details.stage, details.alone) = (Stage::Made, alone);
        if alone {
            go_alone(table);
        }
        if alone && self.defend_alone { table.pass_turn() } else { self.end_calls(position) }
    }

    #[inline]
    fn end_calls(&self, position: &mut Position<Euchre>) {
        let Position { table, details } = position;
        if table.trump() == Some(details.turned()) && table.active.contains(table.dealer) {
            table.hands[table.dealer] |= CardSet::of(details.upcard);
            (table.phase, table.turn) = (Phase::Discard, table.dealer);
        } else {
            self.begin_play(position);
        }
    }

    #[inline]
    fn begin_play(&self, position: &mut Position<Euchre>) {
        let Position { table, details } = position;
        let leader = match table.declarer {
            Some(maker) if details.alone && self.lead_left_of_maker => table.active.after(maker),
            _ => table.eldest(),
        };
        table.begin_play(leader, HAND_SIZE as u8);
    }

    #[inline]
    fn must_go_alone(&self, table: &Table) -> bool {
        self.canadian_loner && table.turn == table.dealer.plus(2, 4)
    }
}

/// The dealer, once the upcard has been taken up.
#[inline]
pub fn upcard_taker(position: &Position<Euchre>) -> Option<Seat> {
    let Position { table, details } = position;
    let ordered = table.phase != Phase::Call && table.trump() == Some(details.turned());
    (ordered && table.active.contains(table.dealer)).then_some(table.dealer)
}

/// The partner of the seat to act sits out.
#[inline]
fn go_alone(table: &mut Table) {
    table.active = table.active.without(table.turn.plus(2, 4));
}

impl Game for Euchre {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 32];

    const NAME: &'static str = "euchre";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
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

    fn from_options(options: &Options<'_>) -> Result<Euchre, OptionError> {
        Euchre::read(options)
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
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, &[1])
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules::following(&RANKING)
    }

    #[inline]
    fn start(&self, _: &mut Table, stock: &Stock<'_>, _: &Context<Euchre>) -> Details {
        let upcard = stock.piles[0].first().expect("the stock has a first card");
        Details { upcard, stage: Stage::FirstRound, alone: false, lone_defender: None }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Euchre>) -> CallSet {
        let Position { table, details } = position;
        match details.stage {
            Stage::FirstRound => {
                CallSet::of(PASS).with(ORDER_ALONE).with_if(ORDER, !self.must_go_alone(table))
            }
            Stage::SecondRound => {
                let dead = details.turned();
                let suits = CallSet::span(name(Suit::Clubs, false), name(Suit::Spades, true));
                let stuck = self.stick_the_dealer && table.turn == table.dealer;
                suits.without(name(dead, false)).without(name(dead, true)).with_if(PASS, !stuck)
            }
            Stage::Made => CallSet::of(ALONE).with(PARTNER),
        }
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Euchre>, call: Call) {
        let Position { table, details } = position;
        match call {
            PASS if table.turn != table.dealer => table.pass_turn(),
            PASS if details.stage == Stage::FirstRound => {
                details.stage = Stage::SecondRound;
                table.pass_turn();
            }
            PASS => table.phase = Phase::Over,
            ORDER | ORDER_ALONE => {
                let trump = details.turned();
                self.make(position, trump, call == ORDER_ALONE);
            }
            ALONE => {
                details.lone_defender = Some(table.turn);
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
        position.table.hand().without(position.details.upcard)
    }

    #[inline]
    fn pile_taker(&self, position: &Position<Euchre>, _: usize) -> Option<Seat> {
        upcard_taker(position)
    }

    #[inline]
    fn after_discard(&self, position: &mut Position<Euchre>) {
        self.begin_play(position);
    }

    fn objection(&self, position: &Position<Euchre>, action: Action) -> String {
        match (position.details.stage, action) {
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
        self.score(position)
    }

    fn explain(&self, position: &Position<Euchre>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn facts(&self, position: &Position<Euchre>) -> Facts {
        let details = &position.details;
        vec![
            ("upcard", Fact::Card(details.upcard)),
            ("alone", Fact::Flag(details.alone)),
            ("lone_defender", Fact::seat(details.lone_defender)),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Euchre>, _: Seat) -> Details {
        position.details
    }

    fn check_match(&self, context: &Context<Euchre>) -> Result<(), DealError> {
        check_not_negative(&context.scores)?;
        check_unwon(at_target(self, &context.scores, self.target), self.target)
    }

    fn winners(&self, _: &Position<Euchre>, _: &Scores, after: &Scores) -> SeatSet {
        at_target(self, after, self.target)
    }
}

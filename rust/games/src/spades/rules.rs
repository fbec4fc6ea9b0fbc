//! The cards of Spades, and how its parts make a deal and a match.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, Card, CardSet, Context, Contract, DealError, Dealing,
    Destination, EventSlot, Fact, Facts, Game, LeadBan, OptionError, OptionSpec, Options, Position,
    Rank, Ranking, ScoreLine, Scores, Seat, SeatSet, Stock, Suit, SuitExchange, Table, TrickRules,
    Trump, per_team,
};

use super::*;
use crate::common::check_unwon;

const TWO_OF_CLUBS: Card = Card::new(Rank::Two, Suit::Clubs);
const TWO_OF_HEARTS: Card = Card::new(Rank::Two, Suit::Hearts);

const BIG: Trump = Trump::Fixed(Card::BIG_JOKER);
const LITTLE: Trump = Trump::Fixed(Card::LITTLE_JOKER);
const DEUCE: Trump = Trump::OfSuit(Rank::Two);
const RED_DEUCE: Trump = Trump::Fixed(Card::new(Rank::Two, Suit::Diamonds));

static JOKERS: Ranking = Ranking::ace_high_with(&[BIG, LITTLE], 0);
static JOKERS_AND_DEUCE: Ranking = Ranking::ace_high_with(&[BIG, LITTLE, DEUCE], 0);
static JOKERS_AND_DEUCES: Ranking = Ranking::ace_high_with(&[BIG, LITTLE, RED_DEUCE, DEUCE], 0);

impl Spades {
    #[inline]
    pub fn hand_size(&self) -> u8 {
        match (self.players, self.top_trumps) {
            (4, _) => 13,
            (_, TopTrumps::None) => 17,
            _ => 18,
        }
    }

    /// The spades, and the top trumps that count as spades.
    #[inline]
    pub fn trumps(&self) -> CardSet {
        self.trick_rules().order(Some(Suit::Spades)).trumps()
    }
}

impl Game for Spades {
    type Details = Details;
    /// Each team's bags.
    type Carry = [i64; 4];
    type Events = [EventSlot; 70];

    const NAME: &'static str = "spades";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "nil",
        "bid1",
        "bid2",
        "bid3",
        "bid4",
        "bid5",
        "bid6",
        "bid7",
        "bid8",
        "bid9",
        "bid10",
        "bid11",
        "bid12",
        "bid13",
        "bid0",
        "bid14",
        "bid15",
        "bid16",
        "bid17",
        "bid18",
        "blind-nil",
        "look",
    ];
    const JOKER_OPTION: Option<(&'static str, CardSet)> = Some(("top_trumps", CardSet::JOKERS));
    const CARRY: Option<&'static str> = Some("bags");

    fn from_options(options: &Options<'_>) -> Result<Spades, OptionError> {
        Spades::read(options)
    }

    #[inline(always)]
    fn usual(self) -> Spades {
        Spades {
            top_trumps: super::options::TopTrumps::None,
            players: 4,
            has_partners: true,
            allow_nil: true,
            blind_nil: false,
            blind_pass: 0,
            min_team_bid: 0,
            bidding: Bidding::Free,
            ten_for_200: false,
            ..self
        }
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        if self.has_partners { 2 } else { self.players() }
    }

    #[inline]
    fn deck(&self) -> CardSet {
        match (self.players, self.top_trumps) {
            (4, TopTrumps::None) => CardSet::STANDARD,
            (4, _) => CardSet::ALL.without(TWO_OF_CLUBS).without(TWO_OF_HEARTS),
            (_, TopTrumps::None) => CardSet::STANDARD.without(TWO_OF_CLUBS),
            _ => CardSet::ALL,
        }
    }

    #[inline]
    fn calls(&self) -> CallSet {
        self.all_calls()
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(self.hand_size().into(), &[])
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        let ranking = match self.top_trumps {
            TopTrumps::None => &ACE_HIGH,
            TopTrumps::Jokers => &JOKERS,
            TopTrumps::JokersAndDeuce => &JOKERS_AND_DEUCE,
            TopTrumps::JokersAndDeuces => &JOKERS_AND_DEUCES,
        };
        TrickRules {
            lead_ban: self.break_spades.then_some(LeadBan::TRUMPS),
            ..TrickRules::following(ranking)
        }
    }

    #[inline(always)]
    fn start(&self, table: &mut Table, _: &Stock<'_>, context: &Context<Spades>) -> Details {
        (table.contract, table.blind) =
            (Contract::Trump(Suit::Spades), self.blind_seats(&context.scores));
        Details { bids: [None; 4], bags: context.carry, blind_nils: SeatSet::EMPTY, gifts: 0 }
    }

    #[inline(always)]
    fn legal_calls(&self, position: &Position<Spades>) -> CallSet {
        self.calls_now(position)
    }

    #[inline(always)]
    fn call_unchecked(&self, position: &mut Position<Spades>, call: Call) {
        self.make_call(position, call);
    }

    #[inline]
    fn destination(&self, position: &Position<Spades>) -> Destination {
        Destination::Seat(position.table.turn.plus(2, 4))
    }

    fn after_discard(&self, position: &mut Position<Spades>) {
        self.go_on_from_gift(position);
    }

    fn objection(&self, position: &Position<Spades>, action: Action) -> String {
        self.why_not(position, action)
    }

    #[inline(always)]
    fn points(&self, position: &Position<Spades>) -> Scores {
        if self.has_partners {
            let teams =
                [self.settle(position, [0, 2]).points(), self.settle(position, [1, 3]).points()];
            return Scores::from_fn(4, |seat| teams[seat.index() % 2]);
        }
        Scores::from_fn(self.players(), |seat| self.settle(position, [seat.index()]).points())
    }

    fn explain(&self, position: &Position<Spades>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<Spades>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    fn is_symmetric_under(&self, exchange: SuitExchange) -> bool {
        [self.deck(), self.trumps()].into_iter().all(|cards| exchange.cards(cards) == cards)
    }

    fn facts(&self, position: &Position<Spades>) -> Facts {
        let Position { table, details } = position;
        vec![
            (
                "bids",
                Fact::per_seat(self.players(), |seat| Fact::number(details.bids[seat.index()])),
            ),
            ("bags", self.carry_fact(details.bags)),
            ("broken", Fact::Flag(table.played.meets(self.trumps()))),
            (
                "blind_nils",
                Fact::List(details.blind_nils.iter().map(Some).map(Fact::seat).collect()),
            ),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Spades>, _: Seat) -> Details {
        position.details
    }

    fn read_carry(&self, numbers: Option<&[i64]>) -> Result<[i64; 4], DealError> {
        let bags = per_team(self, "bags", numbers.unwrap_or(&[0; 4][..self.players()]))?.0;
        if bags.iter().any(|&bags| bags < 0) {
            return Err(DealError::Rule("bags cannot be below zero".into()));
        }
        match self.bag_limit {
            Some(limit) if bags.iter().any(|&bags| bags >= limit.get().into()) => {
                Err(DealError::Rule(format!("bags must be fewer than the bag_limit of {limit}")))
            }
            _ => Ok(std::array::from_fn(
                |team| if team < self.team_count() { bags[team] } else { 0 },
            )),
        }
    }

    fn carry_fact(&self, bags: [i64; 4]) -> Fact {
        Fact::per_seat(self.players(), |seat| Fact::Number(bags[self.team(seat)]))
    }

    fn check_match(&self, context: &Context<Spades>) -> Result<(), DealError> {
        check_unwon(self.has_won(&context.scores), self.target.into())
    }

    fn carry_after(&self, position: &Position<Spades>) -> [i64; 4] {
        std::array::from_fn(|team| {
            if team < self.team_count() { self.settle_team(position, team).bags_left } else { 0 }
        })
    }

    fn winners(&self, _: &Position<Spades>, _: &Scores, after: &Scores) -> SeatSet {
        self.has_won(after)
    }
}

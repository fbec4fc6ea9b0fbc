//! Euchre's cards, and how its parts make a deal and a match.

use forehand_core::{
    Action, Call, CallSet, Card, CardSet, Context, DealError, Dealing, Destination, EventSlot,
    Fact, Facts, Game, OptionError, OptionSpec, Options, Position, Rank, Ranking, ScoreLine,
    Scores, Seat, SeatSet, Stock, Suit, SuitExchange, Table, TrickRules, Trump,
};

use super::*;

use crate::common::{check_not_negative, check_unwon};

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 5;

static RANKING: Ranking = {
    use {Rank::*, Trump::*};
    let trumps = [
        Fixed(Card::BIG_JOKER),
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

impl Game for Euchre {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 40];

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
        "notrump",
        "notrump-alone",
        "under",
    ];

    const JOKER_OPTION: Option<(&'static str, CardSet)> =
        Some(("joker", CardSet::of(Card::BIG_JOKER)));

    fn from_options(options: &Options<'_>) -> Result<Euchre, OptionError> {
        Euchre::read(options)
    }

    #[inline(always)]
    fn usual(self) -> Euchre {
        Euchre {
            discard_upcard: false,
            players: 4,
            joker: false,
            go_under: false,
            partners_best: false,
            no_trump: false,
            defend_any: false,
            ..self
        }
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        if self.players == 4 { 2 } else { self.players() }
    }

    #[inline]
    fn deck(&self) -> CardSet {
        CardSet::from_rank(self.lowest).with_if(Card::BIG_JOKER, self.joker)
    }

    #[inline]
    fn calls(&self) -> CallSet {
        let asks_alone = self.defend_alone || self.joker && self.players == 4;
        let calls = CallSet::span(PASS, name(Suit::Spades, true))
            .with_if(ALONE, asks_alone)
            .with_if(PARTNER, asks_alone)
            .with_if(NO_TRUMP, self.no_trump)
            .with_if(NO_TRUMP_ALONE, self.no_trump)
            .with_if(UNDER, self.go_under);
        if self.players == 4 { calls } else { calls - LONE_CALLS }
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, if self.go_under { &[1, UNDER_CARDS] } else { &[1] })
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules::following(&RANKING)
    }

    #[inline]
    fn start(&self, table: &mut Table, stock: &Stock<'_>, _: &Context<Euchre>) -> Details {
        let upcard = stock.piles[0].first().expect("the stock has a first card");
        let stage = self.first_stage(table, upcard);
        Details {
            upcard,
            kitty: stock.piles[1],
            stage,
            alone: false,
            took_upcard: false,
            lone_defender: None,
            under: None,
        }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Euchre>) -> CallSet {
        self.calls_now(position)
    }

    #[inline(always)]
    fn call_unchecked(&self, position: &mut Position<Euchre>, call: Call) {
        self.make_call(position, call);
    }

    #[inline]
    fn legal_discards(&self, position: &Position<Euchre>) -> CardSet {
        self.discards_now(position)
    }

    #[inline]
    fn pile_taker(&self, position: &Position<Euchre>, pile: usize) -> Option<Seat> {
        let Position { table, details } = position;
        if pile == 0 { details.took_upcard.then_some(table.dealer) } else { details.kitty_taker() }
    }

    #[inline]
    fn destination(&self, Position { table, details }: &Position<Euchre>) -> Destination {
        match (details.stage, table.declarer) {
            (Stage::Burying, _) => Destination::FaceUp,
            (Stage::PartnersGift, Some(maker)) => Destination::Seat(maker),
            _ => Destination::FaceDown,
        }
    }

    #[inline]
    fn after_discard(&self, position: &mut Position<Euchre>) {
        self.go_on_from_discard(position);
    }

    fn objection(&self, position: &Position<Euchre>, action: Action) -> String {
        objection(position.details.stage, action).into()
    }

    fn odd_card(&self, trump: Suit) -> Option<(Card, &'static str)> {
        Some((Card::new(Rank::Jack, trump.mate()), "the left bower"))
    }

    #[inline]
    fn side(&self, position: &Position<Euchre>, seat: Seat) -> SeatSet {
        match position.table.declarer {
            Some(maker) if self.players < 4 && seat != maker => self.seats().without(maker),
            _ => self.partners(seat),
        }
    }

    #[inline]
    fn points(&self, position: &Position<Euchre>) -> Scores {
        self.score(position)
    }

    fn explain(&self, position: &Position<Euchre>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<Euchre>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    #[inline(always)]
    fn named_suit(call: Call) -> Option<(Call, Suit)> {
        SUIT_CALLS.contains(call).then(|| {
            let step = SUIT_CALLS.count_below(call);
            (name(Suit::Clubs, step % 2 == 1), Suit::ALL[step / 2])
        })
    }

    fn is_symmetric_under(&self, exchange: SuitExchange) -> bool {
        exchange.keeps_colours()
    }

    fn facts(&self, position: &Position<Euchre>) -> Facts {
        let details = &position.details;
        vec![
            ("upcard", Fact::Card(details.upcard)),
            ("alone", Fact::Flag(details.alone)),
            ("lone_defender", Fact::seat(details.lone_defender)),
            ("under", Fact::seat(details.under)),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Euchre>, seat: Seat) -> Details {
        let details = position.details;
        if details.kitty_taker() == Some(seat) {
            details
        } else {
            Details { kitty: CardSet::EMPTY, ..details }
        }
    }

    fn check_match(&self, context: &Context<Euchre>) -> Result<(), DealError> {
        check_not_negative(&context.scores)?;
        check_unwon(self.has_won(&context.scores), self.target)
    }

    fn winners(&self, _: &Position<Euchre>, _: &Scores, after: &Scores) -> SeatSet {
        self.has_won(after)
    }
}

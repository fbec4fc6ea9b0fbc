//! The calls of Klabberjass, and how a deal and a match go on.

use forehand_core::{
    Action, Beat, Call, CallSet, Card, CardSet, Context, Contract, DealError, Dealing, EventSlot,
    Fact, Facts, Game, OptionError, OptionSpec, Options, Phase, Position, Rank, Ranking, ScoreLine,
    Scores, Seat, SeatSet, Stock, Suit, SuitExchange, Table, TrickRules, Trump,
};

use super::*;

use crate::common::{ahead_at_target, check_not_negative, check_unwon};

/// The cards first dealt to each seat.
pub const HAND_SIZE: usize = 6;

pub const TAKE: Call = Call::new(1);
pub const SCHMEISS: Call = Call::new(2);
pub const ACCEPT: Call = Call::new(3);
pub const REFUSE: Call = Call::new(4);
pub const SWAP: Call = Call::new(9);

/// The upcard, eldest's draw, the dealer's draw, the unseen cards and the bottom card.
pub const PILES: [usize; 5] = [1, 3, 3, 12, 1];
pub const TRICKS: u8 = 9;

/// The second-round call that names `suit`.
pub const fn name(suit: Suit) -> Call {
    Call::new(5 + suit.index())
}

static RANKING: Ranking = {
    use {Rank::*, Trump::OfSuit};
    let trumps = [
        OfSuit(Jack),
        OfSuit(Nine),
        OfSuit(Ace),
        OfSuit(Ten),
        OfSuit(King),
        OfSuit(Queen),
        OfSuit(Eight),
        OfSuit(Seven),
    ];
    Ranking::new(&[Ace, Ten, King, Queen, Jack, Nine, Eight, Seven], &trumps)
};

/// Which question a call answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    FirstRound,
    Schmeiss,
    SecondRound,
    /// Trump is made; any call now is about the dix.
    Made,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// As first turned, even after a swap.
    pub upcard: Card,
    pub bottom: Option<Card>,
    /// By seat, the three cards that each takes once trump is made.
    pub draws: [CardSet; 2],
    pub stage: Stage,
    pub swapped: Option<Seat>,
    /// From the first lead on: who has the best run, with all of that player's runs.
    pub runs: Option<(Seat, Runs)>,
    /// From the first lead on: who has the king and queen of trumps. Every card gets played.
    pub bela: Option<Seat>,
}

impl Details {
    /// The upcard's suit.
    #[inline]
    pub fn turned(&self) -> Suit {
        self.upcard.suit().expect("the deck has no joker")
    }

    /// The seven of the upcard's suit.
    #[inline]
    pub fn dix(&self) -> Card {
        Card::new(Rank::Seven, self.turned())
    }

    /// Settles who has the runs and the bela, given the `hands` at the first lead.
    #[inline]
    pub fn find_melds(&mut self, hands: [CardSet; 2], dealer: Seat, trump: Suit) {
        self.runs = winning_runs(hands, dealer, trump);
        self.bela = hands.iter().position(|&hand| bela_cards(trump).is_subset(hand)).map(Seat::new);
    }
}

#[inline]
fn make(position: &mut Position<Klabberjass>, trump: Suit, declarer: Seat) {
    let Position { table, details } = position;
    (table.contract, table.declarer, details.stage) =
        (Contract::Trump(trump), Some(declarer), Stage::Made);
    for (hand, draw) in table.hands.0.iter_mut().zip(details.draws) {
        *hand |= draw;
    }
    if trump == details.turned()
        && details.upcard != details.dix()
        && details.bottom != Some(details.dix())
    {
        table.turn = table.eldest();
    } else {
        begin_play(position, trump);
    }
}

#[inline]
fn begin_play(position: &mut Position<Klabberjass>, trump: Suit) {
    let Position { table, details } = position;
    details.find_melds([table.hands.0[0], table.hands.0[1]], table.dealer, trump);
    table.begin_play(table.eldest(), TRICKS);
}

/// `details` less the runs and the bela that the play has not yet shown.
#[inline]
fn shown(table: &Table, details: &Details) -> Details {
    let bela_played = table.trump().is_some_and(|trump| bela_cards(trump).is_subset(table.played));
    Details {
        bottom: details.bottom.filter(|_| table.trump().is_some()),
        runs: details.runs.filter(|_| table.tricks_left < TRICKS),
        bela: details.bela.filter(|_| bela_played),
        ..*details
    }
}

impl Game for Klabberjass {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 24];

    const NAME: &'static str = "klabberjass";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "pass", "take", "schmeiss", "accept", "refuse", "clubs", "diamonds", "hearts", "spades",
        "swap",
    ];
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options<'_>) -> Result<Klabberjass, OptionError> {
        Klabberjass::read(options)
    }

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn team_count(&self) -> usize {
        2
    }

    #[inline]
    fn deck(&self) -> CardSet {
        CardSet::from_rank(Rank::Seven)
    }

    #[inline]
    fn calls(&self) -> CallSet {
        let all = CallSet::span(PASS, SWAP);
        if self.schmeiss { all } else { all - CallSet::span(SCHMEISS, REFUSE) }
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(HAND_SIZE, &PILES)
    }

    #[inline]
    fn max_tricks(&self) -> u8 {
        TRICKS
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            must_trump: true,
            beat: Beat::WhenTrumpsAreLed,
            ..TrickRules::following(&RANKING)
        }
    }

    #[inline]
    fn start(&self, table: &mut Table, stock: &Stock<'_>, _: &Context<Klabberjass>) -> Details {
        let [upcard, eldest, dealer, _, bottom] = stock.piles;
        Details {
            upcard: upcard.first().expect("the stock has a first card"),
            bottom: bottom.first(),
            draws: if table.dealer.index() == 0 { [dealer, eldest] } else { [eldest, dealer] },
            stage: Stage::FirstRound,
            swapped: None,
            runs: None,
            bela: None,
        }
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Klabberjass>) -> CallSet {
        let Position { table, details } = position;
        match details.stage {
            Stage::FirstRound => CallSet::of(PASS).with(TAKE).with_if(SCHMEISS, self.schmeiss),
            Stage::Schmeiss => CallSet::of(ACCEPT).with(REFUSE),
            Stage::SecondRound => {
                let suits = CallSet::span(name(Suit::Clubs), name(Suit::Spades));
                suits.without(name(details.turned())).with(PASS)
            }
            Stage::Made => CallSet::of(PASS).with_if(SWAP, table.hand().contains(details.dix())),
        }
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Klabberjass>, call: Call) {
        let Position { table, details } = position;
        let (seat, turned) = (table.turn, details.turned());
        match call {
            PASS if seat != table.dealer => table.pass_turn(),
            PASS if details.stage == Stage::FirstRound => {
                details.stage = Stage::SecondRound;
                table.pass_turn();
            }
            PASS if details.stage == Stage::Made => begin_play(position, turned),
            PASS | ACCEPT => table.phase = Phase::Over,
            TAKE => make(position, turned, seat),
            SCHMEISS => {
                details.stage = Stage::Schmeiss;
                table.pass_turn();
            }
            REFUSE => make(position, turned, seat.plus(1, 2)),
            SWAP => {
                table.hands[seat] = table.hand().without(details.dix()).with(details.upcard);
                details.swapped = Some(seat);
                begin_play(position, turned);
            }
            _ => make(position, Suit::ALL[call.index() - name(Suit::Clubs).index()], seat),
        }
    }

    #[inline]
    fn pile_taker(&self, position: &Position<Klabberjass>, pile: usize) -> Option<Seat> {
        let table = &position.table;
        match pile {
            1 => table.trump().map(|_| table.eldest()),
            2 => table.trump().map(|_| table.dealer),
            _ => None,
        }
    }

    fn objection(&self, position: &Position<Klabberjass>, action: Action) -> String {
        let details = &position.details;
        match (details.stage, action) {
            (Stage::FirstRound, _) => "the first round is about the upcard's suit".into(),
            (Stage::Schmeiss, _) => "a schmeiss must be accepted or refused".into(),
            (Stage::SecondRound, _) => {
                format!("{} were turned down, so name another suit or pass", details.turned())
            }
            (Stage::Made, Action::Call(SWAP)) => format!("a swap needs the dix, {}", details.dix()),
            (Stage::Made, _) => "trump is made, and the question is whether to swap the dix".into(),
        }
    }

    #[inline]
    fn points(&self, position: &Position<Klabberjass>) -> Scores {
        points_counting(position, |seat, trump| card_points(position.table.taken[seat], trump))
    }

    fn explain(&self, position: &Position<Klabberjass>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<Klabberjass>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    #[inline(always)]
    fn named_suit(call: Call) -> Option<(Call, Suit)> {
        let step = call.index().checked_sub(name(Suit::Clubs).index())?;
        Some((name(Suit::Clubs), *Suit::ALL.get(step)?))
    }

    fn is_symmetric_under(&self, _: SuitExchange) -> bool {
        true
    }

    fn facts(&self, position: &Position<Klabberjass>) -> Facts {
        let details = shown(&position.table, &position.details);
        let runs_of = |seat| match details.runs {
            Some((holder, runs)) if holder == seat => runs.split().map(Fact::Cards).collect(),
            _ => Vec::new(),
        };
        vec![
            ("upcard", Fact::Card(details.upcard)),
            ("bottom", details.bottom.map_or(Fact::None, Fact::Card)),
            ("swapped", Fact::seat(details.swapped)),
            ("runs", Fact::per_seat(2, |seat| Fact::List(runs_of(seat)))),
            ("bela", Fact::seat(details.bela)),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Klabberjass>, seat: Seat) -> Details {
        let Position { table, details } = position;
        let mut draws = [CardSet::EMPTY; 2];
        if table.trump().is_some() {
            draws[seat.index()] = details.draws[seat.index()];
        }
        Details { draws, ..shown(table, details) }
    }

    fn check_match(&self, context: &Context<Klabberjass>) -> Result<(), DealError> {
        check_not_negative(&context.scores)?;
        check_unwon(ahead_at_target(self, &context.scores, self.target), self.target)
    }

    fn winners(&self, _: &Position<Klabberjass>, _: &Scores, after: &Scores) -> SeatSet {
        ahead_at_target(self, after, self.target)
    }
}

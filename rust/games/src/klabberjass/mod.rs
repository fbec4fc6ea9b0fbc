//! Klabberjass, as `docs/rules/klabberjass.md` has it.

mod runs;

use forehand_core::{
    Action, Beat, Call, CallSet, Card, CardSet, Context, DealError, Fact, Game, OptionError,
    Options, Phase, Position, Rank, Ranking, Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules,
    Trump,
};

pub use self::runs::{RunRank, Runs};
pub use crate::common::PASS;
use crate::common::{ahead_at_target, check_not_negative, check_unwon};

pub const TAKE: Call = Call::new(1);
pub const SCHMEISS: Call = Call::new(2);
pub const ACCEPT: Call = Call::new(3);
pub const REFUSE: Call = Call::new(4);
pub const SWAP: Call = Call::new(9);

pub const TRICKS: u8 = 9;
pub const BELA: u32 = 20;
pub const LAST_TRICK: u32 = 10;

/// The second-round call that names `suit`.
pub const fn name(suit: Suit) -> Call {
    Call::new(5 + suit.index())
}

static RANKING: Ranking = {
    use {Rank::*, Trump::Own};
    let trumps =
        [Own(Jack), Own(Nine), Own(Ace), Own(Ten), Own(King), Own(Queen), Own(Eight), Own(Seven)];
    Ranking::new(&[Ace, Ten, King, Queen, Jack, Nine, Eight, Seven], &trumps)
};

/// The card points in `cards`.
#[inline]
pub fn card_points(cards: CardSet, trump: Suit) -> u32 {
    use Rank::*;
    let of_rank =
        |(rank, value): (Rank, u64)| ((cards & CardSet::rank(rank)).bits() >> rank.index()) * value;
    let by_suit = [(Ace, 11), (Ten, 10), (King, 4), (Queen, 3), (Jack, 2)].map(of_rank);
    let plain = (by_suit.iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32;
    let has = |rank| u32::from(cards.contains(Card::new(rank, trump)));
    plain + (20 - 2) * has(Jack) + 14 * has(Nine)
}

/// The king and queen of trumps.
#[inline]
pub fn bela_cards(trump: Suit) -> CardSet {
    CardSet::of(Card::new(Rank::King, trump)).with(Card::new(Rank::Queen, trump))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Klabberjass {
    pub schmeiss: bool,
    pub target: i64,
}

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
pub struct Own {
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

impl Own {
    /// The seven of the upcard's suit.
    #[inline]
    pub fn dix(&self) -> Card {
        Card::new(Rank::Seven, self.upcard.suit())
    }

    /// Settles who has the runs and the bela, given the `hands` at the first lead.
    #[inline]
    pub fn find_melds(&mut self, hands: [CardSet; 2], dealer: Seat, trump: Suit) {
        self.runs = winning_runs(hands, dealer, trump);
        self.bela = hands.iter().position(|&hand| bela_cards(trump).is_subset(hand)).map(Seat::new);
    }

    /// What `seat` totals for runs and bela, given whether it takes a trick.
    #[inline]
    pub fn melds(&self, seat: Seat, takes_a_trick: bool) -> u32 {
        let runs = self.runs.filter(|&(holder, _)| holder == seat && takes_a_trick);
        runs.map_or(0, |(_, runs)| runs.value()) + if self.bela == Some(seat) { BELA } else { 0 }
    }
}

/// The points of the declarer and of the other player, from their totals.
#[inline]
pub fn settle(declarer: u32, other: u32) -> (u32, u32) {
    match declarer.cmp(&other) {
        std::cmp::Ordering::Greater => (declarer, other),
        std::cmp::Ordering::Equal => (0, other),
        std::cmp::Ordering::Less => (0, declarer + other),
    }
}

/// The points of a finished deal, given the card points that each seat took under its trump.
#[inline]
pub fn points_counting(
    position: &Position<Klabberjass>,
    taken: impl Fn(Seat, Suit) -> u32,
) -> Scores {
    let Position { table, own } = position;
    let mut points = Scores::default();
    let (Some(declarer), Some(trump)) = (table.declarer, table.trump) else { return points };
    let total = |seat: Seat| {
        let last = if table.turn == seat { LAST_TRICK } else { 0 };
        taken(seat, trump) + own.melds(seat, table.tricks[seat] > 0) + last
    };
    let other = declarer.plus(1, 2);
    let (ours, theirs) = settle(total(declarer), total(other));
    (points[declarer], points[other]) = (ours.into(), theirs.into());
    points
}

#[inline]
fn make(position: &mut Position<Klabberjass>, trump: Suit, declarer: Seat) {
    let Position { table, own } = position;
    (table.trump, table.declarer, own.stage) = (Some(trump), Some(declarer), Stage::Made);
    for (hand, draw) in table.hands.0.iter_mut().zip(own.draws) {
        *hand |= draw;
    }
    if trump == own.upcard.suit() && own.upcard != own.dix() && own.bottom != Some(own.dix()) {
        table.turn = table.eldest();
    } else {
        begin_play(position, trump);
    }
}

/// Who scores for runs, with all of that player's runs, given the `hands` at the first lead.
#[inline]
pub fn winning_runs(hands: [CardSet; 2], dealer: Seat, trump: Suit) -> Option<(Seat, Runs)> {
    let runs_of = |seat: Seat| (seat, Runs::of(hands[seat.index() % 2]));
    let (eldest, dealer) = (runs_of(dealer.plus(1, 2)), runs_of(dealer));
    let winner = if eldest.1.best(trump) >= dealer.1.best(trump) { eldest } else { dealer };
    Some(winner).filter(|(_, runs)| !runs.cards().is_empty())
}

#[inline]
fn begin_play(position: &mut Position<Klabberjass>, trump: Suit) {
    let Position { table, own } = position;
    own.find_melds([table.hands.0[0], table.hands.0[1]], table.dealer, trump);
    table.begin_play(table.eldest(), TRICKS);
}

/// `own` less the runs and the bela that the play has not yet shown.
#[inline]
fn shown(table: &Table, own: &Own) -> Own {
    let bela_played = table.trump.is_some_and(|trump| bela_cards(trump).is_subset(table.played));
    Own {
        bottom: own.bottom.filter(|_| table.trump.is_some()),
        runs: own.runs.filter(|_| table.tricks_left < TRICKS),
        bela: own.bela.filter(|_| bela_played),
        ..*own
    }
}

impl Game for Klabberjass {
    type Own = Own;
    type Carry = ();

    const NAME: &'static str = "klabberjass";
    const CALLS: &'static [&'static str] = &[
        "pass", "take", "schmeiss", "accept", "refuse", "clubs", "diamonds", "hearts", "spades",
        "swap",
    ];
    const HAND: usize = 6;
    /// The upcard, eldest's draw, the dealer's draw, the unseen cards and the bottom card.
    const STOCK_PILES: &'static [usize] = &[1, 3, 3, 12, 1];
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options) -> Result<Klabberjass, OptionError> {
        Ok(Klabberjass { schmeiss: options.flag("schmeiss", true)?, target: options.target(500)? })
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
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            must_trump: true,
            beat: Beat::WhenTrumpsAreLed,
            ..TrickRules::following(&RANKING)
        }
    }

    #[inline]
    fn start(&self, table: &mut Table, stock: &Stock, (): ()) -> Own {
        let [upcard, eldest, dealer, _, bottom] = *stock;
        Own {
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
        let Position { table, own } = position;
        match own.stage {
            Stage::FirstRound => CallSet::of(PASS).with(TAKE).with_if(SCHMEISS, self.schmeiss),
            Stage::Schmeiss => CallSet::of(ACCEPT).with(REFUSE),
            Stage::SecondRound => {
                let suits = CallSet::span(name(Suit::Clubs), name(Suit::Spades));
                suits.without(name(own.upcard.suit())).with(PASS)
            }
            Stage::Made => CallSet::of(PASS).with_if(SWAP, table.hand().contains(own.dix())),
        }
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Klabberjass>, call: Call) {
        let Position { table, own } = position;
        let (seat, turned) = (table.turn, own.upcard.suit());
        match call {
            PASS if seat != table.dealer => table.pass_turn(),
            PASS if own.stage == Stage::FirstRound => {
                own.stage = Stage::SecondRound;
                table.pass_turn();
            }
            PASS if own.stage == Stage::Made => begin_play(position, turned),
            PASS | ACCEPT => table.phase = Phase::Over,
            TAKE => make(position, turned, seat),
            SCHMEISS => {
                own.stage = Stage::Schmeiss;
                table.pass_turn();
            }
            REFUSE => make(position, turned, seat.plus(1, 2)),
            SWAP => {
                table.hands[seat] = table.hand().without(own.dix()).with(own.upcard);
                own.swapped = Some(seat);
                begin_play(position, turned);
            }
            _ => make(position, Suit::ALL[call.index() - name(Suit::Clubs).index()], seat),
        }
    }

    fn objection(&self, position: &Position<Klabberjass>, action: Action) -> String {
        let own = &position.own;
        match (own.stage, action) {
            (Stage::FirstRound, _) => "the first round is about the upcard's suit".into(),
            (Stage::Schmeiss, _) => "a schmeiss must be accepted or refused".into(),
            (Stage::SecondRound, _) => {
                format!("{} were turned down, so name another suit or pass", own.upcard.suit())
            }
            (Stage::Made, Action::Call(SWAP)) => format!("a swap needs the dix, {}", own.dix()),
            (Stage::Made, _) => "trump is made, and the question is whether to swap the dix".into(),
        }
    }

    #[inline]
    fn points(&self, position: &Position<Klabberjass>) -> Scores {
        points_counting(position, |seat, trump| card_points(position.table.taken[seat], trump))
    }

    fn facts(&self, position: &Position<Klabberjass>) -> Vec<Fact> {
        let own = shown(&position.table, &position.own);
        let runs_of = |seat| match own.runs {
            Some((holder, runs)) if holder == seat => runs.split().map(Fact::Cards).collect(),
            _ => Vec::new(),
        };
        vec![
            Fact::Card(own.upcard),
            own.bottom.map_or(Fact::None, Fact::Card),
            Fact::seat(own.swapped),
            Fact::per_seat(2, |seat| Fact::List(runs_of(seat))),
            Fact::seat(own.bela),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Klabberjass>, seat: Seat) -> Own {
        let Position { table, own } = position;
        let mut draws = [CardSet::EMPTY; 2];
        if table.trump.is_some() {
            draws[seat.index()] = own.draws[seat.index()];
        }
        Own { draws, ..shown(table, own) }
    }

    fn read_carry(&self, _: Option<&[i64]>) -> Result<(), DealError> {
        Ok(())
    }

    fn check_match(&self, context: &Context<Klabberjass>) -> Result<(), DealError> {
        check_not_negative(&context.scores)?;
        check_unwon(ahead_at_target(self, &context.scores, self.target), self.target)
    }

    fn carry_after(&self, _: &Position<Klabberjass>) {}

    fn winners(&self, _: &Position<Klabberjass>, _: &Scores, after: &Scores) -> SeatSet {
        ahead_at_target(self, after, self.target)
    }
}

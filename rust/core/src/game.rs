//! What a game must say about itself. Everything else is written once against this trait.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{
    Action, ActionSet, Call, CallSet, Card, CardSet, DealError, OptionError, Options, Position,
    Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules,
};

/// Plain data that can be copied, compared and sent between threads.
pub trait Value: Copy + Debug + Eq + Hash + Send + Sync + 'static {}
impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Value for T {}

/// Where a match stands as a deal begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context<G: Game> {
    pub dealer: Seat,
    pub scores: Scores,
    pub carry: G::Carry,
}

/// Something public about a deal, in a form that the bindings can convert without knowing the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    None,
    Flag(bool),
    Number(i64),
    Card(Card),
    Cards(CardSet),
    List(Vec<Fact>),
}

impl Fact {
    pub fn number(number: Option<impl Into<i64>>) -> Fact {
        number.map_or(Fact::None, |number| Fact::Number(number.into()))
    }

    pub fn seat(seat: Option<Seat>) -> Fact {
        Fact::number(seat.map(|seat| seat.index() as i64))
    }

    pub fn per_seat(players: usize, fact: impl FnMut(Seat) -> Fact) -> Fact {
        Fact::List(SeatSet::all(players).iter().map(fact).collect())
    }
}

/// The rules of one game under one choice of options.
///
/// Tricks are played by the shared engine from [`trick_rules`](Game::trick_rules). A game runs the
/// phases before them, and scores the finished table.
pub trait Game: Value {
    /// The game's own part of a position.
    type Own: Value;
    /// What passes from deal to deal beside the scores.
    type Carry: Value;

    const NAME: &'static str;
    /// Every call under any options, in the order of their ids.
    const CALLS: &'static [&'static str];
    /// The cards first dealt to each seat.
    const HAND: usize;
    /// The sizes of the piles, from the top of the stock, that the rules tell apart.
    const STOCK_PILES: &'static [usize] = &[];
    /// Whether [`points`](Game::points) reads which cards were taken, or who took the last trick,
    /// and not only how many tricks each seat won.
    const COUNTS_CARDS: bool = false;
    /// The default limit on a match's deals.
    const MATCH_DEALS: u32 = 1000;
    /// What users call the carry, if there is one.
    const CARRY: Option<&'static str> = None;

    fn from_options(options: &Options) -> Result<Self, OptionError>;
    fn players(&self) -> usize;
    /// How many teams there are. A seat's team is its number modulo this.
    fn team_count(&self) -> usize;
    fn deck(&self) -> CardSet;
    /// The calls that the options allow.
    fn calls(&self) -> CallSet;
    fn trick_rules(&self) -> TrickRules;

    /// The seats that get cards.
    #[inline]
    fn dealt_in(&self, _dealer: Seat) -> SeatSet {
        SeatSet::all(self.players())
    }

    /// The game's part of a fresh deal. `table` starts with eldest to call.
    fn start(&self, table: &mut Table, stock: &Stock, carry: Self::Carry) -> Self::Own;
    /// What may be called in [`Phase::Call`](crate::Phase::Call); never nothing.
    fn legal_calls(&self, position: &Position<Self>) -> CallSet;
    /// Makes one of [`legal_calls`](Game::legal_calls).
    fn call_unchecked(&self, position: &mut Position<Self>, call: Call);

    /// What may be put away in [`Phase::Discard`](crate::Phase::Discard).
    #[inline]
    fn legal_discards(&self, position: &Position<Self>) -> CardSet {
        position.table.hand()
    }

    /// Moves on after a card has gone from the hand to the discards.
    fn after_discard(&self, _position: &mut Position<Self>) {}

    /// The rule that forbids an allowed call now, or the discard of a card in hand.
    fn objection(&self, position: &Position<Self>, action: Action) -> String;

    /// A card that does not follow as its printed suit, with the name that explains why.
    fn odd_card(&self, _trump: Suit) -> Option<(Card, &'static str)> {
        None
    }

    /// The seats that play with `seat` in this deal.
    #[inline]
    fn side(&self, _position: &Position<Self>, seat: Seat) -> SeatSet {
        self.partners(seat)
    }

    /// What the rules award for a deal that is over.
    fn points(&self, position: &Position<Self>) -> Scores;
    /// What everybody knows, in the order of the fields of the game's Python facts.
    fn facts(&self, position: &Position<Self>) -> Vec<Fact>;
    /// The game's own part of `position`, less all that `seat` does not know.
    fn conceal(&self, position: &Position<Self>, seat: Seat) -> Self::Own;

    /// The carry from a user's numbers, or its default at the start of a match.
    fn read_carry(&self, numbers: Option<&[i64]>) -> Result<Self::Carry, DealError>;

    fn carry_fact(&self, _carry: Self::Carry) -> Fact {
        Fact::None
    }

    /// Refuses a carry that a match may start with, but that no deal can.
    fn check_deal(&self, _carry: Self::Carry) -> Result<(), DealError> {
        Ok(())
    }

    /// Refuses a context that no unfinished match could be in between deals.
    fn check_match(&self, context: &Context<Self>) -> Result<(), DealError>;

    /// Does what is due before each deal of a match.
    fn open_deal(&self, _context: &mut Context<Self>) {}

    /// The carry after a finished deal.
    fn carry_after(&self, position: &Position<Self>) -> Self::Carry;

    /// The dealer after a finished deal.
    fn next_dealer(&self, position: &Position<Self>) -> Seat {
        position.table.dealer.plus(1, self.players())
    }

    /// Who has won the match after a finished deal that began at `before`; nobody, to play on.
    fn winners(&self, position: &Position<Self>, before: &Scores, after: &Scores) -> SeatSet;

    #[inline]
    fn seats(&self) -> SeatSet {
        SeatSet::all(self.players())
    }

    #[inline]
    fn last_seat(&self) -> Seat {
        Seat::new(self.players() - 1)
    }

    /// The seat that a user's number names.
    fn seat(&self, number: i64) -> Result<Seat, DealError> {
        match usize::try_from(number) {
            Ok(index) if index < self.players() => Ok(Seat::new(index)),
            _ => Err(DealError::NoSuchSeat { number, players: self.players() }),
        }
    }

    #[inline]
    fn team(&self, seat: Seat) -> usize {
        seat.index() % self.team_count()
    }

    /// `seat` and its partner, if it has one.
    #[inline]
    fn partners(&self, seat: Seat) -> SeatSet {
        SeatSet::of(seat).with(seat.plus(self.team_count(), self.players()))
    }

    /// Every action. An action's position here is its id.
    #[inline]
    fn actions(&self) -> ActionSet {
        ActionSet { cards: self.deck(), calls: self.calls() }
    }

    fn action_text(action: Action) -> String {
        match action {
            Action::Card(card) => card.to_string(),
            Action::Call(call) => Self::CALLS[call.index()].to_owned(),
        }
    }
}

//! What a game must say about itself. Everything else is written once against this trait.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{
    Action, ActionSet, Call, CallSet, Card, CardSet, DealError, Dealing, Destination, EventSlots,
    Fact, Facts, OptionError, OptionSpec, Options, Position, ScoreLine, Scores, Seat, SeatSet,
    Settings, Stock, Suit, SuitExchange, Table, TrickRules, margin, text,
};

/// Plain data that can be copied, compared and sent between threads.
pub trait Value: Copy + Debug + Eq + Hash + Send + Sync + 'static {}
impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Value for T {}

/// Where a match stands as a deal begins.
///
/// ```
/// # use forehand_core::{Context, RawContext, example::HighCard};
/// let raw = RawContext { scores: Some(vec![3, 1]), ..RawContext::default() };
/// assert_eq!(Context::for_deal(&HighCard, &raw).unwrap().scores.0[..2], [3, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Context<G: Game> {
    pub dealer: Seat,
    /// The deal's place in the game's [cycle](Game::cycle).
    pub number: u8,
    pub scores: Scores,
    pub carry: G::Carry,
}

/// The rules of one game under one choice of options.
///
/// Tricks are played by the shared engine from [`trick_rules`](Game::trick_rules). A game runs the
/// phases before them, and scores the finished table. [`HighCard`](crate::example::HighCard) is the
/// smallest game that can be written.
pub trait Game: Value {
    /// What a position of this game has beyond the [`Table`].
    type Details: Value;
    /// What passes from deal to deal beside the scores.
    type Carry: Value + Default;
    /// `[EventSlot; N]`, where no deal has more than `N` actions. A longer one panics.
    type Events: EventSlots;

    const NAME: &'static str;
    const OPTIONS: &'static [OptionSpec] = &[];
    /// Every call under any options, in the order of their ids. Of two calls that differ only in
    /// how much they undertake, the more modest comes first.
    const CALLS: &'static [&'static str];
    /// Never replaced. Masking a set with it changes nothing, but shows the compiler when one word
    /// is enough for this game's calls.
    const ALL_CALLS: CallSet = CallSet::below(Self::CALLS.len());
    /// Whether [`points`](Game::points) reads which cards were taken, or who took the last trick,
    /// and not only how many tricks each seat won.
    const COUNTS_CARDS: bool = false;
    /// The option that adds jokers, and which of them it can add.
    const JOKER_OPTION: Option<(&'static str, CardSet)> = None;
    /// What users call the carry, if there is one.
    const CARRY: Option<&'static str> = None;

    /// The game under options that each fit their spec. It may still refuse their combination.
    fn from_options(options: &Options<'_>) -> Result<Self, OptionError>;

    /// The game under a user's `settings`.
    fn new(settings: &Settings) -> Result<Self, OptionError> {
        Self::from_options(&Options::check(Self::NAME, Self::OPTIONS, settings)?)
    }

    /// This game with the options that few tables change set to their defaults, as constants.
    #[inline(always)]
    fn usual(self) -> Self {
        self
    }

    /// Runs a hot piece of work with this game. It is compiled twice, so that the
    /// [`usual`](Game::usual) rules do not pay for the rare ones; `work` must be inlined.
    #[inline(always)]
    fn specialized<R>(self, work: impl FnOnce(Self) -> R) -> R {
        let usual = self.usual();
        if self == usual { work(usual) } else { work(self) }
    }

    fn players(&self) -> usize;
    /// How many teams there are. A seat's team is its number modulo this.
    fn team_count(&self) -> usize;
    fn deck(&self) -> CardSet;
    /// The calls that the options allow.
    fn calls(&self) -> CallSet;
    fn trick_rules(&self) -> TrickRules;

    /// How the deal with this [`number`](Context::number) is dealt.
    fn dealing(&self, number: u8) -> Dealing;

    /// After how many deals the rules repeat. It is more than 1 where they differ from deal to deal.
    #[inline]
    fn cycle(&self) -> u8 {
        1
    }

    /// The most tricks in any deal. Lanes and tensors are sized by it, and check it.
    #[inline]
    fn max_tricks(&self) -> u8 {
        (0..self.cycle()).map(|number| self.dealing(number).hand as u8).max().unwrap_or(0)
    }

    /// The default limit on a match's deals.
    fn match_deals(&self) -> u32 {
        1000
    }

    /// The seats that get cards.
    #[inline]
    fn dealt_in(&self, _dealer: Seat) -> SeatSet {
        SeatSet::all(self.players())
    }

    /// The game's part of a fresh deal. `table` starts with eldest to call.
    fn start(&self, table: &mut Table, stock: &Stock<'_>, context: &Context<Self>)
    -> Self::Details;
    /// What may be called in [`Phase::Call`](crate::Phase::Call); never nothing.
    #[inline]
    fn legal_calls(&self, _position: &Position<Self>) -> CallSet {
        self.calls()
    }

    /// Makes one of [`legal_calls`](Game::legal_calls).
    fn call_unchecked(&self, _position: &mut Position<Self>, _call: Call) {
        unreachable!("a game that has calls must make them");
    }

    /// For a call that names a suit: the like call for clubs, and that suit.
    #[inline(always)]
    fn named_suit(_call: Call) -> Option<(Call, Suit)> {
        None
    }

    /// Whether the rules are the same when the suits change places by `exchange`.
    fn is_symmetric_under(&self, _exchange: SuitExchange) -> bool {
        false
    }

    /// What may be put away in [`Phase::Discard`](crate::Phase::Discard).
    #[inline]
    fn legal_discards(&self, position: &Position<Self>) -> CardSet {
        position.table.hand()
    }

    /// Where the next card that is put away goes.
    #[inline]
    fn destination(&self, _position: &Position<Self>) -> Destination {
        Destination::FaceDown
    }

    /// The seat that has taken this one of the stock's [piles](Dealing::piles) into its hand.
    #[inline]
    fn pile_taker(&self, _position: &Position<Self>, _pile: usize) -> Option<Seat> {
        None
    }

    /// Moves on after a card has gone from the hand to its [destination](Game::destination).
    fn after_discard(&self, _position: &mut Position<Self>) {}

    /// The rule that forbids an allowed call now, or the discard of a card in hand.
    fn objection(&self, _position: &Position<Self>, _action: Action) -> String {
        "the rules do not allow it now".into()
    }

    /// A card that does not follow as its printed suit, with the name that explains why.
    fn odd_card(&self, _trump: Suit) -> Option<(Card, &'static str)> {
        None
    }

    /// The seats that play with `seat` in this deal.
    #[inline]
    fn side(&self, _position: &Position<Self>, seat: Seat) -> SeatSet {
        self.partners(seat)
    }

    /// The tricks with which the side of `seat` is credited, in a deal that is over.
    #[inline]
    fn side_tricks(&self, position: &Position<Self>, seat: Seat) -> u8 {
        position.table.tricks_of(self.side(position, seat))
    }

    /// What the rules award for a deal that is over.
    fn points(&self, position: &Position<Self>) -> Scores;

    /// Why a deal that is over scored its [`points`](Game::points), to which each seat's lines sum.
    /// It reads only what a view has.
    fn explain(&self, position: &Position<Self>) -> Vec<ScoreLine> {
        let points = self.points(position);
        let line = |seat: Seat| {
            let tricks = position.table.tricks_of(self.partners(seat));
            ScoreLine::new(self.partners(seat), text::count(tricks, "trick"), points[seat])
        };
        self.team_seats().iter().map(line).collect()
    }

    /// How a deal that is over ended for `seat`, in one of a few short phrases that players use.
    fn outcome(&self, position: &Position<Self>, seat: Seat) -> &'static str {
        match margin(self, position.table.dealer, &self.points(position), seat).0 {
            1.. => "we gain",
            0 => "nobody gains",
            ..0 => "they gain",
        }
    }

    /// What everybody knows that is peculiar to this game.
    fn facts(&self, _position: &Position<Self>) -> Facts {
        Facts::new()
    }

    /// The game's own part of `position`, less all that `seat` does not know.
    fn conceal(&self, position: &Position<Self>, seat: Seat) -> Self::Details;

    /// The carry from a user's numbers, or its default at the start of a match.
    fn read_carry(&self, _numbers: Option<&[i64]>) -> Result<Self::Carry, DealError> {
        Ok(Self::Carry::default())
    }

    fn carry_fact(&self, _carry: Self::Carry) -> Fact {
        Fact::None
    }

    /// Refuses a carry that a match may start with, but that no deal can.
    fn check_deal(&self, _carry: Self::Carry) -> Result<(), DealError> {
        Ok(())
    }

    /// Refuses a context that no unfinished match could be in between deals.
    fn check_match(&self, _context: &Context<Self>) -> Result<(), DealError> {
        Ok(())
    }

    /// Whether a finished deal is dealt again, so that nothing is due before the next one.
    fn is_redealt(&self, _position: &Position<Self>) -> bool {
        false
    }

    /// Does what is due before each deal of a match.
    fn open_deal(&self, _context: &mut Context<Self>) {}

    /// The carry after a finished deal.
    fn carry_after(&self, _position: &Position<Self>) -> Self::Carry {
        Self::Carry::default()
    }

    /// The dealer after a finished deal.
    fn next_dealer(&self, position: &Position<Self>) -> Seat {
        position.table.dealer.plus(1, self.players())
    }

    /// Who has won the match after a finished deal that began at `before`; nobody, to play on.
    /// After the last deal that a match allows, the highest score wins in any case.
    fn winners(&self, _position: &Position<Self>, _before: &Scores, _after: &Scores) -> SeatSet {
        SeatSet::EMPTY
    }

    #[inline]
    fn seats(&self) -> SeatSet {
        SeatSet::all(self.players())
    }

    /// The lowest seat of each team.
    #[inline]
    fn team_seats(&self) -> SeatSet {
        SeatSet::all(self.team_count())
    }

    #[inline]
    fn last_seat(&self) -> Seat {
        Seat::new(self.players() - 1)
    }

    /// Refuses any of `cards` that the deck lacks.
    fn check_in_deck(&self, cards: CardSet) -> Result<(), DealError> {
        match ((cards - self.deck()).first(), Self::JOKER_OPTION) {
            (None, _) => Ok(()),
            (Some(joker), Some((option, jokers))) if jokers.contains(joker) => {
                Err(DealError::JokerNotInDeck { joker, option })
            }
            (Some(card), _) => Err(DealError::NotInDeck(card)),
        }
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
        ActionSet { cards: self.deck(), calls: self.calls() & Self::ALL_CALLS }
    }

    fn action_text(action: Action) -> String {
        match action {
            Action::Card(card) => card.to_string(),
            Action::Call(call) => Self::CALLS[call.index()].to_owned(),
        }
    }
}

//! What each game hides and shows beyond the cards played to tricks.

use std::fmt::Debug;
use std::sync::Arc;

use forehand_core::{
    Call, CardSet, Deal, DealError, Fact, Game, PerSeat, Position, Rng, Seat, StockPiles, Suit,
    View,
};

use super::{Account, Clues, Constraints, Odds, Pack};

/// Cards that a seat gets to see beside its hand and the tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// What users call it.
    pub name: &'static str,
    /// How many cards it has; none if that varies, and it may then have none.
    pub size: Option<usize>,
    /// When it is seen, as in "seen only when …".
    pub when: &'static str,
}

/// That a hand has `number` of `cards`: exactly so many, or at least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub cards: CardSet,
    pub number: usize,
    pub is_exact: bool,
}

/// Draws whole deals for one view, where the cards move in ways that the clues cannot describe.
pub trait DealSource: Debug + Send + Sync {
    /// Every deal that fits the view is as likely. Any other is thrown away by the replay.
    /// None for a draw that is given up.
    fn deal(&self, rng: &mut Rng) -> Option<Deal>;
    /// The unseen cards that each seat could hold.
    fn possible(&self) -> PerSeat<CardSet>;
    /// Adds the chance that each seat holds each of those.
    fn add_odds(&self, odds: &mut Odds);
    /// A source that leaves out as many as it can of the deals that `constraints` rule out. `clues`
    /// are those that this one was made from. None if that leaves no deal.
    fn narrowed(&self, clues: &Clues, constraints: &Constraints) -> Option<Arc<dyn DealSource>>;
}

/// What a game shows beyond its history.
///
/// With the defaults, samples are exactly uniform for any rules: each is replayed, and drawn again
/// unless it gives the same view. Every clue that a game adds here spares some of those draws.
/// [`possible`](super::possible) is exact once the game gives all its clues, and until then has too
/// many cards. `game.view` can be told only the [`SIGHTS`](Hidden::SIGHTS) that are listed.
pub trait Hidden: Game {
    /// At most one has no fixed size, and it is the last.
    const SIGHTS: &'static [Sight] = &[];

    /// Why the [counts](Hidden::counts) have not been heard yet, as in "… is given, but …".
    const BEFORE_COUNTS: &'static str = "it is not known yet";

    /// Whether these options ever show sight `index`.
    fn has_sight(&self, _index: usize) -> bool {
        true
    }

    /// The numbers that the viewer has heard and that the history lacks, by their names. One that
    /// these options have is always listed, and is none until it is heard.
    fn counts(_view: &View<Self>) -> Vec<(&'static str, Option<Fact>)> {
        Vec::new()
    }

    /// The cards of sight `index`, if the viewer has seen it.
    fn sight(_view: &View<Self>, _index: usize) -> Option<CardSet> {
        None
    }

    /// Where sight `index` starts in the stock, if it is a part of it.
    fn place(_index: usize, _viewer: Seat, _dealer: Seat) -> Option<usize> {
        None
    }

    /// The cards that have lain face up in the stock, wherever they are now.
    #[inline]
    fn face_up(_position: &Position<Self>) -> CardSet {
        CardSet::EMPTY
    }

    /// The cards that all have seen in `seat`'s hand, and that it holds unless it has played them.
    #[inline]
    fn shown(&self, _position: &Position<Self>, _seat: Seat) -> CardSet {
        CardSet::EMPTY
    }

    /// The cards that all saw `seat` take up, and that it may have discarded or given unseen, when it
    /// had already parted with `earlier` cards. They are not among those [`shown`](Hidden::shown).
    #[inline]
    fn may_part_with(&self, _position: &Position<Self>, _seat: Seat, _earlier: usize) -> CardSet {
        CardSet::EMPTY
    }

    /// What the seat to act must hold to make `call`, if that depends on its cards.
    fn call_needs(&self, _position: &Position<Self>, _call: Call) -> Option<Holding> {
        None
    }

    /// What the calls of `seat` say of the cards that it holds now, having played `played`.
    #[inline]
    fn holding(
        &self,
        _position: &Position<Self>,
        _seat: Seat,
        _played: CardSet,
    ) -> Option<Holding> {
        None
    }

    /// Where there is one hidden hand and melds have told of it: that seat, and a test of whether
    /// it could have had just these cards of a printed suit at the first lead. `own` is the
    /// viewer's hand at that time.
    #[inline]
    fn meld_test(
        _view: &View<Self>,
        _own: CardSet,
    ) -> Option<(Seat, impl Fn(Suit, CardSet) -> bool)> {
        None::<(Seat, fn(Suit, CardSet) -> bool)>
    }

    /// Makes `view` say that the sight which is no part of the stock had these `cards`, or says
    /// why it cannot have.
    fn show_melds(_view: &mut View<Self>, _cards: CardSet) -> Result<(), String> {
        Ok(())
    }

    /// Whether the deals for `view` come from [`deal_source`](Hidden::deal_source). No card in its
    /// history may be hidden, and the numbers of cards in its [`Clues`] are only upper bounds.
    #[inline]
    fn has_deal_source(_view: &View<Self>) -> bool {
        false
    }

    /// None if no deal fits `clues`.
    fn deal_source(_view: &View<Self>, _clues: &Clues) -> Option<Arc<dyn DealSource>> {
        None
    }

    /// The accounts that one which leaves something open may stand for, the likeliest first. None
    /// if it leaves nothing open.
    fn readings(&self, _account: &Account) -> Vec<Account> {
        Vec::new()
    }

    /// Whether `view` shows something that follows from the hidden cards, and not from the actions.
    #[inline]
    fn needs_amending(view: &View<Self>) -> bool {
        Self::has_deal_source(view)
    }

    /// Makes a view that [needs amending](Hidden::needs_amending), and that comes from made-up
    /// cards, say what `account` does.
    fn amend(_view: &mut View<Self>, _account: &Account) -> Result<(), DealError> {
        Ok(())
    }

    /// Whether the clues say all that `view` does, and [`restore`](Hidden::restore) and
    /// [`undo_draws`](Hidden::undo_draws) complete any hands that fit them. This is the fast path:
    /// a sample then needs no replay.
    #[inline]
    fn skips_replay(_view: &View<Self>) -> bool {
        false
    }

    /// Whether all the hands that fit the clues stand for equally many of the deals that fit `view`,
    /// or a [`DealSource`] weighs them. Odds can then be counted.
    fn gives_all_clues(view: &View<Self>) -> bool {
        Self::skips_replay(view)
    }

    /// Fills in what [`Game::conceal`] erased from `view`, once the hands and discards are drawn.
    /// `played` has each seat's plays, and `rest` the cards that have no place yet.
    #[inline]
    fn restore(
        _position: &mut Position<Self>,
        _view: &View<Self>,
        _played: &PerSeat<CardSet>,
        _rest: &mut Pack,
        _rng: &mut Rng,
    ) {
    }

    /// Turns `hands`, with all that they have played and discarded, into the hands as dealt.
    /// Returns the stock's piles, with those empty that `position` does not fix.
    #[inline]
    fn undo_draws(_position: &Position<Self>, _hands: &mut PerSeat<CardSet>) -> StockPiles {
        StockPiles::default()
    }
}

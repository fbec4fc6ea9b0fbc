//! From a view back to whole deals: drawing them uniformly, and what can be said of them all.
//!
//! A view's [`Clues`] say how many unseen cards each hand has, and which it cannot have. The hands
//! that fit are counted, and drawn by those counts, so nothing is ever rejected. Every way to fill
//! the hands stands for the same number of deals (orders of the stock, splits into hand and talon,
//! discards), and those parts are drawn afterwards.

mod clues;
mod games;
mod hidden;
mod key;
mod pack;
mod recall;
mod shares;
mod suits;
#[cfg(test)]
mod tests;

use forehand_core::{CardSet, Deal, MAX_SEATS, PerSeat, Position, Purpose, Rng, Seat, State, View};
use forehand_games::{AnyState, AnyView, any_game_enum, dispatch};

pub use self::clues::Clues;
pub use self::hidden::{Hidden, Sight};
pub use self::key::{any_key, key};
pub use self::pack::Pack;
pub use self::recall::{Account, recall, sights};
use self::{shares::Shares, suits::Suits};

#[derive(Clone, Debug)]
enum Counts {
    Shares(Shares),
    Suits(Suits),
}

/// Draws uniformly from the deals and hidden discards that fit a view.
#[derive(Clone, Debug)]
pub struct Sampler<G: Hidden> {
    view: View<G>,
    clues: Clues,
    counts: Counts,
}

impl<G: Hidden> Sampler<G> {
    pub fn new(view: &View<G>) -> Sampler<G> {
        Sampler::fitting(view, Clues::of(view)).expect("the true deal fits its own view")
    }

    /// None if no deal fits `clues`.
    fn fitting(view: &View<G>, clues: Clues) -> Option<Sampler<G>> {
        let counts = match Suits::count(view, &clues) {
            Some(suits) => Counts::Suits(Some(suits).filter(Suits::any)?),
            None => Counts::Shares(Shares::count(&clues)?),
        };
        Some(Sampler { view: *view, clues, counts })
    }

    #[inline]
    pub fn view(&self) -> &View<G> {
        &self.view
    }

    /// The position of the state that [`state`](Sampler::state) would draw from the same `rng`.
    #[inline]
    pub fn position(&self, rng: &mut Rng) -> Position<G> {
        self.draw(rng).0
    }

    /// A position, and the cards that it leaves in the stock unseen.
    #[inline]
    fn draw(&self, rng: &mut Rng) -> (Position<G>, Pack) {
        let mut position = self.view.position;
        let hands = &mut position.table.hands;
        *hands = self.clues.held;
        let mut rest = match &self.counts {
            Counts::Shares(shares) => shares.deal(hands, rng),
            Counts::Suits(suits) => suits.deal(hands, rng),
        };
        if self.clues.discards > 0 {
            position.table.discards |= rest.take(self.clues.discards, rng);
        }
        G::restore(&mut position, self.view.seat, &self.clues.played, &mut rest, rng);
        (position, rest)
    }

    pub fn state(&self, rng: &mut Rng) -> State<G> {
        let View { game, context, seat, mut history, .. } = self.view;
        let (position, mut rest) = self.draw(rng);
        let (table, own_discards) = (&position.table, self.view.position.table.discards);
        let mut hands = PerSeat::from_fn(MAX_SEATS, |s| table.hands[s] | self.clues.played[s]);
        hands[seat] |= own_discards;
        if self.clues.discards > 0 {
            let mut unseen = Pack::of(table.discards - own_discards);
            history.reveal(|seat| {
                let card = unseen.next(rng);
                hands[seat] = hands[seat].with(card);
                card
            });
        }
        let piles = G::undo_draws(&position, &mut hands);
        let (mut stock, mut size) = ([Pack::FILLER; 64], 0);
        let mut stack = |pack: &mut Pack, count: usize| {
            stock[size..][..count].fill_with(|| pack.next(rng));
            size += count;
        };
        for (&pile, &count) in piles.iter().zip(G::STOCK_PILES) {
            if pile.is_empty() {
                stack(&mut rest, count)
            } else {
                stack(&mut Pack::of(pile), count)
            }
        }
        let count = rest.len();
        stack(&mut rest, count);
        let deal = Deal::from_cards_unchecked(&hands, &stock[..size]);
        State::from_parts_unchecked(game, context, deal, history, position)
    }
}

/// For each seat, exactly the cards that it holds in some deal that fits `view`.
pub fn possible<G: Hidden>(view: &View<G>) -> PerSeat<CardSet> {
    let clues = Clues::of(view);
    let unseen = Suits::count(view, &clues).map_or_else(|| clues.possible(), |s| s.possible());
    PerSeat::from_fn(view.game.players(), |seat| clues.held[seat] | unseen[seat])
}

/// [`possible`] for one seat, in whichever game.
pub fn any_possible(view: &AnyView, seat: Seat) -> CardSet {
    dispatch!(AnyView, view, view => possible(view)[seat])
}

any_game_enum! {
    #[derive(Clone, Debug)]
    pub enum AnySampler of Sampler
}

impl AnySampler {
    pub fn new(view: &AnyView) -> AnySampler {
        dispatch!(AnyView, view, view => Sampler::new(view).into())
    }

    /// Sample `index` of `seed`.
    pub fn state(&self, seed: u64, index: u64) -> AnyState {
        let mut rng = Rng::new(seed, Purpose::Sample, index);
        dispatch!(AnySampler, self, sampler => sampler.state(&mut rng).into())
    }
}

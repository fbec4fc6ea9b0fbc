//! Klabberjass shows the upcard, the bottom card, a swap of the dix, and who has the best run.

use forehand_core::{Call, CardSet, PerSeat, Phase, Position, Rng, Seat, StockPiles, Suit, View};
use forehand_search::sample::{Hidden, Holding, Pack, Sight};

use super::*;

const DRAW: usize = 3;

// Places in `SIGHTS`; the runs come last.
const UPCARD: usize = 0;
const OWN_DRAW: usize = 1;
const BOTTOM: usize = 2;

#[inline]
fn other(seat: Seat) -> Seat {
    seat.plus(1, 2)
}

/// The nine cards that `seat` had before any swap, given those that it had after.
#[inline]
fn unswapped(details: &Details, seat: Seat, cards: CardSet) -> CardSet {
    if details.swapped == Some(seat) {
        cards.without(details.upcard).with(details.dix())
    } else {
        cards
    }
}

#[inline]
fn runs_of(details: &Details, seat: Seat) -> CardSet {
    details
        .runs
        .filter(|&(holder, _)| holder == seat)
        .map_or(CardSet::EMPTY, |(_, runs)| runs.cards())
}

/// The trump, once the first trick is complete and the runs are shown.
#[inline]
fn trump_if_shown(position: &Position<Klabberjass>) -> Option<Suit> {
    let table = &position.table;
    table.trump().filter(|_| table.phase != Phase::Call && table.tricks_left < TRICKS)
}

/// Who wins the runs when the viewer has `own` and the other player `theirs`.
#[inline]
fn winner(
    view: &View<Klabberjass>,
    [own, theirs]: [CardSet; 2],
    trump: Suit,
) -> Option<(Seat, Runs)> {
    let hands = if view.seat.index() == 0 { [own, theirs] } else { [theirs, own] };
    winning_runs(hands, view.context.dealer, trump)
}

impl Hidden for Klabberjass {
    const SIGHTS: &'static [Sight] = &[
        Sight { name: "upcard", size: Some(1), when: "the cards are dealt" },
        Sight { name: "draw", size: Some(DRAW), when: "trump is made" },
        Sight { name: "bottom", size: Some(1), when: "trump is made" },
        Sight { name: "runs", size: None, when: "the first trick is complete" },
    ];

    fn sight(view: &View<Klabberjass>, index: usize) -> Option<CardSet> {
        let Position { table, details } = &view.position;
        match index {
            UPCARD => Some(CardSet::of(details.upcard)),
            OWN_DRAW => table.trump().map(|_| details.draws[view.seat.index()]),
            BOTTOM => details.bottom.map(CardSet::of),
            _ => trump_if_shown(&view.position).map(|_| runs_of(details, other(view.seat))),
        }
    }

    fn place(index: usize, viewer: Seat, dealer: Seat) -> Option<usize> {
        let pile = match index {
            UPCARD => 0,
            OWN_DRAW => 1 + usize::from(viewer == dealer),
            BOTTOM => 4,
            _ => return None,
        };
        Some(PILES[..pile].iter().sum())
    }

    #[inline]
    fn face_up(position: &Position<Klabberjass>) -> CardSet {
        let details = &position.details;
        let bottom = details.bottom.map_or(CardSet::EMPTY, CardSet::of);
        bottom.with(details.upcard).with_if(details.dix(), details.swapped.is_some())
    }

    #[inline]
    fn shown(&self, position: &Position<Klabberjass>, seat: Seat) -> CardSet {
        let details = &position.details;
        runs_of(details, seat).with_if(details.upcard, details.swapped == Some(seat))
    }

    fn call_needs(&self, position: &Position<Klabberjass>, call: Call) -> Option<Holding> {
        let dix = CardSet::of(position.details.dix());
        (call == SWAP).then_some(Holding { cards: dix, number: 1, is_exact: true })
    }

    #[inline]
    fn meld_test(
        view: &View<Klabberjass>,
        own: CardSet,
    ) -> Option<(Seat, impl Fn(Suit, CardSet) -> bool)> {
        let (trump, seat) = (trump_if_shown(&view.position)?, other(view.seat));
        let shown = runs_of(&view.position.details, seat);
        // A run lies in one suit, so a hand fits if each suit does beside the others' shown runs.
        let fits = move |suit, cards| {
            let theirs = cards | (shown - CardSet::suit(suit));
            Runs::of(theirs).cards() == shown
                || winner(view, [own, theirs], trump) == view.position.details.runs
        };
        Some((seat, fits))
    }

    fn show_melds(view: &mut View<Klabberjass>, cards: CardSet) -> Result<(), String> {
        let Some(trump) = trump_if_shown(&view.position) else { return Ok(()) };
        let (Position { table, details }, seat) = (&view.position, other(view.seat));
        let own_plays = view.history.plays().filter(|&(player, _)| player == view.seat);
        let hand = view.hand() | own_plays.map(|(_, card)| card).collect();
        let strays = cards - Runs::of(cards).cards();
        let swapped_for = CardSet::EMPTY.with_if(details.upcard, details.swapped == Some(seat));
        let elsewhere = cards & (hand | (Klabberjass::face_up(&view.position) - swapped_for));
        let runs = winner(view, [hand, cards], trump);
        let at_least = (table.played - hand) | swapped_for | cards;
        if let Some(card) = strays.first() {
            return Err(format!("{card} is in no run of three or more"));
        } else if let Some(card) = elsewhere.first() {
            return Err(format!("{seat} cannot have {card}, which was seen elsewhere"));
        } else if at_least.len() > TRICKS.into() {
            return Err(format!("{seat} would have had more than {TRICKS} cards"));
        } else if !cards.is_empty() && runs.is_some_and(|(holder, _)| holder != seat) {
            return Err(format!("{} has the better run, so {seat} shows none", view.seat));
        }
        view.position.details.runs = runs;
        Ok(())
    }

    #[inline]
    fn skips_replay(_: &View<Klabberjass>) -> bool {
        true
    }

    #[inline]
    fn restore(
        position: &mut Position<Klabberjass>,
        view: &View<Klabberjass>,
        played: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        let Position { table, details } = position;
        let Some(trump) = table.trump() else {
            details.draws = [rest.take(DRAW, rng), rest.take(DRAW, rng)];
            details.bottom = Some(rest.next(rng));
            return;
        };
        let (hands, seat) = ([0, 1].map(|i| table.hands.0[i] | played.0[i]), other(view.seat));
        // Any three of the nine could have been drawn.
        details.draws[seat.index()] =
            Pack::choose(unswapped(details, seat, hands[seat.index()]), DRAW, rng);
        if table.phase != Phase::Call {
            details.find_melds(hands, table.dealer, trump);
        }
    }

    #[inline]
    fn undo_draws(position: &Position<Klabberjass>, hands: &mut PerSeat<CardSet>) -> StockPiles {
        let Position { table, details } = position;
        let [eldest, dealer] = [other(table.dealer), table.dealer].map(|seat| {
            let draw = details.draws[seat.index()];
            hands[seat] = unswapped(details, seat, hands[seat]) - draw;
            draw
        });
        let bottom = details.bottom.map_or(CardSet::EMPTY, CardSet::of);
        [CardSet::of(details.upcard), eldest, dealer, CardSet::EMPTY, bottom]
    }
}

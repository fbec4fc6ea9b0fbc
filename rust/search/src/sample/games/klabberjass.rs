//! Klabberjass shows the upcard, the bottom card, a swap of the dix, and who has the best run.

use forehand_core::{Call, CardSet, Game, PerSeat, Phase, Position, Rng, Seat, Stock, Suit, View};
use forehand_games::Klabberjass;
use forehand_games::klabberjass::{Own, Runs, SWAP, TRICKS, winning_runs};

use crate::sample::{Hidden, Pack, Sight};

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
fn unswapped(own: &Own, seat: Seat, cards: CardSet) -> CardSet {
    if own.swapped == Some(seat) { cards.without(own.upcard).with(own.dix()) } else { cards }
}

#[inline]
fn runs_of(own: &Own, seat: Seat) -> CardSet {
    own.runs.filter(|&(holder, _)| holder == seat).map_or(CardSet::EMPTY, |(_, runs)| runs.cards())
}

/// The trump, once the first trick is complete and the runs are shown.
#[inline]
fn trump_if_shown(position: &Position<Klabberjass>) -> Option<Suit> {
    let table = &position.table;
    table.trump.filter(|_| table.phase != Phase::Call && table.tricks_left < TRICKS)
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
        let Position { table, own } = &view.position;
        match index {
            UPCARD => Some(CardSet::of(own.upcard)),
            OWN_DRAW => table.trump.map(|_| own.draws[view.seat.index()]),
            BOTTOM => own.bottom.map(CardSet::of),
            _ => trump_if_shown(&view.position).map(|_| runs_of(own, other(view.seat))),
        }
    }

    fn place(index: usize, viewer: Seat, dealer: Seat) -> Option<usize> {
        let pile = match index {
            UPCARD => 0,
            OWN_DRAW => 1 + usize::from(viewer == dealer),
            BOTTOM => 4,
            _ => return None,
        };
        Some(Klabberjass::STOCK_PILES[..pile].iter().sum())
    }

    #[inline]
    fn drawn(position: &Position<Klabberjass>, _: Seat) -> usize {
        if position.table.trump.is_some() { DRAW } else { 0 }
    }

    #[inline]
    fn face_up(position: &Position<Klabberjass>) -> CardSet {
        let own = &position.own;
        let bottom = own.bottom.map_or(CardSet::EMPTY, CardSet::of);
        bottom.with(own.upcard).with_if(own.dix(), own.swapped.is_some())
    }

    #[inline]
    fn shown(position: &Position<Klabberjass>, seat: Seat) -> CardSet {
        let own = &position.own;
        runs_of(own, seat).with_if(own.upcard, own.swapped == Some(seat))
    }

    fn call_needs(position: &Position<Klabberjass>, call: Call) -> CardSet {
        CardSet::EMPTY.with_if(position.own.dix(), call == SWAP)
    }

    #[inline]
    fn meld_test(
        view: &View<Klabberjass>,
        own: CardSet,
    ) -> Option<(Seat, impl Fn(Suit, CardSet) -> bool)> {
        let (trump, seat) = (trump_if_shown(&view.position)?, other(view.seat));
        let shown = runs_of(&view.position.own, seat);
        // A run lies in one suit, so a hand fits if each suit does beside the others' shown runs.
        let fits = move |suit, cards| {
            let theirs = cards | (shown - CardSet::suit(suit));
            Runs::of(theirs).cards() == shown
                || winner(view, [own, theirs], trump) == view.position.own.runs
        };
        Some((seat, fits))
    }

    fn show_melds(view: &mut View<Klabberjass>, cards: CardSet) -> Result<(), String> {
        let Some(trump) = trump_if_shown(&view.position) else { return Ok(()) };
        let (Position { table, own }, seat) = (&view.position, other(view.seat));
        let own_plays = view.history.plays().filter(|&(player, _)| player == view.seat);
        let hand = view.hand() | own_plays.map(|(_, card)| card).collect();
        let strays = cards - Runs::of(cards).cards();
        let swapped_for = CardSet::EMPTY.with_if(own.upcard, own.swapped == Some(seat));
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
        view.position.own.runs = runs;
        Ok(())
    }

    #[inline]
    fn restore(
        position: &mut Position<Klabberjass>,
        viewer: Seat,
        played: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        let Position { table, own } = position;
        let Some(trump) = table.trump else {
            own.draws = [rest.take(DRAW, rng), rest.take(DRAW, rng)];
            own.bottom = Some(rest.next(rng));
            return;
        };
        let (hands, seat) = ([0, 1].map(|i| table.hands.0[i] | played.0[i]), other(viewer));
        // Any three of the nine could have been drawn.
        own.draws[seat.index()] =
            Pack::of(unswapped(own, seat, hands[seat.index()])).take(DRAW, rng);
        if table.phase != Phase::Call {
            own.find_melds(hands, table.dealer, trump);
        }
    }

    #[inline]
    fn undo_draws(position: &Position<Klabberjass>, hands: &mut PerSeat<CardSet>) -> Stock {
        let Position { table, own } = position;
        let [eldest, dealer] = [other(table.dealer), table.dealer].map(|seat| {
            let draw = own.draws[seat.index()];
            hands[seat] = unswapped(own, seat, hands[seat]) - draw;
            draw
        });
        let bottom = own.bottom.map_or(CardSet::EMPTY, CardSet::of);
        [CardSet::of(own.upcard), eldest, dealer, CardSet::EMPTY, bottom]
    }
}

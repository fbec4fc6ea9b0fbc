//! From the cards as they lie now back to the deal: undoing gifts, discards and draws.
//!
//! Whatever the viewer did not see is chosen uniformly. A choice that plainly cannot be right gives
//! none, and the sampler starts again.

use forehand_core::{Card, CardSet, Deal, Event, History, PerSeat, Rng, Seat, StockPiles, View};

use super::{Hidden, Pack};

/// Names every hidden card in the view's history, and takes `hands` back to what they were before
/// any discard or gift. They start with all that they hold and have played. `put_down` names each
/// hidden discard, and each hidden card in transit to a seat, in the order of the history.
#[inline]
pub(super) fn undo_opening<G: Hidden>(
    view: &View<G>,
    hands: &mut PerSeat<CardSet>,
    mut put_down: impl FnMut(Option<Seat>, &mut Rng) -> Card,
    rng: &mut Rng,
) -> Option<History<G>> {
    let (mut history, mut length, mut delivered) = (view.history, 0, 0);
    for (_, event) in view.history.opening() {
        length += 1;
        if let Event::Give { delivers: true, .. } = event {
            delivered = length;
        }
    }
    for at in 0..length {
        match history.get(at).1 {
            Event::Discard(None) => history.set_card(at, Some(put_down(None, rng))),
            Event::Give { to, card: None, .. } if at >= delivered => {
                history.set_card(at, Some(put_down(Some(to), rng)));
            }
            _ => {}
        }
    }
    for at in (0..length).rev() {
        if let Event::Give { delivers: true, .. } = history.get(at).1 {
            undo_delivery(&mut history, at, view.seat, hands, rng)?;
        }
        let (seat, event) = history.get(at);
        hands[seat] |= event.card().into_iter().collect();
    }
    Some(history)
}

/// Takes the gifts that were delivered at `last` out of the hands that they reached.
fn undo_delivery<G: Hidden>(
    history: &mut History<G>,
    last: usize,
    viewer: Seat,
    hands: &mut PerSeat<CardSet>,
    rng: &mut Rng,
) -> Option<()> {
    let seen = *history;
    let gifts = (0..=last).rev().map_while(|at| match seen.get(at) {
        (giver, Event::Give { to, card, delivers }) if at == last || !delivers => {
            Some((at, giver, to, card))
        }
        _ => None,
    });
    let mut to_viewer = PerSeat::<CardSet>::default();
    for (_, giver, to, card) in gifts.clone() {
        if let Some(card) = card {
            hands[to] = hands[to].contains(card).then(|| hands[to].without(card))?;
            to_viewer[giver] = to_viewer[giver].with_if(card, to == viewer);
        }
    }
    for (at, giver, to, card) in gifts {
        // The viewer knows which cards it got, but not their order.
        let choices = match card {
            None => &mut hands[to],
            Some(_) if to == viewer => &mut to_viewer[giver],
            Some(_) => continue,
        };
        let card = choices.nth(rng.below(choices.len()))?;
        *choices = choices.without(card);
        history.set_card(at, Some(card));
    }
    Some(())
}

/// What [`Hidden::undo_draws`] does, from the rules alone. Only a replay can tell if it is right.
pub(super) fn undo_draws<G: Hidden>(
    view: &View<G>,
    hands: &mut PerSeat<CardSet>,
    rng: &mut Rng,
) -> Option<StockPiles> {
    let View { game, context, position, .. } = view;
    let (mut piles, mut place) = (StockPiles::default(), 0);
    for (pile, &size) in game.dealing(context.number).piles.iter().enumerate() {
        let sight =
            (0..G::SIGHTS.len()).find(|&i| G::place(i, view.seat, context.dealer) == Some(place));
        let face_up = sight
            .and_then(|i| G::sight(view, i))
            .filter(|cards| cards.len() == size && cards.is_subset(G::face_up(position)));
        (piles[pile], place) = (face_up.unwrap_or_default(), place + size);
        if let Some(seat) = game.pile_taker(position, pile) {
            let choices = if seat == view.seat { hands[seat] - view.dealt } else { hands[seat] };
            (choices.len() >= size && piles[pile].is_subset(choices)).then_some(())?;
            piles[pile] = face_up.unwrap_or_else(|| Pack::choose(choices, size, rng));
            hands[seat] -= piles[pile];
        }
    }
    Some(piles)
}

/// The deal with these `hands` and `piles`. The empty piles and the rest of the stock come from `rest`.
#[inline(always)]
pub(super) fn stack<G: Hidden>(
    view: &View<G>,
    hands: &PerSeat<CardSet>,
    piles: StockPiles,
    rest: &mut Pack,
    rng: &mut Rng,
) -> Deal {
    let (mut stock, mut size) = ([Pack::FILLER; 64], 0);
    let mut known = Pack::EMPTY;
    for (&pile, &count) in piles.iter().zip(view.game.dealing(view.context.number).piles) {
        known.fill(pile);
        let pack = if pile.is_empty() { &mut *rest } else { &mut known };
        stock[size..][..count].fill_with(|| pack.next(rng));
        size += count;
    }
    size += rest.shuffle_into(&mut stock[size..], rng);
    Deal::from_cards_unchecked(hands, &stock[..size])
}

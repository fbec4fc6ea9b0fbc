//! A view as numbers from −1 to 1. Users' networks depend on the layout, so it never changes.

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod features;
mod layout;
mod writer;

use std::hint::select_unpredictable;

use forehand_core::{
    CardSet, Context, Contract, Event, Game, History, PerSeat, Position, Seat, State, Table, View,
};

pub use self::features::{Features, Opening, Part};
use self::layout::Layout;
pub use self::layout::OWN_PARTS;
pub use self::writer::{Cell, TensorWriter, squash};
use crate::runtime::cpu::Cpu;

/// What a tensor is written from. Unlike a view, it can be made without copying a state, so its table
/// and history may have cards that the seat does not know: other hands, discards and cards in transit.
pub struct Source<'a, G: Game> {
    pub game: &'a G,
    pub table: &'a Table,
    /// These have been [concealed](Game::conceal).
    pub details: G::Details,
    context: &'a Context<G>,
    /// Its gifts have been concealed.
    history: &'a History<G>,
    seat: Seat,
    dealt: CardSet,
    deals_left: Option<u32>,
}

/// The parts that the position holds.
#[inline(always)]
fn write_table<G: Features>(
    source: &Source<'_, G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let Source { game, table, .. } = *source;
    if !table.blind.contains(source.seat) {
        tensor.mark_cards(at.hand, table.hands[source.seat]);
    }
    tensor.mark_cards(at.dealt, source.dealt);
    tensor.mark(at.phase + table.phase as usize);
    tensor.mark_seats(at.to_act, table.to_act());
    tensor.mark_seats(at.dealer, [table.dealer]);
    tensor.mark_seats(at.declarer, table.declarer);
    tensor.mark_seats(at.sitting_out, game.seats() - table.active);
    if let Some(trump) = table.trump() {
        tensor.mark(at.trump + trump.index());
        tensor.mark_cards(
            at.trump_cards,
            game.trick_rules().order(table.trump()).trumps() & game.deck(),
        );
    }
    if game.opening().has_no_trump && table.contract == Contract::NoTrump {
        tensor.mark(at.no_trump);
    }
    if game.opening().has_blind_seats {
        tensor.mark_seats(at.blind, table.blind);
    }
    if game.cycle() > 1 {
        tensor.mark(at.number + usize::from(source.context.number));
    }
    if let Some(trick) = table.trick {
        tensor.mark_cards(at.trick, trick.cards);
        tensor.mark(at.trick_suit + trick.led.index());
        tensor.mark_cards(at.trick_best, [trick.best]);
        tensor.mark_seats(at.trick_leader, [trick.leader]);
        tensor.mark_seats(at.trick_winner, [trick.winner]);
    }
    tensor.each_seat(at.tricks_won, |seat| {
        f32::from(table.tricks[seat]) / f32::from(game.max_tricks())
    });
    if G::COUNTS_CARDS && !table.played.is_empty() {
        for seat in game.seats() {
            tensor.mark_cards(tensor.row(at.taken, seat), table.taken[seat]);
        }
    }
    if source.context.scores.0.iter().fold(0, |any, score| any | score) != 0 {
        tensor.each_seat(at.scores, |seat| squash(source.context.scores[seat], game.score_scale()));
    }
    if let Some(left) = source.deals_left {
        tensor.set(at.deals_left, 1.0 / (left + 1) as f32);
    }
}

/// The calls, discards and gifts, which all come before the first card is played.
#[inline(always)]
fn write_opening<G: Features>(
    source: &Source<'_, G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let game = source.game;
    let (allowed, mut calls, mut discards) =
        (game.calls() & G::ALL_CALLS, PerSeat::<u8>::default(), 0);
    let (most, mut gifts) = (game.opening(), PerSeat::<u8>::default());
    for (seat, event) in source.history.opening() {
        match event {
            Event::Call(call) => {
                assert!(
                    usize::from(calls[seat]) < most.calls,
                    "a seat made more calls than `opening` allows"
                );
                let row = tensor.place(seat) * most.calls + usize::from(calls[seat]);
                tensor.mark(at.calls + row * allowed.len() + allowed.count_below(call));
                calls[seat] += 1;
            }
            Event::Discard(_) | Event::FaceUp(_) => {
                assert!(discards < most.discards, "there are more discards than `opening` allows");
                let is_seen = seat == source.seat || matches!(event, Event::FaceUp(_));
                tensor.mark_cards(
                    at.discards + discards * tensor.deck.len(),
                    event.card().filter(|_| is_seen),
                );
                tensor.mark(at.discards_made + discards);
                discards += 1;
            }
            Event::Give { card, .. } => {
                assert!(
                    usize::from(gifts[seat]) < most.gifts,
                    "a seat gave more cards than `opening` allows"
                );
                gifts[seat] += 1;
                tensor.mark_cards(if seat == source.seat { at.given } else { at.received }, card);
                tensor.set(
                    at.gifts_made + tensor.place(seat),
                    f32::from(gifts[seat]) / most.gifts as f32,
                );
            }
            Event::Play(_) => {}
        }
    }
}

#[inline(always)]
fn write_plays<G: Features>(
    source: &Source<'_, G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let (game, table, rules) = (source.game, source.table, source.game.trick_rules());
    let order = rules.order(table.trump());
    let free = if rules.may_trump { order.trumps() } else { CardSet::EMPTY };
    let (trick_size, most_plays) =
        (table.active.len(), (usize::from(game.max_tricks()) * tensor.seats) as f32);
    let rows = PerSeat::from_fn(tensor.seats, |seat| tensor.row(at.played, seat));
    let voids = PerSeat::from_fn(tensor.seats, |seat| at.voids + 4 * tensor.place(seat));
    let (mut to_follow, mut count, mut led, mut following) = (0, 0.0, 0, free);
    for (seat, card) in source.history.last_plays(table.played.len()) {
        if to_follow == 0 {
            let suit = order.suit_of(card);
            (to_follow, led, following) = (trick_size, suit.index(), order.suit(suit) | free);
        }
        (to_follow, count) = (to_follow - 1, count + 1.0);
        let played = rows[seat] + tensor.id(card);
        tensor.mark(played);
        tensor.set(at.play_order + tensor.id(card), count / most_plays);
        // Whether a card follows is a coin toss, so one that does marks its own cell again.
        tensor.mark(select_unpredictable(following.contains(card), played, voids[seat] + led));
    }
}

/// The length of a tensor of `game`.
#[inline]
pub fn length<G: Features>(game: &G) -> usize {
    game.specialized(
        #[inline(always)]
        |game| Layout::new(&game, |_, _| ()).len,
    )
}

/// Overwrites `cells`, if it has the game's [`length`].
pub fn encode<G: Features>(view: &View<G>, cells: &mut [f32]) -> Option<()> {
    Cpu::chosen().run(
        #[inline(always)]
        || {
            view.game.specialized(
                #[inline(always)]
                |game| write_all(&game, view, cells),
            )
        },
    )
}

/// Writes the tensors of many states of one game. All its work is inlined, so that it gains from
/// [`Cpu::run`] and [`Game::specialized`].
pub struct Encoder<G> {
    game: G,
    at: Layout,
}

impl<G: Features> Encoder<G> {
    #[inline(always)]
    pub fn new(game: G) -> Encoder<G> {
        Encoder { game, at: Layout::new(&game, |_, _| ()) }
    }

    /// Writes the tensor of the seat to act, in `cells` that are all zero.
    #[inline(always)]
    pub fn write(&self, state: &State<G>, deals_left: Option<u32>, cells: &mut [impl Cell]) {
        let (game, position, context) = (&self.game, state.position(), state.context());
        let (table, mut history, mut concealed) = (&position.table, state.history(), None);
        let seat = table.turn;
        if game.opening().gifts > 0 {
            let copy = concealed.insert(*history);
            copy.conceal(seat);
            history = copy;
        }
        let dealt = if table.blind.contains(seat) {
            CardSet::EMPTY
        } else {
            state.deal().hand(game, context, seat)
        };
        let details = game.conceal(position, seat);
        write_parts(
            &Source { game, table, details, context, history, seat, dealt, deals_left },
            &self.at,
            cells,
        );
    }
}

/// Overwrites each row of `cells` with the tensor of the seat to act in one of `states`, or with zeros
/// if its deal is over.
pub fn encode_rows<G: Features>(game: &G, states: &[State<G>], cells: &mut [f32]) {
    cells.fill(0.0);
    Cpu::chosen().run(
        #[inline(always)]
        || {
            let encoder = Encoder::new(*game);
            for (state, row) in states.iter().zip(cells.chunks_exact_mut(encoder.at.len)) {
                if !state.position().is_over() {
                    encoder.write(state, None, row);
                }
            }
        },
    );
}

#[inline(always)]
fn write_all<G: Features>(game: &G, view: &View<G>, cells: &mut [f32]) -> Option<()> {
    let at = Layout::new(game, |_, _| ());
    if cells.len() != at.len {
        return None;
    }
    cells.fill(0.0);
    let View { context, history, position: Position { table, details }, .. } = view;
    let (seat, dealt, deals_left) = (view.seat, view.dealt, view.deals_left);
    write_parts(
        &Source { game, table, details: *details, context, history, seat, dealt, deals_left },
        &at,
        cells,
    );
    Some(())
}

/// `cells` start as zeros.
#[inline(always)]
fn write_parts<G: Features>(source: &Source<'_, G>, at: &Layout, cells: &mut [impl Cell]) {
    let (seats, deck) = (source.game.players(), source.game.deck());
    let mut tensor = TensorWriter { cells, viewer: source.seat, seats, deck };
    write_table(source, at, &mut tensor);
    write_opening(source, at, &mut tensor);
    write_plays(source, at, &mut tensor);
    G::write(source, at.own, &mut tensor);
}

/// The name and length of each part, in order.
pub fn layout<G: Features>(game: &G) -> Vec<(&'static str, usize)> {
    let mut parts = Vec::new();
    Layout::new(game, |name, len| parts.push((name, len)));
    parts.retain(|&(_, len)| len > 0);
    parts
}

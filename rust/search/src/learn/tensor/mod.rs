//! A view as numbers from −1 to 1. Users' networks depend on the layout, so it never changes.

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod features;
mod layout;

use std::hint::select_unpredictable;

use forehand_core::{Card, CardSet, Contract, Event, PerSeat, Seat, State, View};

pub use self::features::{Features, Opening, Part};
use self::layout::Layout;
pub use self::layout::OWN_PARTS;
use crate::runtime::cpu::Cpu;

/// How a number from −1 to 1 is stored.
pub trait Cell: Copy + Default + Send {
    const ONE: Self;

    fn of(value: f32) -> Self;
}

impl Cell for f32 {
    const ONE: f32 = 1.0;

    #[inline(always)]
    fn of(value: f32) -> f32 {
        value
    }
}

/// The number times 127, rounded as NumPy rounds: a half goes to the even side.
impl Cell for i8 {
    const ONE: i8 = 127;

    #[inline(always)]
    fn of(value: f32) -> i8 {
        // Adding this leaves the rounded number in the lowest bits, which is quicker than a cast.
        const SHIFT: f32 = (3 << 22) as f32;
        (value * 127.0 + SHIFT).to_bits() as i8
    }
}

/// A tensor being written, with the positions that seats and cards have along their axes.
pub struct TensorWriter<'a, C> {
    cells: &'a mut [C],
    viewer: Seat,
    seats: usize,
    deck: CardSet,
}

impl<C: Cell> TensorWriter<'_, C> {
    #[inline(always)]
    fn place(&self, seat: Seat) -> usize {
        seat.steps_from(self.viewer, self.seats)
    }

    #[inline(always)]
    fn id(&self, card: Card) -> usize {
        self.deck.count_below(card)
    }

    /// Where `seat`'s row starts, in a part at `at` with a row of cards for each seat.
    #[inline(always)]
    pub fn row(&self, at: usize, seat: Seat) -> usize {
        at + self.place(seat) * self.deck.len()
    }

    #[inline(always)]
    pub fn mark(&mut self, at: usize) {
        self.cells[at] = C::ONE;
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, value: f32) {
        self.cells[at] = C::of(value);
    }

    #[inline(always)]
    pub fn mark_cards(&mut self, at: usize, cards: impl IntoIterator<Item = Card>) {
        for card in cards {
            self.mark(at + self.id(card));
        }
    }

    #[inline(always)]
    pub fn mark_seats(&mut self, at: usize, seats: impl IntoIterator<Item = Seat>) {
        for seat in seats {
            self.mark(at + self.place(seat));
        }
    }

    #[inline(always)]
    pub fn each_seat(&mut self, at: usize, value: impl Fn(Seat) -> f32) {
        for (place, cell) in self.cells[at..][..self.seats].iter_mut().enumerate() {
            *cell = C::of(value(self.viewer.plus(place, self.seats)));
        }
    }
}

/// `value` brought between −1 and 1, keeping its order among others; `scale` becomes one half.
#[inline]
pub fn squash(value: i64, scale: i64) -> f32 {
    value as f32 / (value.abs() + scale) as f32
}

/// The parts that the position holds.
#[inline(always)]
fn write_table<G: Features>(
    game: &G,
    view: &View<G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let table = &view.position.table;
    tensor.mark_cards(at.hand, view.hand());
    tensor.mark_cards(at.dealt, view.dealt);
    tensor.mark(at.phase + table.phase as usize);
    tensor.mark_seats(at.to_act, table.to_act());
    tensor.mark_seats(at.dealer, [table.dealer]);
    tensor.mark_seats(at.declarer, table.declarer);
    tensor.mark_seats(at.sitting_out, view.position.sitting_out(game));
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
        tensor.mark(at.number + usize::from(view.context.number));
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
    if view.context.scores.0.iter().fold(0, |any, score| any | score) != 0 {
        tensor.each_seat(at.scores, |seat| squash(view.context.scores[seat], game.score_scale()));
    }
    if let Some(left) = view.deals_left {
        tensor.set(at.deals_left, 1.0 / (left + 1) as f32);
    }
}

/// The calls, discards and gifts, which all come before the first card is played.
#[inline(always)]
fn write_opening<G: Features>(
    game: &G,
    view: &View<G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let (allowed, mut calls, mut discards) = (game.calls(), PerSeat::<u8>::default(), 0);
    let (most, mut gifts) = (game.opening(), PerSeat::<u8>::default());
    for (seat, event) in view.history.opening() {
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
                tensor.mark_cards(at.discards + discards * tensor.deck.len(), event.card());
                tensor.mark(at.discards_made + discards);
                discards += 1;
            }
            Event::Give { card, .. } => {
                assert!(
                    usize::from(gifts[seat]) < most.gifts,
                    "a seat gave more cards than `opening` allows"
                );
                gifts[seat] += 1;
                tensor.mark_cards(if seat == view.seat { at.given } else { at.received }, card);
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
    game: &G,
    view: &View<G>,
    at: &Layout,
    tensor: &mut TensorWriter<'_, impl Cell>,
) {
    let (table, rules) = (&view.position.table, game.trick_rules());
    let order = rules.order(table.trump());
    let free = if rules.may_trump { order.trumps() } else { CardSet::EMPTY };
    let (trick_size, most_plays) =
        (table.active.len(), (usize::from(game.max_tricks()) * tensor.seats) as f32);
    let rows = PerSeat::from_fn(tensor.seats, |seat| tensor.row(at.played, seat));
    let voids = PerSeat::from_fn(tensor.seats, |seat| at.voids + 4 * tensor.place(seat));
    let (mut to_follow, mut count, mut led, mut following) = (0, 0.0, 0, free);
    for (seat, card) in view.history.last_plays(table.played.len()) {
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

/// Overwrites each row of `cells` with the tensor of the seat to act in one of `states`, or with zeros
/// if its deal is over. `deals_left` is given a place in `states`.
pub fn encode_rows<G: Features, C: Cell>(
    game: &G,
    states: &[State<G>],
    deals_left: &dyn Fn(usize) -> Option<u32>,
    cells: &mut [C],
) {
    cells.fill(C::default());
    Cpu::chosen().run(
        #[inline(always)]
        || {
            game.specialized(
                #[inline(always)]
                |game| {
                    let at = Layout::new(&game, |_, _| ());
                    for (place, (state, row)) in
                        states.iter().zip(cells.chunks_exact_mut(at.len)).enumerate()
                    {
                        let Some(seat) = state.position().table.to_act() else { continue };
                        let mut view = state.view_under(&game, seat);
                        view.deals_left = deals_left(place);
                        write_parts(&game, &view, &at, row);
                    }
                },
            );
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
    write_parts(game, view, &at, cells);
    Some(())
}

/// `cells` start as zeros.
#[inline(always)]
fn write_parts<G: Features>(game: &G, view: &View<G>, at: &Layout, cells: &mut [impl Cell]) {
    let mut tensor =
        TensorWriter { cells, viewer: view.seat, seats: game.players(), deck: game.deck() };
    write_table(game, view, at, &mut tensor);
    write_opening(game, view, at, &mut tensor);
    write_plays(game, view, at, &mut tensor);
    G::write(view, at.own, &mut tensor);
}

/// The name and length of each part, in order.
pub fn layout<G: Features>(game: &G) -> Vec<(&'static str, usize)> {
    let mut parts = Vec::new();
    Layout::new(game, |name, len| parts.push((name, len)));
    parts.retain(|&(_, len)| len > 0);
    parts
}

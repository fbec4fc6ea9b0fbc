//! A view as numbers from −1 to 1. Users' networks depend on the layout, so it never changes.

mod games;
mod layout;

use std::hint::select_unpredictable;

use forehand_core::{Card, CardSet, Event, PerSeat, Seat, View};
use forehand_games::{AnyGame, AnyView, dispatch};

pub use self::games::Features;
use self::layout::Layout;
use crate::cpu::Cpu;

/// A tensor being written, with the positions that seats and cards have along their axes.
pub struct Sheet<'a> {
    cells: &'a mut [f32],
    viewer: Seat,
    seats: usize,
    deck: CardSet,
}

impl Sheet<'_> {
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
    fn row(&self, at: usize, seat: Seat) -> usize {
        at + self.place(seat) * self.deck.len()
    }

    #[inline(always)]
    fn mark(&mut self, at: usize) {
        self.cells[at] = 1.0;
    }

    #[inline(always)]
    fn mark_cards(&mut self, at: usize, cards: impl IntoIterator<Item = Card>) {
        for card in cards {
            self.mark(at + self.id(card));
        }
    }

    #[inline(always)]
    fn mark_seats(&mut self, at: usize, seats: impl IntoIterator<Item = Seat>) {
        for seat in seats {
            self.mark(at + self.place(seat));
        }
    }

    #[inline(always)]
    fn each_seat(&mut self, at: usize, value: impl Fn(Seat) -> f32) {
        for (place, cell) in self.cells[at..][..self.seats].iter_mut().enumerate() {
            *cell = value(self.viewer.plus(place, self.seats));
        }
    }
}

/// `value` brought between −1 and 1, keeping its order among others; `scale` becomes one half.
#[inline]
fn squash(value: i64, scale: i64) -> f32 {
    value as f32 / (value.abs() + scale) as f32
}

/// The parts that the position holds.
#[inline(always)]
fn write_table<G: Features>(view: &View<G>, at: &Layout, sheet: &mut Sheet<'_>) {
    let (game, table) = (&view.game, &view.position.table);
    sheet.mark_cards(at.hand, view.hand());
    sheet.mark_cards(at.dealt, view.dealt);
    sheet.mark(at.phase + table.phase as usize);
    sheet.mark_seats(at.to_act, table.to_act());
    sheet.mark_seats(at.dealer, [table.dealer]);
    sheet.mark_seats(at.declarer, table.declarer);
    sheet.mark_seats(at.sitting_out, view.position.sitting_out(game));
    if let Some(trump) = table.trump {
        sheet.mark(at.trump + trump.index());
        sheet.mark_cards(
            at.trump_cards,
            game.trick_rules().order(table.trump).trumps() & game.deck(),
        );
    }
    if let Some(trick) = table.trick {
        sheet.mark_cards(at.trick, trick.cards);
        sheet.mark(at.trick_suit + trick.led.index());
        sheet.mark_cards(at.trick_best, [trick.best]);
        sheet.mark_seats(at.trick_leader, [trick.leader]);
        sheet.mark_seats(at.trick_winner, [trick.winner]);
    }
    sheet.each_seat(at.tricks_won, |seat| f32::from(table.tricks[seat]) / G::TRICKS as f32);
    if G::COUNTS_CARDS {
        for seat in game.seats() {
            sheet.mark_cards(sheet.row(at.taken, seat), table.taken[seat]);
        }
    }
    if view.context.scores.0.iter().fold(0, |any, score| any | score) != 0 {
        sheet.each_seat(at.scores, |seat| squash(view.context.scores[seat], game.score_scale()));
    }
    if let Some(left) = view.deals_left {
        sheet.cells[at.deals_left] = 1.0 / (left + 1) as f32;
    }
}

/// The calls and discards, which all come before the first card is played.
#[inline(always)]
fn write_opening<G: Features>(view: &View<G>, at: &Layout, sheet: &mut Sheet<'_>) {
    let (allowed, mut calls, mut discards) = (view.game.calls(), PerSeat::<u8>::default(), 0);
    for (seat, event) in view.history.iter() {
        match event {
            Event::Call(call) => {
                let row = sheet.place(seat) * G::MOST_CALLS + usize::from(calls[seat]);
                sheet.mark(at.calls + row * allowed.len() + allowed.count_below(call));
                calls[seat] += 1;
            }
            Event::Discard(card) => {
                sheet.mark_cards(at.discards + discards * sheet.deck.len(), card);
                sheet.mark(at.discards_made + discards);
                discards += 1;
            }
            Event::Play(_) => break,
        }
    }
}

#[inline(always)]
fn write_plays<G: Features>(view: &View<G>, at: &Layout, sheet: &mut Sheet<'_>) {
    let (table, rules) = (&view.position.table, view.game.trick_rules());
    let order = rules.order(table.trump);
    let free = if rules.may_trump { order.trumps() } else { CardSet::EMPTY };
    let (trick_size, most_plays) = (table.active.len(), (G::TRICKS * sheet.seats) as f32);
    let rows = PerSeat::from_fn(sheet.seats, |seat| sheet.row(at.played, seat));
    let voids = PerSeat::from_fn(sheet.seats, |seat| at.voids + 4 * sheet.place(seat));
    let (mut to_follow, mut count, mut led, mut following) = (0, 0.0, 0, free);
    for (seat, card) in view.history.last_plays(table.played.len()) {
        if to_follow == 0 {
            let suit = order.suit_of(card);
            (to_follow, led, following) = (trick_size, suit.index(), order.suit(suit) | free);
        }
        (to_follow, count) = (to_follow - 1, count + 1.0);
        let played = rows[seat] + sheet.id(card);
        sheet.mark(played);
        sheet.cells[at.play_order + sheet.id(card)] = count / most_plays;
        // Whether a card follows is a coin toss, so one that does marks its own cell again.
        sheet.mark(select_unpredictable(following.contains(card), played, voids[seat] + led));
    }
}

/// The length of a tensor of `game`.
#[inline]
pub fn length<G: Features>(game: &G) -> usize {
    Layout::new(game, |_, _| ()).len
}

/// Overwrites `cells`, if it has the game's [`length`].
pub fn encode<G: Features>(view: &View<G>, cells: &mut [f32]) -> Option<()> {
    Cpu::chosen().run(
        #[inline(always)]
        || write_all(view, cells),
    )
}

#[inline(always)]
fn write_all<G: Features>(view: &View<G>, cells: &mut [f32]) -> Option<()> {
    let (at, deck) = (Layout::new(&view.game, |_, _| ()), view.game.deck());
    if cells.len() != at.len {
        return None;
    }
    cells.fill(0.0);
    let mut sheet = Sheet { cells, viewer: view.seat, seats: view.game.players(), deck };
    write_table(view, &at, &mut sheet);
    write_opening(view, &at, &mut sheet);
    write_plays(view, &at, &mut sheet);
    G::write(view, at.own, &mut sheet);
    Some(())
}

/// The name and length of each part, in order.
pub fn layout(game: &AnyGame) -> Vec<(&'static str, usize)> {
    let mut parts = Vec::new();
    dispatch!(AnyGame, game, game => Layout::new(game, |name, len| parts.push((name, len))));
    parts.retain(|&(_, len)| len > 0);
    parts
}

/// The length of `view`'s tensor.
pub fn size(view: &AnyView) -> usize {
    dispatch!(AnyView, view, view => length(&view.game))
}

/// Overwrites `cells`, if it has the view's [`size`].
#[inline]
pub fn write(view: &AnyView, cells: &mut [f32]) -> Option<()> {
    dispatch!(AnyView, view, view => encode(view, cells))
}

#[cfg(test)]
mod tests {
    use forehand_core::{Context, Game, Phase, Position, Purpose, Rng, State};
    use forehand_games::testing::random_game;

    use super::*;

    /// The most calls by one seat in any way that the auction can go on from `position`.
    fn most_calls<G: Game>(game: &G, position: &Position<G>, made: PerSeat<usize>) -> usize {
        let (phase, mut after) = (position.table.phase, made);
        after[position.table.turn] += usize::from(phase == Phase::Call);
        let choices = match phase {
            Phase::Call => usize::MAX,
            Phase::Discard => 1,
            Phase::Play | Phase::Over => 0,
        };
        let branches = position.legal(game).iter().take(choices).map(|action| {
            let mut next = *position;
            next.apply_unchecked(game, action);
            most_calls(game, &next, after)
        });
        branches.chain(made.0).max().unwrap()
    }

    fn spare_rows<G: Features>(game: G, index: u64) -> isize {
        let state = State::shuffled(game, Context::standalone(&game), 1, index);
        G::MOST_CALLS as isize - most_calls(&game, state.position(), PerSeat::default()) as isize
    }

    #[test]
    fn the_longest_auction_just_fits() {
        let mut rng = Rng::new(1, Purpose::Playout, 0);
        for name in AnyGame::NAMES {
            let games = (0..12).map(|index| (random_game(name, &mut rng), index));
            let spare =
                games.map(|(game, i)| dispatch!(AnyGame, game, game => spare_rows(game, i)));
            assert_eq!(spare.min(), Some(0), "{name}");
        }
    }
}

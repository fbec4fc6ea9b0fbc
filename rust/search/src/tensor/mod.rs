//! A view as numbers from −1 to 1. Users' networks depend on the layout, so it never changes.

mod games;

use forehand_core::{Card, CardSet, Event, Game, OpenTrick, PerSeat, Seat, Suit, View};
use forehand_games::{AnyGame, AnyView, dispatch};

use Axis::{Calls, Cards, Fixed, Seats};

/// What a game adds to the parts that every tensor has.
pub trait Features: Game {
    /// The most calls that one seat can make in a deal.
    const MOST_CALLS: usize;
    /// The most cards that one seat discards.
    const DISCARDS: usize = 0;
    const TRICKS: usize = Self::HAND;
    const PARTS: &'static [Part<Self>];

    /// The score that is written as one half.
    fn score_scale(&self) -> i64;
}

#[derive(Clone, Copy)]
enum Axis {
    Seats,
    Cards,
    Calls,
    Fixed(usize),
}

/// A named run of the tensor, and how to write it over zeros.
pub struct Part<G: Game> {
    name: &'static str,
    shape: &'static [Axis],
    write: fn(&Source<'_, G>, &mut [f32]),
}

/// The length of each axis under one game's options.
#[derive(Clone, Copy)]
struct Sizes {
    seats: usize,
    cards: usize,
    calls: usize,
}

impl Sizes {
    fn of<G: Game>(game: &G) -> Sizes {
        Sizes { seats: game.players(), cards: game.deck().len(), calls: game.calls().len() }
    }

    #[inline]
    fn len(self, shape: &[Axis]) -> usize {
        let len = |axis: &Axis| match *axis {
            Seats => self.seats,
            Cards => self.cards,
            Calls => self.calls,
            Fixed(len) => len,
        };
        shape.iter().map(len).product()
    }
}

/// A view, with the positions that seats and cards have along their axes.
struct Source<'a, G: Game> {
    view: &'a View<G>,
    sizes: Sizes,
    ids: &'a [u8; 64],
}

impl<G: Game> Source<'_, G> {
    #[inline]
    fn place(&self, seat: Seat) -> usize {
        seat.steps_from(self.view.seat, self.sizes.seats)
    }

    #[inline]
    fn id(&self, card: Card) -> usize {
        self.ids[card.index()].into()
    }

    #[inline]
    fn mark_cards(&self, out: &mut [f32], cards: impl IntoIterator<Item = Card>) {
        cards.into_iter().for_each(|card| out[self.id(card)] = 1.0);
    }

    #[inline]
    fn mark_seats(&self, out: &mut [f32], seats: impl IntoIterator<Item = Seat>) {
        seats.into_iter().for_each(|seat| out[self.place(seat)] = 1.0);
    }

    #[inline]
    fn mark_piles(&self, out: &mut [f32], piles: &PerSeat<CardSet>) {
        for seat in self.view.game.seats() {
            self.mark_cards(&mut out[self.place(seat) * self.sizes.cards..], piles[seat]);
        }
    }

    #[inline]
    fn each_seat(&self, out: &mut [f32], value: impl Fn(Seat) -> f32) {
        self.view.game.seats().iter().for_each(|seat| out[self.place(seat)] = value(seat));
    }

    #[inline]
    fn trick(&self) -> Option<OpenTrick> {
        self.view.position.table.trick
    }
}

/// `value` brought between −1 and 1, keeping its order among others; `scale` becomes one half.
#[inline]
fn squash(value: i64, scale: i64) -> f32 {
    (value as f64 / (value.abs() + scale) as f64) as f32
}

fn mark_suit(out: &mut [f32], suit: Option<Suit>) {
    suit.into_iter().for_each(|suit| out[suit.index()] = 1.0);
}

fn calls<G: Features>(source: &Source<'_, G>, out: &mut [f32]) {
    let (allowed, mut made) = (source.view.game.calls(), PerSeat::<usize>::default());
    for (seat, event) in source.view.history.iter() {
        match event {
            Event::Call(call) => {
                let row = source.place(seat) * G::MOST_CALLS + made[seat];
                out[row * source.sizes.calls + allowed.count_below(call)] = 1.0;
                made[seat] += 1;
            }
            Event::Discard(_) => {}
            Event::Play(_) => break,
        }
    }
}

fn discards<G: Features>(source: &Source<'_, G>, out: &mut [f32]) {
    let own = source.view.history.iter().filter_map(|(_, event)| match event {
        Event::Discard(card) => card,
        _ => None,
    });
    let count = source.view.position.table.discards.len();
    for (row, card) in own.take(count).enumerate() {
        out[row * source.sizes.cards + source.id(card)] = 1.0;
    }
}

fn played<G: Features>(source: &Source<'_, G>, out: &mut [f32]) {
    for (seat, card) in source.view.history.plays() {
        out[source.place(seat) * source.sizes.cards + source.id(card)] = 1.0;
    }
}

fn play_order<G: Features>(source: &Source<'_, G>, out: &mut [f32]) {
    let most = (G::TRICKS * source.sizes.seats) as f32;
    for (before, (_, card)) in source.view.history.plays().enumerate() {
        out[source.id(card)] = (before + 1) as f32 / most;
    }
}

fn voids<G: Features>(source: &Source<'_, G>, out: &mut [f32]) {
    let (rules, table) = (source.view.game.trick_rules(), &source.view.position.table);
    let order = rules.order(table.trump);
    let free = if rules.may_trump { order.trumps() } else { CardSet::EMPTY };
    let (size, mut to_follow, mut led) = (table.active.len(), 0, Suit::Clubs);
    for (seat, card) in source.view.history.plays() {
        if to_follow == 0 {
            (to_follow, led) = (size, order.suit_of(card));
        }
        to_follow -= 1;
        if !(order.suit(led) | free).contains(card) {
            out[source.place(seat) * 4 + led.index()] = 1.0;
        }
    }
}

const fn part<G: Game>(
    name: &'static str,
    shape: &'static [Axis],
    write: fn(&Source<'_, G>, &mut [f32]),
) -> Part<G> {
    Part { name, shape, write }
}

/// Writes the tensors of one game under one choice of options.
pub struct Encoder<G: Features> {
    sizes: Sizes,
    ids: [u8; 64],
    game: std::marker::PhantomData<G>,
}

impl<G: Features> Encoder<G> {
    const COMMON: &'static [Part<G>] = &[
        part("hand", &[Cards], |s, out| s.mark_cards(out, s.view.hand())),
        part("dealt", &[Cards], |s, out| s.mark_cards(out, s.view.dealt)),
        part("discards", &[Fixed(G::DISCARDS), Cards], discards),
        part("discards_made", &[Fixed(G::DISCARDS)], |s, out| {
            let made = s.view.history.iter().filter(|(_, e)| matches!(e, Event::Discard(_)));
            out[..made.count()].fill(1.0);
        }),
        part("phase", &[Fixed(4)], |s, out| out[s.view.position.table.phase as usize] = 1.0),
        part("to_act", &[Seats], |s, out| s.mark_seats(out, s.view.position.table.to_act())),
        part("dealer", &[Seats], |s, out| s.mark_seats(out, [s.view.context.dealer])),
        part("declarer", &[Seats], |s, out| s.mark_seats(out, s.view.position.table.declarer)),
        part("sitting_out", &[Seats], |s, out| {
            s.mark_seats(out, s.view.position.sitting_out(&s.view.game));
        }),
        part("calls", &[Seats, Fixed(G::MOST_CALLS), Calls], calls),
        part("trump", &[Fixed(4)], |s, out| mark_suit(out, s.view.position.table.trump)),
        part("trump_cards", &[Cards], |s, out| {
            let View { game, position, .. } = s.view;
            s.mark_cards(
                out,
                game.trick_rules().order(position.table.trump).trumps() & game.deck(),
            );
        }),
        part("played", &[Seats, Cards], played),
        part("play_order", &[Cards], play_order),
        part("voids", &[Seats, Fixed(4)], voids),
        part("trick", &[Cards], |s, out| {
            s.mark_cards(out, s.trick().map_or(CardSet::EMPTY, |trick| trick.cards));
        }),
        part("trick_suit", &[Fixed(4)], |s, out| mark_suit(out, s.trick().map(|t| t.led))),
        part("trick_best", &[Cards], |s, out| s.mark_cards(out, s.trick().map(|t| t.best))),
        part("trick_leader", &[Seats], |s, out| s.mark_seats(out, s.trick().map(|t| t.leader))),
        part("trick_winner", &[Seats], |s, out| s.mark_seats(out, s.trick().map(|t| t.winner))),
        part("tricks_won", &[Seats], |s, out| {
            s.each_seat(out, |seat| {
                f32::from(s.view.position.table.tricks[seat]) / G::TRICKS as f32
            });
        }),
        part("taken", &[Fixed(G::COUNTS_CARDS as usize), Seats, Cards], |s, out| {
            s.mark_piles(out, &s.view.position.table.taken);
        }),
        part("scores", &[Seats], |s, out| {
            s.each_seat(out, |seat| squash(s.view.context.scores[seat], s.view.game.score_scale()));
        }),
        part("deals_left", &[Fixed(1)], |s, out| {
            out[0] = s.view.deals_left.map_or(0.0, |left| 1.0 / (left + 1) as f32);
        }),
    ];

    pub fn new(game: &G) -> Encoder<G> {
        let mut ids = [0; 64];
        game.deck().iter().zip(0..).for_each(|(card, id)| ids[card.index()] = id);
        Encoder { sizes: Sizes::of(game), ids, game: std::marker::PhantomData }
    }

    /// Overwrites `out`, which has this game's [`length`].
    pub fn write(&self, view: &View<G>, mut out: &mut [f32]) {
        let source = Source { view, sizes: self.sizes, ids: &self.ids };
        out.fill(0.0);
        parts(self.sizes).for_each(|(part, len)| {
            let cells = out.split_off_mut(..len).expect("the tensor has the game's size");
            (part.write)(&source, cells);
        });
    }
}

/// The parts that `G` has, in order, with their lengths.
#[inline]
fn parts<G: Features>(sizes: Sizes) -> impl Iterator<Item = (&'static Part<G>, usize)> {
    let parts = Encoder::COMMON.iter().chain(G::PARTS);
    parts.map(move |part| (part, sizes.len(part.shape))).filter(|&(_, len)| len > 0)
}

/// The length of a tensor of `game`.
pub fn length<G: Features>(game: &G) -> usize {
    parts::<G>(Sizes::of(game)).map(|(_, len)| len).sum()
}

/// The name and length of each part, in order.
pub fn layout(game: &AnyGame) -> Vec<(&'static str, usize)> {
    fn names<G: Features>(game: &G) -> Vec<(&'static str, usize)> {
        parts::<G>(Sizes::of(game)).map(|(part, len)| (part.name, len)).collect()
    }
    dispatch!(AnyGame, game, game => names(game))
}

/// The length of `view`'s tensor.
pub fn size(view: &AnyView) -> usize {
    dispatch!(AnyView, view, view => length(&view.game))
}

/// Overwrites `out`, which has the view's [`size`].
pub fn write(view: &AnyView, out: &mut [f32]) {
    dispatch!(AnyView, view, view => Encoder::new(&view.game).write(view, out));
}

#[cfg(test)]
mod tests {
    use forehand_core::{Context, Phase, Position, Purpose, Rng, State};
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

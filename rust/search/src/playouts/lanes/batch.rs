//! The tables of one batch, turned on their side: each row has one byte of every table.

use forehand_core::{CardSet, MAX_SEATS, PerSeat, Phase, Position, Seat, Table};

use super::code::{BLANK, Codes, NO_CARD, SUIT};
use super::rng::Seeds;
use super::row::Row;
use super::scoring::{LaneScoring, in_play};

/// The most tricks that the lanes can play.
pub const SLOTS: usize = 18;
/// The most cards whose takers a game may ask for.
pub const MARKS: usize = 2;

/// A slot for each card of each hand. Hands go by *place*: clockwise from the leader, who is 0.
pub type Hands = [[Row; SLOTS]; MAX_SEATS];

/// What all the tables of a batch have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub players: usize,
    /// The tricks left, the open one included.
    pub tricks: usize,
    /// The place that is to play.
    pub place: usize,
}

impl Shape {
    #[inline(always)]
    pub fn of(table: &Table, players: usize) -> Shape {
        let place = table.trick.map_or(0, |trick| table.turn.steps_from(trick.leader, players));
        Shape { players, tricks: table.tricks_left.into(), place }
    }
}

/// The tables before play.
#[derive(Clone, Default)]
pub struct Starts {
    /// A place that has played has a card of the open trick in its last slot.
    pub hands: Hands,
    pub leader: Row,
    /// The open trick's suit bits, its best card and that card's place.
    pub led: Row,
    pub best: Row,
    pub winner: Row,
    /// 1 once any card may be led.
    pub broken: Row,
    pub worth: [Row; MAX_SEATS],
    pub marks: [Row; MARKS],
}

/// What came of the play.
#[derive(Clone, Debug, Default)]
pub struct Endings {
    /// By seat, the tricks won in the lanes.
    pub tricks: [Row; MAX_SEATS],
    /// By seat, the [worth](LaneScoring::worth) of all the cards taken, earlier ones too.
    pub worth: [Row; MAX_SEATS],
    /// One more than the seat that took each [marked](LaneScoring::marked) card in the lanes, or 0.
    pub takers: [Row; MARKS],
    /// The seat that won the last trick.
    pub last: Row,
}

#[derive(Clone, Default)]
pub struct LaneBatch {
    pub shape: Shape,
    pub starts: Starts,
    /// Whether the hands in `starts` are in order.
    pub sorted: bool,
    pub seeds: Seeds,
    /// The hands in play. The card that a place plays with *n* tricks left stays in slot *n* − 1.
    pub hands: Hands,
    pub endings: Endings,
}

impl LaneBatch {
    /// Puts `position`, which is in play and has the batch's shape, in `lane`.
    #[inline(always)]
    pub fn load<G: LaneScoring>(
        &mut self,
        lane: usize,
        game: &G,
        codes: &Codes,
        position: &Position<G>,
    ) {
        let (table, starts) = (&position.table, &mut self.starts);
        let (players, tricks) = (game.players(), self.shape.tricks);
        assert!(tricks <= game.max_tricks().into(), "a deal has more tricks than `max_tricks`");
        assert!(
            game.special_suit().is_none() || table.trump().is_none(),
            "a game with a special suit has no trump"
        );
        let coder = codes.under(table.trump());
        let leader = table.trick.map_or(table.turn, |trick| trick.leader);
        for (place, slots) in starts.hands[..players].iter_mut().enumerate() {
            let seat = leader.plus(place, players);
            let plays = u64::from(table.active.contains(seat));
            let mut hand = CardSet::from_bits(table.hands[seat].bits() * plays);
            for slot in &mut slots[..tricks] {
                slot[lane] = coder.pop(&mut hand);
            }
        }
        if let Some(mut trick) = table.trick {
            for slots in &mut starts.hands[..self.shape.place] {
                slots[tricks - 1][lane] = coder.pop(&mut trick.cards);
            }
            let suit = codes.rules.order(table.trump()).suit(trick.led) & game.deck();
            starts.led[lane] = suit.first().map_or(BLANK, |card| coder.code(card) & SUIT);
            starts.best[lane] = coder.code(trick.best);
            starts.winner[lane] = trick.winner.steps_from(leader, players) as u8;
        }
        starts.leader[lane] = leader.index() as u8;
        starts.broken[lane] = codes
            .rules
            .banned_leads(codes.rules.order(table.trump()), table.played)
            .is_empty()
            .into();
        if G::COUNTS_CARDS {
            for (seat, worth) in starts.worth[..players].iter_mut().enumerate() {
                let taken = table.taken[Seat::new(seat)];
                worth[lane] = if taken.is_empty() { 0 } else { game.worth(taken, table.trump()) };
            }
            for (i, card) in game.marked(position).iter().enumerate() {
                starts.marks[i][lane] = card.map_or(NO_CARD, |card| coder.code(card));
            }
        }
        self.sorted = false;
    }

    /// Puts the table of the first lane in all the others.
    pub fn repeat_first(&mut self) {
        let Starts { hands, leader, led, best, winner, broken, worth, marks } = &mut self.starts;
        let Shape { players, tricks, .. } = self.shape;
        let slots = hands[..players].iter_mut().flat_map(|slots| &mut slots[..tricks]);
        let rows = slots.chain([leader, led, best, winner, broken]).chain(worth).chain(marks);
        rows.for_each(Row::repeat_first);
    }
}

impl Endings {
    /// Brings `position`, as it was loaded into `lane`, as far as [`LaneScoring::score`] needs it, and
    /// gives the worth that each seat took.
    #[inline(always)]
    pub fn finish<G: LaneScoring>(
        &self,
        lane: usize,
        game: &G,
        position: &mut Position<G>,
    ) -> PerSeat<u8> {
        let marked = game.marked(position);
        let table = &mut position.table;
        for (seat, won) in self.tricks[..game.players()].iter().enumerate() {
            table.tricks[Seat::new(seat)] += won[lane];
        }
        table.turn = Seat::new(self.last[lane].into());
        (table.phase, table.trick, table.tricks_left) = (Phase::Over, None, 0);
        if !G::COUNTS_CARDS {
            return PerSeat::default();
        }
        table.played = in_play(table);
        for (i, takers) in self.takers.iter().enumerate() {
            if let Some(card) = marked[i] {
                let taken = &mut table.taken[Seat::new(takers[lane].wrapping_sub(1).into())];
                *taken = taken.with_if(card, takers[lane] > 0);
            }
        }
        PerSeat::from_fn(game.players(), |seat| self.worth[seat.index()][lane])
    }
}

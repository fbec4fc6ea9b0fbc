//! A line of play: a position, with as much of its past as a network is told.

use forehand_core::{
    Action, Call, Card, CardSet, Destination, Event, Game, History, PerSeat, Phase, Position, Seat,
    State, Suit, Table, View,
};

use super::race::{Race, Scoreboard, Standing};
use crate::bots::heuristic::Heuristic;
use crate::bots::objective::Objective;

/// The calls of one seat that are remembered. The last place holds the latest.
pub const CALLS_REMEMBERED: usize = 3;

/// What all the lines of one deal have in common.
#[derive(Clone, Copy, Debug)]
pub struct Situation<G: Game> {
    pub game: G,
    /// Where each seat stands in the match, if the deal is played for one.
    pub(super) standings: PerSeat<Option<Standing>>,
    pub(super) scoreboard: Option<Scoreboard>,
}

impl<G: Heuristic> Situation<G> {
    pub fn new(objective: &Objective<G>) -> Situation<G> {
        let standing = |seat| objective.race().map(|race| race.standing(seat));
        let (game, scoreboard) = (objective.game, objective.race().map(Race::scoreboard));
        Situation { game, standings: PerSeat::from_fn(game.players(), standing), scoreboard }
    }
}

/// A summary of a deal's history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub(super) calls: PerSeat<[Option<Call>; CALLS_REMEMBERED]>,
    pub(super) played: PerSeat<CardSet>,
    /// The last card that each seat played of each suit.
    pub(super) last: PerSeat<[Option<Card>; 4]>,
    /// A bit for each suit that a seat has shown itself to lack, and for each that it has led.
    pub(super) voids: PerSeat<u8>,
    pub(super) leads: PerSeat<u8>,
    pub(super) face_up: CardSet,
    /// The cards that each seat has discarded face down or given. Only that seat may read them.
    pub(super) parted: PerSeat<CardSet>,
    /// All the cards given. A seat may read only those that it has had.
    pub(super) gifts: CardSet,
    pub(super) receivers: PerSeat<Option<Seat>>,
}

impl Memory {
    /// The memory of `history`, which led to `table`. It may have hidden cards.
    pub fn of<G: Game>(game: &G, history: &History<G>, table: &Table) -> Memory {
        let mut memory = Memory::default();
        history.opening().for_each(|(seat, event)| memory.note_opening(seat, event));
        let (order, mut led) = (game.trick_rules().order(table.trump()), None);
        for (count, (seat, card)) in history.plays().enumerate() {
            led = led.filter(|_| count % table.active.len() != 0);
            memory.note_play(game, table.trump(), led, seat, card);
            led = led.or(Some(order.suit_of(card)));
        }
        memory
    }

    #[inline]
    fn note_opening(&mut self, seat: Seat, event: Event) {
        let cards = event.card().map_or(CardSet::EMPTY, CardSet::of);
        match event {
            Event::Call(call) => {
                let made = self.calls[seat].iter().flatten().count();
                self.calls[seat][made.min(CALLS_REMEMBERED - 1)] = Some(call);
            }
            Event::FaceUp(_) => self.face_up |= cards,
            Event::Discard(_) => self.parted[seat] |= cards,
            Event::Give { to, .. } => {
                self.parted[seat] |= cards;
                self.gifts |= cards;
                self.receivers[seat] = Some(to);
            }
            Event::Play(_) => unreachable!("the opening has no plays"),
        }
    }

    #[inline(always)]
    fn note_play<G: Game>(
        &mut self,
        game: &G,
        trump: Option<Suit>,
        led: Option<Suit>,
        seat: Seat,
        card: Card,
    ) {
        let rules = game.trick_rules();
        let (suit, bit) = (rules.order(trump).suit_of(card), |suit: Suit| 1 << suit.index());
        self.played[seat] |= CardSet::of(card);
        self.last[seat][suit.index()] = Some(card);
        let Some(led) = led else { return self.leads[seat] |= bit(suit) };
        let is_trump = Some(suit) == trump;
        if suit != led && !(rules.may_trump && is_trump) {
            self.voids[seat] |=
                bit(led) | trump.filter(|_| rules.must_trump && !is_trump).map_or(0, bit);
        }
    }
}

/// A deal in progress, as a policy plays it.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a, G: Game> {
    pub situation: &'a Situation<G>,
    pub position: Position<G>,
    pub memory: Memory,
}

impl<'a, G: Game> Line<'a, G> {
    /// The line of a deal in which nothing has happened yet.
    pub fn start(situation: &'a Situation<G>, position: Position<G>) -> Line<'a, G> {
        Line { situation, position, memory: Memory::default() }
    }

    /// The line of a whole deal.
    pub fn of(situation: &'a Situation<G>, state: &State<G>) -> Line<'a, G> {
        let position = *state.position();
        Line {
            situation,
            position,
            memory: Memory::of(state.game(), state.history(), &position.table),
        }
    }

    /// The line as far as `view` knows it, which is enough for its own seat's decision.
    pub fn seen(situation: &'a Situation<G>, view: &View<G>) -> Line<'a, G> {
        let memory = Memory::of(&view.game, &view.history, &view.position.table);
        Line { situation, position: view.position, memory }
    }

    #[inline(always)]
    pub fn game(&self) -> &'a G {
        &self.situation.game
    }

    /// All that a policy is told of the seat to act that the other seats may not know.
    #[inline]
    pub fn secrets(&self) -> [CardSet; 3] {
        let (table, memory) = (&self.position.table, &self.memory);
        let (hand, parted) = (table.hand(), memory.parted[table.turn]);
        [hand, parted, (hand | parted) & memory.gifts]
    }

    /// This line after one of the legal actions.
    #[inline]
    pub fn after(mut self, action: Action) -> Line<'a, G> {
        self.apply_unchecked(action);
        self
    }

    /// Takes one of the legal actions.
    #[inline(always)]
    pub fn apply_unchecked(&mut self, action: Action) {
        let (game, table) = (self.game(), &mut self.position.table);
        match (table.phase, action) {
            (Phase::Play, Action::Card(card)) => {
                let (seat, led) = (table.turn, table.trick.map(|trick| trick.led));
                table.play_unchecked(&game.trick_rules(), card);
                self.memory.note_play(game, table.trump(), led, seat, card);
            }
            _ => self.apply_opening(action),
        }
    }

    fn apply_opening(&mut self, action: Action) {
        let event = match action {
            Action::Call(call) => Event::Call(call),
            Action::Card(card) => match self.game().destination(&self.position) {
                Destination::FaceDown => Event::Discard(Some(card)),
                Destination::FaceUp => Event::FaceUp(card),
                Destination::Seat(to) => Event::Give { to, card: Some(card), delivers: false },
            },
        };
        self.memory.note_opening(self.position.table.turn, event);
        self.position.apply_unchecked(self.game(), action);
    }
}

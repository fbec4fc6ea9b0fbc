//! Many states of one game, which users step and read as arrays.

use std::ops::Range;

use forehand_core::{
    Action, ActionSet, Context, Game, IllegalAction, Purpose, Rng, State, Table, View,
};

use super::tensor::{Features, encode_rows, length};
use crate::bots::Playable;
use crate::bots::arena::arena_deal;
use crate::bots::lineup::{Lineup, Occasion};
use crate::runtime::memory::{room_for, try_copy};
use crate::runtime::work::{Halt, StopCheck, collect, run_jobs};
use crate::sample::{Hidden, Sampler};

/// The states in one job of dealing or of random play.
const CHUNK: usize = 4096;
/// The tensors that are written together, and so stay in the cache.
const TENSORS: usize = 64;
/// The id that leaves a state as it is.
pub const NO_ACTION: i64 = -1;

/// The first id that cannot be played. Without a reason, no action has that id.
#[derive(Debug)]
pub struct Refusal {
    pub row: usize,
    pub id: i64,
    pub reason: Option<Box<IllegalAction>>,
}

/// A game's actions by their ids, and the ids of its cards.
#[derive(Clone, Debug)]
pub struct Ids {
    all: ActionSet,
    actions: Vec<Action>,
    cards: usize,
    of_cards: [u8; 64],
}

impl Ids {
    pub fn new<G: Game>(game: &G) -> Ids {
        let (all, mut of_cards) = (game.actions(), [0; 64]);
        all.cards.iter().zip(0..).for_each(|(card, id)| of_cards[card.index()] = id);
        Ids { all, actions: all.iter().collect(), cards: all.cards.len(), of_cards }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.actions.len()
    }

    /// Tells the id of each of `actions`, in order.
    #[inline(always)]
    pub fn each(&self, actions: ActionSet, mut tell: impl FnMut(usize)) {
        actions.cards.iter().for_each(|card| tell(self.of_cards[card.index() % 64].into()));
        actions.calls.iter().for_each(|call| tell(self.all.count_below(Action::Call(call))));
    }

    /// The action with this `id`, if it is legal in the `state` of this `row`.
    #[inline(always)]
    pub fn check<G: Game>(&self, state: &State<G>, row: usize, id: i64) -> Result<Action, Refusal> {
        let refusal = |reason| Refusal { row, id, reason };
        let action = usize::try_from(id).ok().and_then(|id| self.actions.get(id));
        let action = *action.ok_or_else(|| refusal(None))?;
        state.position().check(state.game(), action).map_err(|why| refusal(Some(why)))?;
        Ok(action)
    }

    /// The action with an id that was [checked](Ids::check).
    #[inline(always)]
    pub fn action(&self, id: i64) -> Action {
        self.actions[id as usize]
    }
}

/// The lengths of the rows of a game's arrays.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub tensor: usize,
    pub actions: usize,
    pub players: usize,
    pub cards: usize,
}

impl Widths {
    pub fn of<G: Features>(game: &G) -> Widths {
        let (actions, cards) = (game.actions().len(), game.deck().len());
        Widths { tensor: length(game), actions, players: game.players(), cards }
    }
}

/// An array to fill, with a row for each state. All but a tensor start as zeros.
pub enum Column<'a> {
    ToAct(&'a mut [i64]),
    LegalMask(&'a mut [bool]),
    Tensor(&'a mut [f32]),
    Hands(&'a mut [bool]),
    Points(&'a mut [i64]),
    Payoffs(&'a mut [f64]),
}

#[derive(Debug)]
pub struct States<G: Game> {
    pub game: G,
    pub ids: Ids,
    pub states: Vec<State<G>>,
}

impl<G: Features + Playable> States<G> {
    /// Each of `states` is of `game`.
    pub fn new(game: G, states: Vec<State<G>>) -> States<G> {
        States { game, ids: Ids::new(&game), states }
    }

    /// The deals of `seed` from the one at `start` on, with the last seat dealing.
    pub fn deal(
        game: G,
        count: usize,
        (seed, start): (u64, u64),
        threads: usize,
        stop: &StopCheck<'_>,
    ) -> Result<States<G>, Halt> {
        let context = Context::standalone(&game);
        let deal = |index| State::shuffled(game, context.at_index(&game, index), seed, index);
        let make = |span: Range<usize>, made: &mut Vec<_>| {
            made.extend(span.map(|at| deal(start + at as u64)));
            Ok(())
        };
        Ok(States::new(game, collect(count, CHUNK, threads, stop, &make)?))
    }

    /// The starts of these `rounds` of an arena.
    pub fn of_arena(game: G, seed: u64, rounds: Range<u64>) -> States<G> {
        States::new(game, rounds.map(|index| arena_deal(&game, seed, index)).collect())
    }

    pub fn try_clone(&self) -> Result<States<G>, Halt> {
        Ok(States::new(self.game, try_copy(&self.states)?))
    }

    /// Copies of the states in these `rows`.
    pub fn take(&self, rows: &[usize]) -> Result<States<G>, Halt> {
        let mut states = room_for(rows.len())?;
        states.extend(rows.iter().map(|&row| self.states[row]));
        Ok(States::new(self.game, states))
    }

    /// Plays an id in each state, or changes nothing.
    pub fn apply(&mut self, ids: &[i64]) -> Result<(), Refusal> {
        for (row, (state, &id)) in self.states.iter().zip(ids).enumerate() {
            if id != NO_ACTION {
                self.ids.check(state, row, id)?;
            }
        }
        for (state, &id) in self.states.iter_mut().zip(ids).filter(|&(_, &id)| id != NO_ACTION) {
            state.apply_unchecked(self.ids.action(id));
        }
        Ok(())
    }

    /// These states, played on as far as `lineup` can or, without one, to the end at random.
    pub fn played_out(
        &self,
        lineup: Option<&Lineup>,
        seed: u64,
        threads: usize,
        stop: &StopCheck<'_>,
    ) -> Result<States<G>, Halt> {
        let rng = |row: usize| Rng::new(seed, Purpose::Playout, row as u64);
        let make = |span: Range<usize>, made: &mut Vec<State<G>>| {
            let first = made.len();
            made.extend_from_slice(&self.states[span.clone()]);
            let Some(lineup) = lineup else {
                span.zip(&mut made[first..]).for_each(|(row, state)| state.play_out(&mut rng(row)));
                return Ok(());
            };
            lineup.play(&mut made[first..], &|at| Occasion::standalone(rng(span.start + at)), stop)
        };
        let chunk = lineup.map_or(CHUNK, Lineup::job_size);
        Ok(States::new(self.game, collect(self.states.len(), chunk, threads, stop, &make)?))
    }

    /// As [`played_out`](States::played_out), in place, for a `lineup` that is soon done.
    pub fn play_in_place(&mut self, lineup: &Lineup, seed: u64) -> Result<(), Halt> {
        let occasion = |row| Occasion::standalone(Rng::new(seed, Purpose::Playout, row as u64));
        lineup.play(&mut self.states, &occasion, &StopCheck::never())
    }

    pub fn write(&self, column: Column<'_>, stop: &StopCheck<'_>) -> Result<(), Halt> {
        let (game, ids) = (&self.game, &self.ids);
        match column {
            Column::ToAct(cells) => self.each_row(cells, stop, |state, row| {
                row[0] = state.position().table.to_act().map_or(-1, |seat| seat.index() as i64);
            }),
            Column::LegalMask(cells) => self
                .each_row(cells, stop, |state, row| ids.each(state.legal(), |id| row[id] = true)),
            Column::Tensor(cells) => {
                let rows = cells.chunks_mut(TENSORS * length(game));
                self.states.chunks(TENSORS).zip(rows).try_for_each(|(states, cells)| {
                    encode_rows(game, states, cells);
                    stop.check()
                })
            }
            Column::Hands(cells) => self
                .each_row(cells, stop, |state, row| write_hands(ids, &state.position().table, row)),
            Column::Points(cells) => self.each_row(cells, stop, |state, row| {
                row.copy_from_slice(&state.position().points(game).0[..row.len()]);
            }),
            Column::Payoffs(cells) => self.each_row(cells, stop, |state, row| {
                row.copy_from_slice(&state.position().payoffs(game).0[..row.len()]);
            }),
        }
    }

    #[inline(always)]
    fn each_row<T>(
        &self,
        cells: &mut [T],
        stop: &StopCheck<'_>,
        write: impl Fn(&State<G>, &mut [T]),
    ) -> Result<(), Halt> {
        let Some(width) = cells.len().checked_div(self.states.len()) else { return Ok(()) };
        for (states, cells) in self.states.chunks(CHUNK).zip(cells.chunks_mut(CHUNK * width)) {
            stop.check()?;
            states
                .iter()
                .zip(cells.chunks_exact_mut(width))
                .for_each(|(state, row)| write(state, row));
        }
        Ok(())
    }
}

/// Marks the cards of each seat, in `cells` that are all false.
#[inline]
pub fn write_hands(ids: &Ids, table: &Table, cells: &mut [bool]) {
    for (row, hand) in cells.chunks_exact_mut(ids.cards).zip(table.hands.0) {
        ids.each(ActionSet { cards: hand, ..ActionSet::default() }, |id| row[id] = true);
    }
}

/// Marks the hands of the uniform samples of `seed`, in `cells` that are all false. Their states,
/// which take much longer to make, are not needed.
pub fn write_sampled_hands<G: Hidden>(
    view: &View<G>,
    seed: u64,
    cells: &mut [bool],
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<(), Halt> {
    let (sampler, ids) = (Sampler::new(view), Ids::new(&view.game));
    let width = view.game.players() * ids.cards;
    let work = |(): &mut (), (chunk, cells): (usize, &mut [bool])| {
        for (index, row) in ((chunk * CHUNK) as u64..).zip(cells.chunks_exact_mut(width)) {
            write_hands(
                &ids,
                &sampler.position(&mut Rng::new(seed, Purpose::Sample, index)).table,
                row,
            );
        }
        Ok(())
    };
    run_jobs(cells.chunks_mut(CHUNK * width).enumerate(), threads, stop, || (), work).map(drop)
}

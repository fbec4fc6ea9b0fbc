//! Many tables stepped together, for learning.

use forehand_core::{Action, Context, IllegalAction, State};
use forehand_games::{AnyGame, AnyState, dispatch};

use crate::tensor::{Features, encode, length};
use crate::work::{Halt, Watch, spread};

/// Tables in one job: enough work to pay for starting a thread.
const CHUNK: usize = 1024;

/// Where a step's results go: a row for each table. They are overwritten whole.
pub struct Outputs<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub to_act: &'a mut [i64],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

/// The widths of a row of observations, masks and rewards.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub tensor: usize,
    pub actions: usize,
    pub players: usize,
}

impl<'a> Outputs<'a> {
    /// Splits off the first `rows` rows.
    #[inline]
    fn take(&mut self, rows: usize, widths: Widths) -> Outputs<'a> {
        fn head<'a, T>(cells: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            cells.split_off_mut(..len).expect("there is a row for each table")
        }
        Outputs {
            observations: head(&mut self.observations, rows * widths.tensor),
            masks: head(&mut self.masks, rows * widths.actions),
            to_act: head(&mut self.to_act, rows),
            rewards: head(&mut self.rewards, rows * widths.players),
            done: head(&mut self.done, rows),
        }
    }
}

/// The first id of a step that cannot be played. Without a reason, no action has that id.
#[derive(Debug)]
pub struct Refusal {
    pub table: usize,
    pub id: i64,
    pub reason: Option<Box<IllegalAction>>,
}

/// A batch of any game. Table *i* of *n* plays deals *i*, *i* + *n*, *i* + 2*n* … of the seed.
pub trait Batch: Send {
    fn widths(&self) -> Widths;
    fn state(&self, table: usize) -> AnyState;
    /// Starts every table on its next deal or, the first time and with a new seed, on its first.
    fn reset(&mut self, seed: Option<u64>, out: Outputs<'_>);
    /// Plays an id at each table, or changes nothing.
    fn step(&mut self, ids: &[i64], out: Outputs<'_>) -> Result<(), Refusal>;
}

/// None if there is not enough memory.
pub fn new(game: &AnyGame, size: usize, seed: u64, threads: usize) -> Option<Box<dyn Batch>> {
    dispatch!(AnyGame, *game, game => Some(Box::new(Tables::new(game, size, seed, threads)?)))
}

struct Table<G: Features> {
    state: State<G>,
    index: u64,
}

/// What all the tables share.
struct House<G: Features> {
    game: G,
    context: Context<G>,
    widths: Widths,
    seed: u64,
    size: u64,
}

struct Tables<G: Features> {
    house: House<G>,
    tables: Vec<Table<G>>,
    actions: Vec<Action>,
    threads: usize,
    begun: bool,
}

impl<G: Features> House<G> {
    fn deal(&self, index: u64) -> Table<G> {
        Table { state: State::shuffled(self.game, self.context, self.seed, index), index }
    }

    fn next_deal(&self, table: &mut Table<G>) {
        *table = self.deal(table.index.wrapping_add(self.size));
    }

    /// Pays out and replaces a finished deal, and shows the table to the seat to act.
    #[inline]
    fn report(&self, table: &mut Table<G>, row: Outputs<'_>) {
        row.done[0] = table.state.position().is_over();
        row.rewards.fill(0.0);
        if row.done[0] {
            let payoffs = table.state.position().payoffs(&self.game);
            row.rewards.iter_mut().zip(payoffs.0).for_each(|(cell, payoff)| *cell = payoff as f32);
            self.next_deal(table);
        }
        let seat = table.state.position().table.turn;
        row.to_act[0] = seat.index() as i64;
        encode(&table.state.view(seat), row.observations).expect("a row is one tensor");
        row.masks.fill(false);
        let all = self.game.actions();
        table.state.legal().iter().for_each(|action| row.masks[all.count_below(action)] = true);
    }
}

impl<G: Features> Tables<G> {
    fn new(game: G, size: usize, seed: u64, threads: usize) -> Option<Tables<G>> {
        let context = Context::standalone(&game);
        let actions: Vec<_> = game.actions().iter().collect();
        let widths =
            Widths { tensor: length(&game), actions: actions.len(), players: game.players() };
        let house = House { game, context, widths, seed, size: size as u64 };
        let mut tables = Vec::new();
        tables.try_reserve_exact(size).ok()?;
        tables.extend((0..house.size).map(|index| house.deal(index)));
        Some(Tables { house, tables, actions, threads, begun: false })
    }

    /// Changes each table and reports it. A batch is bounded, and half a step would be worse than a
    /// short wait, so nothing interrupts this.
    fn advance(
        tables: &mut [Table<G>],
        house: &House<G>,
        threads: usize,
        mut out: Outputs<'_>,
        change: impl Fn(usize, &mut Table<G>) + Sync,
    ) {
        let jobs = tables
            .chunks_mut(CHUNK)
            .enumerate()
            .map(|(chunk, tables)| (chunk * CHUNK, out.take(tables.len(), house.widths), tables));
        let work =
            |(): &mut (), (first, mut out, tables): (usize, Outputs<'_>, &mut [Table<G>])| {
                for (number, table) in (first..).zip(tables) {
                    change(number, table);
                    house.report(table, out.take(1, house.widths));
                }
                Ok::<(), Halt>(())
            };
        spread(jobs, threads, &Watch::never(), || (), work).expect("nothing halts the work");
    }
}

impl<G: Features> Batch for Tables<G>
where
    AnyState: From<State<G>>,
{
    fn widths(&self) -> Widths {
        self.house.widths
    }

    fn state(&self, table: usize) -> AnyState {
        self.tables[table].state.into()
    }

    fn reset(&mut self, seed: Option<u64>, out: Outputs<'_>) {
        self.house.seed = seed.unwrap_or(self.house.seed);
        let (house, afresh) = (&self.house, seed.is_some() || !self.begun);
        Tables::advance(&mut self.tables, house, self.threads, out, |number, table| {
            if afresh { *table = house.deal(number as u64) } else { house.next_deal(table) }
        });
        self.begun = true;
    }

    fn step(&mut self, ids: &[i64], out: Outputs<'_>) -> Result<(), Refusal> {
        let Tables { house, tables, actions, .. } = self;
        for (number, (table, &id)) in tables.iter().zip(ids).enumerate() {
            let refusal = |reason| Refusal { table: number, id, reason };
            let action = usize::try_from(id).ok().and_then(|id| actions.get(id));
            let action = *action.ok_or_else(|| refusal(None))?;
            table.state.position().check(&house.game, action).map_err(|why| refusal(Some(why)))?;
        }
        Tables::advance(tables, house, self.threads, out, |number, table| {
            table.state.apply_unchecked(actions[ids[number] as usize]);
        });
        self.begun = true;
        Ok(())
    }
}

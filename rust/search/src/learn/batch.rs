//! Many tables stepped together, for learning.

use forehand_core::{Action, Context, IllegalAction, State};

use crate::learn::tensor::{Features, encode, length};
use crate::runtime::work::{Halt, StopCheck, run_jobs};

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

struct Slot<G: Features> {
    state: State<G>,
    index: u64,
}

/// What all the tables share.
struct Setup<G: Features> {
    game: G,
    context: Context<G>,
    widths: Widths,
    seed: u64,
    size: u64,
}

/// Table *i* of *n* plays deals *i*, *i* + *n*, *i* + 2*n* … of the seed.
pub struct Batch<G: Features> {
    setup: Setup<G>,
    tables: Vec<Slot<G>>,
    actions: Vec<Action>,
    threads: usize,
    begun: bool,
}

impl<G: Features> Setup<G> {
    fn deal(&self, index: u64) -> Slot<G> {
        Slot {
            state: State::shuffled(
                self.game,
                self.context.at_index(&self.game, index),
                self.seed,
                index,
            ),
            index,
        }
    }

    fn next_deal(&self, table: &mut Slot<G>) {
        *table = self.deal(table.index.wrapping_add(self.size));
    }

    /// Pays out and replaces a finished deal, and shows the table to the seat to act.
    #[inline]
    fn report(&self, table: &mut Slot<G>, row: Outputs<'_>) {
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

impl<G: Features> Batch<G> {
    /// None if there is not enough memory.
    pub fn new(game: G, size: usize, seed: u64, threads: usize) -> Option<Batch<G>> {
        let context = Context::standalone(&game);
        let actions: Vec<_> = game.actions().iter().collect();
        let widths =
            Widths { tensor: length(&game), actions: actions.len(), players: game.players() };
        let setup = Setup { game, context, widths, seed, size: size as u64 };
        let mut tables = Vec::new();
        tables.try_reserve_exact(size).ok()?;
        tables.extend((0..setup.size).map(|index| setup.deal(index)));
        Some(Batch { setup, tables, actions, threads, begun: false })
    }

    /// Changes each table and reports it. A batch is bounded, and half a step would be worse than a
    /// short wait, so nothing interrupts this.
    fn advance(
        tables: &mut [Slot<G>],
        setup: &Setup<G>,
        threads: usize,
        mut out: Outputs<'_>,
        change: impl Fn(usize, &mut Slot<G>) + Sync,
    ) {
        let jobs = tables
            .chunks_mut(CHUNK)
            .enumerate()
            .map(|(chunk, tables)| (chunk * CHUNK, out.take(tables.len(), setup.widths), tables));
        let work = |(): &mut (), (first, mut out, tables): (usize, Outputs<'_>, &mut [Slot<G>])| {
            for (number, table) in (first..).zip(tables) {
                change(number, table);
                setup.report(table, out.take(1, setup.widths));
            }
            Ok::<(), Halt>(())
        };
        run_jobs(jobs, threads, &StopCheck::never(), || (), work).expect("nothing halts the work");
    }

    pub fn widths(&self) -> Widths {
        self.setup.widths
    }

    pub fn state(&self, table: usize) -> State<G> {
        self.tables[table].state
    }

    /// Starts every table on its next deal or, the first time and with a new seed, on its first.
    pub fn reset(&mut self, seed: Option<u64>, out: Outputs<'_>) {
        self.setup.seed = seed.unwrap_or(self.setup.seed);
        let (setup, afresh) = (&self.setup, seed.is_some() || !self.begun);
        Batch::advance(&mut self.tables, setup, self.threads, out, |number, table| {
            if afresh { *table = setup.deal(number as u64) } else { setup.next_deal(table) }
        });
        self.begun = true;
    }

    /// Plays an id at each table, or changes nothing.
    pub fn step(&mut self, ids: &[i64], out: Outputs<'_>) -> Result<(), Refusal> {
        let Batch { setup, tables, actions, .. } = self;
        for (number, (table, &id)) in tables.iter().zip(ids).enumerate() {
            let refusal = |reason| Refusal { table: number, id, reason };
            let action = usize::try_from(id).ok().and_then(|id| actions.get(id));
            let action = *action.ok_or_else(|| refusal(None))?;
            table.state.position().check(&setup.game, action).map_err(|why| refusal(Some(why)))?;
        }
        Batch::advance(tables, setup, self.threads, out, |number, table| {
            table.state.apply_unchecked(actions[ids[number] as usize]);
        });
        self.begun = true;
        Ok(())
    }
}

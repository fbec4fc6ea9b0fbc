//! The native side of `forehand.jit`: one C function, through which compiled code works on a batch.
//!
//! Its caller promises only that the batch is alive. Every number is checked here, a batch never changes
//! its size, and each call takes the batch's lock. `python/forehand/jit.py` has the same codes.

use forehand_core::{ActionSet, Context, Game, Seat, State, payoff, scramble};
use forehand_engine::dispatch;
use forehand_engine::states::AnyStates;
use forehand_search::learn::states::States;
use forehand_search::sample::{Hidden, key};
use pyo3::prelude::*;

use super::shared::SharedStates;
use super::states::PyStateBatch;
use crate::convert::errors;

const TO_ACT: i64 = 0;
const LEGAL_IDS: i64 = 1;
const PAYOFF: i64 = 2;
const HAND: i64 = 3;
const KEY: i64 = 4;
const APPLY: i64 = 5;
const COPY: i64 = 6;
const DEAL: i64 = 7;

/// Why a call did nothing. One that succeeds returns 0.
#[derive(Clone, Copy)]
enum Failure {
    NoSuchRow = 1,
    NoSuchTarget,
    NoSuchSeat,
    NoSuchId,
    IllegalId,
    DealIsOver,
    OutOfMemory,
    NoSuchCall,
}

/// A number or a float's bits in the first word, or a bit for each of a set of ids in all three.
type Words = [u64; 3];

/// Does `operation` on a `row`, with up to two more numbers, and writes any result to `out`.
extern "C" fn call(
    batch: Option<&SharedStates>,
    operation: i64,
    row: u64,
    first: u64,
    second: u64,
    out: &mut Words,
) -> i64 {
    *out = [0; 3];
    let done = match (batch, operation) {
        (Some(batch), TO_ACT..=KEY) => batch
            .read(|all| dispatch!(AnyStates, all, all => read(all, operation, row, first, out))),
        (Some(batch), APPLY..=DEAL) => batch
            .change(
                |all| dispatch!(AnyStates, all, all => write(all, operation, row, first, second)),
            )
            .unwrap_or(Err(Failure::OutOfMemory)),
        _ => Err(Failure::NoSuchCall),
    };
    done.map_or_else(|failure| failure as i64, |()| 0)
}

#[inline]
fn below(number: u64, limit: usize, failure: Failure) -> Result<usize, Failure> {
    if number < limit as u64 { Ok(number as usize) } else { Err(failure) }
}

#[inline]
fn read<G: Hidden>(
    States { game, ids, states }: &States<G>,
    operation: i64,
    row: u64,
    seat: u64,
    out: &mut Words,
) -> Result<(), Failure> {
    let state = &states[below(row, states.len(), Failure::NoSuchRow)?];
    let (table, seat) = (&state.position().table, || {
        below(seat, game.players(), Failure::NoSuchSeat).map(Seat::new)
    });
    let mut mark = |actions| ids.each(actions, |id| out[id / 64] |= 1 << (id % 64));
    match operation {
        LEGAL_IDS => mark(state.legal()),
        HAND => mark(ActionSet { cards: table.hands[seat()?], ..ActionSet::default() }),
        TO_ACT => out[0] = table.to_act().map_or(u64::MAX, |seat| seat.index() as u64),
        PAYOFF => {
            out[0] = payoff(game, table.dealer, &state.position().points(game), seat()?).to_bits()
        }
        _ => out[0] = hash(&key(&state.view(table.to_act().ok_or(Failure::DealIsOver)?))),
    }
    Ok(())
}

#[inline]
fn write<G: Game>(
    States { game, ids, states }: &mut States<G>,
    operation: i64,
    row: u64,
    first: u64,
    second: u64,
) -> Result<(), Failure> {
    let row = below(row, states.len(), Failure::NoSuchRow)?;
    match operation {
        APPLY => {
            let action = ids.action(below(first, ids.count(), Failure::NoSuchId)? as i64);
            states[row].position().allows(game, action).then_some(()).ok_or(Failure::IllegalId)?;
            states[row].apply_unchecked(action);
        }
        COPY => {
            let target = below(first, states.len(), Failure::NoSuchTarget)?;
            states.copy_within(row..=row, target);
        }
        _ => {
            let context = Context::standalone(game).at_index(game, second);
            states[row] = State::shuffled(*game, context, first, second);
        }
    }
    Ok(())
}

/// Users store tables by these, so they never change.
fn hash(key: &[u8]) -> u64 {
    key.chunks(8).fold(key.len() as u64, |hash, chunk| {
        let mut bytes = [0; 8];
        bytes[..chunk.len()].copy_from_slice(chunk);
        scramble(scramble(hash) ^ u64::from_le_bytes(bytes))
    })
}

/// The address of the C function.
#[pyfunction]
pub fn jit_entry() -> usize {
    (call as *const ()).expose_provenance()
}

#[pymethods]
impl PyStateBatch {
    /// What the C function takes for this batch. It holds for as long as the batch is alive.
    fn _jit_address(&self, py: Python<'_>) -> errors::Result<usize> {
        Ok(std::ptr::from_ref(self.shared(py)?).expose_provenance())
    }

    /// The C function for plain Python: its status, and the three words of its result.
    fn _jit_call(
        &self,
        py: Python<'_>,
        operation: i64,
        row: u64,
        first: u64,
        second: u64,
    ) -> errors::Result<(i64, u64, u64, u64)> {
        let mut out = [0; 3];
        let status = call(Some(self.shared(py)?), operation, row, first, second, &mut out);
        Ok((status, out[0], out[1], out[2]))
    }
}

//! Dealing and playing in bulk, at random or by bots.

use forehand_core::{Context, PerSeat, Purpose, Rng, Scores, Seat, State, Table};

use crate::bots::Playable;
use crate::bots::lineup::{Lineup, Occasion};
use crate::playouts::lanes::{Dealer, LANES, LaneScoring, PlayOuts};
use crate::runtime::cpu::Cpu;
use crate::runtime::work::{Halt, StopCheck, run_jobs};

/// Deals in one job.
const CHUNK: usize = 8192;

/// Where results go: a row for each deal, with a column for each seat in the first two.
pub struct Rows<'a> {
    pub points: &'a mut [i64],
    pub tricks: &'a mut [i8],
    /// −1 for none.
    pub declarers: &'a mut [i8],
}

impl Rows<'_> {
    #[inline(always)]
    fn write(&mut self, row: usize, players: usize, table: &Table, scores: &Scores) {
        let points = &mut self.points[row * players..][..players];
        let tricks = &mut self.tricks[row * players..][..players];
        for i in 0..players {
            (points[i], tricks[i]) = (scores[Seat::new(i)], table.tricks[Seat::new(i)] as i8);
        }
        self.declarers[row] = table.declarer.map_or(-1, |seat| seat.index() as i8);
    }
}

/// Fills row *i* from deal `start` + *i* of `seed`.
pub fn simulate<G: LaneScoring + Playable>(
    game: &G,
    lineup: Option<&Lineup>,
    (seed, start): (u64, u64),
    rows: Rows<'_>,
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<(), Halt> {
    let size = lineup.map_or(CHUNK, Lineup::job_size);
    let cells = size * game.players();
    let chunks = rows.points.chunks_mut(cells).zip(rows.tricks.chunks_mut(cells));
    let jobs = chunks.zip(rows.declarers.chunks_mut(size)).enumerate();
    run_jobs(jobs, threads, stop, Vec::new, |states, (chunk, ((points, tricks), declarers))| {
        let (first, mut rows) = (start + (chunk * size) as u64, Rows { points, tricks, declarers });
        let Some(lineup) = lineup else {
            fill(game, Cpu::chosen(), seed, first, rows);
            return Ok(());
        };
        let (index, context) = (|at: usize| first + at as u64, Context::standalone(game));
        let deal = |at| State::shuffled(*game, context.at_index(game, index(at)), seed, index(at));
        states.clear();
        states.extend((0..rows.declarers.len()).map(deal));
        let occasion = |at| Occasion::standalone(Rng::new(seed, Purpose::Simulate, index(at)));
        lineup.play(states, &occasion, stop)?;
        for (row, end) in states.iter().map(State::position).enumerate() {
            rows.write(row, game.players(), &end.table, &end.points(game));
        }
        Ok(())
    })
    .map(drop)
}

fn fill<G: LaneScoring>(game: &G, cpu: Cpu, seed: u64, first: u64, mut rows: Rows<'_>) {
    let mut play_outs = PlayOuts::new(*game, cpu);
    // Deals share lanes only if their hands are of one size, so each number of the cycle goes alone.
    for offset in 0..rows.declarers.len().min(game.cycle().into()) {
        fill_one_number(&mut play_outs, game, cpu, seed, (first, offset), &mut rows);
    }
}

/// Fills row `offset`, and each later row whose deal has the same number.
#[inline(always)]
fn fill_one_number<G: LaneScoring>(
    play_outs: &mut PlayOuts<G>,
    game: &G,
    cpu: Cpu,
    seed: u64,
    (first, offset): (u64, usize),
    rows: &mut Rows<'_>,
) {
    let context = Context::standalone(game).at_index(game, first + offset as u64);
    let (mut shuffler, cycle) = (Dealer::new(game, context, seed), usize::from(game.cycle()));
    let empty = Table::new(PerSeat::default(), game.dealt_in(context.dealer), context.dealer);
    play_outs.play(
        (rows.declarers.len() - offset).div_ceil(cycle),
        #[inline(always)]
        |game, step, position| {
            let (index, lane) = (first + (offset + step * cycle) as u64, step % LANES);
            if lane == 0 {
                shuffler.shuffle(cpu, index);
            }
            position.table = empty;
            let stock = shuffler.deal(game, lane, &mut position.table.hands);
            position.details = game.start(&mut position.table, &stock, &context);
            Rng::new(seed, Purpose::Simulate, index)
        },
        #[inline(always)]
        |game, step, table, scores| {
            rows.write(offset + step * cycle, game.players(), table, scores)
        },
    );
}

/// Checks of `simulate` that any game must pass.
#[cfg(any(test, feature = "checks"))]
pub mod checks {
    use super::*;

    fn rows<G: LaneScoring>(
        game: &G,
        cpu: Cpu,
        first: u64,
        count: usize,
    ) -> Vec<(Vec<i64>, Vec<i8>, i8)> {
        let players = game.players();
        let (mut points, mut tricks) = (vec![0; count * players], vec![0; count * players]);
        let mut declarers = vec![0; count];
        let rows = Rows { points: &mut points, tricks: &mut tricks, declarers: &mut declarers };
        fill(game, cpu, 5, first, rows);
        let cells = points.chunks(players).zip(tricks.chunks(players)).zip(declarers);
        cells.map(|((points, tricks), declarer)| (points.into(), tricks.into(), declarer)).collect()
    }

    pub fn a_row_depends_on_its_index_and_not_on_the_path_or_the_lane<G: LaneScoring>(
        game: G,
        rng: &mut Rng,
    ) {
        let (first, skip) = (u64::MAX - 499, rng.below(100));
        let plain = rows(&game, Cpu::available().next().unwrap(), first, 500);
        for cpu in Cpu::available() {
            let later = rows(&game, cpu, first + skip as u64, 500 - skip);
            assert_eq!(later, plain[skip..], "{game:?} on {cpu:?}");
        }
    }

    /// For a game that plays every card of every deal.
    pub fn each_row_has_the_tricks_of_its_own_deal<G: LaneScoring>(game: G, rng: &mut Rng) {
        let first = rng.word() / 2;
        for (index, (_, tricks, _)) in (first..).zip(rows(&game, Cpu::chosen(), first, 300)) {
            let number = Context::standalone(&game).at_index(&game, index).number;
            assert_eq!(tricks.iter().sum::<i8>() as usize, game.dealing(number).hand, "{game:?}");
        }
    }
}

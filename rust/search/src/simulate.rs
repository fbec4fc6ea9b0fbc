//! Dealing and playing at random, in bulk.

use forehand_core::{Context, Game, PerSeat, Purpose, Rng, Seat, Table};
use forehand_games::{AnyGame, dispatch};

use crate::cpu::Cpu;
use crate::lanes::{Dealer, LANES, PlayOuts, Tally};
use crate::work::{Halt, Watch, spread};

/// Deals in one job.
const CHUNK: usize = 8192;

/// Where results go: a row for each deal, with a column for each seat in the first two.
pub struct Rows<'a> {
    pub points: &'a mut [i64],
    pub tricks: &'a mut [i8],
    /// −1 for none.
    pub declarers: &'a mut [i8],
}

/// Fills row *i* from deal `start` + *i* of `seed`.
pub fn simulate(
    game: &AnyGame,
    seed: u64,
    start: u64,
    rows: Rows<'_>,
    threads: usize,
    watch: &Watch<'_>,
) -> Result<(), Halt> {
    let cells = CHUNK * dispatch!(AnyGame, game, game => game.players());
    let chunks = rows.points.chunks_mut(cells).zip(rows.tricks.chunks_mut(cells));
    let jobs = chunks.zip(rows.declarers.chunks_mut(CHUNK)).enumerate();
    spread(
        jobs,
        threads,
        watch,
        || (),
        |(), (chunk, ((points, tricks), declarers))| {
            let (first, rows) =
                (start + (chunk * CHUNK) as u64, Rows { points, tricks, declarers });
            dispatch!(AnyGame, game, game => fill(game, Cpu::chosen(), seed, first, rows));
            Ok(())
        },
    )
    .map(drop)
}

fn fill<G: Tally>(game: &G, cpu: Cpu, seed: u64, first: u64, rows: Rows<'_>) {
    let Context { dealer, carry, .. } = Context::standalone(game);
    let (mut shuffler, mut play_outs) =
        (Dealer::new(*game, dealer, seed), PlayOuts::new(*game, cpu));
    let empty = Table::new(PerSeat::default(), game.dealt_in(dealer), dealer);
    play_outs.play(
        rows.declarers.len(),
        #[inline(always)]
        |row, position| {
            let index = first + row as u64;
            if row % LANES == 0 {
                shuffler.shuffle(cpu, index);
            }
            position.table = empty;
            let stock = shuffler.deal(row % LANES, &mut position.table.hands);
            position.own = game.start(&mut position.table, &stock, carry);
            Rng::new(seed, Purpose::Simulate, index)
        },
        #[inline(always)]
        |row, table, scores| {
            let players = game.players();
            let points = &mut rows.points[row * players..][..players];
            let tricks = &mut rows.tricks[row * players..][..players];
            for i in 0..players {
                (points[i], tricks[i]) = (scores[Seat::new(i)], table.tricks[Seat::new(i)] as i8);
            }
            rows.declarers[row] = table.declarer.map_or(-1, |seat| seat.index() as i8);
        },
    );
}

#[cfg(test)]
mod tests {
    use forehand_games::testing::random_game;

    use super::*;

    fn rows<G: Tally>(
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

    #[test]
    fn a_row_depends_on_its_index_and_not_on_the_path_or_the_lane() {
        let mut rng = Rng::new(1, Purpose::Simulate, 0);
        for name in AnyGame::NAMES.repeat(10) {
            dispatch!(AnyGame, &random_game(name, &mut rng), game => {
                let (first, skip) = (u64::MAX - 499, rng.below(100));
                let plain = rows(game, Cpu::available().next().unwrap(), first, 500);
                for cpu in Cpu::available() {
                    let later = rows(game, cpu, first + skip as u64, 500 - skip);
                    assert_eq!(later, plain[skip..], "{game:?} on {cpu:?}");
                }
            });
        }
    }
}

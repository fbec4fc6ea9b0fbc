//! Dealing and playing at random, in bulk.

use forehand_core::{Context, Deal, Game, Position, Purpose, Rng};
use forehand_games::{AnyGame, dispatch};

use crate::work::{Halt, Watch, spread};

/// Deals in one job.
const CHUNK: usize = 4096;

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
            dispatch!(AnyGame, game, game => fill(game, seed, first, rows));
            Ok(())
        },
    )
    .map(drop)
}

fn fill<G: Game>(game: &G, seed: u64, first: u64, rows: Rows<'_>) {
    let (Context { dealer, carry, .. }, players) = (Context::standalone(game), game.players());
    for (row, declarer) in rows.declarers.iter_mut().enumerate() {
        let index = first + row as u64;
        let piles = Deal::shuffled(game, dealer, seed, index).piles(game, dealer);
        let mut position = Position::new(game, &piles, dealer, carry);
        position.play_out(game, &mut Rng::new(seed, Purpose::Simulate, index));
        let points = position.points(game);
        for seat in game.seats() {
            rows.points[row * players + seat.index()] = points[seat];
            rows.tricks[row * players + seat.index()] = position.table.tricks[seat] as i8;
        }
        *declarer = position.table.declarer.map_or(-1, |seat| seat.index() as i8);
    }
}

//! Random play-outs, many at a time, each in one byte lane of the CPU's vectors.
//!
//! Calls and discards are made one table at a time, by the game itself. Once trump is known, the
//! table's cards become bytes ([`code`]) in a [`batch`], and the [`kernel`] plays the tricks. It
//! knows no game: it reads the same `TrickRules` and `Order` as `Table` does. The game then scores
//! what the lanes have counted ([`Tally`]).

mod batch;
mod choices;
mod code;
mod deal;
mod dice;
mod kernel;
mod row;
mod tally;
#[cfg(test)]
mod tests;

use forehand_core::{Action, CallSet, CardSet, Phase, Position, Rng, Scores, Seat, Table, margin};

use self::batch::{Batch, Shape};
use self::code::Codes;
pub use self::deal::Dealer;
use self::kernel::Play;
pub use self::row::LANES;
pub use self::tally::Tally;
use crate::cpu::{Cpu, Path};

/// Stands for a margin that has not been worked out yet.
const UNKNOWN: i64 = i64::MIN;

/// A sum of one seat's payoffs. It is exact, so the order of adding cannot change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Total {
    margins: i128,
    divisors: u128,
}

impl Total {
    #[inline]
    pub fn add(&mut self, other: Total) {
        self.margins += other.margins;
        self.divisors += other.divisors;
    }

    /// The mean payoff, of one play-out or more.
    pub fn mean(self) -> f64 {
        self.margins as f64 / self.divisors as f64
    }
}

/// Plays deals of one game out at random. It owns some 50 kB, so keep it for the next call.
pub struct PlayOuts<G: Tally> {
    game: G,
    cpu: Cpu,
    codes: Codes,
    batch: Box<Batch>,
    /// The position in each lane that is in use, after its number in the call.
    loaded: Vec<(usize, Position<G>)>,
    /// The margin of each [key](Tally::key), for play-outs of one position.
    margins: Vec<i64>,
}

impl<G: Tally> PlayOuts<G> {
    pub fn new(game: G, cpu: Cpu) -> PlayOuts<G> {
        PlayOuts {
            game,
            cpu,
            codes: Codes::new(&game),
            batch: Box::default(),
            loaded: Vec::with_capacity(LANES),
            margins: Vec::new(),
        }
    }

    /// The payoffs of `seat` in `count` random play-outs of `position`, which may be in any phase.
    pub fn total(
        &mut self,
        position: &Position<G>,
        seat: Seat,
        count: usize,
        rng: &mut Rng,
    ) -> Total {
        if is_ready(&self.game, position) {
            return self.total_of_one(position, seat, count, rng);
        }
        self.total_of_many(seat, count, &mut |_| (*position, rng.fork()))
    }

    /// The payoffs of `seat` in a play-out of each of `count` positions, as in [`play`](Self::play).
    pub fn total_of_many(
        &mut self,
        seat: Seat,
        count: usize,
        start: &mut dyn FnMut(usize) -> (Position<G>, Rng),
    ) -> Total {
        let (game, mut total) = (self.game, Total::default());
        self.play(count, start, |_, table, points| {
            let (margin, divisor) = margin(&game, table.dealer, points, seat);
            total.add(Total { margins: margin.into(), divisors: divisor.into() });
        });
        total
    }

    /// Plays out `start(0)` to `start(count - 1)`, and gives `end` each one's number, last table
    /// and points, in any order. That table's cards are stale.
    ///
    /// A play-out depends only on its own position and generator. To share lanes, the positions
    /// should all be equally far into the play, or all short of it.
    #[inline(always)]
    pub fn play(
        &mut self,
        count: usize,
        mut start: impl FnMut(usize) -> (Position<G>, Rng),
        mut end: impl FnMut(usize, &Table, &Scores),
    ) {
        let PlayOuts { game, cpu, codes, batch, loaded, .. } = self;
        let (game, cpu) = (&*game, *cpu);
        cpu.run(
            #[inline(always)]
            || {
                for number in 0..count {
                    let (mut position, mut rng) = start(number);
                    while !position.is_over() && !is_ready(game, &position) {
                        let action = random_action(cpu, game, &position, &mut rng);
                        position.apply_unchecked(game, action);
                    }
                    if position.is_over() {
                        end(number, &position.table, &game.points(&position));
                        continue;
                    }
                    let shape = Shape::of(&position.table, game.players());
                    if loaded.len() == LANES || shape != batch.shape {
                        flush(game, cpu, codes, batch, loaded, &mut end);
                        batch.shape = shape;
                    }
                    batch.load(loaded.len(), game, codes, &position);
                    batch.seeds.set(loaded.len(), rng.word());
                    loaded.push((number, position));
                }
            },
        );
        flush(game, cpu, codes, batch, loaded, &mut end);
    }

    /// Loads `start` once for all lanes and batches, and scores each kind of ending once.
    fn total_of_one(
        &mut self,
        start: &Position<G>,
        seat: Seat,
        count: usize,
        rng: &mut Rng,
    ) -> Total {
        let PlayOuts { game, cpu, codes, batch, margins, .. } = self;
        batch.shape = Shape::of(&start.table, game.players());
        batch.load(0, game, codes, start);
        batch.repeat_first();
        (0..count.min(LANES)).for_each(|lane| batch.seeds.set(lane, rng.word()));
        margins.clear();
        margins.resize(G::KEYS, UNKNOWN);
        let (_, divisor) = margin(game, start.table.dealer, &Scores::default(), seat);
        let mut total = Total { margins: 0, divisors: u128::from(divisor) * count as u128 };
        for done in (0..count).step_by(LANES) {
            let lanes = LANES.min(count - done);
            play(*cpu, batch, codes, lanes);
            let mut keys = [0; LANES];
            cpu.run(
                #[inline(always)]
                || {
                    for (lane, key) in keys.iter_mut().enumerate() {
                        *key = game.key(start, &batch.endings, lane);
                    }
                },
            );
            let mut sum = 0;
            for (lane, &key) in keys[..lanes].iter().enumerate() {
                let known = &mut margins[usize::from(key)];
                if *known == UNKNOWN {
                    *known = margin_of(game, start, batch, lane, seat);
                }
                sum += *known;
            }
            total.margins += i128::from(sum);
        }
        total
    }
}

/// Plays and scores the lanes that are loaded, and frees them.
#[inline(never)]
fn flush<G: Tally>(
    game: &G,
    cpu: Cpu,
    codes: &Codes,
    batch: &mut Batch,
    loaded: &mut Vec<(usize, Position<G>)>,
    end: &mut impl FnMut(usize, &Table, &Scores),
) {
    play(cpu, batch, codes, loaded.len());
    cpu.run(
        #[inline(always)]
        || {
            for (lane, (number, position)) in loaded.iter_mut().enumerate() {
                let worth = batch.endings.finish(lane, game, position);
                end(*number, &position.table, &game.score(position, &worth));
            }
        },
    );
    loaded.clear();
}

#[cold]
fn margin_of<G: Tally>(
    game: &G,
    start: &Position<G>,
    batch: &Batch,
    lane: usize,
    seat: Seat,
) -> i64 {
    let mut end = *start;
    let worth = batch.endings.finish(lane, game, &mut end);
    margin(game, end.table.dealer, &game.score(&end, &worth), seat).0
}

/// Not generic, so that the kernel is compiled once for each path and not for each game too.
#[inline(never)]
fn play(cpu: Cpu, batch: &mut Batch, codes: &Codes, lanes: usize) {
    cpu.run_wide(Play { batch, codes, lanes });
    batch.sorted = lanes == LANES;
}

/// Whether the kernel can take over: the cards are in play, and their order is settled.
#[inline(always)]
fn is_ready<G: Tally>(game: &G, position: &Position<G>) -> bool {
    let table = &position.table;
    table.phase == Phase::Play && (table.trump.is_some() || !game.trick_rules().lead_names_trump)
}

/// As `Position::random_action`, for a deal that is not over, with no loop where BMI2 can help.
#[inline(always)]
fn random_action<G: Tally>(cpu: Cpu, game: &G, position: &Position<G>, rng: &mut Rng) -> Action {
    let mut legal = position.legal(game);
    let mut n = rng.below(legal.len());
    if cpu.path() >= Path::Avx2 {
        let one = cpu.deposit_bits(1 << n, legal.cards.bits() | u64::from(legal.calls.bits()));
        if legal.cards.is_empty() {
            legal.calls = CallSet::from_bits(one as u32);
        } else {
            legal.cards = CardSet::from_bits(one);
        }
        n = 0;
    }
    legal.nth(n).expect("a deal that is not over has a legal action")
}

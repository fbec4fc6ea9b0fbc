//! Random play-outs, many at a time, each in one byte lane of the CPU's vectors.
//!
//! Calls and discards are made one table at a time, by the game itself. Once trump is known, the
//! table's cards become bytes ([`code`]) in a [`batch`], and the [`kernel`] plays the tricks. It
//! knows no game: it reads the same `TrickRules` and `Order` as `Table` does. The game then scores
//! what the lanes have counted ([`LaneScoring`]).
//!
//! Whatever the lanes cannot do is done one table at a time: a restricted first trick and, for a
//! game that they cannot play or score, the whole deal.

mod batch;
#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod choices;
mod code;
mod deal;
mod kernel;
mod rng;
mod row;
mod scoring;

use forehand_core::{
    Action, CallSet, Card, CardSet, Context, Game, Phase, Position, Rng, Scores, Seat, State,
    Table, margin,
};

pub use self::batch::{Endings, MARKS};
use self::batch::{LaneBatch, Shape};
use self::code::Codes;
pub use self::deal::Dealer;
use self::kernel::Play;
pub use self::row::LANES;
pub use self::scoring::{LaneScoring, in_play};
use crate::runtime::cpu::Cpu;

/// Stands for a margin that has not been worked out yet. It shows in the sum of a batch's margins,
/// which is otherwise far below half of it.
const UNKNOWN: i64 = i64::MAX / LANES as i64;

/// A sum of one seat's payoffs. It is exact, so the order of adding cannot change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PayoffSum {
    margins: i128,
    divisors: u128,
}

impl PayoffSum {
    /// The payoff that one finished deal gives `seat`.
    pub fn of<G: Game>(game: &G, end: &Position<G>, seat: Seat) -> PayoffSum {
        let (lead, rivals) = margin(game, end.table.dealer, &end.points(game), seat);
        PayoffSum { margins: lead.into(), divisors: rivals.into() }
    }

    #[inline]
    pub fn add(&mut self, other: PayoffSum) {
        self.margins += other.margins;
        self.divisors += other.divisors;
    }

    /// The mean payoff, of one play-out or more.
    pub fn mean(self) -> f64 {
        self.margins as f64 / self.divisors as f64
    }
}

/// Plays deals of one game out at random. It owns some 100 kB, so keep it for the next call.
pub struct PlayOuts<G: LaneScoring> {
    game: G,
    cpu: Cpu,
    /// None if the game is played without the lanes.
    codes: Option<Codes>,
    batch: Box<LaneBatch>,
    /// The position in each lane, and in one more. They are made and played in place, because
    /// copying one that has just been written stalls the CPU.
    positions: Vec<Position<G>>,
    /// For each lane in use, its position's number in the call.
    numbers: Vec<usize>,
    /// The margin of each [key](LaneScoring::key), for play-outs of one position.
    margins: Vec<i64>,
}

impl<G: LaneScoring> PlayOuts<G> {
    pub fn new(game: G, cpu: Cpu) -> PlayOuts<G> {
        let any_deal = State::shuffled(game, Context::standalone(&game), 0, 0);
        PlayOuts {
            game,
            cpu,
            codes: Codes::new(&game),
            batch: Box::default(),
            positions: vec![*any_deal.position()],
            numbers: Vec::with_capacity(LANES),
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
    ) -> PayoffSum {
        if self.codes.is_some() && self.game.key_bound().is_some() && is_ready(&self.game, position)
        {
            return self.total_of_one(position, seat, count, rng);
        }
        self.total_of_many(seat, count, &mut |_, slot| {
            *slot = *position;
            rng.fork()
        })
    }

    /// The payoffs of `seat` in a play-out of each of `count` positions, as in [`play`](Self::play).
    pub fn total_of_many(
        &mut self,
        seat: Seat,
        count: usize,
        start: &mut dyn FnMut(usize, &mut Position<G>) -> Rng,
    ) -> PayoffSum {
        let mut total = PayoffSum::default();
        let start = |_: &G, number, position: &mut Position<G>| start(number, position);
        self.play(count, start, |game, _, table, points| {
            let (margin, divisor) = margin(game, table.dealer, points, seat);
            total.add(PayoffSum { margins: margin.into(), divisors: divisor.into() });
        });
        total
    }

    /// Plays out `count` positions. For each number in turn, `start` writes the position and gives
    /// a generator. `end` gets the numbers in any order, each with its points and its last table,
    /// of which the cards are stale. Both get the [specialized](forehand_core::Game::specialized) game.
    ///
    /// A play-out depends only on its own position and generator. To share lanes, the positions
    /// should all be equally far into the play, or all short of it.
    #[inline(always)]
    pub fn play(
        &mut self,
        count: usize,
        mut start: impl FnMut(&G, usize, &mut Position<G>) -> Rng,
        mut end: impl FnMut(&G, usize, &Table, &Scores),
    ) {
        let (game, cpu, has_lanes) = (self.game, self.cpu, self.codes.is_some());
        self.positions.resize(LANES + 1, self.positions[0]);
        cpu.run(
            #[inline(always)]
            || {
                game.specialized(
                    #[inline(always)]
                    |game| {
                        for number in 0..count {
                            let mut lane = self.numbers.len();
                            let position = &mut self.positions[lane];
                            let mut rng = start(&game, number, position);
                            game.open_at_random(
                                position,
                                #[inline(always)]
                                |cards| pick_card(cpu, cards, &mut rng),
                            );
                            while !(position.is_over() || has_lanes && is_ready(&game, position)) {
                                act_at_random(cpu, &game, position, &mut rng);
                            }
                            if position.is_over() {
                                end(&game, number, &position.table, &game.points(position));
                                continue;
                            }
                            let shape = Shape::of(&position.table, game.players());
                            if lane == LANES || shape != self.batch.shape {
                                self.flush(&mut end);
                                self.positions.swap(0, lane);
                                (self.batch.shape, lane) = (shape, 0);
                            }
                            let codes = self
                                .codes
                                .as_ref()
                                .expect("only the lanes leave a deal unfinished");
                            self.batch.load(lane, &game, codes, &self.positions[lane]);
                            self.batch.seeds.set(lane, rng.word());
                            self.numbers.push(number);
                        }
                    },
                )
            },
        );
        self.flush(&mut end);
    }

    /// Plays and scores the lanes that are in use, and frees them.
    #[inline(never)]
    fn flush(&mut self, end: &mut impl FnMut(&G, usize, &Table, &Scores)) {
        let PlayOuts { game, cpu, codes, batch, positions, numbers, .. } = self;
        let Some(codes) = codes else { return };
        play(*cpu, batch, codes, numbers.len());
        cpu.run(
            #[inline(always)]
            || {
                game.specialized(
                    #[inline(always)]
                    |game| {
                        for (lane, &number) in numbers.iter().enumerate() {
                            let position = &mut positions[lane];
                            let worth = batch.endings.finish(lane, &game, position);
                            end(&game, number, &position.table, &game.score(position, &worth));
                        }
                    },
                )
            },
        );
        numbers.clear();
    }

    /// Loads `start` once for all lanes and batches, and scores each kind of ending once.
    fn total_of_one(
        &mut self,
        start: &Position<G>,
        seat: Seat,
        count: usize,
        rng: &mut Rng,
    ) -> PayoffSum {
        let PlayOuts { game, cpu, codes, batch, margins, .. } = self;
        let (codes, keys) = codes.as_ref().zip(game.key_bound()).expect("the caller has checked");
        batch.shape = Shape::of(&start.table, game.players());
        batch.load(0, game, codes, start);
        batch.repeat_first();
        (0..count.min(LANES)).for_each(|lane| batch.seeds.set(lane, rng.word()));
        margins.clear();
        margins.resize(keys.next_power_of_two(), UNKNOWN);
        let margins = &mut margins[..keys.next_power_of_two()];
        let (_, divisor) = margin(game, start.table.dealer, &Scores::default(), seat);
        let mut total = PayoffSum { margins: 0, divisors: u128::from(divisor) * count as u128 };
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
            let keys = &keys[..lanes];
            let mut sum = sum_at(margins, keys);
            if sum > UNKNOWN / 2 {
                for (lane, &key) in keys.iter().enumerate() {
                    if margins[usize::from(key)] == UNKNOWN {
                        margins[usize::from(key)] = margin_of(game, start, batch, lane, seat);
                    }
                }
                sum = sum_at(margins, keys);
            }
            total.margins += i128::from(sum);
        }
        total
    }
}

/// The table's length is a power of two, so that a mask can stand in for the check of each key.
#[inline(always)]
fn sum_at(margins: &[i64], keys: &[u16]) -> i64 {
    keys.iter().map(|&key| margins[usize::from(key) & (margins.len() - 1)]).sum()
}

#[cold]
fn margin_of<G: LaneScoring>(
    game: &G,
    start: &Position<G>,
    batch: &LaneBatch,
    lane: usize,
    seat: Seat,
) -> i64 {
    let mut end = *start;
    let worth = batch.endings.finish(lane, game, &mut end);
    margin(game, end.table.dealer, &game.score(&end, &worth), seat).0
}

/// Not generic, so that the kernel is compiled once for each path and not for each game too.
#[inline(never)]
fn play(cpu: Cpu, batch: &mut LaneBatch, codes: &Codes, lanes: usize) {
    cpu.run_wide(Play { batch, codes, lanes });
    batch.sorted = lanes == LANES;
}

/// Whether the kernel can take over: the cards are in play, their order is settled, and no rule of
/// the first trick is left to keep.
#[inline(always)]
fn is_ready<G: LaneScoring>(game: &G, position: &Position<G>) -> bool {
    let (table, rules) = (&position.table, game.trick_rules());
    table.phase == Phase::Play
        && !rules.awaits_trump(table.contract)
        && !rules.restricts_first_trick(table.trick, table.played)
}

/// Takes a uniformly random legal action, in a deal that is not over.
#[inline(always)]
fn act_at_random<G: LaneScoring>(cpu: Cpu, game: &G, position: &mut Position<G>, rng: &mut Rng) {
    let mut pick = |bits: u64| cpu.nth_bit(bits, rng.below(bits.count_ones() as usize));
    if position.table.phase == Phase::Call {
        let legal = game.legal_calls(position);
        let call = if G::CALLS.len() <= 64 {
            CallSet::from_bits((1_u64 << pick(legal.bits() as u64)).into()).first()
        } else {
            legal.nth(rng.below(legal.len()))
        };
        game.call_unchecked(position, call.expect("some call is legal"));
    } else {
        let card = pick_card(cpu, position.legal(game).cards, rng);
        position.apply_unchecked(game, Action::Card(card));
    }
}

/// A uniformly random one of `cards`, which are not none.
#[inline(always)]
fn pick_card(cpu: Cpu, cards: CardSet, rng: &mut Rng) -> Card {
    let bit = cpu.nth_bit(cards.bits(), rng.below(cards.len()));
    CardSet::from_bits(1 << bit).first().expect("one bit is set")
}

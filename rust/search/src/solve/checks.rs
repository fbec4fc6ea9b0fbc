//! The solver against searches that know nothing but the rules.

use std::collections::HashMap;
use std::ops::Range;

use forehand_core::testing::random_game;
use forehand_core::{
    Action, Context, Fact, Game, Phase, Position, Purpose, RawContext, Rng, Seat, SeatSet, State,
};

use super::{DealSolver, Goal, Solvable, Solver};
use crate::runtime::cpu::Cpu;
use crate::runtime::work::{Halt, StopCheck};

/// Multiplies the number of endings, for a longer run.
pub fn effort() -> usize {
    std::env::var("FOREHAND_SOLVER_EFFORT").map_or(1, |text| text.parse().expect("a whole number"))
}

struct Plain<G: Game> {
    game: G,
    side: SeatSet,
    goal: Goal,
    /// Bounds on the positions between tricks that `alpha_beta` has met.
    bounds: HashMap<Position<G>, (f64, f64)>,
}

impl<G: Game> Plain<G> {
    fn score(&self, end: &Position<G>) -> f64 {
        let (payoffs, side) = (end.payoffs(&self.game), self.side);
        match self.goal {
            Goal::Tricks => end.table.tricks_of(side).into(),
            Goal::Payoff => side.iter().map(|seat| payoffs[seat]).sum::<f64>() / side.len() as f64,
        }
    }

    fn child(&self, position: &Position<G>, action: Action) -> Position<G> {
        let mut child = *position;
        child.apply_unchecked(&self.game, action);
        child
    }

    /// Visits every way to play on.
    fn minimax(&mut self, position: &Position<G>) -> f64 {
        let better = if self.side.contains(position.table.turn) { f64::max } else { f64::min };
        let actions = position.legal(&self.game).iter();
        let values = actions.map(|action| self.minimax(&self.child(position, action)));
        values.reduce(better).unwrap_or_else(|| self.score(position))
    }

    /// Reaches longer endings. It remembers only whole positions, and treats no two cards alike.
    fn alpha_beta(&mut self, position: &Position<G>, mut low: f64, mut high: f64) -> f64 {
        if position.is_over() {
            return self.score(position);
        }
        let mut key = *position;
        if !G::COUNTS_CARDS || self.goal == Goal::Tricks {
            key.table.taken = Default::default();
        }
        let is_kept = position.table.trick.is_none() && position.table.tricks_left > 1;
        let known = is_kept.then(|| self.bounds.get(&key).copied()).flatten();
        let (least, most) = known.unwrap_or((f64::MIN, f64::MAX));
        if least >= high || most <= low || least == most {
            return if least >= high { least } else { most };
        }
        let (window, ours) = ((low, high), self.side.contains(position.table.turn));
        for action in position.legal(&self.game).iter() {
            let value = self.alpha_beta(&self.child(position, action), low, high);
            if ours {
                low = low.max(value)
            } else {
                high = high.min(value)
            }
            if low >= high {
                break;
            }
        }
        let value = if ours { low } else { high };
        if is_kept {
            let least = if value > window.0 { value } else { least };
            self.bounds.insert(key, (least, if value < window.1 { value } else { most }));
        }
        value
    }
}

/// A random deal, played at random until `cards` or fewer are left in the hands.
fn ending<G: Game>(game: G, cards: usize, rng: &mut Rng) -> Position<G> {
    loop {
        let carry = match game.carry_fact(Context::standalone(&game).carry) {
            Fact::Number(_) => Some(vec![10 * (1 + rng.below(20) as i64)]),
            Fact::List(_) => {
                let teams = [10, 3].map(|bound| rng.below(bound) as i64);
                Some(game.seats().iter().map(|seat| teams[game.team(seat) % 2]).collect())
            }
            _ => None,
        };
        let raw = RawContext {
            dealer: Some(rng.below(game.players()) as i64),
            scores: None,
            carry,
            number: rng.word(),
        };
        let context = Context::for_deal(&game, &raw).unwrap_or(Context::standalone(&game));
        let mut position = *State::shuffled(game, context, rng.word(), 0).position();
        // Seats that duck, or grab every trick, keep nils, smudges and shut-outs alive.
        let style = rng.word();
        while let Some(mut action) = position.random_action(&game, rng) {
            let table = &position.table;
            let held: usize = table.active.iter().map(|seat| table.hands[seat].len()).sum();
            if table.phase == Phase::Play && held <= cards {
                return position;
            }
            let legal = position.legal(&game);
            let seat_style = style >> (2 * table.turn.index()) & 3;
            if table.phase == Phase::Play && seat_style < 2 {
                let order = game.trick_rules().order(table.trump());
                let strength = |&card: &_| (order.trumps().contains(card), order.strength(card));
                let cards = legal.cards.iter();
                let card = if seat_style == 0 {
                    cards.min_by_key(strength)
                } else {
                    cards.max_by_key(strength)
                };
                action = Action::Card(card.unwrap());
            } else if table.phase == Phase::Call && legal.len() > 10 {
                // So many calls are numbers of tricks, of which only the low ones can be made.
                action = legal.nth(if seat_style == 0 { 0 } else { 1 + rng.below(5) }).unwrap();
            } else if table.phase == Phase::Call && rng.below(2) == 0 {
                action = legal.nth(0).unwrap();
            }
            position.apply_unchecked(&game, action);
        }
    }
}

/// One solver takes every ending, so that what it keeps from one is tested on the next. It takes any of
/// the machine's sets of instructions.
pub fn values_match_plain_search<G: Solvable>(
    game: G,
    cards: usize,
    is_short: bool,
    solver: &mut Solver,
    rng: &mut Rng,
) {
    let (position, cpus) = (ending(game, cards, rng), Cpu::available().collect::<Vec<_>>());
    solver.cpu = cpus[rng.word() as usize % cpus.len()];
    for goal in [Goal::Payoff, Goal::Tricks] {
        let side = match goal {
            Goal::Tricks if rng.below(4) == 0 => {
                SeatSet::from_bits(rng.word() as u8) & game.seats()
            }
            Goal::Payoff if rng.below(8) == 0 => SeatSet::of(Seat::new(rng.below(game.players()))),
            _ => game.side(&position, Seat::new(rng.below(game.players()))),
        };
        let mut plain = Plain { game, side, goal, bounds: HashMap::new() };
        let mut expect = |position: &Position<G>| match is_short {
            true => plain.minimax(position),
            false => plain.alpha_beta(position, f64::MIN, f64::MAX),
        };
        let value = solver.value(&game, &position, side, goal, &StopCheck::never()).unwrap();
        assert_eq!(value, expect(&position), "{goal:?} of {side:?} in {game:?}, {position:?}");
        let moves = solver.moves(&game, &position, side, goal, &StopCheck::never()).unwrap();
        assert!(moves.iter().map(|&(card, _)| card).eq(position.legal(&game).cards));
        let first_best = moves.iter().find(|&&(_, after)| after == value).map(|&(card, _)| card);
        let best = |deal: &mut DealSolver<'_>| deal.best(&position.table);
        let best = solver.with_deal(&game, &position, side, goal, &StopCheck::never(), best);
        assert_eq!(best, Ok((value, first_best)), "{goal:?} of {side:?} in {game:?}, {position:?}");
        for (card, value) in moves {
            let mut child = position;
            child.apply_unchecked(&game, Action::Card(card));
            assert_eq!(
                value,
                expect(&child),
                "{card}: {goal:?} of {side:?} in {game:?}, {position:?}"
            );
        }
    }
}

/// Returns whether the solve was long enough to be stopped.
pub fn a_stopped_solver_keeps_nothing_false<G: Solvable>(
    game: G,
    cards: usize,
    rng: &mut Rng,
) -> bool {
    let position = ending(game, cards, rng);
    let (side, goal) = (game.side(&position, position.table.turn), Goal::Payoff);
    let (mut solver, spent) = (Solver::new(), StopCheck::new(Some(Default::default()), &|| false));
    let first = solver.moves(&game, &position, side, goal, &spent);
    let fresh = Solver::new().moves(&game, &position, side, goal, &StopCheck::never());
    assert_eq!(solver.moves(&game, &position, side, goal, &StopCheck::never()), fresh);
    assert!(first == fresh || first == Err(Halt::TimedOut));
    first.is_err()
}

/// Checks `endings` of `G` under random options, with a number of `cards` that alpha-beta can search.
pub fn long_endings_match_alpha_beta<G: Solvable>(endings: usize, cards: Range<usize>) {
    let (mut rng, mut solver) = (Rng::new(effort() as u64, Purpose::Playout, 0), Solver::new());
    for _ in 0..endings * effort() {
        let (game, cards) = (random_game::<G>(&mut rng), cards.start + rng.below(cards.len()));
        values_match_plain_search(game, cards, false, &mut solver, &mut rng);
    }
}

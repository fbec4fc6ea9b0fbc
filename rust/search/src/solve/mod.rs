//! Exact play with open hands.
//!
//! Every search answers yes or no: can the side reach this value? [`ladder`] turns a few such
//! answers into the value itself. There are three searches. [`tricks`] serves whatever depends only
//! on who wins each trick, [`points`] whatever depends on the cards in them too, and [`penalties`] one
//! player who would rather not take those cards.
//!
//! A position that none can take is searched by [`plain`] alpha-beta, which needs only the rules,
//! and hands over to them as soon as it reaches one that they can.

#[cfg(any(test, feature = "checks"))]
pub mod checks;
mod deal_tt;
mod kept;
pub mod ladder;
pub mod penalties;
mod plain;
pub mod points;
mod ranks;
pub mod tricks;

use std::cell::Cell;

use forehand_core::{
    Card, Game, Phase, Position, Scores, Seat, SeatSet, Table, TrickRules, payoff,
};

pub use self::kept::KeptSolver;
use self::ladder::{NodeCounter, Question, Window};
use crate::runtime::cpu::Cpu;
use crate::runtime::work::{Halt, StopCheck};

/// Tables larger than this are freed before the next deal. The tables of one deal add at most 48 MB.
const MOST_KEPT_BYTES: usize = 8 << 20;

/// What a side plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The mean payoff of its seats.
    Payoff,
    /// Its tricks in the whole deal.
    Tricks,
}

/// The value of a position, or none if this search cannot take it.
pub type Answer = Result<Option<f64>, Halt>;

/// What a game's payoff depends on. With the default, it is found by plain search.
pub trait Solvable: Game {
    /// Answers `question` about a position in play, by one of the fast searches. The contract is
    /// settled, and no rule of the first trick is left to keep.
    fn solve_payoff(
        &self,
        _position: &Position<Self>,
        _question: &Question<'_>,
        _solver: &mut Solver,
    ) -> Answer {
        Ok(None)
    }
}

/// Solves positions that are in play or over, for a side of one seat or more.
///
/// It is cheap to make: its tables start empty and grow with the work, to less than 64 MB.
pub struct Solver {
    tricks: tricks::Tables,
    points: deal_tt::TranspositionTable<2>,
    penalties: deal_tt::TranspositionTable<4>,
    nodes: NodeCounter,
    cpu: Cpu,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::on(Cpu::chosen())
    }
}

impl Solver {
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver that uses the instructions of `cpu`. Its answers do not depend on them.
    fn on(cpu: Cpu) -> Solver {
        let (tricks, points, penalties, nodes) = Default::default();
        Solver { tricks, points, penalties, nodes, cpu }
    }

    fn is_large(&self) -> bool {
        self.tricks.bytes() + self.points.bytes() + self.penalties.bytes() > MOST_KEPT_BYTES
    }

    /// What `side` gets when it maximises `goal` and all other seats minimise it.
    pub fn value<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        stop: &StopCheck<'_>,
    ) -> Result<f64, Halt> {
        self.with_deal(game, position, side, goal, stop, |deal| deal.value(&position.table))
    }

    /// The [`value`](Solver::value) after each legal card, in the order of their ids.
    pub fn moves<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        stop: &StopCheck<'_>,
    ) -> Result<Vec<(Card, f64)>, Halt> {
        self.with_deal(game, position, side, goal, stop, |deal| deal.moves(&position.table))
    }

    /// The payoff of `seat` itself after each legal card, when its side and the other play best.
    ///
    /// Allies who are not partners each score for themselves, so the side's mean is not the seat's
    /// payoff. That is then read from the end of a best line of play.
    pub fn own_payoffs<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        seat: Seat,
        stop: &StopCheck<'_>,
    ) -> Result<Vec<(Card, f64)>, Halt> {
        let side = game.side(position, seat);
        self.with_deal(game, position, side, Goal::Payoff, stop, |deal| {
            let mut values = deal.moves(&position.table)?;
            if side == game.partners(seat) {
                return Ok(values);
            }
            for (card, value) in &mut values {
                let mut end = *position;
                end.table.play_unchecked(&deal.rules, *card);
                for card in deal.line(&end.table, *value, usize::MAX)? {
                    end.table.play_unchecked(&deal.rules, card);
                }
                *value = end.payoffs(game)[seat];
            }
            Ok(values)
        })
    }

    /// Gives `work` a solver for the positions of the deal that `position` is in.
    pub fn with_deal<G: Solvable, T>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        stop: &StopCheck<'_>,
        work: impl FnOnce(&mut DealSolver<'_>) -> T,
    ) -> T {
        let payoff = |solver: &mut Solver, table: &Table, question: &Question<'_>| {
            let position = Position { table: *table, details: position.details };
            if table.phase == Phase::Play {
                game.solve_payoff(&position, question, solver)
            } else {
                Ok(Some(mean_payoff(game, table.dealer, &position.points(game), side)))
            }
        };
        let payoff = (goal == Goal::Payoff).then_some(&payoff as Payoff<'_>);
        work(&mut DealSolver::new(self, game.trick_rules(), side, payoff, stop))
    }
}

/// What `points` are worth to `side`.
pub fn mean_payoff<G: Game>(game: &G, dealer: Seat, points: &Scores, side: SeatSet) -> f64 {
    side.iter().map(|seat| payoff(game, dealer, points, seat)).sum::<f64>() / side.len() as f64
}

type Payoff<'a> = &'a dyn Fn(&mut Solver, &Table, &Question<'_>) -> Answer;

/// A solver at work on the positions of one deal, which share what it learns.
pub struct DealSolver<'a> {
    solver: &'a mut Solver,
    rules: TrickRules,
    side: SeatSet,
    /// None when the goal is tricks.
    payoff: Option<Payoff<'a>>,
    bounds: plain::Bounds,
    stop: &'a StopCheck<'a>,
}

impl<'a> DealSolver<'a> {
    /// A solver for the tricks of `side`, in hands that need not come from a deal.
    pub fn for_tricks(
        solver: &'a mut Solver,
        rules: TrickRules,
        side: SeatSet,
        stop: &'a StopCheck<'a>,
    ) -> DealSolver<'a> {
        DealSolver::new(solver, rules, side, None, stop)
    }

    fn new(
        solver: &'a mut Solver,
        rules: TrickRules,
        side: SeatSet,
        payoff: Option<Payoff<'a>>,
        stop: &'a StopCheck<'a>,
    ) -> DealSolver<'a> {
        if solver.is_large() {
            *solver = Solver::on(solver.cpu);
        }
        solver.tricks.begin_deal();
        solver.points.begin_deal();
        solver.penalties.begin_deal();
        DealSolver { solver, rules, side, payoff, bounds: plain::Bounds::default(), stop }
    }

    pub fn value(&mut self, table: &Table) -> Result<f64, Halt> {
        self.within(table, Window::ALL)
    }

    /// The value, and the best card with the lowest id.
    pub fn best(&mut self, table: &Table) -> Result<(f64, Option<Card>), Halt> {
        let best = Cell::new(None);
        let value = match self.fast_search(table, Window::ALL, Some(&best))? {
            Some(value) => value,
            None => self.plain_search(table, Window::ALL)?,
        };
        match best.get() {
            Some(card) => Ok((value, Some(card))),
            None => Ok((value, self.line(table, value, 1)?.pop())),
        }
    }

    pub fn moves(&mut self, table: &Table) -> Result<Vec<(Card, f64)>, Halt> {
        let (mut window, children) = (Window::ALL, children(self.rules, table));
        let value = |(card, child): (Card, Table)| {
            let value = self.within(&child, window)?;
            window.guess = Some(value);
            Ok::<_, Halt>((card, value))
        };
        let mut moves = Vec::new();
        for answer in children.map(value) {
            moves.try_reserve(1).or(Err(Halt::OutOfMemory))?;
            moves.push(answer?);
        }
        Ok(moves)
    }

    /// The first `length` cards of best play from `table`, whose value is `value`. Each is the best
    /// card with the lowest id.
    pub fn line(&mut self, table: &Table, value: f64, length: usize) -> Result<Vec<Card>, Halt> {
        let (mut line, mut table) = (Vec::new(), *table);
        while line.len() < length && table.phase == Phase::Play {
            let ours = self.side.contains(table.turn);
            let window = if ours { Window::reaching(value) } else { Window::passing(value) };
            let mut choices = children(self.rules, &table).peekable();
            while let Some((card, child)) = choices.next() {
                let is_last = choices.peek().is_none();
                if is_last || (self.within(&child, window)? >= window.high) == ours {
                    line.push(card);
                    table = child;
                    break;
                }
            }
        }
        Ok(line)
    }

    /// The value of `table` if it is inside `window`, and otherwise one beyond the same end.
    fn within(&mut self, table: &Table, window: Window) -> Result<f64, Halt> {
        match self.fast_search(table, window, None)? {
            Some(value) => Ok(value),
            None => self.plain_search(table, window),
        }
    }

    fn fast_search(
        &mut self,
        table: &Table,
        window: Window,
        best: Option<&Cell<Option<Card>>>,
    ) -> Answer {
        let (rules, is_over) = (self.rules, table.phase != Phase::Play);
        if !is_over
            && (rules.awaits_trump(table.contract)
                || rules.restricts_first_trick(table.trick, table.played))
        {
            return Ok(None);
        }
        let question = Question { rules, side: self.side, window, stop: self.stop, best };
        match self.payoff {
            Some(payoff) => payoff(self.solver, table, &question),
            None if is_over => Ok(Some(table.tricks_of(self.side).into())),
            None if table.active.len() <= tricks::MAX_HANDS => {
                tricks::count(table, &question, self.solver)
            }
            None => points::count_tricks(table, &question, self.solver),
        }
    }
}

/// Each legal card, with the table that it leaves.
fn children(rules: TrickRules, table: &Table) -> impl Iterator<Item = (Card, Table)> + use<> {
    let table = *table;
    let legal = (table.phase == Phase::Play).then(|| table.legal_plays(&rules));
    legal.unwrap_or_default().iter().map(move |card| {
        let mut child = table;
        child.play_unchecked(&rules, card);
        (card, child)
    })
}

//! Exact play with open hands.
//!
//! Every search answers yes or no: can the side reach this value? [`ladder`] turns a few such
//! answers into the value itself. There are two searches. [`tricks`] serves whatever depends only on
//! who wins each trick, and [`points`] whatever depends on the cards in them too.

mod any;
mod games;
mod ladder;
mod points;
mod ranks;
mod tricks;

use forehand_core::{
    Card, Game, Phase, Position, Scores, Seat, SeatSet, Table, TrickRules, payoff,
};

pub use self::any::{Problem, moves_of_each, value_of_each};
use self::ladder::{Pulse, Question, Window};
use crate::work::{Halt, Watch};

/// What a side plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The mean payoff of its seats.
    Payoff,
    /// Its tricks in the whole deal.
    Tricks,
}

/// A game whose payoffs the solver can search for.
pub trait Solvable: Game {
    /// Answers `question` about a position in play, whose trump is known if it is to have one.
    fn solve_payoff(
        &self,
        position: &Position<Self>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Result<f64, Halt>;
}

/// Solves positions that are in play or over, for a side of one seat or more.
///
/// It is cheap to make: its tables start empty and grow with the work, to less than 64 MB.
#[derive(Default)]
pub struct Solver {
    tricks: tricks::Tables,
    points: points::Memory,
    pulse: Pulse,
}

impl Solver {
    pub fn new() -> Solver {
        Solver::default()
    }

    /// What `side` gets when it maximises `goal` and all other seats minimise it.
    pub fn value<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        watch: &Watch<'_>,
    ) -> Result<f64, Halt> {
        self.with_deal(game, position, side, goal, watch, |deal| deal.value(&position.table))
    }

    /// The [`value`](Solver::value) after each legal card, in the order of their ids.
    pub fn moves<G: Solvable>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        watch: &Watch<'_>,
    ) -> Result<Vec<(Card, f64)>, Halt> {
        self.with_deal(game, position, side, goal, watch, |deal| deal.moves(&position.table))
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
        watch: &Watch<'_>,
    ) -> Result<Vec<(Card, f64)>, Halt> {
        let side = game.side(position, seat);
        self.with_deal(game, position, side, Goal::Payoff, watch, |deal| {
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

    fn with_deal<G: Solvable, T>(
        &mut self,
        game: &G,
        position: &Position<G>,
        side: SeatSet,
        goal: Goal,
        watch: &Watch<'_>,
        work: impl FnOnce(&mut Deal<'_>) -> T,
    ) -> T {
        let payoff = |solver: &mut Solver, table: &Table, question: &Question<'_>| {
            let position = Position { table: *table, own: position.own };
            if table.phase == Phase::Play {
                game.solve_payoff(&position, question, solver)
            } else {
                Ok(mean_payoff(game, table.dealer, &position.points(game), side))
            }
        };
        let payoff = (goal == Goal::Payoff).then_some(&payoff as Payoff<'_>);
        work(&mut Deal::new(self, game.trick_rules(), side, payoff, watch))
    }
}

/// What `points` are worth to `side`.
fn mean_payoff<G: Game>(game: &G, dealer: Seat, points: &Scores, side: SeatSet) -> f64 {
    side.iter().map(|seat| payoff(game, dealer, points, seat)).sum::<f64>() / side.len() as f64
}

type Payoff<'a> = &'a dyn Fn(&mut Solver, &Table, &Question<'_>) -> Result<f64, Halt>;

/// A solver at work on the positions of one deal, which share what it learns.
struct Deal<'a> {
    solver: &'a mut Solver,
    rules: TrickRules,
    side: SeatSet,
    /// None when the goal is tricks.
    payoff: Option<Payoff<'a>>,
    watch: &'a Watch<'a>,
}

impl<'a> Deal<'a> {
    fn new(
        solver: &'a mut Solver,
        rules: TrickRules,
        side: SeatSet,
        payoff: Option<Payoff<'a>>,
        watch: &'a Watch<'a>,
    ) -> Deal<'a> {
        solver.tricks.begin_deal();
        solver.points.begin_deal();
        Deal { solver, rules, side, payoff, watch }
    }

    fn value(&mut self, table: &Table) -> Result<f64, Halt> {
        self.within(table, Window::ALL)
    }

    fn moves(&mut self, table: &Table) -> Result<Vec<(Card, f64)>, Halt> {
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
    fn line(&mut self, table: &Table, value: f64, length: usize) -> Result<Vec<Card>, Halt> {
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
        if table.phase == Phase::Play && table.trump.is_none() && self.rules.lead_names_trump {
            return self.naming_trump(table, window);
        }
        let question = Question { rules: self.rules, side: self.side, window, watch: self.watch };
        match self.payoff {
            Some(payoff) => payoff(self.solver, table, &question),
            None if table.phase != Phase::Play => Ok(table.tricks_of(self.side).into()),
            None if table.active.len() <= tricks::MAX_HANDS => {
                tricks::count(table, &question, self.solver)
            }
            None => points::count_tricks(table, &question, self.solver),
        }
    }

    /// The searches need a trump, so a lead that names it is tried here, by alpha-beta.
    fn naming_trump(&mut self, table: &Table, mut window: Window) -> Result<f64, Halt> {
        let ours = self.side.contains(table.turn);
        let mut leads: Vec<_> = children(self.rules, table).collect();
        let length = |card: Card| table.hand().iter().filter(|c| c.suit() == card.suit()).count();
        leads.sort_by_key(|&(card, _)| std::cmp::Reverse((length(card), card.rank())));
        for (_, child) in leads {
            let value = self.within(&child, window)?;
            if ours {
                window.low = window.low.max(value);
            } else {
                window.high = window.high.min(value);
            }
            if window.low >= window.high {
                break;
            }
            // Most later leads are no better, which one search shows.
            window.guess = Some(if ours { window.low } else { window.high });
        }
        Ok(if ours { window.low } else { window.high })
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

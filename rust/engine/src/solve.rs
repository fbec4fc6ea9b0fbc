//! Solving without knowing the game, for the bindings.

use forehand_core::{
    Card, CardSet, Contract, DealError, Game, PerSeat, Phase, Position, Seat, SeatSet, Suit, Table,
    TrickRules,
};
use forehand_search::runtime::work::{Halt, StopCheck, default_vec, run_jobs};
use forehand_search::solve::{DealSolver, Goal, KeptSolver, Solver};

use crate::{AnyGame, AnyState, any_game_enum, dispatch};

/// Solves with no more cards in play than this take microseconds, so they go to threads in batches.
const BATCH_CARDS: usize = 20;
const BATCH: usize = 32;

type InPlay<G> = (G, Position<G>);

any_game_enum! {
    #[derive(Clone, Copy)]
    enum AnyPosition of InPlay
}

#[derive(Clone, Copy)]
enum Start {
    Position(AnyPosition, Goal),
    /// Hands that need not come from a deal, played for tricks.
    Layout(TrickRules, Table),
}

/// A position that can be solved, with the side to solve it for.
#[derive(Clone, Copy)]
pub struct Problem {
    start: Start,
    side: SeatSet,
}

fn refusal<T>(reason: impl Into<String>) -> Result<T, DealError> {
    Err(DealError::Rule(reason.into()))
}

impl Problem {
    /// `state` for the side of `seat`, which is by default the seat to act.
    pub fn new(state: &AnyState, seat: Option<i64>, goal: Goal) -> Result<Problem, DealError> {
        dispatch!(AnyState, state, state => {
            let (game, position) = (state.game(), state.position());
            let seat = seat.map(|seat| game.seat(seat)).transpose()?;
            let side = game.side(position, point_of_view(&position.table, seat)?);
            Ok(Problem { start: Start::Position((*game, *position).into(), goal), side })
        })
    }

    /// The tricks of `side` when `hands`, one for each seat, are played out.
    pub fn layout(
        game: &AnyGame,
        hands: &[CardSet],
        trump: Option<Suit>,
        leader: i64,
        side: &[i64],
    ) -> Result<Problem, DealError> {
        dispatch!(AnyGame, game, game => {
            let side = side.iter().map(|&seat| game.seat(seat)).collect::<Result<_, _>>()?;
            let cards = hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand);
            game.check_in_deck(cards)?;
            if trump.is_none() && cards.meets(CardSet::JOKERS) {
                return refusal("a joker is a trump, so a trump must be given");
            }
            let table = lay_out(game.players(), hands, game.seat(leader)?)?;
            let most = game.dealt_in(game.last_seat()).len();
            if table.active.len() > most {
                return refusal(format!("at most {most} seats play, so one hand must be empty"));
            }
            let rules = game.trick_rules().unrestricted();
            let contract = trump.map_or(Contract::Undecided, Contract::Trump);
            Ok(Problem { start: Start::Layout(rules, Table { contract, ..table }), side })
        })
    }

    /// The value, and the best card with the lowest id.
    pub fn solve(&self, stop: &StopCheck<'_>) -> Result<(f64, Option<Card>), Halt> {
        stop.check()?;
        self.with_deal(&mut KeptSolver::take(), stop, |deal, table| deal.best(table))
    }

    /// Best play to the end, given the `value` that [`solve`](Problem::solve) found.
    pub fn line(&self, value: f64, stop: &StopCheck<'_>) -> Result<Vec<Card>, Halt> {
        stop.check()?;
        self.with_deal(&mut KeptSolver::take(), stop, |deal, table| {
            deal.line(table, value, usize::MAX)
        })
    }

    fn table(&self) -> &Table {
        match &self.start {
            Start::Position(position, _) => dispatch!(AnyPosition, position, (_, p) => &p.table),
            Start::Layout(_, table) => table,
        }
    }

    fn with_deal<T>(
        &self,
        solver: &mut Solver,
        stop: &StopCheck<'_>,
        work: impl FnOnce(&mut DealSolver<'_>, &Table) -> T,
    ) -> T {
        let work = |deal: &mut DealSolver<'_>| work(deal, self.table());
        match &self.start {
            Start::Position(position, goal) => {
                dispatch!(AnyPosition, position, (game, position) => {
                    solver.with_deal(game, position, self.side, *goal, stop, work)
                })
            }
            Start::Layout(rules, _) => {
                work(&mut DealSolver::for_tricks(solver, *rules, self.side, stop))
            }
        }
    }
}

/// The seat to solve `table` for.
fn point_of_view(table: &Table, seat: Option<Seat>) -> Result<Seat, DealError> {
    match (table.phase, seat) {
        (Phase::Call, _) => refusal("only the play can be solved, and a call is still to be made"),
        (Phase::Discard, _) => {
            refusal("only the play can be solved, and a discard is still to be made")
        }
        (Phase::Over, None) => refusal("the deal is over, so say which seat to solve for"),
        (_, seat) => Ok(seat.unwrap_or(table.turn)),
    }
}

fn lay_out(players: usize, hands: &[CardSet], leader: Seat) -> Result<Table, DealError> {
    if hands.len() != players {
        return Err(DealError::NotPerSeat { what: "hands", given: hands.len(), players });
    }
    let hands = PerSeat::from_fn(players, |seat| hands[seat.index()]);
    let active: SeatSet = SeatSet::all(players).iter().filter(|&s| !hands[s].is_empty()).collect();
    let (size, mut seen) = (hands[leader].len(), CardSet::EMPTY);
    if size == 0 {
        return refusal(format!("{leader} has no cards, so it cannot lead"));
    }
    for seat in active {
        let (hand, count) = (hands[seat], hands[seat].len());
        if let Some(card) = (hand & seen).first() {
            return Err(DealError::Repeated(card));
        } else if count != size {
            return refusal(format!(
                "hands must be equal in size or empty, but {leader} has {size} and {seat} has {count}"
            ));
        }
        seen |= hand;
    }
    let mut table = Table::new(hands, active, leader);
    table.begin_play(leader, size as u8);
    Ok(table)
}

/// The value of each of `problems`.
pub fn value_of_each(
    problems: &[Problem],
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<Vec<f64>, Halt> {
    for_each(problems, threads, stop, |deal, table| deal.value(table))
}

/// The value of each legal card in each of `problems`.
pub fn moves_of_each(
    problems: &[Problem],
    threads: usize,
    stop: &StopCheck<'_>,
) -> Result<Vec<Vec<(Card, f64)>>, Halt> {
    for_each(problems, threads, stop, |deal, table| deal.moves(table))
}

fn for_each<T: Clone + Default + Send>(
    problems: &[Problem],
    threads: usize,
    stop: &StopCheck<'_>,
    work: fn(&mut DealSolver<'_>, &Table) -> Result<T, Halt>,
) -> Result<Vec<T>, Halt> {
    let cards = |table: &Table| table.active.len() * usize::from(table.tricks_left);
    let are_small = problems.iter().all(|problem| cards(problem.table()) <= BATCH_CARDS);
    let batch = if are_small { BATCH } else { 1 };
    let mut answers = default_vec(problems.len())?;
    let jobs = problems.chunks(batch).zip(answers.chunks_mut(batch));
    run_jobs(jobs, threads, stop, KeptSolver::take, |solver, (problems, answers)| {
        for (problem, answer) in problems.iter().zip(answers) {
            *answer = problem.with_deal(solver, stop, work)?;
        }
        Ok(())
    })?;
    Ok(answers)
}

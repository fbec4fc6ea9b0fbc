//! Solving for whatever depends only on how many tricks each seat wins.

mod choice;
mod ending;
mod history;
mod movepick;
mod need;
mod order;
mod outcomes;
mod proof;
mod replies;
mod root;
mod search;
mod shares;
mod sure;
mod tt;
pub mod weights;

use forehand_core::{CardSet, Game, LeadBan, Phase, Position, SeatSet, Table, TrickRules};

use self::history::History;
use self::need::{Need, Plans};
use self::outcomes::Outcomes;
use self::root::Root;
use self::shares::{Lineup, Shares};
use self::tt::TranspositionTable;
use super::ladder::{Finding, Question};
use super::points::untaken;
use super::ranks::LANE_CARDS;
use super::{Answer, Solver, mean_payoff};
use crate::runtime::work::Halt;

/// The most hands that this search can play.
pub const MAX_HANDS: usize = 4;
/// Tables with more entries than this are slower to read than their old deals are worth.
const KEEP: usize = 1 << 9;
/// Short, middling and long endings each have a table, so that the many short ones, which are cheap to
/// solve again, cannot drive out the others.
const TIERS: usize = 3;

#[inline(always)]
fn tier(left: u8) -> usize {
    usize::from(left > 4) + usize::from(left > 6)
}

/// What the search has learnt. It holds for any deal of any game.
#[derive(Default)]
pub struct Tables {
    tts: [TranspositionTable; TIERS],
    plans: Plans,
    shares: Shares,
    history: Option<Box<History>>,
}

impl Tables {
    pub fn begin_deal(&mut self) {
        if self.tts.iter().map(TranspositionTable::len).sum::<usize>() > KEEP {
            self.tts.iter_mut().for_each(TranspositionTable::clear);
            self.history.iter_mut().for_each(|history| history.clear());
        }
    }

    pub fn bytes(&self) -> usize {
        self.tts.iter().map(TranspositionTable::bytes).sum()
    }
}

/// The side's tricks in the whole deal.
pub fn count(table: &Table, question: &Question<'_>, solver: &mut Solver) -> Answer {
    let (won, left) = (table.tricks_of(question.side), table.tricks_left);
    if !question.side.meets(table.active) {
        return Ok(Some(won.into()));
    } else if table.active.is_subset(question.side) {
        return Ok(Some((won + left).into()));
    } else if !can_search(table, &question.rules) {
        return Ok(None);
    }
    let root = Root::new(table, question);
    solver.tricks.shares.prepare(Lineup::of_sides(table.active.len() as u8, root.ours), left);
    let rungs: [f64; 32] = std::array::from_fn(|more| f64::from(won) + more as f64);
    let find = |tricks: f64| {
        let proof = root.search(Need::Tricks(tricks as u8 - won), question, solver)?;
        let more = if proof.reached() { proof.set().trailing_zeros() } else { proof.set().ilog2() };
        Ok(Finding { reached: proof.reached(), bound: f64::from(u32::from(won) + more) })
    };
    let guess = f64::from(won + root.estimate());
    question.window.climb_by_bounds(&rungs[..=left.into()], Some(guess), find).map(Some)
}

/// Whether the table fits this search's words, and has no rule that it does not know.
fn can_search(table: &Table, rules: &TrickRules) -> bool {
    let order = rules.order(table.trump());
    let trumps = untaken(table) & order.trumps();
    let is_lockable = rules.lead_ban == Some(LeadBan::TRUMPS)
        || rules.banned_leads(order, table.played).is_empty();
    // A hand's length in a suit has four bits.
    let are_short = |seat| {
        (table.hands[seat] | table.trick.map_or(CardSet::EMPTY, |trick| trick.cards)) & trumps
            != trumps
    };
    let fit = trumps.len() < LANE_CARDS
        || trumps.len() == LANE_CARDS && table.active.iter().all(are_short);
    fit && is_lockable && (2..=MAX_HANDS).contains(&table.active.len())
}

/// The side's mean payoff, in a game whose points depend only on the tricks of each of `groups`.
pub fn payoff<G: Game>(
    game: &G,
    position: &Position<G>,
    groups: &[SeatSet],
    question: &Question<'_>,
    solver: &mut Solver,
) -> Answer {
    if !can_search(&position.table, &question.rules) {
        return Ok(None);
    }
    let mut end = *position;
    end.table.phase = Phase::Over;
    let outcomes = Outcomes::new(&position.table, groups, question.side, &mut |tricks| {
        end.table.tricks = tricks;
        mean_payoff(game, end.table.dealer, &game.points(&end), question.side)
    });
    best_outcome(&position.table, &outcomes, question, solver).map(Some)
}

fn best_outcome(
    table: &Table,
    outcomes: &Outcomes,
    question: &Question<'_>,
    solver: &mut Solver,
) -> Result<f64, Halt> {
    let root = Root::new(table, question);
    let guess = outcomes.with_tricks(root.estimate());
    question.window.climb_by_bounds(&outcomes.rungs(), guess, |value| {
        if solver.tricks.plans.is_full() {
            solver.tricks = Tables::default();
        }
        let Tables { shares, plans, .. } = &mut solver.tricks;
        shares.prepare(outcomes.lineup, table.tricks_left);
        let need = outcomes.need(value, shares, plans);
        let (proof, shares) = (root.search(need, question, solver)?, &solver.tricks.shares);
        if table.tricks_left > shares.most_tricks {
            return Ok(Finding::of(proof.reached(), value));
        }
        let values = outcomes.values_of(proof.set(), 0, shares).map(|(_, value)| value);
        let bound = values.reduce(if proof.reached() { f64::min } else { f64::max });
        Ok(Finding { reached: proof.reached(), bound: bound.unwrap_or(value) })
    })
}

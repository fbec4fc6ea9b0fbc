//! Solving for whatever depends only on how many tricks each seat wins.

mod ending;
mod movepick;
mod need;
mod order;
mod outcomes;
mod search;
mod sure;
mod tt;
pub mod weights;

use forehand_core::{CardSet, Game, LeadBan, Phase, Position, Seat, SeatSet, Table, TrickRules};

use self::ending::{Ending, rotate, shape_of};
use self::need::{Lineup, Need, Plans};
use self::outcomes::Outcomes;
use self::search::Search;
use self::tt::TranspositionTable;
use super::ladder::Question;
use super::points::untaken;
use super::ranks::{Duties, LANE_CARDS, Ranks, TOPS, Trick, each, lane};
use super::{Answer, Solver, mean_payoff};
use crate::runtime::work::Halt;

/// The most hands that this search can play.
pub const MAX_HANDS: usize = 4;
/// A table with more entries than this is slower to read than its old deals are worth.
const KEEP: usize = 1 << 9;

/// What the search has learnt. It holds for any deal of any game.
#[derive(Default)]
pub struct Tables {
    tt: TranspositionTable,
    plans: Plans,
}

impl Tables {
    pub fn begin_deal(&mut self) {
        if self.tt.len() > KEEP {
            self.tt.clear();
        }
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
    let rungs: [f64; 32] = std::array::from_fn(|more| f64::from(won) + more as f64);
    let guess = f64::from(won + root.estimate());
    question
        .window
        .climb(&rungs[..=left.into()], Some(guess), |tricks| {
            root.reaches(Need::Tricks(tricks as u8 - won), question, solver)
        })
        .map(Some)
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
    let outcomes = Outcomes::new(&position.table, groups, &mut |tricks| {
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
    let guess = outcomes.with_tricks(question.side, root.estimate());
    question.window.climb(&outcomes.rungs(), guess, |value| {
        if solver.tricks.plans.is_full() {
            solver.tricks = Tables::default();
        }
        let need = outcomes.need(value, root.lineup, &mut solver.tricks.plans);
        root.reaches(need, question, solver)
    })
}

/// A table as the search takes it: as it was when the open trick began, and what was then played.
struct Root {
    lineup: Lineup,
    duties: Duties,
    /// From the leader on, like `cards`.
    hands: [u64; MAX_HANDS],
    leader: u8,
    locked: bool,
    cards: [u64; MAX_HANDS],
    /// The open trick, and how many have played to it.
    trick: Option<(Trick, usize)>,
}

impl Root {
    fn new(table: &Table, question: &Question<'_>) -> Root {
        let (rules, active) = (&question.rules, table.active);
        let (ranks, count) = (Ranks::new(table, rules), active.len());
        let leader = active.count_below(table.trick.map_or(table.turn, |trick| trick.leader));
        let player = |seat: Seat| (active.count_below(seat) + count - leader) % count;
        let (mut hands, mut cards, mut ours) = ([0; MAX_HANDS], [0; MAX_HANDS], 0);
        for (place, seat) in active.iter().enumerate() {
            hands[(place + count - leader) % count] = ranks.cards(table.hands[seat]);
            ours |= u8::from(question.side.contains(seat)) << place;
        }
        let trick = table.trick.map(|open| {
            let (winner, played) = (player(open.winner), open.cards.len());
            // Who played which of the beaten cards no longer matters.
            let losers = (0..played).filter(|&player| player != winner);
            for (player, card) in losers.zip(open.cards - CardSet::of(open.best)) {
                cards[player] = ranks.card(card);
            }
            cards[winner] = ranks.card(open.best);
            (Trick { led: lane(ranks.suit(open.led)), best: cards[winner], winner }, played)
        });
        Root {
            lineup: Lineup { hands: count as u8, ours, left: table.tricks_left },
            duties: Duties::new(rules, table.trump()),
            hands: std::array::from_fn(|player| hands[player] | cards[player]),
            leader: leader as u8,
            locked: !rules.banned_leads(rules.order(table.trump()), table.played).is_empty(),
            cards,
            trick,
        }
    }

    /// A rough count of the side's tricks to come, from its share of the top cards and the trumps.
    fn estimate(&self) -> u8 {
        let Lineup { hands, ours, left } = self.lineup;
        let mut strength = [0.0f32; 2];
        for (player, &hand) in self.hands[..hands.into()].iter().enumerate() {
            let tops = |rank: u32| (hand >> rank & TOPS).wrapping_mul(TOPS) >> 48;
            let trumps = hand & self.duties.trumps;
            let points = 4 * tops(0) + 2 * tops(1) + tops(2) + 3 * u64::from(trumps.count_ones());
            let place = (player + usize::from(self.leader)) % usize::from(hands);
            strength[usize::from(ours >> place & 1)] += points as f32;
        }
        let [theirs, ours] = strength.map(|points| points * points.sqrt());
        (f32::from(left) * ours / (ours + theirs) + 0.6) as u8
    }

    fn reaches(
        &self,
        need: Need,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Result<bool, Halt> {
        if let Some(reached) = need.verdict(self.lineup.left) {
            return Ok(reached);
        }
        let mut search = Search {
            duties: self.duties,
            code: self.duties.code(),
            tt: &mut solver.tricks.tt,
            plans: &solver.tricks.plans,
            nodes: &mut solver.nodes,
            stop: question.stop,
            killers: [None; 32],
        };
        let reached = match self.lineup.hands {
            2 => self.run::<2>(need, &mut search),
            3 => self.run::<3>(need, &mut search),
            _ => self.run::<MAX_HANDS>(need, &mut search),
        };
        solver.nodes.confirm(reached)
    }

    fn run<const N: usize>(&self, need: Need, search: &mut Search<'_>) -> bool {
        let shape = |player| each(self.hands[player]).map(move |card| shape_of(player, card));
        let ending = Ending::<N> {
            hands: std::array::from_fn(|player| self.hands[player]),
            shape: (0..N).flat_map(shape).sum(),
            left: self.lineup.left,
            leader: self.leader,
            ours: rotate::<N>(self.lineup.ours, self.leader.into()),
            locked: self.locked,
        };
        let Some((trick, played)) = self.trick else { return search.lead(&ending, need).reached };
        let mut round = search.round(&ending, need);
        round.cards = std::array::from_fn(|player| self.cards[player]);
        search.resume(&mut round, played, trick).reached
    }
}

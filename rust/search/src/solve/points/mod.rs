//! Solving for whatever depends on the cards in the tricks, and for tables of more than four.

mod order;
mod point_goal;
mod search;
pub mod weights;

use forehand_core::{Beat, Card, CardSet, Table, TrickRules};

use self::order::MAX_HAND;
pub use self::point_goal::{PointGoal, Shutout};
pub use self::search::reaches;
use super::ladder::Question;
use super::ranks::{LANE, LANE_CARDS, Ranks};
use super::{Answer, Solver};

/// What each card is worth, by its bit. Bits stay the same throughout a deal.
pub struct Worths {
    pub ranks: Ranks,
    /// What it counts.
    points: [u8; 64],
    /// How much a player wants it. Cards that touch are alike only if this and their points are.
    weights: [u8; 64],
    /// The cards that are neither trumps nor worth anything.
    blanks: u64,
}

impl Worths {
    /// `worth` gives a card's points and its weight. None if this search cannot take the table: it
    /// needs every lead to be allowed, and a duty to beat only in trumps.
    pub fn new(
        table: &Table,
        rules: &TrickRules,
        worth: impl Fn(Card) -> (u32, u32),
    ) -> Option<Worths> {
        let all = table.active.iter().fold(table.played, |all, seat| all | table.hands[seat]);
        let order = rules.order(table.trump());
        let knows_rules = matches!(rules.beat, Beat::Never | Beat::WhenTrumpsAreLed)
            && rules.banned_leads(order, table.played).is_empty();
        let fits = (all & order.trumps()).len() <= LANE_CARDS
            && usize::from(table.tricks_left) <= MAX_HAND;
        if !knows_rules || !fits {
            return None;
        }
        let ranks = Ranks::among(all, table.trump(), rules);
        let (mut points, mut weights, mut blanks) = ([0; 64], [0; 64], 0);
        for card in all {
            let (bit, worth) = (ranks.card(card).trailing_zeros() as usize, worth(card));
            (points[bit], weights[bit]) = (worth.0 as u8, worth.1 as u8);
            blanks |= u64::from(worth == (0, 0)) << bit;
        }
        Some(Worths { ranks, points, weights, blanks: blanks & !LANE })
    }

    #[inline]
    fn points(&self, card: u64) -> u8 {
        self.points[card.trailing_zeros() as usize & 63]
    }

    #[inline]
    fn weight(&self, card: u64) -> u8 {
        self.weights[card.trailing_zeros() as usize & 63]
    }
}

/// The cards that nobody has taken yet.
pub fn untaken(table: &Table) -> CardSet {
    let open = table.trick.map_or(CardSet::EMPTY, |trick| trick.cards);
    table.active.iter().fold(open, |cards, seat| cards | table.hands[seat])
}

/// Some cards, what they count, and the number of tricks that they fall in.
#[derive(Clone, Copy, Default)]
pub struct Pile {
    pub cards: u64,
    pub points: u8,
    pub tricks: u8,
}

/// What is left to play for, between two tricks.
pub struct Outlook {
    pub rest: Pile,
    /// The seat with the best trump, and the top trumps that it is sure to win tricks with.
    pub master: usize,
    pub sure: Pile,
}

pub enum Verdict {
    Settled(bool),
    /// All that still matters of the progress. Positions with the same cards, `key` and `flag` differ only
    /// in `need`, and a side that can meet one need can meet a lower.
    Open {
        key: u64,
        flag: bool,
        need: i16,
    },
}

/// One yes-or-no question about a deal, which follows the tricks with a progress of its own.
pub trait Stakes {
    type Progress: Copy;

    /// `progress` once the seat `winner` has taken `trick`, which `is_last` or not.
    fn after(
        &self,
        progress: Self::Progress,
        winner: usize,
        trick: Pile,
        is_last: bool,
    ) -> Self::Progress;
    /// Must be settled when no trick is left.
    fn judge(&self, progress: Self::Progress, outlook: &Outlook) -> Verdict;
}

/// The side's tricks in the whole deal.
pub fn count_tricks(table: &Table, question: &Question<'_>, solver: &mut Solver) -> Answer {
    let Some(worths) = Worths::new(table, &question.rules, |_| (0, 0)) else { return Ok(None) };
    let total = PointGoal { side: question.side, each_trick: 1, last_trick: 0, shutout: None };
    let won = table.tricks_of(question.side);
    let rungs: Vec<f64> = (won..=won + table.tricks_left).map(f64::from).collect();
    question
        .window
        .climb(&rungs, None, |tricks| {
            let progress = total.needing(tricks as i16 - i16::from(won));
            reaches(table, &worths, &total, progress, question, solver)
        })
        .map(Some)
}

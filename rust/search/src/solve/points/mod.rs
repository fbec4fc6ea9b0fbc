//! Solving for whatever depends on the cards in the tricks, and for tables of more than four.

mod grounds;
mod order;
mod point_goal;
mod search;
pub mod weights;
mod worths;

use forehand_core::{CardSet, Table};

pub use self::grounds::Grounds;
pub use self::point_goal::{PointGoal, Shutout};
pub use self::search::Search;
pub use self::worths::Worths;
use super::ladder::{Finding, Question};
use super::{Answer, Solver};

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
    /// The side is sure to have `margin` more than it needs or, if that is negative, can have no more.
    /// Under a [`Shutout`], its size holds only for the lines in which the points count.
    Settled { margin: i16, grounds: Grounds },
    /// All that still matters of the progress. Positions with the same cards, `key` and `terms` differ
    /// only in `need`, and a side that can meet one need can meet a lower. `terms` has ten bits.
    Open { key: u64, terms: u16, need: i16 },
}

impl Verdict {
    /// The verdict on `need`, if the side will have from `least` to `most` and that settles it.
    #[inline(always)]
    pub fn between((least, most): (i16, i16), need: i16, grounds: Grounds) -> Option<Verdict> {
        let margin = if need <= least { least - need } else { most - need };
        (need <= least || need > most).then_some(Verdict::Settled { margin, grounds })
    }
}

/// What is played for. It follows the tricks with a progress of its own, which includes the need.
pub trait Stakes {
    type Progress: Copy;

    /// The cards that no other card may stand for.
    fn prizes(&self) -> u64 {
        0
    }

    /// `progress` once the seat `winner` has taken `trick`, which `is_last` or not.
    fn after(
        &self,
        progress: Self::Progress,
        winner: usize,
        trick: Pile,
        is_last: bool,
    ) -> Self::Progress;

    /// Must be settled when no trick is left. If it reads who holds any trumps but the sure ones, its
    /// grounds must mark them.
    fn judge(&self, progress: Self::Progress, outlook: &Outlook) -> Verdict;
}

/// The side's tricks in the whole deal.
pub fn count_tricks(table: &Table, question: &Question<'_>, solver: &mut Solver) -> Answer {
    let Some(worths) = Worths::new(table, &question.rules, |_| (0, 0)) else { return Ok(None) };
    let total = PointGoal { side: question.side, each_trick: 1, last_trick: 0 };
    let won = table.tricks_of(question.side);
    let rungs: Vec<f64> = (won..=won + table.tricks_left).map(f64::from).collect();
    let mut search = Search::new(table, &worths, &total, question, solver);
    let find = |tricks: f64| {
        let margin = search.margin(total.needing(tricks as i16 - i16::from(won), None))?;
        Ok(Finding { reached: margin >= 0, bound: tricks + f64::from(margin) })
    };
    question.window.climb_by_bounds(&rungs, None, find).map(Some)
}

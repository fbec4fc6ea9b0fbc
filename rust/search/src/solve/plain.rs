//! Alpha-beta on whole tables, which needs only a game's rules.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use forehand_core::Table;

use super::ladder::Window;
use super::{DealSolver, children};
use crate::runtime::work::Halt;

/// The table of bounds is emptied when it has this many, at about 13 MB.
const MAX_ENTRIES: usize = 50_000;

/// The least and the most that tables between two tricks are known to be worth.
pub type Bounds = HashMap<Table, (f64, f64), BuildHasherDefault<DefaultHasher>>;

impl DealSolver<'_> {
    /// As [`within`](DealSolver::within), by trying each card.
    pub(super) fn plain_search(&mut self, table: &Table, window: Window) -> Result<f64, Halt> {
        if self.solver.nodes.tick(self.stop) {
            self.solver.nodes.confirm(false)?;
        }
        // No other order of play leads to an open trick or to the first lead.
        if table.trick.is_some() || table.played.is_empty() {
            return self.try_each_card(table, window);
        }
        let (least, most) = self.bounds.get(table).copied().unwrap_or((f64::MIN, f64::MAX));
        if least >= window.high || least == most {
            return Ok(least);
        } else if most <= window.low {
            return Ok(most);
        }
        let value = self.try_each_card(table, window)?;
        if self.bounds.len() >= MAX_ENTRIES {
            self.bounds.clear();
        }
        self.bounds.try_reserve(1).or(Err(Halt::OutOfMemory))?;
        let least = if value > window.low { value.min(window.high) } else { least };
        let most = if value < window.high { value.max(window.low) } else { most };
        self.bounds.insert(*table, (least, most));
        Ok(value)
    }

    fn try_each_card(&mut self, table: &Table, mut window: Window) -> Result<f64, Halt> {
        let (ours, order) = (self.side.contains(table.turn), self.rules.order(table.trump()));
        let mut choices: Vec<_> = children(self.rules, table).collect();
        let length = |card| (table.hand() & order.suit(order.suit_of(card))).len();
        choices.sort_by_key(|&(card, _)| Reverse((length(card), order.strength(card))));
        for (_, child) in choices {
            let value = self.within(&child, window)?;
            if ours {
                window.low = window.low.max(value);
            } else {
                window.high = window.high.min(value);
            }
            if window.low >= window.high {
                break;
            }
            // Most later cards are no better, which one search shows.
            window.guess = Some(if ours { window.low } else { window.high });
        }
        Ok(if ours { window.low } else { window.high })
    }
}

//! From yes-or-no searches to a value.

use std::cell::Cell;

use forehand_core::{Card, SeatSet, TrickRules};

use crate::runtime::work::{Halt, StopCheck};

/// The searches that move one rung from a guess, before the rest halve what is left.
const STEPS: usize = 4;
/// Tricks searched between two looks at the stop check: a millisecond or two.
const NODES_PER_CHECK: u32 = 1 << 12;

/// What is asked about a position.
pub struct Question<'a> {
    pub rules: TrickRules,
    pub side: SeatSet,
    pub window: Window,
    pub stop: &'a StopCheck<'a>,
    /// Where a search may put the best card with the lowest id. Only for [`Window::ALL`].
    pub best: Option<&'a Cell<Option<Card>>>,
}

/// The values that need telling apart. All up to `low` are alike, and so are all from `high` up.
#[derive(Clone, Copy)]
pub struct Window {
    pub low: f64,
    pub high: f64,
    pub guess: Option<f64>,
}

impl Window {
    pub const ALL: Window = Window { low: f64::MIN, high: f64::MAX, guess: None };

    /// Asks only whether the value is `value` or more.
    pub fn reaching(value: f64) -> Window {
        Window { low: value.next_down(), high: value, guess: None }
    }

    /// Asks only whether the value is more than `value`.
    pub fn passing(value: f64) -> Window {
        Window::reaching(value.next_up())
    }

    /// The highest of `rungs` that `reaches` says yes to, as far as this window cares.
    ///
    /// `rungs` ascend, and hold every value that the play could end in. `guess` serves if the window
    /// has none of its own.
    pub fn climb(
        &self,
        rungs: &[f64],
        guess: Option<f64>,
        mut reaches: impl FnMut(f64) -> Result<bool, Halt>,
    ) -> Result<f64, Halt> {
        self.climb_by_bounds(rungs, guess, |rung| Ok(Finding::of(reaches(rung)?, rung)))
    }

    /// As [`climb`](Window::climb), with a search that may show more than it was asked.
    pub fn climb_by_bounds(
        &self,
        rungs: &[f64],
        guess: Option<f64>,
        mut find: impl FnMut(f64) -> Result<Finding, Halt>,
    ) -> Result<f64, Halt> {
        let below = |value: f64| rungs.partition_point(|&rung| rung < value);
        let up_to = |value: f64| rungs.partition_point(|&rung| rung <= value).saturating_sub(1);
        let (mut low, mut high) = (up_to(self.low), below(self.high).min(rungs.len() - 1));
        let (guess, mut steps) = (self.guess.or(guess).map(below), 0);
        while low < high {
            let rung = match guess {
                Some(guess) if steps < STEPS => guess.clamp(low + 1, high),
                _ => (low + high).div_ceil(2),
            };
            let Finding { reached, bound } = find(rungs[rung])?;
            if reached {
                low = below(bound).clamp(rung, high);
            } else {
                high = up_to(bound).clamp(low, rung - 1);
            }
            steps += 1;
        }
        Ok(rungs[low])
    }
}

/// What a search for one rung shows: that the value is at least `bound`, or else at most.
pub struct Finding {
    pub reached: bool,
    pub bound: f64,
}

impl Finding {
    /// Only that `rung` is `reached`, or is not.
    pub fn of(reached: bool, rung: f64) -> Finding {
        Finding { reached, bound: if reached { rung } else { rung.next_down() } }
    }
}

/// `values` as rungs: ascending, and each once.
pub fn rungs(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut rungs: Vec<f64> = values.into_iter().collect();
    rungs.sort_unstable_by(f64::total_cmp);
    rungs.dedup();
    rungs
}

/// Looks at the stop check now and then. Once it has stopped, a search unwinds with answers that mean
/// nothing, and must store none of them.
#[derive(Default)]
pub struct NodeCounter {
    count: u32,
    halt: Option<Halt>,
}

impl NodeCounter {
    /// Counts a step of work, and says whether to stop.
    #[inline]
    pub fn tick(&mut self, stop: &StopCheck<'_>) -> bool {
        #[cfg(feature = "tuning")]
        if !crate::tuning::spend_node() {
            self.halt = Some(Halt::TimedOut);
            return true;
        }
        self.count = self.count.wrapping_add(1);
        if self.count.is_multiple_of(NODES_PER_CHECK) {
            self.halt = stop.check().err();
        }
        self.has_stopped()
    }

    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.halt.is_some()
    }

    /// A search's `answer`, unless it was stopped.
    pub fn confirm<T>(&mut self, answer: T) -> Result<T, Halt> {
        self.halt.take().map_or(Ok(answer), Err)
    }
}

//! How much a search may do.

use std::time::Duration;

use crate::runtime::work::{Halt, StopCheck};

/// The most effort that can be asked for. Counts of work at it still fit 32 bits.
pub const MAX_EFFORT: f64 = 1e6;

/// Under a time limit, a batch has at most one sample for each so much of it, or else so many.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_millis(5);
const SHORT_BATCH: usize = 6;

/// A search ends at whichever of these it meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Scales the work.
    pub effort: f64,
    pub time: Option<Duration>,
}

impl Limits {
    pub fn effort(effort: f64) -> Limits {
        Limits { effort, time: None }
    }

    /// `usual` units of work at an effort of 1, and never none.
    pub(super) fn scaled(&self, usual: usize) -> u32 {
        ((usual as f64 * self.effort).round() as u32).max(1)
    }

    /// The samples to try together, when so many are `wanted`. A batch that is cut off is lost, so a short
    /// time limit needs short ones.
    pub(super) fn batch_size(&self, wanted: usize) -> usize {
        let most =
            |time: Duration| (time.div_duration_f64(TIME_FOR_A_SAMPLE) as usize).max(SHORT_BATCH);
        wanted.clamp(1, self.time.map_or(usize::MAX, most))
    }

    /// Runs `search`, which must keep its best answer so far elsewhere, until it ends or its time is up.
    pub(super) fn run(
        &self,
        stop: &StopCheck<'_>,
        search: impl FnOnce(&StopCheck<'_>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if self.time.is_none() {
            return search(stop);
        }
        match search(&StopCheck::new(self.time, &|| stop.check().is_err())) {
            Ok(()) | Err(Halt::TimedOut | Halt::Interrupted) => stop.check(),
            Err(halt) => Err(halt),
        }
    }
}

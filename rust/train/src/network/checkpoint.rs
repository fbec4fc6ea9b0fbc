//! A run as a file, from which it goes on exactly as if it had never stopped.

use std::fs;
use std::path::Path;

use forehand_search::net::Learnable;

use super::{Plan, Progress, Run};
use crate::Result;

impl Run {
    /// The numbers of the plan and of the progress, and then the model's, all little-endian.
    pub fn save(&self, path: &Path) -> Result<()> {
        let (
            Plan { seed, decisions: planned, threads, is_from_shipped },
            Progress { steps, deals, decisions },
        ) = (self.plan, self.progress);
        let mut bytes = [seed, planned, threads, is_from_shipped.into(), steps, deals, decisions]
            .map(u64::to_le_bytes)
            .concat();
        for weights in [&self.model.weights, &self.model.means, &self.model.squares] {
            bytes.extend(weights.0.iter().flatten().flat_map(|weight| weight.to_le_bytes()));
        }
        // A run that is killed while it writes keeps its last checkpoint.
        let draft = path.with_extension("draft");
        let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
        Ok(written.map_err(|error| format!("{}: {error}", path.display()))?)
    }

    pub fn load<G: Learnable>(path: &Path) -> Result<Run> {
        let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let refusal =
            || format!("{} is no checkpoint of {} with today's features", path.display(), G::NAME);
        let (header, rest) = bytes.split_first_chunk::<56>().ok_or_else(refusal)?;
        let [seed, planned, threads, from_shipped, steps, deals, decisions] =
            std::array::from_fn(|at| u64::from_le_bytes(header.as_chunks().0[at]));
        let mut run = Run::new::<G>(Plan {
            seed,
            decisions: planned,
            threads,
            is_from_shipped: from_shipped == 1,
        });
        run.progress = Progress { steps, deals, decisions };
        let mut numbers = rest.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        for weights in [&mut run.model.weights, &mut run.model.means, &mut run.model.squares] {
            for weight in weights.0.iter_mut().flatten() {
                *weight = numbers.next().ok_or_else(refusal)?;
            }
        }
        if numbers.next().is_some() { Err(refusal().into()) } else { Ok(run) }
    }
}

//! Values for the search's fitted numbers, and trials of them on every processor.

use forehand_search::runtime::work::{Halt, StopCheck, run_jobs};
use forehand_search::tuning::Tunable;

use crate::Result;
use crate::deals::training_seed;
use crate::source::Change;

/// Some fitted numbers and tables, each with the values to try.
#[derive(Clone)]
pub struct Settings(pub Vec<(Tunable, Vec<f64>)>);

impl Settings {
    /// The values in the source, of the comma-separated names in `only`, or else of all `tunables`.
    pub fn shipped(tunables: &[Tunable], only: Option<&str>) -> Result<Settings> {
        let names: Vec<_> = tunables.iter().map(|tunable| tunable.name).collect();
        let wanted = only.map_or(names.clone(), |only| only.split(',').map(str::trim).collect());
        if let Some(name) = wanted.iter().find(|name| !names.contains(name)) {
            return Err(format!("{name:?} is not one of {}", names.join(", ")).into());
        }
        let chosen = tunables.iter().filter(|tunable| wanted.contains(&tunable.name));
        Ok(Settings(chosen.map(|&tunable| (tunable, (tunable.shipped)())).collect()))
    }

    /// The seed of the deals for `round` of a fit.
    pub fn training_seed(&self, round: u32) -> u64 {
        training_seed(self.0.iter().flat_map(|(tunable, _)| (tunable.shipped)()), round)
    }

    /// The result of `trial` for each of `jobs`, in order, when the search has these values.
    pub fn run<J: Sync, T: Send>(&self, jobs: &[J], trial: impl Fn(&J) -> T + Sync) -> Vec<T> {
        let work = |results: &mut Vec<(usize, T)>, (index, job)| {
            self.0.iter().for_each(|(tunable, values)| (tunable.set)(values));
            results.push((index, trial(job)));
            self.0.iter().for_each(|(tunable, _)| (tunable.set)(&(tunable.shipped)()));
            Ok::<(), Halt>(())
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let parts = run_jobs(jobs.iter().enumerate(), threads, &StopCheck::never(), Vec::new, work);
        let mut results: Vec<_> =
            parts.expect("nothing stops the jobs").into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// What would put these values in the source.
    pub fn changes(&self) -> Vec<Change> {
        let change = |(tunable, values): &(Tunable, Vec<f64>)| Change {
            file: tunable.file.into(),
            name: tunable.name,
            old: (tunable.shipped)(),
            new: values.clone(),
        };
        self.0.iter().map(change).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::rewritten;
    use crate::{solver, strongest};

    #[test]
    fn every_number_is_found_in_its_source() {
        let all = [&solver::tunables(), strongest::TUNABLES].concat();
        let texts = rewritten(&Settings::shipped(&all, None).unwrap().changes()).unwrap();
        assert_eq!(texts.len(), 3);
        assert!(texts.iter().all(|(path, text)| *text == std::fs::read_to_string(path).unwrap()));
    }
}

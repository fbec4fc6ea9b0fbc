//! Long work: spreading it over threads, and stopping it promptly.
//!
//! Threads are scoped to the call. A global pool would hang in a forked child.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use thiserror::Error;

use super::memory::room_for;

/// How often the caller's thread asks whether to stop.
const POLL: Duration = Duration::from_millis(40);

/// Why work ended early.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error("out of time")]
    TimedOut,
    #[error("out of memory")]
    OutOfMemory,
}

/// `vec![T::default(); len]`, which does not abort the process if memory runs out.
pub fn default_vec<T: Clone + Default>(len: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).or(Err(Halt::OutOfMemory))?;
    items.resize(len, T::default());
    Ok(items)
}

/// Tells work on any thread when to give up.
pub struct StopCheck<'a> {
    halt: OnceLock<Halt>,
    start: Instant,
    timeout: Option<Duration>,
    caller: Thread,
    /// When `interrupted` is next due, in nanoseconds from the start.
    next_poll: AtomicU64,
    interrupted: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> StopCheck<'a> {
    /// `interrupted` is called only on this thread, where Python can see its signals.
    pub fn new(
        timeout: Option<Duration>,
        interrupted: &'a (dyn Fn() -> bool + Sync),
    ) -> StopCheck<'a> {
        StopCheck {
            halt: OnceLock::new(),
            start: Instant::now(),
            timeout,
            caller: thread::current(),
            next_poll: AtomicU64::new(POLL.as_nanos() as u64),
            interrupted,
        }
    }

    /// A check that never stops anything.
    pub fn never() -> StopCheck<'static> {
        StopCheck::new(None, &|| false)
    }

    /// Makes the next check fail, for work that cannot return an error from where it is.
    pub fn halt(&self, halt: Halt) {
        self.halt.get_or_init(|| halt);
    }

    /// Reads the clock, so call it every few milliseconds and not in an inner loop.
    pub fn check(&self) -> Result<(), Halt> {
        if let Some(&halt) = self.halt.get() {
            return Err(halt);
        }
        let elapsed = self.start.elapsed();
        if self.timeout.is_some_and(|timeout| elapsed >= timeout) {
            return Err(*self.halt.get_or_init(|| Halt::TimedOut));
        }
        let due = elapsed.as_nanos() as u64 >= self.next_poll.load(Relaxed);
        if due && thread::current().id() == self.caller.id() {
            if (self.interrupted)() {
                return Err(*self.halt.get_or_init(|| Halt::Interrupted));
            }
            self.next_poll.store((self.start.elapsed() + POLL).as_nanos() as u64, Relaxed);
        }
        Ok(())
    }
}

/// Runs `work` on each of `jobs`, on this thread and up to `threads` − 1 more.
///
/// Each thread has a scratch value from `scratch`; they are returned in no fixed order, and which
/// thread gets a job is not fixed either. The stop check is checked between jobs.
pub fn run_jobs<J: Send, S: Send, E: From<Halt> + Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    stop: &StopCheck<'_>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, J) -> Result<(), E> + Sync,
) -> Result<Vec<S>, E> {
    let helpers = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
    let (jobs, failed) = (Mutex::new(jobs), AtomicBool::new(false));
    let next_job = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || -> Result<S, E> {
        let mut scratch = scratch();
        while let Some(job) = next_job().filter(|_| !failed.load(Relaxed)) {
            let done = stop.check().map_err(E::from).and_then(|()| work(&mut scratch, job));
            done.inspect_err(|_| failed.store(true, Relaxed))?;
        }
        Ok(scratch)
    };
    if helpers == 0 {
        return Ok(vec![drain()?]);
    }
    let (finished, caller) = (AtomicUsize::new(0), thread::current());
    let help = || {
        let result = drain();
        finished.fetch_add(1, Relaxed);
        caller.unpark();
        result
    };
    thread::scope(|scope| {
        // If the system refuses a thread, those that there are do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
        let own = drain();
        // Only this thread can notice an interruption, so it keeps checking while it waits.
        while finished.load(Relaxed) < handles.len()
            && !handles.iter().all(|handle| handle.is_finished())
            && stop.check().is_ok()
        {
            thread::park_timeout(POLL);
        }
        let join = |handle: thread::ScopedJoinHandle<'_, _>| {
            handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        [own].into_iter().chain(handles.into_iter().map(join)).collect()
    })
}

/// Adds the items at some places of a list to the end of a vector.
pub type Maker<'a, T, E> = &'a (dyn Fn(Range<usize>, &mut Vec<T>) -> Result<(), E> + Sync);

/// A list of `count` items, made `chunk` at a time on up to so many `threads`.
pub fn collect<T: Copy + Send, E: From<Halt> + Send>(
    count: usize,
    chunk: usize,
    threads: usize,
    stop: &StopCheck<'_>,
    make: Maker<'_, T, E>,
) -> Result<Vec<T>, E> {
    let mut all = room_for(count)?;
    let mut spans = (0..count).step_by(chunk).map(|first| first..count.min(first + chunk));
    // Threads write into a list that is already full, so one thread by itself makes the whole of it.
    for span in spans.by_ref().take(if threads == 1 { usize::MAX } else { 1 }) {
        stop.check()?;
        make(span, &mut all)?;
    }
    if all.len() < count {
        all.resize(count, all[0]);
        let work = |made: &mut Vec<T>, (span, places): (_, &mut [T])| {
            made.clear();
            make(span, made).map(|()| places.copy_from_slice(made))
        };
        run_jobs(spans.zip(all[chunk..].chunks_mut(chunk)), threads, stop, Vec::new, work)?;
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_once() {
        let add = |sum: &mut u64, job| {
            *sum += job;
            Ok::<(), Halt>(())
        };
        for threads in [1, 2, 5] {
            let sums = run_jobs(1..1001, threads, &StopCheck::never(), || 0, add).unwrap();
            assert_eq!(sums.iter().sum::<u64>(), 500_500);
        }
    }

    #[test]
    fn endless_work_stops() {
        let endless = |stop: &StopCheck<'_>| {
            let spin = |(): &mut (), _| loop {
                stop.check()?;
            };
            run_jobs(0..3, 3, stop, || (), spin)
        };
        assert_eq!(endless(&StopCheck::new(None, &|| true)), Err(Halt::Interrupted));
        let timed = StopCheck::new(Some(Duration::from_millis(1)), &|| false);
        assert_eq!(endless(&timed), Err(Halt::TimedOut));
    }
}

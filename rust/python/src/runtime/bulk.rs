//! Long work: off the GIL, on threads, and stopped by Ctrl-C.

use std::num::NonZero;
use std::sync::OnceLock;
use std::time::Duration;

use forehand_search::runtime::cpu::Cpu;
use forehand_search::runtime::work::StopCheck;
use pyo3::prelude::*;

use crate::convert::args::{self, Arg};
use crate::convert::errors::{Error, Result};
use crate::convert::objects;
use crate::runtime::shutdown;

const MAX_THREADS: usize = 1024;

/// The thread count given, or one for each processor that this process may use.
pub fn threads(value: Option<Arg<'_, '_>>) -> Result<usize> {
    let all = || std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
    value.map_or_else(|| Ok(all()), |value| args::count("threads", value, 1, MAX_THREADS))
}

/// The instructions to use, unless `FOREHAND_CPU` has a bad value.
pub fn cpu() -> Result<Cpu> {
    Cpu::checked().map_err(|error| Error::value(error.to_string()))
}

#[pyfunction]
pub fn cpu_path() -> Result<&'static str> {
    Ok(cpu()?.path().name())
}

/// Runs `work` without the GIL. If a signal handler raises, as Ctrl-C's does, or this thread's
/// `CancelScope` is cancelled, the stop check stops the work and that exception is the result.
pub fn detached<T: Send, E: Into<Error> + Send>(
    py: Python<'_>,
    timeout: Option<Duration>,
    work: impl FnOnce(&StopCheck<'_>) -> std::result::Result<T, E> + Send,
) -> Result<T> {
    polled(py, timeout, |_| Ok(()), work)
}

/// As [`detached`], and calls `poll` on this thread at each look for signals. Its exception, too,
/// stops the work.
pub fn polled<T: Send, E: Into<Error> + Send>(
    py: Python<'_>,
    timeout: Option<Duration>,
    poll: impl Fn(Python<'_>) -> PyResult<()> + Sync,
    work: impl FnOnce(&StopCheck<'_>) -> std::result::Result<T, E> + Send,
) -> Result<T> {
    cpu()?;
    shutdown::guard_thread();
    let raised = OnceLock::new();
    let look = |py: Python<'_>| {
        py.check_signals()?;
        objects::helper(py, "forehand._search.cancel", "check_cancelled")?.call0()?;
        poll(py)
    };
    let interrupted = || match Python::try_attach(look) {
        Some(Err(error)) => raised.set(error).is_ok(),
        Some(Ok(())) | None => false,
    };
    let result = py.detach(|| work(&StopCheck::new(timeout, &interrupted)));
    match raised.into_inner() {
        Some(error) => Err(error.into()),
        None => result.map_err(Into::into),
    }
}

//! Makes `fork` wait for work that changes an object without the GIL.
//!
//! A child has only the thread that forked, so it would find such an object half changed, and in
//! use for ever.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;

const PAUSE: Duration = Duration::from_micros(200);

/// How many [`ForkDelay`]s there are. It rises only under the GIL.
static DELAYS: AtomicUsize = AtomicUsize::new(0);
/// How many threads are about to fork. It changes only under the GIL.
static FORKS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_FORKING: Cell<bool> = const { Cell::new(false) };
}

/// No fork happens while this exists. A fork waits with the GIL held, so the owner must drop it
/// before it next needs the GIL, and must run no Python code meanwhile.
pub struct ForkDelay(());

impl ForkDelay {
    pub fn new(py: Python<'_>) -> ForkDelay {
        // Other hooks run between ours and the fork, and may let other threads have the GIL.
        while FORKS.load(SeqCst) > 0 && !IS_FORKING.get() {
            py.detach(|| sleep(PAUSE));
        }
        DELAYS.fetch_add(1, SeqCst);
        ForkDelay(())
    }
}

impl Drop for ForkDelay {
    fn drop(&mut self) {
        DELAYS.fetch_sub(1, SeqCst);
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    // Windows has no fork.
    if let Some(register_at_fork) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = PyDict::new(py);
        hooks.set_item("before", wrap_pyfunction!(before_fork, module)?)?;
        hooks.set_item("after_in_parent", wrap_pyfunction!(after_fork_in_parent, module)?)?;
        hooks.set_item("after_in_child", wrap_pyfunction!(after_fork_in_child, module)?)?;
        register_at_fork.call((), Some(&hooks))?;
    }
    Ok(())
}

#[pyfunction]
fn before_fork() {
    if !IS_FORKING.replace(true) {
        FORKS.fetch_add(1, SeqCst);
    }
    while DELAYS.load(SeqCst) > 0 {
        sleep(PAUSE);
    }
}

#[pyfunction]
fn after_fork_in_parent() {
    if IS_FORKING.replace(false) {
        FORKS.fetch_sub(1, SeqCst);
    }
}

#[pyfunction]
fn after_fork_in_child() {
    IS_FORKING.set(false);
    FORKS.store(0, SeqCst);
}

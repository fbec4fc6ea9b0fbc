//! One solver for each thread, kept between calls.
//!
//! Making tables, and faulting their pages in, takes longer than a small solve.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use super::Solver;

thread_local! {
    static KEPT: Cell<Option<Box<Solver>>> = const { Cell::new(None) };
}

/// This thread's solver, which goes back when it is dropped. A solve that starts meanwhile, from a
/// signal handler, gets a new one.
pub struct KeptSolver(Option<Box<Solver>>);

impl KeptSolver {
    pub fn take() -> KeptSolver {
        KeptSolver(Some(KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default()))
    }
}

impl Deref for KeptSolver {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        self.0.as_ref().expect("it is there until it is dropped")
    }
}

impl DerefMut for KeptSolver {
    fn deref_mut(&mut self) -> &mut Solver {
        self.0.as_mut().expect("it is there until it is dropped")
    }
}

impl Drop for KeptSolver {
    fn drop(&mut self) {
        if !self.is_large() && !std::thread::panicking() {
            // A thread that is ending keeps nothing.
            KEPT.try_with(|kept| kept.set(self.0.take())).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(solver: &KeptSolver) -> *const Solver {
        &raw const **solver
    }

    #[test]
    fn a_solver_is_kept_but_never_shared() {
        let first = KeptSolver::take();
        let (kept, second) = (address(&first), KeptSolver::take());
        assert_ne!(address(&second), kept);
        drop((second, first));
        assert_eq!(KEPT.take().map(|solver| &raw const *solver), Some(kept));
    }
}

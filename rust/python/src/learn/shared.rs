//! The states of a batch, as threads share them.

use std::sync::Arc;

use forehand_engine::states::AnyStates;
use forehand_search::runtime::work::Halt;
use spin::Yield;
use spin::mutex::SpinMutex;

/// States that any thread may read or change, with the GIL or without.
///
/// The lock is held only for work that is short and needs no Python, and is cheaper than the standard
/// one. Long work takes a snapshot, and a change that is made meanwhile goes to a copy, so nothing is ever seen half changed.
pub struct SharedStates(SpinMutex<Held, Yield>);

/// The states are in just one of these. Compiled code makes many small changes, and should not pay each
/// time to learn whether there are snapshots.
struct Held {
    alone: Option<AnyStates>,
    shared: Option<Arc<AnyStates>>,
}

impl SharedStates {
    pub fn new(states: AnyStates) -> SharedStates {
        SharedStates(SpinMutex::new(Held { alone: Some(states), shared: None }))
    }

    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(&AnyStates) -> T) -> T {
        let held = self.0.lock();
        read(held.alone.as_ref().or(held.shared.as_deref()).expect("the states are in one place"))
    }

    #[inline]
    pub fn change<T>(&self, change: impl FnOnce(&mut AnyStates) -> T) -> Result<T, Halt> {
        let mut held = self.0.lock();
        loop {
            match &mut held.alone {
                Some(states) => return Ok(change(states)),
                None => held.take_back()?,
            }
        }
    }

    pub fn snapshot(&self) -> Arc<AnyStates> {
        let Held { alone, shared } = &mut *self.0.lock();
        Arc::clone(
            shared.get_or_insert_with(|| {
                Arc::new(alone.take().expect("the states are in one place"))
            }),
        )
    }

    /// Puts `after` in the place of the snapshot `before`. False if the states have changed since then.
    pub fn replace(&self, before: &Arc<AnyStates>, after: AnyStates) -> bool {
        let mut held = self.0.lock();
        let is_unchanged = held.shared.as_ref().is_some_and(|shared| Arc::ptr_eq(shared, before));
        if is_unchanged {
            *held = Held { alone: Some(after), shared: None };
        }
        is_unchanged
    }
}

impl Held {
    /// Makes the states its own again, or a copy of them if a snapshot is still in use.
    #[cold]
    fn take_back(&mut self) -> Result<(), Halt> {
        match Arc::try_unwrap(self.shared.take().expect("the states are in one place")) {
            Ok(states) => self.alone = Some(states),
            Err(shared) => match shared.try_clone() {
                Ok(copy) => self.alone = Some(copy),
                Err(halt) => {
                    self.shared = Some(shared);
                    return Err(halt);
                }
            },
        }
        Ok(())
    }
}

//! Keeps daemon threads from aborting the process when Python exits.
//!
//! Before 3.14, Python ends a thread that wants the GIL during shutdown with `pthread_exit`, which
//! in glibc unwinds the stack. If a Rust frame is on that stack, its destructors run without the
//! GIL and the process aborts. Python 3.14 parks the thread for ever instead. PyO3 does the same
//! where it asks for the GIL itself, but not where Python code that Rust has called asks for it.
//! Such code may be a callback, an argument's iterator, NumPy, or a finalizer that an allocation
//! sets off, so the guard is on the thread and not on each call.

/// Makes this thread park, and not unwind, if Python ends it during shutdown. Call it before
/// anything that can run Python code. It lasts for the life of the thread.
#[inline]
pub fn guard_thread() {
    // The guard is gone only while the thread is ending anyway.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = glibc::GUARD.try_with(|_| ());
}

/// Other C libraries end a thread without unwinding it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "Rust has no safe way to register a thread's cleanup handler")]
mod glibc {
    use std::ffi::{c_int, c_void};
    use std::time::Duration;

    /// Room for the `struct _pthread_cleanup_buffer` of `<pthread.h>`, which only glibc reads.
    type Buffer = [usize; 4];
    type Handler = extern "C" fn(*mut c_void);

    // The functions behind the macros `pthread_cleanup_push` and `pthread_cleanup_pop`.
    unsafe extern "C" {
        fn _pthread_cleanup_push(buffer: *mut Buffer, handler: Handler, argument: *mut c_void);
        fn _pthread_cleanup_pop(buffer: *mut Buffer, execute: c_int);
    }

    thread_local! {
        pub static GUARD: Guard = Guard::new();
    }

    /// A registered cleanup handler. glibc runs one as soon as its buffer is not on the part of the
    /// stack still to be unwound, so with the buffer on the heap it runs before any frame is left.
    pub struct Guard(*mut Buffer);

    impl Guard {
        fn new() -> Guard {
            let buffer = Box::into_raw(Box::default());
            // SAFETY: the buffer has the struct's size and alignment, and lives until it is popped.
            unsafe { _pthread_cleanup_push(buffer, park_during_shutdown, std::ptr::null_mut()) };
            Guard(buffer)
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            // SAFETY: this thread pushed the buffer. It is ending, so no later handler is left.
            unsafe {
                _pthread_cleanup_pop(self.0, 0);
                drop(Box::from_raw(self.0));
            }
        }
    }

    /// Python 3.10 also calls `pthread_exit` when a thread's work is done, and that must go ahead.
    extern "C" fn park_during_shutdown(_: *mut c_void) {
        // SAFETY: this function may be called at any time, and without the GIL.
        if unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            loop {
                std::thread::sleep(Duration::MAX);
            }
        }
    }
}

//! Long work, forks and the end of the interpreter.

pub mod bulk;
pub mod forks;
pub mod shutdown;

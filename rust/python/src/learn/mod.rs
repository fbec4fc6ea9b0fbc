//! Tensors, and many states or tables at once.

pub mod env;
pub mod jit;
mod shared;
pub mod states;
mod tensor;

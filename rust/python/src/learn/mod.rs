//! Tensors, and many states or tables at once.

pub mod env;
pub mod jit;
pub mod states;
mod tensor;

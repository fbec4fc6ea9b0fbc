//! What learning loops need: views as tensors, and many tables stepped together.

pub mod batch;
pub mod states;
pub mod tensor;

//! From Python objects to Rust values, and back.

pub mod args;
pub mod arrays;
pub mod errors;
pub mod objects;

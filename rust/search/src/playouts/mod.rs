//! Finishing deals at random, in bulk.

pub mod lanes;
pub mod rollouts;
pub mod simulate;

//! The fitters of every fitted number. Each has a program in `bin` that says how to run it.

pub mod cli;
mod deals;
pub mod heuristic;
pub mod network;
pub mod source;
pub mod stats;

#[cfg(feature = "tuning")]
pub mod settings;
#[cfg(feature = "tuning")]
pub mod solver;
#[cfg(feature = "tuning")]
pub mod strongest;

/// An error that is only ever shown to the user.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

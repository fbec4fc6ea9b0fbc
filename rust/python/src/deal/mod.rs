//! Rules, states, views and matches.

pub mod account;
pub mod matches;
pub mod public;
pub mod rules;
pub mod state;
pub mod view;

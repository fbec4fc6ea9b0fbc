//! All that is known about each game, in a folder of its own. No game imports another.

mod common;
pub mod euchre;
pub mod hearts;
pub mod klabberjass;
pub mod oh_hell;
pub mod pitch;
pub mod preference;
pub mod spades;

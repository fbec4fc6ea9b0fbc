//! Each game's [`Hidden`](super::Hidden).

mod euchre;
mod klabberjass;
mod pitch;
mod preference;
mod spades;

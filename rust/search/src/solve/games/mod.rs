//! What each game's payoff depends on.

mod euchre;
mod klabberjass;
mod pitch;
mod preference;
mod spades;

//! One deal: its shuffle, its position, its history, and what each seat knows of it.

mod action;
mod history;
mod position;
mod seat;
mod shuffle;
mod state;
mod table;
mod view;

pub use action::{Action, ActionSet, Call, MAX_CALLS};
pub use history::{Event, EventSlot, EventSlots, History, SeenCards};
pub use position::{Position, margin, payoff};
pub use seat::{MAX_SEATS, PerSeat, Scores, Seat};
pub use shuffle::{DRAWS_PER_WORD, Deal, Dealing, Fixed, Stock, StockPiles};
pub use state::State;
pub use table::{Destination, Phase, Table};
pub use view::View;

//! Austrian Préférence is scored by tricks alone, which the lanes count for any game.

use forehand_search::playouts::lanes::LaneScoring;

use super::Preference;

impl LaneScoring for Preference {}

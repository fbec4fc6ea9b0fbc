//! Oh Hell is scored by tricks alone, which the lanes count for any game.

use forehand_search::playouts::lanes::LaneScoring;

use super::OhHell;

impl LaneScoring for OhHell {}

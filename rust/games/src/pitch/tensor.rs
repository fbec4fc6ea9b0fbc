//! What Auction Pitch adds to the tensor.

use forehand_search::learn::tensor::{Features, Opening};

use super::*;

impl Features for Pitch {
    #[inline]
    fn opening(&self) -> Opening {
        Opening { calls: 1, ..Opening::default() }
    }

    fn score_scale(&self) -> i64 {
        self.target
    }
}

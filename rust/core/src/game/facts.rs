//! What a game tells of a deal, in forms that need no knowledge of the game to be shown.

use crate::{Card, CardSet, Seat, SeatSet};

/// Something public about a deal.
///
/// ```
/// # use forehand_core::{Fact, Seat};
/// assert_eq!(Fact::seat(Some(Seat::new(2))), Fact::Seat(Seat::new(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    None,
    Flag(bool),
    Number(i64),
    Seat(Seat),
    /// One of a few words that the game's rules page lists.
    Text(&'static str),
    Card(Card),
    Cards(CardSet),
    List(Vec<Fact>),
}

impl Fact {
    pub fn number(number: Option<impl Into<i64>>) -> Fact {
        number.map_or(Fact::None, |number| Fact::Number(number.into()))
    }

    pub fn seat(seat: Option<Seat>) -> Fact {
        seat.map_or(Fact::None, Fact::Seat)
    }

    pub fn per_seat(players: usize, fact: impl FnMut(Seat) -> Fact) -> Fact {
        Fact::List(SeatSet::all(players).iter().map(fact).collect())
    }
}

/// Each fact of a deal, under the name that users know it by.
pub type Facts = Vec<(&'static str, Fact)>;

/// One reason why `seats` each scored `points` in a finished deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreLine {
    pub seats: SeatSet,
    pub text: String,
    pub points: i64,
}

impl ScoreLine {
    pub fn new(seats: SeatSet, text: impl Into<String>, points: i64) -> ScoreLine {
        ScoreLine { seats, text: text.into(), points }
    }
}

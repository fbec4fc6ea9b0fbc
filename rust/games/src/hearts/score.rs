//! What a finished deal of Hearts scores. Penalties are negative points.

use forehand_core::{
    Card, CardSet, Game, Position, Rank, ScoreLine, Scores, Seat, SeatSet, Suit, Table, text,
};

use super::*;

pub const HEARTS: CardSet = CardSet::suit(Suit::Hearts);
pub const QUEEN: Card = Card::new(Rank::Queen, Suit::Spades);
pub const JACK: Card = Card::new(Rank::Jack, Suit::Diamonds);
pub const PENALTY_CARDS: CardSet = HEARTS.with(QUEEN);
pub const QUEEN_PENALTY: u8 = 13;
/// The penalty of all the penalty cards together.
pub const MOON: u8 = 26;

/// What the hearts and the queen among `cards` count.
#[inline]
pub fn penalty(cards: CardSet) -> u8 {
    (cards & HEARTS).len() as u8 + QUEEN_PENALTY * u8::from(cards.contains(QUEEN))
}

/// The penalty in the tricks that `seat` has won.
#[inline]
pub fn penalty_taken(table: &Table, seat: Seat) -> u8 {
    penalty(table.taken[seat] - table.incoming(seat))
}

impl Hearts {
    /// What the moon scores for its shooter, and for each of the others.
    #[inline]
    pub(super) fn moon_points(&self) -> (i64, i64) {
        match self.moon {
            Moon::AddToOthers => (0, -i64::from(MOON)),
            Moon::SubtractFromShooter => (MOON.into(), 0),
        }
    }

    /// The points of a finished deal, from the [`penalty`] of each seat and who took the jack.
    #[inline(always)]
    pub(super) fn points_of(
        &self,
        penalty: impl Fn(Seat) -> u8,
        has_jack: impl Fn(Seat) -> bool,
    ) -> Scores {
        let is_moon = self.seats().iter().any(|seat| penalty(seat) == MOON);
        let (shooter, others) = self.moon_points();
        Scores::from_fn(self.players(), |seat| {
            let points = match penalty(seat) {
                MOON => shooter,
                _ if is_moon => others,
                penalty => -i64::from(penalty),
            };
            points + i64::from(self.jack_bonus) * i64::from(has_jack(seat))
        })
    }

    pub(super) fn outcome_for(&self, position: &Position<Hearts>, seat: Seat) -> &'static str {
        let taken = &position.table.taken;
        match penalty(taken[seat]) {
            MOON => "we shoot the moon",
            _ if taken.0.iter().any(|&cards| penalty(cards) == MOON) => "they shoot the moon",
            0 => "we take no penalty",
            _ if taken[seat].contains(QUEEN) => "we take the queen",
            _ => "we take only hearts",
        }
    }

    pub(super) fn score_lines(&self, table: &Table) -> Vec<ScoreLine> {
        let is_moon = self.seats().iter().any(|seat| penalty(table.taken[seat]) == MOON);
        let (shooter, others) = self.moon_points();
        let mut lines = Vec::new();
        for seat in self.seats() {
            let taken = table.taken[seat];
            let hearts = (taken & HEARTS).len() as i64;
            let mut add = |text: &str, points| {
                lines.push(ScoreLine::new(SeatSet::of(seat), text, points));
            };
            match penalty(taken) {
                MOON => add("shot the moon", shooter),
                _ if is_moon => add("another player shot the moon", others),
                0 => add("no penalty cards", 0),
                _ => {
                    if hearts > 0 {
                        add(&text::count(hearts, "heart"), -hearts);
                    }
                    if taken.contains(QUEEN) {
                        add("the queen of spades", -i64::from(QUEEN_PENALTY));
                    }
                }
            }
            if self.jack_bonus > 0 && taken.contains(JACK) {
                add("the jack of diamonds", self.jack_bonus.into());
            }
        }
        lines
    }
}

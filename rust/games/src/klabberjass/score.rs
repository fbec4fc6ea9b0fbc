//! What a finished deal of Klabberjass scores.

use std::cmp::Ordering;

use forehand_core::{
    Card, CardSet, Game, Position, Rank, ScoreLine, Scores, Seat, SeatSet, Suit, Table,
};

use super::*;
use crate::common::{THROWN_IN, thrown_in};

pub const BELA: u32 = 20;

pub const LAST_TRICK: u32 = 10;

/// The card points in `cards`.
#[inline]
pub fn card_points(cards: CardSet, trump: Suit) -> u32 {
    use Rank::*;
    let of_rank =
        |(rank, value): (Rank, u64)| ((cards & CardSet::rank(rank)).bits() >> rank.index()) * value;
    let by_suit = [(Ace, 11), (Ten, 10), (King, 4), (Queen, 3), (Jack, 2)].map(of_rank);
    let plain = (by_suit.iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32;
    let has = |rank| u32::from(cards.contains(Card::new(rank, trump)));
    plain + (20 - 2) * has(Jack) + 14 * has(Nine)
}

/// The king and queen of trumps.
#[inline]
pub fn bela_cards(trump: Suit) -> CardSet {
    CardSet::of(Card::new(Rank::King, trump)).with(Card::new(Rank::Queen, trump))
}

#[inline]
fn last_trick_value(table: &Table, seat: Seat) -> u32 {
    if table.turn == seat { LAST_TRICK } else { 0 }
}

impl Details {
    #[inline]
    fn runs_value(&self, seat: Seat, takes_a_trick: bool) -> u32 {
        self.runs
            .filter(|&(holder, _)| holder == seat && takes_a_trick)
            .map_or(0, |(_, runs)| runs.value())
    }

    #[inline]
    fn bela_value(&self, seat: Seat) -> u32 {
        if self.bela == Some(seat) { BELA } else { 0 }
    }

    /// What `seat` totals for runs and bela, given whether it takes a trick.
    #[inline]
    pub fn melds(&self, seat: Seat, takes_a_trick: bool) -> u32 {
        self.runs_value(seat, takes_a_trick) + self.bela_value(seat)
    }
}

/// The points of the declarer and of the other player, from their totals.
#[inline]
pub fn settle(declarer: u32, other: u32) -> (u32, u32) {
    match declarer.cmp(&other) {
        Ordering::Greater => (declarer, other),
        Ordering::Equal => (0, other),
        Ordering::Less => (0, declarer + other),
    }
}

/// The points of a finished deal, given the card points that each seat took under its trump.
#[inline(always)]
pub fn points_counting(
    position: &Position<Klabberjass>,
    taken: impl Fn(Seat, Suit) -> u32,
) -> Scores {
    let Position { table, details } = position;
    let mut points = Scores::default();
    let (Some(declarer), Some(trump)) = (table.declarer, table.trump()) else { return points };
    let total = |seat: Seat| {
        taken(seat, trump)
            + details.melds(seat, table.tricks[seat] > 0)
            + last_trick_value(table, seat)
    };
    let other = declarer.plus(1, 2);
    let (ours, theirs) = settle(total(declarer), total(other));
    (points[declarer], points[other]) = (ours.into(), theirs.into());
    points
}

/// Who scores for runs, with all of that player's runs, given the `hands` at the first lead.
#[inline]
pub fn winning_runs(hands: [CardSet; 2], dealer: Seat, trump: Suit) -> Option<(Seat, Runs)> {
    let runs_of = |seat: Seat| (seat, Runs::of(hands[seat.index() % 2]));
    let (eldest, dealer) = (runs_of(dealer.plus(1, 2)), runs_of(dealer));
    let winner = if eldest.1.best(trump) >= dealer.1.best(trump) { eldest } else { dealer };
    Some(winner).filter(|(_, runs)| !runs.cards().is_empty())
}

impl Klabberjass {
    pub(super) fn outcome_for(&self, position: &Position<Klabberjass>, seat: Seat) -> &'static str {
        let Some(declarer) = position.table.declarer else { return THROWN_IN };
        // To fail is to go bete or to tie, which both leave the declarer nothing.
        let [ours, theirs] = match self.points(position)[declarer] {
            0 => ["we declare and fail", "they declare and fail"],
            _ => ["we declare and make it", "they declare and make it"],
        };
        if seat == declarer { ours } else { theirs }
    }

    pub(super) fn score_lines(&self, position: &Position<Klabberjass>) -> Vec<ScoreLine> {
        let Position { table, details } = position;
        let (Some(declarer), Some(trump)) = (table.declarer, table.trump()) else {
            return thrown_in(self);
        };
        let parts = |seat: Seat| {
            [
                ("cards", card_points(table.taken[seat], trump)),
                ("runs", details.runs_value(seat, table.tricks[seat] > 0)),
                ("bela", details.bela_value(seat)),
                ("last trick", last_trick_value(table, seat)),
            ]
        };
        let total = |seat| parts(seat).iter().map(|&(_, value)| value).sum::<u32>();
        let points = self.points(position);
        let line = |seat: Seat| {
            let (own, other) = (total(seat), total(seat.plus(1, 2)));
            let shown =
                parts(seat).into_iter().filter(|&(name, value)| value > 0 || name == "cards");
            let shown: Vec<_> = shown.map(|(name, value)| format!("{name} {value}")).collect();
            let mut text = shown.join(" + ");
            if shown.len() > 1 {
                text += &format!(" = {own}");
            }
            if seat == declarer {
                let result = match own.cmp(&other) {
                    Ordering::Greater => "made",
                    Ordering::Equal => "tied, so nothing",
                    Ordering::Less => "bete",
                };
                text += &format!("; declared {trump}, {result}");
            } else if points[seat] > own.into() {
                text += &format!("; and the declarer's {other}");
            }
            ScoreLine::new(SeatSet::of(seat), text, points[seat])
        };
        self.seats().iter().map(line).collect()
    }
}

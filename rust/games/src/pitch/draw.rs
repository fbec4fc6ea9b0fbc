//! The draw, and the burning of trumps that may follow it.

use forehand_core::{Card, CardSet, Game, PerSeat, Phase, Position, Rank, Seat, Suit, Table};

use super::*;

/// The most cards that a draw can take from the stock: six for each of four players.
pub const MAX_DRAWN: usize = 24;
/// One seat can have all sixteen trumps of ten-point, and burn ten.
pub const MAX_BURNS: usize = 10;

/// The non-trumps in the order in which they are taken back: by rank, and then clubs first.
pub fn take_back_order(cards: CardSet) -> impl Iterator<Item = Card> {
    Rank::DESCENDING.into_iter().flat_map(move |rank| cards & CardSet::rank(rank))
}

/// The cards that come before `card` in the [`take_back_order`].
#[inline]
pub fn taken_back_before(card: Card) -> CardSet {
    let Some(rank) = card.rank() else { return CardSet::STANDARD };
    let later_suits = CardSet::from_bits(u64::MAX << card.index());
    CardSet::from_rank(rank) - (CardSet::rank(rank) & later_suits)
}

/// The hand that a seat is left with. It sets aside the non-trumps of `sifted`, and keeps all of `kept`.
#[inline]
fn refilled(sifted: CardSet, kept: CardSet, trumps: CardSet) -> CardSet {
    let hand = sifted & trumps | kept;
    match TRICKS.saturating_sub(hand.len()) {
        0 => hand,
        short => hand | take_back_order(sifted - trumps).take(short).collect(),
    }
}

impl Pitch {
    /// The cards first dealt to each seat.
    #[inline]
    pub(super) fn hand_size(&self) -> usize {
        if self.is_ten_point() { 9 } else { TRICKS }
    }

    #[inline]
    pub(super) fn has_drawn(&self, table: &Table) -> bool {
        self.has_draw && table.trump().is_some()
    }

    /// The seats in the order in which they draw and burn.
    #[inline]
    pub(super) fn draw_order(&self, declarer: Seat) -> impl Iterator<Item = Seat> + use<> {
        let players = self.players();
        (1..=players).map(move |steps| declarer.plus(steps, players))
    }

    /// How many cards each seat draws, when each has set aside so many.
    #[inline]
    pub(super) fn draw_sizes(&self, declarer: Seat, set_aside: &PerSeat<u8>) -> PerSeat<usize> {
        let (mut sizes, mut left) =
            (PerSeat::default(), self.deck().len() - self.players() * self.hand_size());
        for seat in self.draw_order(declarer) {
            let kept = self.hand_size() - usize::from(set_aside[seat]);
            let takes_all = self.is_ten_point() && seat == declarer;
            sizes[seat] = if takes_all { left } else { TRICKS.saturating_sub(kept).min(left) };
            left -= sizes[seat];
        }
        sizes
    }

    /// The hand of `seat` once it has `drawn`.
    #[inline]
    pub(super) fn hand_after_draw(
        &self,
        table: &Table,
        seat: Seat,
        dealt: CardSet,
        drawn: CardSet,
    ) -> CardSet {
        let trumps = self.ranking().under(table.trump()).trumps();
        if self.is_ten_point() && table.declarer == Some(seat) {
            refilled(dealt | drawn, CardSet::EMPTY, trumps)
        } else {
            refilled(dealt, drawn, trumps)
        }
    }

    /// Refills every hand, now that `declarer` has named `trump`.
    pub(super) fn draw(&self, position: &mut Position<Pitch>, declarer: Seat, trump: Suit) {
        let Position { table, details } = position;
        for seat in self.seats() {
            details.set_aside[seat] = (table.hands[seat] - self.trumps(trump)).len() as u8;
        }
        let (sizes, mut stock) =
            (self.draw_sizes(declarer, &details.set_aside), details.stock.into_iter());
        for seat in self.draw_order(declarer) {
            let drawn = stock.by_ref().take(sizes[seat]).collect();
            details.holders.add(seat, drawn);
            details.drawn |= drawn;
            table.hands[seat] = self.hand_after_draw(table, seat, table.hands[seat], drawn);
        }
    }

    /// Gives the turn to the next seat that `must_burn`, or to the declarer to lead.
    #[inline]
    pub(super) fn burn_or_lead(&self, table: &mut Table, must_burn: impl Fn(&Table, Seat) -> bool) {
        let declarer = table.declarer.expect("trump has been named");
        match self.draw_order(declarer).find(|&seat| must_burn(table, seat)) {
            Some(seat) => (table.phase, table.turn, table.tricks_left) = (Phase::Discard, seat, 0),
            None => table.begin_play(declarer, TRICKS as u8),
        }
    }
}

#[inline]
pub fn holds_too_many(table: &Table, seat: Seat) -> bool {
    table.hands[seat].len() > TRICKS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cards_taken_back_before_one_are_those_that_precede_it() {
        let mut earlier = CardSet::EMPTY;
        for card in take_back_order(CardSet::STANDARD) {
            assert_eq!(taken_back_before(card), earlier, "{card}");
            earlier = earlier.with(card);
        }
    }
}

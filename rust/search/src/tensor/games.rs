//! Each game's own parts of the tensor.

use forehand_core::{Game, View};
use forehand_games::{Euchre, Klabberjass, Pitch, Preference, Spades, klabberjass};

use super::layout::OWN_PARTS;
use super::{Sheet, squash};

/// A name and a length.
type Part = (&'static str, usize);

/// What a game adds to the parts that every tensor has.
pub trait Features: Game {
    /// The most calls that one seat can make in a deal.
    const MOST_CALLS: usize;
    /// How many cards are discarded, all by one seat.
    const DISCARDS: usize = 0;
    const TRICKS: usize = Self::HAND;

    /// The score that is written as one half.
    fn score_scale(&self) -> i64;
    /// The game's own parts, for a deck of `cards`.
    fn parts(cards: usize) -> impl IntoIterator<Item = Part>;
    /// Writes those parts, which begin at `starts`.
    fn write(view: &View<Self>, starts: [usize; OWN_PARTS], sheet: &mut Sheet<'_>);
}

impl Features for Euchre {
    const MOST_CALLS: usize = 3;
    const DISCARDS: usize = 1;

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards)]
    }

    #[inline]
    fn write(view: &View<Euchre>, [upcard, ..]: [usize; OWN_PARTS], sheet: &mut Sheet<'_>) {
        sheet.mark_cards(upcard, [view.position.own.upcard]);
    }
}

impl Features for Pitch {
    const MOST_CALLS: usize = 1;

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(_: usize) -> impl IntoIterator<Item = Part> {
        []
    }

    #[inline]
    fn write(_: &View<Pitch>, _: [usize; OWN_PARTS], _: &mut Sheet<'_>) {}
}

impl Features for Preference {
    const MOST_CALLS: usize = 5;
    const DISCARDS: usize = 2;

    fn score_scale(&self) -> i64 {
        10 * self.stake
    }

    fn parts(cards: usize) -> impl IntoIterator<Item = Part> {
        [("talon", cards), ("pot", 2)]
    }

    #[inline]
    fn write(view: &View<Preference>, [talon, pot, ..]: [usize; OWN_PARTS], sheet: &mut Sheet<'_>) {
        let (game, own) = (&view.game, &view.position.own);
        sheet.mark_cards(talon, own.talon);
        sheet.cells[pot] = squash(own.pot, game.score_scale());
        sheet.cells[pot + 1] = squash(game.played_for(own), game.score_scale());
    }
}

impl Features for Spades {
    const MOST_CALLS: usize = 1;

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(_: usize) -> impl IntoIterator<Item = Part> {
        [("bids", 4), ("bags", 4)]
    }

    #[inline]
    fn write(view: &View<Spades>, [bids, bags, ..]: [usize; OWN_PARTS], sheet: &mut Sheet<'_>) {
        let (game, own) = (&view.game, &view.position.own);
        let scale = game.bag_limit.unwrap_or(10).into();
        sheet.each_seat(bids, |seat| f32::from(own.bids[seat.index()].unwrap_or(0)) / 13.0);
        sheet.each_seat(bags, |seat| squash(own.bags[game.team(seat)], scale));
    }
}

impl Features for Klabberjass {
    const MOST_CALLS: usize = 3;
    const TRICKS: usize = klabberjass::TRICKS as usize;

    fn score_scale(&self) -> i64 {
        self.target
    }

    fn parts(cards: usize) -> impl IntoIterator<Item = Part> {
        [("upcard", cards), ("bottom", cards), ("runs", 2 * cards), ("bela", 2)]
    }

    #[inline]
    fn write(
        view: &View<Klabberjass>,
        [upcard, bottom, runs, bela]: [usize; OWN_PARTS],
        sheet: &mut Sheet<'_>,
    ) {
        let own = &view.position.own;
        sheet.mark_cards(upcard, [own.upcard]);
        sheet.mark_cards(bottom, own.bottom);
        if let Some((seat, shown)) = own.runs {
            sheet.mark_cards(sheet.row(runs, seat), shown.cards());
        }
        sheet.mark_seats(bela, own.bela);
    }
}

//! Each game's own parts of the tensor.

use forehand_games::{Euchre, Klabberjass, Pitch, Preference, Spades, klabberjass};

use super::Axis::{Cards, Fixed, Seats};
use super::{Features, Part, part, squash};

impl Features for Euchre {
    const MOST_CALLS: usize = 3;
    const DISCARDS: usize = 1;
    const PARTS: &'static [Part<Euchre>] =
        &[part("upcard", &[Cards], |s, out| s.mark_cards(out, [s.view.position.own.upcard]))];

    fn score_scale(&self) -> i64 {
        self.target
    }
}

impl Features for Pitch {
    const MOST_CALLS: usize = 1;
    const PARTS: &'static [Part<Pitch>] = &[];

    fn score_scale(&self) -> i64 {
        self.target
    }
}

impl Features for Preference {
    const MOST_CALLS: usize = 5;
    const DISCARDS: usize = 2;
    const PARTS: &'static [Part<Preference>] = &[
        part("talon", &[Cards], |s, out| s.mark_cards(out, s.view.position.own.talon)),
        part("pot", &[Fixed(2)], |s, out| {
            let (game, own) = (&s.view.game, &s.view.position.own);
            let tokens = [own.pot, game.played_for(own)];
            out.copy_from_slice(&tokens.map(|tokens| squash(tokens, game.score_scale())));
        }),
    ];

    fn score_scale(&self) -> i64 {
        10 * self.stake
    }
}

impl Features for Spades {
    const MOST_CALLS: usize = 1;
    const PARTS: &'static [Part<Spades>] = &[
        part("bids", &[Seats], |s, out| {
            let bids = s.view.position.own.bids;
            s.each_seat(out, |seat| f32::from(bids[seat.index()].unwrap_or(0)) / 13.0);
        }),
        part("bags", &[Seats], |s, out| {
            let scale = s.view.game.bag_limit.unwrap_or(10).into();
            s.each_seat(out, |seat| squash(s.view.position.own.bags[seat.index() % 2], scale));
        }),
    ];

    fn score_scale(&self) -> i64 {
        self.target
    }
}

impl Features for Klabberjass {
    const MOST_CALLS: usize = 3;
    const TRICKS: usize = klabberjass::TRICKS as usize;
    const PARTS: &'static [Part<Klabberjass>] = &[
        part("upcard", &[Cards], |s, out| s.mark_cards(out, [s.view.position.own.upcard])),
        part("bottom", &[Cards], |s, out| s.mark_cards(out, s.view.position.own.bottom)),
        part("runs", &[Seats, Cards], |s, out| {
            if let Some((seat, runs)) = s.view.position.own.runs {
                s.mark_cards(&mut out[s.place(seat) * s.sizes.cards..], runs.cards());
            }
        }),
        part("bela", &[Seats], |s, out| s.mark_seats(out, s.view.position.own.bela)),
    ];

    fn score_scale(&self) -> i64 {
        self.target
    }
}

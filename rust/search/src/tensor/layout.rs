//! Where each part of a tensor starts.

use super::Features;

/// The most parts that a game adds.
pub const OWN_PARTS: usize = 4;

pub struct Layout {
    pub hand: usize,
    pub dealt: usize,
    pub discards: usize,
    pub discards_made: usize,
    pub phase: usize,
    pub to_act: usize,
    pub dealer: usize,
    pub declarer: usize,
    pub sitting_out: usize,
    pub calls: usize,
    pub trump: usize,
    pub trump_cards: usize,
    pub played: usize,
    pub play_order: usize,
    pub voids: usize,
    pub trick: usize,
    pub trick_suit: usize,
    pub trick_best: usize,
    pub trick_leader: usize,
    pub trick_winner: usize,
    pub tricks_won: usize,
    pub taken: usize,
    pub scores: usize,
    pub deals_left: usize,
    /// The game's own parts, in the order of [`Features::parts`].
    pub own: [usize; OWN_PARTS],
    pub len: usize,
}

impl Layout {
    /// Lays the parts end to end, telling `note` the name and length of each.
    #[inline(always)]
    pub fn new<G: Features>(game: &G, mut note: impl FnMut(&'static str, usize)) -> Layout {
        let (seats, cards, mut end) = (game.players(), game.deck().len(), 0);
        let mut next = |name, len| {
            note(name, len);
            end += len;
            end - len
        };
        Layout {
            hand: next("hand", cards),
            dealt: next("dealt", cards),
            discards: next("discards", G::DISCARDS * cards),
            discards_made: next("discards_made", G::DISCARDS),
            phase: next("phase", 4),
            to_act: next("to_act", seats),
            dealer: next("dealer", seats),
            declarer: next("declarer", seats),
            sitting_out: next("sitting_out", seats),
            calls: next("calls", seats * G::MOST_CALLS * game.calls().len()),
            trump: next("trump", 4),
            trump_cards: next("trump_cards", cards),
            played: next("played", seats * cards),
            play_order: next("play_order", cards),
            voids: next("voids", seats * 4),
            trick: next("trick", cards),
            trick_suit: next("trick_suit", 4),
            trick_best: next("trick_best", cards),
            trick_leader: next("trick_leader", seats),
            trick_winner: next("trick_winner", seats),
            tricks_won: next("tricks_won", seats),
            taken: next("taken", if G::COUNTS_CARDS { seats * cards } else { 0 }),
            scores: next("scores", seats),
            deals_left: next("deals_left", 1),
            own: {
                let mut own = [0; OWN_PARTS];
                for (start, (name, len)) in own.iter_mut().zip(G::parts(cards)) {
                    *start = next(name, len);
                }
                own
            },
            len: end,
        }
    }
}

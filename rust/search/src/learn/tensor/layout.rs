//! Where each part of a tensor starts.

use super::Features;

/// The most parts that a game adds.
pub const OWN_PARTS: usize = 8;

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
    /// These have no length unless the rules call for them.
    pub given: usize,
    pub received: usize,
    pub gifts_made: usize,
    pub blind: usize,
    pub no_trump: usize,
    pub number: usize,
    /// The game's own parts, in the order of [`Features::parts`].
    pub own: [usize; OWN_PARTS],
    pub len: usize,
}

impl Layout {
    /// Lays the parts end to end, telling `note` the name and length of each.
    #[inline(always)]
    pub fn new<G: Features>(game: &G, mut note: impl FnMut(&'static str, usize)) -> Layout {
        let (seats, cards, mut end) = (game.players(), game.deck().len(), 0);
        let (opening, cycle) = (game.opening(), usize::from(game.cycle()));
        let if_gifts = |len| if opening.gifts > 0 { len } else { 0 };
        let mut next = |name, len| {
            note(name, len);
            end += len;
            end - len
        };
        Layout {
            hand: next("hand", cards),
            dealt: next("dealt", cards),
            discards: next("discards", opening.discards * cards),
            discards_made: next("discards_made", opening.discards),
            phase: next("phase", 4),
            to_act: next("to_act", seats),
            dealer: next("dealer", seats),
            declarer: next("declarer", seats),
            sitting_out: next("sitting_out", seats),
            calls: next("calls", seats * opening.calls * game.calls().len()),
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
            given: next("given", if_gifts(cards)),
            received: next("received", if_gifts(cards)),
            gifts_made: next("gifts_made", if_gifts(seats)),
            blind: next("blind", if opening.has_blind_seats { seats } else { 0 }),
            no_trump: next("no_trump", opening.has_no_trump.into()),
            number: next("number", if cycle > 1 { cycle } else { 0 }),
            own: {
                let mut own = [0; OWN_PARTS];
                for (i, (name, len)) in game.parts(cards).into_iter().enumerate() {
                    own[i] = next(name, len);
                }
                own
            },
            len: end,
        }
    }
}

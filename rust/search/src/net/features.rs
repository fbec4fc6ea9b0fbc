//! The features of a decision. Each is a number, and the row of weights with that number is added up.
//!
//! They are private, so unlike the tensor they may change, with [`VERSION`] and all the weights.

use forehand_core::{Call, Card, CardSet, MAX_SEATS, Phase, Position, Seat, Suit};

use super::line::CALLS_REMEMBERED;
use super::race::{Scoreboard, Standing};
use super::viewpoint::{CARDS, SLOTS, Viewpoint};
use super::{Learnable, Line, Memory};

/// The version of the features that all games share, those of choices included.
pub const VERSION: u16 = 1;
/// The feature that every decision has. Its row is the first layer's bias.
pub const ALWAYS: usize = 0;
/// The most features of one decision. Their weights cannot overflow sixteen bits.
const MAX_ACTIVE: usize = 255;

/// Numbers the features in the order in which their blocks are written, and lists those that hold.
pub struct FeatureWriter<'a> {
    viewpoint: &'a Viewpoint,
    memory: &'a Memory,
    scoreboard: Option<&'a Scoreboard>,
    active: [u16; MAX_ACTIVE + 1],
    len: usize,
    count: usize,
}

impl<'a> FeatureWriter<'a> {
    /// All the features of the seat to act in `line`, whose concealed position is `position`.
    #[inline(always)]
    pub(super) fn write<G: Learnable>(
        line: &'a Line<'_, G>,
        viewpoint: &'a Viewpoint,
        position: &Position<G>,
    ) -> FeatureWriter<'a> {
        let (active, scoreboard) = ([0; MAX_ACTIVE + 1], line.situation.scoreboard.as_ref());
        let mut writer =
            FeatureWriter { viewpoint, memory: &line.memory, scoreboard, active, len: 0, count: 0 };
        writer.flag(true);
        writer.write_hand();
        writer.write_table(line.game(), position);
        writer.write_calls::<G>();
        writer.write_plays();
        writer.write_trick(line.game(), position);
        writer.write_standing(line.situation.standings[viewpoint.seat]);
        line.game().write_features(position, &mut writer);
        assert!(writer.len <= MAX_ACTIVE, "a decision has too many features");
        writer
    }

    #[inline(always)]
    pub(super) fn active(&self) -> &[u16] {
        &self.active[..self.len]
    }

    /// How many features there are, whether they hold or not.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The cards that the seat to act holds or has played.
    #[inline(always)]
    pub fn own_cards(&self) -> CardSet {
        self.viewpoint.hand | self.memory.played[self.viewpoint.seat]
    }

    /// None unless the deal is played for a match.
    #[inline(always)]
    pub fn scoreboard(&self) -> Option<&'a Scoreboard> {
        self.scoreboard
    }

    #[inline(always)]
    pub fn flag(&mut self, holds: bool) {
        let at = self.block(1);
        self.set_if(holds, at);
    }

    #[inline(always)]
    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        for holds in flags {
            self.flag(holds);
        }
    }

    /// One of `size` features, or none. The last stands for all higher values too.
    #[inline(always)]
    pub fn one_of(&mut self, size: usize, value: impl Into<Option<usize>>) {
        let at = self.block(size);
        self.set_one(at, size, value.into());
    }

    /// One feature for each number from `-limit` to `limit`, or none.
    #[inline(always)]
    pub fn signed(&mut self, limit: i64, value: impl Into<Option<i64>>) {
        let shifted = value.into().map(|value| (value.clamp(-limit, limit) + limit) as usize);
        self.one_of(2 * limit as usize + 1, shifted);
    }

    /// How an amount compares with the `usual` one, in half doublings. Nothing, if it is the same.
    #[inline(always)]
    pub fn scale(&mut self, amount: i64, usual: i64) {
        let steps = |more: i64, less: i64| {
            let ratio = (more as f64 / less as f64).min(1e3);
            i64::from(((ratio * ratio) as u32).ilog2()) + 1
        };
        let signed_steps =
            || if amount > usual { steps(amount, usual) } else { -steps(usual, amount) };
        self.signed(9, (amount != usual).then(signed_steps));
    }

    #[inline(always)]
    pub fn seat(&mut self, seat: Option<Seat>) {
        self.one_of(MAX_SEATS, seat.map(|seat| self.viewpoint.place(seat)));
    }

    /// [`one_of`](FeatureWriter::one_of) for each seat.
    #[inline(always)]
    pub fn each_seat(&mut self, size: usize, value: impl Fn(Seat) -> Option<usize>) {
        let at = self.block(MAX_SEATS * size);
        for place in 0..self.viewpoint.players {
            self.set_one(
                at + place * size,
                size,
                value(self.viewpoint.seat.plus(place, self.viewpoint.players)),
            );
        }
    }

    /// [`one_of`](FeatureWriter::one_of) for each suit.
    #[inline(always)]
    pub fn each_suit(&mut self, size: usize, value: impl Fn(Suit) -> Option<usize>) {
        let at = self.block(SLOTS * size);
        for suit in Suit::ALL {
            self.set_one(at + self.viewpoint.slot(suit) * size, size, value(suit));
        }
    }

    #[inline(always)]
    pub fn cards(&mut self, cards: impl IntoIterator<Item = Card>) {
        let at = self.block(CARDS);
        for card in cards {
            self.set(at + self.viewpoint.card(card));
        }
    }

    /// Makes room for `size` more features, and returns the number of the first.
    #[inline(always)]
    fn block(&mut self, size: usize) -> usize {
        self.count += size;
        self.count - size
    }

    #[inline(always)]
    fn set(&mut self, feature: usize) {
        self.set_if(true, feature);
    }

    /// This has no branch, as most would be mispredicted.
    #[inline(always)]
    fn set_if(&mut self, holds: bool, feature: usize) {
        self.active[self.len % (MAX_ACTIVE + 1)] = feature as u16;
        self.len += usize::from(holds);
    }

    #[inline(always)]
    fn set_one(&mut self, at: usize, size: usize, value: Option<usize>) {
        self.set_if(value.is_some(), at + value.unwrap_or(0).min(size - 1));
    }

    #[inline(always)]
    fn write_hand(&mut self) {
        let viewpoint @ &Viewpoint { hand, outstanding, order, .. } = self.viewpoint;
        // Each card by its strength, and by how many of its suit are above it, in hand and outstanding.
        let (by_strength, at) = (self.block(CARDS), self.block(SLOTS * 6 * 9));
        for card in hand {
            let (own, others) =
                ((hand & viewpoint.above(card)).len(), (outstanding & viewpoint.above(card)).len());
            self.set(by_strength + viewpoint.card(card));
            self.set(at + (viewpoint.slot_of(card) * 6 + own.min(5)) * 9 + others.min(8));
        }
        let count = |cards: CardSet, suit| (cards & order.suit(suit)).len();
        self.each_suit(8 * 13, |suit| {
            Some(count(hand, suit).min(7) * 13 + count(outstanding, suit).min(12))
        });
        self.cards(hand & self.memory.gifts);
    }

    #[inline(always)]
    fn write_table<G: Learnable>(&mut self, game: &G, position: &Position<G>) {
        let (table, viewpoint) = (&position.table, self.viewpoint);
        let is_playing = table.phase == Phase::Play;
        self.one_of(MAX_SEATS * 3, (viewpoint.players - 1) * 3 + table.phase as usize);
        self.one_of(22, viewpoint.hand.len());
        self.seat(Some(table.dealer));
        self.seat(table.declarer);
        self.each_seat(1, |seat| (!table.active.contains(seat)).then_some(0));
        self.each_seat(10, |seat| is_playing.then_some(table.tricks[seat].into()));
        let side = game.side(position, viewpoint.seat);
        let ours = usize::from(table.tricks_of(side));
        let theirs = usize::from(table.tricks.0.iter().sum::<u8>()) - ours;
        self.one_of(11 * 11, is_playing.then_some(ours.min(10) * 11 + theirs.min(10)));
        self.cards(viewpoint.outstanding & game.watched_cards(viewpoint.trump));
        self.cards(G::face_up(position) - table.played);
        let at = self.block(MAX_SEATS * CARDS);
        for card in viewpoint.known.0.iter().fold(CardSet::EMPTY, |all, &cards| all | cards) {
            let seat = game.seats().iter().find(|&seat| viewpoint.known[seat].contains(card));
            self.set(
                at + seat.map_or(0, |seat| viewpoint.place(seat)) * CARDS + viewpoint.card(card),
            );
        }
    }

    #[inline(always)]
    fn write_calls<G: Learnable>(&mut self) {
        let kinds = self.block(MAX_SEATS * CALLS_REMEMBERED * G::CALLS.len());
        let suits = self.block(MAX_SEATS * SLOTS);
        for place in 0..self.viewpoint.players {
            let calls = self.memory.calls[self.viewpoint.seat.plus(place, self.viewpoint.players)];
            for (number, call) in calls.into_iter().map_while(|call| call).enumerate() {
                let (kind, slot) = split_call::<G>(self.viewpoint, call);
                self.set(kinds + (place * CALLS_REMEMBERED + number) * G::CALLS.len() + kind);
                self.set_one(suits + place * SLOTS, SLOTS, slot);
            }
        }
    }

    /// What each other seat has done in each suit: shown out of it, or played this card last.
    #[inline(always)]
    fn write_plays(&mut self) {
        let (viewpoint, memory) = (self.viewpoint, self.memory);
        let last = self.block(MAX_SEATS * CARDS);
        let (voids, leads) = (self.block(MAX_SEATS * SLOTS), self.block(MAX_SEATS * SLOTS));
        for place in 1..viewpoint.players {
            let seat = viewpoint.seat.plus(place, viewpoint.players);
            for suit in Suit::ALL {
                let (card, slot) =
                    (memory.last[seat][suit.index()], place * SLOTS + viewpoint.slot(suit));
                let is_void = memory.voids[seat] >> suit.index() & 1 == 1;
                let number = viewpoint.card(card.unwrap_or(Card::BIG_JOKER));
                let feature = if is_void { voids + slot } else { last + place * CARDS + number };
                self.set_if(is_void | card.is_some(), feature);
                self.set_if(memory.leads[seat] >> suit.index() & 1 == 1, leads + slot);
            }
        }
    }

    #[inline(always)]
    fn write_trick<G: Learnable>(&mut self, game: &G, position: &Position<G>) {
        let (viewpoint, trick) = (self.viewpoint, position.table.trick);
        self.cards(trick.map_or(CardSet::EMPTY, |trick| trick.cards));
        self.one_of(SLOTS, trick.map(|trick| viewpoint.slot(trick.led)));
        let to_come = position.table.active.len() - 1 - trick.map_or(0, |trick| trick.cards.len());
        let winner = trick.map_or(0, |trick| viewpoint.place(trick.winner));
        self.one_of(MAX_SEATS * MAX_SEATS, to_come * MAX_SEATS + winner);
        let best = trick.map(|trick| {
            let is_ours = game.side(position, viewpoint.seat).contains(trick.winner);
            let higher = (viewpoint.outstanding & viewpoint.above(trick.best)).len().min(7);
            (usize::from(is_ours) * SLOTS + viewpoint.slot_of(trick.best)) * 8 + higher
        });
        self.one_of(2 * SLOTS * 8, best);
    }

    #[inline(always)]
    fn write_standing(&mut self, standing: Option<Standing>) {
        self.flag(standing.is_some());
        self.one_of(24, standing.and_then(|standing| standing.need).map(usize::from));
        self.one_of(24, standing.and_then(|standing| standing.rivals_need).map(usize::from));
        self.signed(12, standing.map(|standing| standing.lead.into()));
        self.one_of(4, standing.and_then(|standing| standing.last_deals).map(usize::from));
        self.seat(standing.map(|standing| standing.rival));
    }
}

/// The number of a call without its suit, and the slot of any suit that it names.
#[inline(always)]
pub(super) fn split_call<G: Learnable>(
    viewpoint: &Viewpoint,
    call: Call,
) -> (usize, Option<usize>) {
    match G::named_suit(call) {
        Some((kind, suit)) => (kind.index(), Some(viewpoint.slot(suit))),
        None => (call.index(), None),
    }
}

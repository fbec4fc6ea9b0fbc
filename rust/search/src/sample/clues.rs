//! What the rules have revealed about the hidden hands.

use forehand_core::{
    Card, CardSet, Event, MAX_SEATS, OpenTrick, Order, PerSeat, Seat, SeatSet, Table, TrickRules,
    View,
};

use super::Hidden;

/// What a view says of each hand, but for what [melds](Hidden::meld_test) say.
#[derive(Clone, Copy, Debug)]
pub struct Clues {
    /// The cards that the viewer cannot place.
    pub unseen: CardSet,
    /// The cards that each seat is known to hold now.
    pub held: PerSeat<CardSet>,
    /// How many of the unseen cards each seat holds.
    pub needs: PerSeat<u8>,
    /// The unseen cards that a seat's own plays have not ruled out.
    pub allowed: PerSeat<CardSet>,
    pub played: PerSeat<CardSet>,
    /// How many of the unseen cards are discards.
    pub discards: usize,
}

/// A turn to play a card, as everybody sees it.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub rules: TrickRules,
    pub order: &'static Order,
    pub trick: Option<OpenTrick>,
    pub played: CardSet,
}

impl Turn {
    pub fn at(rules: TrickRules, table: &Table) -> Turn {
        Turn { rules, order: rules.order(table.trump), trick: table.trick, played: table.played }
    }

    #[inline]
    fn legal(&self, hand: CardSet) -> CardSet {
        self.rules.legal(self.order, hand, self.trick, self.played)
    }

    /// Those of `cards` that a player of `card` cannot also hold.
    ///
    /// Under every duty, a play is illegal just when some one other card in hand would by itself
    /// make it so; and some such card is then legal.
    #[inline]
    pub fn rules_out(&self, card: Card, cards: CardSet) -> CardSet {
        let mut left = cards;
        loop {
            let legal = self.legal(left.with(card));
            if legal.contains(card) {
                return cards - left;
            }
            let forbids = |&other: &Card| !self.legal(CardSet::of(card).with(other)).contains(card);
            left -= legal.iter().filter(forbids).collect::<CardSet>().or(legal);
        }
    }
}

impl Clues {
    pub fn of<G: Hidden>(view: &View<G>) -> Clues {
        let View { game, position, .. } = view;
        let (table, rules) = (&position.table, game.trick_rules());
        let mut unseen = game.deck() - view.hand() - table.played - table.discards;
        unseen -= G::face_up(position);
        let (mut held, mut needs) = (table.hands, PerSeat::<u8>::default());
        for seat in game.dealt_in(table.dealer).without(view.seat) {
            held[seat] = G::shown(position, seat) - table.played;
            needs[seat] = (G::HAND + G::drawn(position, seat) - held[seat].len()) as u8;
            unseen -= held[seat];
        }
        let (allowed, played) = (PerSeat([unseen; MAX_SEATS]), PerSeat::default());
        let mut clues = Clues { unseen, held, needs, allowed, played, discards: 0 };
        let mut turn = Turn { trick: None, played: CardSet::EMPTY, ..Turn::at(rules, table) };
        for (seat, event) in view.history.iter() {
            match event {
                Event::Call(_) | Event::Discard(Some(_)) => {}
                Event::Discard(None) => {
                    clues.needs[seat] -= 1;
                    clues.discards += 1;
                }
                Event::Play(card) => {
                    if seat != view.seat {
                        clues.needs[seat] -= 1;
                        let allowed = &mut clues.allowed[seat];
                        *allowed -= turn.rules_out(card, *allowed);
                    }
                    clues.played[seat] = clues.played[seat].with(card);
                    let trick = OpenTrick::after(turn.trick, turn.order, seat, card);
                    turn.trick = (table.active.after(seat) != trick.leader).then_some(trick);
                    turn.played = turn.played.with(card);
                }
            }
        }
        clues
    }

    /// These clues and that `seat` holds `card`, unless they plainly deny it.
    pub(super) fn holding(mut self, seat: Seat, card: Card) -> Option<Clues> {
        if !self.held[seat].contains(card) {
            self.allowed[seat].contains(card).then_some(())?;
            self.needs[seat] = self.needs[seat].checked_sub(1)?;
            self.held[seat] = self.held[seat].with(card);
            self.unseen = self.unseen.without(card);
            self.allowed = PerSeat(self.allowed.0.map(|cards| cards.without(card)));
        }
        Some(self)
    }

    /// The seats that hold unseen cards.
    pub(super) fn seats(&self) -> SeatSet {
        SeatSet::all(MAX_SEATS).iter().filter(|&seat| self.needs[seat] > 0).collect()
    }

    /// Those of [`seats`](Clues::seats) that cannot hold just any of them.
    pub(super) fn limited(&self) -> SeatSet {
        self.seats().iter().filter(|&seat| self.allowed[seat] != self.unseen).collect()
    }

    /// The unseen cards that each seat could hold.
    ///
    /// By Hall's theorem, that is all that it is allowed, less the cards of any group of other
    /// seats that is allowed no more than it needs.
    pub(super) fn possible(&self) -> PerSeat<CardSet> {
        let (seats, limited) = (self.seats(), self.limited().bits());
        let mut possible = PerSeat::<CardSet>::default();
        seats.iter().for_each(|seat| possible[seat] = self.allowed[seat]);
        // A group with an unlimited seat needs all that it is allowed only if it is everybody.
        let mut bits = limited;
        while bits != 0 {
            let group = SeatSet::from_bits(bits);
            let cards = group.iter().fold(CardSet::EMPTY, |all, seat| all | self.allowed[seat]);
            if cards.len() == group.iter().map(|seat| usize::from(self.needs[seat])).sum() {
                (seats - group).iter().for_each(|seat| possible[seat] -= cards);
            }
            bits = (bits - 1) & limited;
        }
        possible
    }
}

//! What the rules have revealed about the hidden hands.

use forehand_core::{
    Beat, Card, CardSet, Event, MAX_SEATS, OpenTrick, Order, PerSeat, Seat, SeatSet, Table,
    TrickRules, View,
};

use super::places::{Place, Slot};
use super::{Hidden, Holding};

/// What a view says of each hand, but for what [melds](Hidden::meld_test) say.
#[derive(Clone, Debug, Default)]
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
    /// How many of them have been given to each seat, and have not yet reached its hand.
    pub in_transit: PerSeat<u8>,
    pub has_gifts: bool,
    /// What calls have said of the hands.
    pub holdings: Vec<(Seat, Holding)>,
    /// The unseen cards that were in a known hand until it parted with some card unseen. They cannot
    /// be in the stock.
    pub strays: CardSet,
    /// If there are strays: for each hidden discard or card in transit, in the order of the history,
    /// those that it could be.
    pub put_down: Vec<CardSet>,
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
        Turn { rules, order: rules.order(table.trump()), trick: table.trick, played: table.played }
    }

    #[inline(always)]
    fn legal(&self, hand: CardSet) -> CardSet {
        self.rules.legal(self.order, hand, self.trick, self.played)
    }

    /// Those of `cards` that a player of `card` cannot also hold.
    ///
    /// Under every duty, a play is illegal just when some one other card in hand would by itself
    /// make it so; and some such card is then legal.
    #[inline(always)]
    pub fn rules_out(&self, card: Card, cards: CardSet) -> CardSet {
        let mut left = cards;
        loop {
            let legal = self.legal(left.with(card));
            if legal.contains(card) {
                return cards - left;
            }
            // Under other duties than these, every legal card is one that forbids it.
            let mut forbidding = CardSet::EMPTY;
            if self.rules.may_trump || self.rules.beat != Beat::Never {
                for other in legal {
                    let is_allowed = self.legal(CardSet::of(card).with(other)).contains(card);
                    forbidding = forbidding.with_if(other, !is_allowed);
                }
            }
            left -= forbidding.or(legal);
        }
    }
}

/// Follows the cards that the viewer has seen, as seats discard and give.
#[derive(Default)]
struct Tracker {
    /// The known cards that are, or may be, in each hand; and on their way to it.
    in_hand: PerSeat<CardSet>,
    arriving: PerSeat<CardSet>,
    /// How many cards are on their way to each hand.
    arrivals: PerSeat<u8>,
    /// How many cards each seat has discarded or given.
    partings: PerSeat<u8>,
}

impl Clues {
    pub fn of<G: Hidden>(view: &View<G>) -> Clues {
        view.game.specialized(
            #[inline(always)]
            |game| Clues::read(&game, view),
        )
    }

    #[inline(always)]
    fn read<G: Hidden>(game: &G, view: &View<G>) -> Clues {
        let View { context, position, .. } = view;
        let (table, dealing) = (&position.table, game.dealing(context.number));
        let is_blind = table.blind.contains(view.seat) && view.dealt.is_empty();
        let hidden_hands =
            game.dealt_in(table.dealer).without(view.seat).with_if(view.seat, is_blind);
        let mut clues = Clues { held: table.hands, ..Clues::default() };
        clues.unseen = game.deck()
            - view.hand()
            - table.played
            - view.dealt
            - table.discards
            - G::face_up(position);
        for seat in hidden_hands {
            let piles = dealing.piles.iter().enumerate();
            let taken = piles.filter(|&(pile, _)| game.pile_taker(position, pile) == Some(seat));
            clues.needs[seat] = (dealing.hand + taken.map(|(_, size)| size).sum::<usize>()) as u8;
        }
        if G::has_deal_source(view) {
            hidden_hands.iter().for_each(|seat| clues.needs[seat] = game.deck().len() as u8);
        }
        let may_hold = match view.history.cards_put_down().next() {
            Some(_) => clues.read_opening(view, hidden_hands),
            None => PerSeat::default(),
        };
        for seat in hidden_hands {
            clues.held[seat] =
                (game.shown(position, seat) | (may_hold[seat] - clues.strays)) - table.played;
            clues.needs[seat] -= clues.held[seat].len() as u8;
            clues.unseen -= clues.held[seat];
        }
        clues.allowed = PerSeat(may_hold.0.map(|own| clues.unseen - (clues.strays - own)));
        clues.read_plays(game, view, hidden_hands);
        for seat in hidden_hands {
            clues.holdings.extend(
                game.holding(position, seat, clues.played[seat]).map(|holding| (seat, holding)),
            );
        }
        clues
    }

    /// Takes in the discards and gifts. Returns the known cards that each seat may have kept.
    #[inline]
    fn read_opening<G: Hidden>(
        &mut self,
        view: &View<G>,
        hidden_hands: SeatSet,
    ) -> PerSeat<CardSet> {
        let View { game, position, history, .. } = view;
        let (mut tracker, mut put_down) = (Tracker::default(), Vec::new());
        // Each hidden card is an entry of `put_down`, until it is delivered.
        let mut undelivered = 0_u32;
        let mut entries = 0;
        for (_, seat, event) in history.cards_put_down() {
            let (card, to) = match event {
                Event::Call(_) | Event::Play(_) => continue,
                Event::Discard(card) => (card, None),
                Event::FaceUp(card) => (Some(card), None),
                Event::Give { to, card, .. } => (card, Some(to)),
            };
            self.needs[seat] -= u8::from(hidden_hands.contains(seat));
            let could_be = match card {
                Some(card) => {
                    tracker.in_hand.0.iter_mut().for_each(|cards| *cards = cards.without(card));
                    self.strays = self.strays.without(card);
                    CardSet::of(card)
                }
                None => {
                    tracker.in_hand[seat] |=
                        game.may_part_with(position, seat, tracker.partings[seat].into());
                    self.strays |= tracker.in_hand[seat];
                    match to {
                        Some(to) => self.in_transit[to] += 1,
                        None => self.discards += 1,
                    }
                    if !tracker.in_hand[seat].is_empty() {
                        put_down.push((entries, tracker.in_hand[seat]));
                    }
                    undelivered += u32::from(to.is_some());
                    entries += 1;
                    tracker.in_hand[seat]
                }
            };
            tracker.partings[seat] += 1;
            if let Some(to) = to {
                tracker.arriving[to] |= could_be;
                tracker.arrivals[to] += 1;
                self.has_gifts = true;
            }
            if let Event::Give { delivers: true, .. } = event {
                for seat in hidden_hands {
                    tracker.in_hand[seat] |= tracker.arriving[seat];
                    self.needs[seat] += tracker.arrivals[seat];
                }
                (tracker.arriving, tracker.arrivals, self.in_transit) = Default::default();
                // The gifts of one round come together, so they are the latest entries.
                entries -= std::mem::take(&mut undelivered);
                put_down.retain(|&(entry, _)| entry < entries);
            }
        }
        let table = &position.table;
        if self.has_gifts {
            game.seats().iter().for_each(|seat| self.unseen -= table.incoming(seat));
        }
        if !self.strays.is_empty() {
            self.strays -= table.played | table.discards | view.hand();
            self.unseen |= self.strays;
        }
        if !self.strays.is_empty() {
            self.put_down = vec![CardSet::EMPTY; entries as usize];
            put_down.into_iter().for_each(|(entry, cards)| self.put_down[entry as usize] = cards);
        }
        tracker.in_hand
    }

    #[inline(always)]
    fn read_plays<G: Hidden>(&mut self, game: &G, view: &View<G>, hidden_hands: SeatSet) {
        let table = &view.position.table;
        let mut turn =
            Turn { trick: None, played: CardSet::EMPTY, ..Turn::at(game.trick_rules(), table) };
        for (seat, card) in view.history.last_plays(table.played.len()) {
            if hidden_hands.contains(seat) {
                self.needs[seat] -= 1;
                let allowed = &mut self.allowed[seat];
                *allowed -= turn.rules_out(card, *allowed);
            }
            self.played[seat] = self.played[seat].with(card);
            let trick = OpenTrick::after(turn.trick, turn.order, seat, card);
            turn.trick = (table.active.after(seat) != trick.leader).then_some(trick);
            turn.played = turn.played.with(card);
        }
    }

    /// These clues and that `seat` holds `card`, unless they plainly deny it.
    pub(super) fn with_card(mut self, seat: Seat, card: Card) -> Option<Clues> {
        if !self.held[seat].contains(card) {
            self.allowed[seat].contains(card).then_some(())?;
            self.needs[seat] = self.needs[seat].checked_sub(1)?;
            self.held[seat] = self.held[seat].with(card);
            self.unseen = self.unseen.without(card);
            self.allowed = PerSeat(self.allowed.0.map(|cards| cards.without(card)));
        }
        Some(self)
    }

    /// How many more of the cards of `holding` than its known ones `seat` must have; none if the
    /// known ones are too many.
    pub(super) fn still_owed(&self, seat: Seat, holding: Holding) -> Option<usize> {
        let known = (self.held[seat] & holding.cards).len();
        holding.number.checked_sub(known).or((!holding.is_exact).then_some(0))
    }

    /// Every place for unseen cards, but for those that can have whatever the others leave. None if
    /// the clues plainly contradict each other.
    #[inline]
    pub(super) fn places(&self) -> Option<Vec<Place>> {
        let mut places = Vec::with_capacity(MAX_SEATS);
        let mut add = |slot, needs: usize, allowed| {
            if needs > 0 {
                places.push(Place { slot, needs: needs as u8, allowed });
            }
        };
        let needy = (0..MAX_SEATS).map(|seat| u8::from(self.needs.0[seat] > 0) << seat).sum();
        for seat in
            SeatSet::from_bits(needy) | self.holdings.iter().map(|&(seat, _)| seat).collect()
        {
            let (mut needs, mut allowed) = (usize::from(self.needs[seat]), self.allowed[seat]);
            if let Some(&(_, holding)) = self.holdings.iter().rfind(|&&(holder, _)| holder == seat)
            {
                let owed = self.still_owed(seat, holding)?;
                add(Slot::hand(seat), owed, allowed & holding.cards);
                needs = needs.checked_sub(owed)?;
                if holding.is_exact {
                    allowed -= holding.cards;
                }
            }
            add(Slot::hand(seat), needs, allowed);
        }
        if !self.strays.is_empty() {
            let others = self.unseen - self.strays;
            for (entry, &strays) in self.put_down.iter().enumerate() {
                add(Slot::put_down(entry), 1, others | (strays & self.unseen));
            }
            let in_hands: usize = self.needs.0.iter().map(|&needs| usize::from(needs)).sum();
            add(Slot::STOCK, self.unseen.len() - in_hands - self.put_down.len(), others);
        }
        Some(places)
    }
}

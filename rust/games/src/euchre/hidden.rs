//! Euchre shows the upcard, which the dealer may take up, and a player who goes under sees the kitty.

use forehand_core::{Call, CardSet, PerSeat, Position, Rng, Seat, StockPiles, View};
use forehand_search::sample::{Hidden, Holding, Pack, Sight};

use super::*;

/// The place of the upcard in `SIGHTS` and in the stock. The kitty comes next in both.
const UPCARD: usize = 0;

fn low_cards(number: usize) -> Holding {
    Holding { cards: LOW_CARDS, number, is_exact: false }
}

impl Euchre {
    /// Whether a lone maker has been given a card by the partner.
    #[inline]
    fn has_gift(&self, details: &Details) -> bool {
        self.partners_best && details.alone && details.stage >= Stage::MakerDiscard
    }
}

impl Hidden for Euchre {
    const SIGHTS: &'static [Sight] = &[
        Sight { name: "upcard", size: Some(1), when: "the cards are dealt" },
        Sight { name: "draw", size: Some(UNDER_CARDS), when: "that seat has gone under" },
    ];

    fn has_sight(&self, index: usize) -> bool {
        index == UPCARD || self.go_under
    }

    fn sight(view: &View<Euchre>, index: usize) -> Option<CardSet> {
        let details = &view.position.details;
        if index == UPCARD {
            Some(CardSet::of(details.upcard))
        } else {
            (details.kitty_taker() == Some(view.seat)).then_some(details.kitty)
        }
    }

    fn place(index: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(index)
    }

    #[inline]
    fn face_up(position: &Position<Euchre>) -> CardSet {
        CardSet::of(position.details.upcard)
    }

    #[inline]
    fn shown(&self, Position { table, details }: &Position<Euchre>, seat: Seat) -> CardSet {
        let may_be_discard = self.discard_upcard && details.stage > Stage::DealerDiscard;
        let may_be_second =
            self.has_gift(details) && table.declarer == Some(seat) && details.stage == Stage::Play;
        let is_kept =
            details.took_upcard && seat == table.dealer && !may_be_discard && !may_be_second;
        CardSet::EMPTY.with_if(details.upcard, is_kept)
    }

    #[inline]
    fn may_part_with(
        &self,
        Position { table, details }: &Position<Euchre>,
        seat: Seat,
        earlier: usize,
    ) -> CardSet {
        let is_first = earlier == if details.under == Some(seat) { UNDER_CARDS } else { 0 };
        let may_go =
            details.took_upcard && seat == table.dealer && (self.discard_upcard || !is_first);
        CardSet::EMPTY.with_if(details.upcard, may_go)
    }

    fn call_needs(&self, position: &Position<Euchre>, call: Call) -> Option<Holding> {
        (call == UNDER && position.details.stage == Stage::GoingUnder)
            .then_some(low_cards(UNDER_CARDS))
    }

    #[inline]
    fn holding(
        &self,
        Position { table, details }: &Position<Euchre>,
        seat: Seat,
        _: CardSet,
    ) -> Option<Holding> {
        let is_burying = details.stage == Stage::Burying && seat == table.turn;
        is_burying.then(|| low_cards(UNDER_CARDS - table.discards.len()))
    }

    #[inline]
    fn skips_replay(view: &View<Euchre>) -> bool {
        !view.game.has_gift(&view.position.details)
    }

    /// A lone maker's gift may have been any of the cards that it then had, whichever they were.
    fn gives_all_clues(_: &View<Euchre>) -> bool {
        true
    }

    #[inline]
    fn restore(
        position: &mut Position<Euchre>,
        view: &View<Euchre>,
        played: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        if !view.game.go_under {
            return;
        }
        let Position { table, details } = position;
        details.kitty = match details.kitty_taker() {
            None => rest.take(UNDER_CARDS, rng),
            // Any three of the five cards that the player then had could have been drawn.
            Some(seat) if seat != view.seat => {
                let discard = if seat == table.dealer {
                    table.discards - view.position.table.discards
                } else {
                    CardSet::EMPTY
                };
                let cards = (table.hands[seat] | played[seat] | discard).without(details.upcard);
                Pack::choose(cards, UNDER_CARDS, rng)
            }
            _ => return,
        };
    }

    #[inline]
    fn undo_draws(position: &Position<Euchre>, hands: &mut PerSeat<CardSet>) -> StockPiles {
        let (Position { table, details }, mut stock) = (position, StockPiles::default());
        (stock[0], stock[1]) = (CardSet::of(details.upcard), details.kitty);
        hands[table.dealer] -= stock[0];
        if let Some(seat) = details.kitty_taker() {
            hands[seat] -= details.kitty;
        }
        stock
    }
}

//! The toy's fast paths: all its clues, the search for tricks, and a tensor.

use forehand_core::{Call, CardSet, Game, PerSeat, Position, Rng, Seat, SeatSet, StockPiles, View};

use super::rules::{CLAIM, CLAIMING, HEARTS, NO_HEARTS, Stage};
use super::{Fast, Toy};
use crate::learn::tensor::{Features, Opening};
use crate::sample::{Hidden, Holding, Pack, Sight};
use crate::solve::ladder::Question;
use crate::solve::{Answer, Solvable, Solver, tricks};

const A_CLAIMING_CARD: Holding = Holding { cards: CLAIMING, number: 1, is_exact: false };

fn hearts(number: usize) -> Holding {
    Holding { cards: HEARTS, number, is_exact: true }
}

impl Hidden for Toy<Fast> {
    const SIGHTS: &'static [Sight] = &[
        Sight { name: "upcard", size: Some(1), when: "the cards are dealt" },
        Sight { name: "draw", size: Some(1), when: "that seat claims" },
    ];

    fn sight(view: &View<Self>, index: usize) -> Option<CardSet> {
        let details = &view.position.details;
        Some([details.upcard, details.draw][index]).filter(|cards| !cards.is_empty())
    }

    fn place(index: usize, _: Seat, _: Seat) -> Option<usize> {
        Some(index)
    }

    fn face_up(position: &Position<Self>) -> CardSet {
        position.details.upcard
    }

    fn shown(&self, Position { table, details }: &Position<Self>, seat: Seat) -> CardSet {
        if details.stage == Stage::Upcard && seat == table.dealer {
            details.upcard
        } else {
            CardSet::EMPTY
        }
    }

    fn may_part_with(&self, position: &Position<Self>, seat: Seat, earlier: usize) -> CardSet {
        let has_taken = self.upcard == "before" && earlier == 0
            || self.upcard == "after" && earlier == self.gifts;
        if has_taken && seat == position.table.dealer {
            position.details.upcard
        } else {
            CardSet::EMPTY
        }
    }

    fn call_needs(&self, position: &Position<Self>, call: Call) -> Option<Holding> {
        match position.details.stage {
            Stage::Claim => (call == CLAIM).then_some(A_CLAIMING_CARD),
            Stage::Count => call.index().checked_sub(NO_HEARTS.index()).map(hearts),
            _ => None,
        }
    }

    fn holding(
        &self,
        Position { table, details }: &Position<Self>,
        seat: Seat,
        played: CardSet,
    ) -> Option<Holding> {
        let holding = match details.stage {
            Stage::Shed => Some(A_CLAIMING_CARD),
            _ => details
                .hearts
                .map(usize::from)
                .and_then(|number| number.checked_sub((played & HEARTS).len()))
                .map(hearts),
        };
        holding.filter(|_| seat == table.eldest())
    }

    fn skips_replay(view: &View<Self>) -> bool {
        !view.position.details.took_draw && !view.position.details.took_upcard
    }

    fn restore(
        position: &mut Position<Self>,
        _: &View<Self>,
        _: &PerSeat<CardSet>,
        rest: &mut Pack,
        rng: &mut Rng,
    ) {
        position.details.draw = rest.take(1, rng);
    }

    fn undo_draws(position: &Position<Self>, _: &mut PerSeat<CardSet>) -> StockPiles {
        let mut piles = StockPiles::default();
        (piles[0], piles[1]) = (position.details.upcard, position.details.draw);
        piles
    }
}

impl Solvable for Toy<Fast> {
    fn solve_payoff(
        &self,
        position: &Position<Self>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let groups: Vec<_> = self.seats().iter().map(SeatSet::of).collect();
        tricks::payoff(self, position, &groups, question, solver)
    }
}

impl Features for Toy<Fast> {
    fn opening(&self) -> Opening {
        Opening {
            calls: 2,
            discards: 2,
            gifts: self.gifts,
            has_blind_seats: self.is_blind,
            has_no_trump: true,
        }
    }

    fn score_scale(&self) -> i64 {
        10
    }
}

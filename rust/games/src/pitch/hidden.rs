//! Pitch remembers who held each card, for High and Low. A seat sees the cards that it draws, and
//! hears how many the others set aside.

use std::sync::Arc;

use forehand_core::{
    Action, CardSet, Context, DealError, Fact, Game, PerSeat, Phase, Position, Rng, Seat, View,
};
use forehand_search::sample::{Account, Clues, DealSource, Hidden, Pack, Sight};

use super::redeal::Redeal;
use super::*;

const DRAW: Sight = Sight { name: "draw", size: None, when: "trump is named" };
const SET_ASIDE: &str = "set_aside";
/// The cards that the declarer has burnt, with the one that is due if it is that seat's turn to
/// burn. The actions alone may not tell a burn from the first lead.
const BURNS: &str = "burns";

impl Hidden for Pitch {
    const BEFORE_COUNTS: &'static str = "no cards have been drawn";
    const SIGHTS: &'static [Sight] = &[DRAW];

    fn has_sight(&self, _: usize) -> bool {
        self.has_draw
    }

    fn sight(view: &View<Pitch>, _: usize) -> Option<CardSet> {
        view.game.has_drawn(&view.position.table).then_some(view.position.details.drawn)
    }

    fn counts(view: &View<Pitch>) -> Vec<(&'static str, Option<Fact>)> {
        let (game, Position { table, details }) = (&view.game, &view.position);
        let declarer = table.declarer.filter(|_| game.has_drawn(table));
        let mut counts = Vec::new();
        if game.has_draw {
            let each = |seat| Fact::Number(details.set_aside[seat].into());
            counts.push((SET_ASIDE, declarer.map(|_| Fact::per_seat(game.players(), each))));
        }
        if game.is_ten_point() {
            let burns = |seat| {
                details.holders.share(seat, table.discards).len()
                    + usize::from(table.phase == Phase::Discard && table.turn == seat)
            };
            counts.push((BURNS, declarer.map(|seat| Fact::Number(burns(seat) as i64))));
        }
        counts
    }

    #[inline]
    fn has_deal_source(view: &View<Pitch>) -> bool {
        view.game.has_drawn(&view.position.table)
    }

    fn deal_source(view: &View<Pitch>, clues: &Clues) -> Option<Arc<dyn DealSource>> {
        Some(Arc::new(Redeal::new(view, clues)?))
    }

    /// Unless it is told, the declarer burnt as few cards as will fit.
    fn readings(&self, account: &Account) -> Vec<Account> {
        let auction = account
            .actions
            .get(..=self.players())
            .filter(|_| self.is_ten_point() && account.count(BURNS).is_none());
        let fewest = || {
            let bids = auction?[..self.players()]
                .iter()
                .rposition(|&call| call != Some(Action::Call(PASS)))?;
            let declarer = Context::for_deal(self, &account.context)
                .ok()?
                .dealer
                .plus((bids + 1) % self.players(), self.players());
            let set_aside =
                usize::try_from(*account.count(SET_ASIDE)?.get(declarer.index())?).ok()?;
            Some((self.hand_size() - TRICKS).saturating_sub(set_aside) as i64)
        };
        let with_burns = |burns| {
            let mut reading = account.clone();
            reading.counts.push((BURNS.into(), vec![burns]));
            reading
        };
        fewest()
            .map_or_else(Vec::new, |fewest| (fewest..=MAX_BURNS as i64).map(with_burns).collect())
    }

    fn amend(view: &mut View<Pitch>, account: &Account) -> Result<(), DealError> {
        let (game, viewer) = (view.game, view.seat);
        if !view.position.table.played.is_empty() {
            return Ok(());
        } else if view.position.table.discards.is_empty() {
            take_draw(view, account)?;
        }
        let burns = match account.count(BURNS) {
            None => 0,
            Some(&[burns]) if (0..=MAX_BURNS as i64).contains(&burns) => burns as usize,
            Some(_) => {
                return Err(DealError::Rule(format!(
                    "{BURNS} must be a number from 0 to {MAX_BURNS}"
                )));
            }
        };
        let Position { table, details } = &mut view.position;
        game.burn_or_lead(table, |table, seat| {
            let burnt = details.holders.share(seat, table.discards).len();
            if seat == viewer {
                holds_too_many(table, seat)
            } else if table.declarer == Some(seat) {
                burnt < burns
            } else {
                game.hand_size() - usize::from(details.set_aside[seat]) > TRICKS + burnt
            }
        });
        Ok(())
    }

    #[inline]
    fn skips_replay(view: &View<Pitch>) -> bool {
        !view.game.has_draw
    }

    fn gives_all_clues(_: &View<Pitch>) -> bool {
        true
    }

    #[inline]
    fn restore(
        position: &mut Position<Pitch>,
        _: &View<Pitch>,
        _: &PerSeat<CardSet>,
        _: &mut Pack,
        _: &mut Rng,
    ) {
        position.details.holders.add_hands(&position.table.hands);
    }
}

/// Puts the draw that `account` tells of in place of the one that `view` has.
fn take_draw(view: &mut View<Pitch>, account: &Account) -> Result<(), DealError> {
    let (game, seat, Position { table, details }) = (view.game, view.seat, &mut view.position);
    let (trump, declarer) = table.trump().zip(table.declarer).expect("trump has been named");
    let missing = |keyword, reason| DealError::Missing { place: String::new(), keyword, reason };
    let counts = account.count(SET_ASIDE).ok_or_else(|| {
        missing(SET_ASIDE, "everyone sees how many cards each seat sets aside".into())
    })?;
    let (players, size) = (game.players(), game.hand_size());
    let own = (view.dealt - game.trumps(trump)).len();
    if counts.len() != players {
        return Err(DealError::NotPerSeat { what: SET_ASIDE, given: counts.len(), players });
    } else if !counts.iter().all(|count| (0..=size as i64).contains(count)) {
        return Err(DealError::Rule(format!("each count of {SET_ASIDE} must be from 0 to {size}")));
    } else if counts[seat.index()] != own as i64 {
        return Err(DealError::Rule(format!(
            "{SET_ASIDE} must be {own} for {seat}, whose hand has that many cards that are not trumps"
        )));
    }
    details.set_aside = PerSeat::from_fn(players, |seat: Seat| counts[seat.index()] as u8);
    let (drawn, due) =
        (account.sight(DRAW.name), game.draw_sizes(declarer, &details.set_aside)[seat]);
    if drawn.is_empty() && due > 0 {
        return Err(missing(DRAW.name, format!("{seat} sees the cards that it draws")));
    } else if drawn.len() != due {
        return Err(DealError::Rule(format!(
            "{seat} draws {}, and draw has {}",
            forehand_core::text::count(due as u8, "card"),
            drawn.len()
        )));
    } else if let Some(card) = (drawn & view.dealt).first() {
        return Err(DealError::Repeated(card));
    }
    table.hands[seat] = game.hand_after_draw(table, seat, view.dealt, drawn);
    (details.drawn, details.holders) = (drawn, Holders::default());
    details.holders.add(seat, table.hands[seat] | drawn);
    Ok(())
}

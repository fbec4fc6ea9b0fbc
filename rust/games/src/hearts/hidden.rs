//! In Hearts, being on lead to the first trick shows who holds the lowest club. The actions do not say
//! who that is, so an account of a deal may have to.

use forehand_core::{Action, CardSet, DealError, Fact, Game, Phase, Position, Seat, Table, View};
use forehand_search::sample::{Account, Hidden};

use super::*;

const LEADER: &str = "leader";

#[inline]
fn awaits_first_lead(table: &Table) -> bool {
    table.phase == Phase::Play && table.played.is_empty()
}

/// The first leader, if the viewer has played to the first trick in `account`.
fn leader_by_own_play(view: &View<Hearts>, account: &Account) -> Option<Seat> {
    let players = view.game.players();
    let mut first_trick = account.actions.iter().skip(view.history.len()).take(players);
    let is_own =
        |action: &_| matches!(action, &Some(Action::Card(card)) if view.hand().contains(card));
    first_trick.position(is_own).map(|place| view.seat.plus(players - place, players))
}

impl Hidden for Hearts {
    const BEFORE_COUNTS: &'static str = "the cards are still being passed";

    fn counts(view: &View<Hearts>) -> Vec<(&'static str, Option<Fact>)> {
        let table = &view.position.table;
        let has_led = view.history.plays().next().map(|(seat, _)| seat);
        vec![(LEADER, has_led.or(awaits_first_lead(table).then_some(table.turn)).map(Fact::Seat))]
    }

    #[inline]
    fn shown(&self, Position { table, .. }: &Position<Hearts>, seat: Seat) -> CardSet {
        CardSet::EMPTY.with_if(self.lowest_club(), awaits_first_lead(table) && seat == table.turn)
    }

    #[inline]
    fn needs_amending(view: &View<Hearts>) -> bool {
        awaits_first_lead(&view.position.table)
    }

    fn amend(view: &mut View<Hearts>, account: &Account) -> Result<(), DealError> {
        let (game, seat, club) = (view.game, view.seat, view.game.lowest_club());
        let told = match account.count(LEADER) {
            None => None,
            Some(&[leader]) => Some(game.seat(leader)?),
            Some(_) => return Err(DealError::Rule(format!("{LEADER} must be one seat"))),
        };
        // A viewer who has had the card knows where it is, and then so do the made-up cards.
        let is_known = (view.dealt | view.hand()).contains(club);
        let leader = match (told, view.position.table.turn) {
            (Some(told), holder) if is_known && told != holder => {
                return Err(DealError::Rule(format!(
                    "{holder} holds {club}, so {told} cannot lead"
                )));
            }
            (_, holder) if is_known => holder,
            (Some(told), _) if told == seat => {
                return Err(DealError::Rule(format!(
                    "{seat} does not hold {club}, so cannot lead"
                )));
            }
            (Some(told), _) => told,
            (None, _) => leader_by_own_play(view, account)
                .filter(|&leader| leader != seat)
                .ok_or_else(|| DealError::Missing {
                    place: String::new(),
                    keyword: LEADER,
                    reason: format!(
                        "{seat} sees who is to lead {club}, which the actions do not say"
                    ),
                })?,
        };
        view.position.table.turn = leader;
        Ok(())
    }

    #[inline]
    fn skips_replay(_: &View<Hearts>) -> bool {
        true
    }
}

//! The smallest game that can be written, for the examples in these docs.

use crate::{
    ACE_HIGH, CallSet, CardSet, Context, Contract, Dealing, EventSlot, Game, OptionError, Options,
    Position, Rank, Scores, Seat, Stock, Table, TrickRules,
};

/// Two players have one ace each, and whoever takes the trick scores 1.
///
/// ```
/// # use forehand_core::{Game, example::HighCard};
/// assert_eq!(HighCard.actions().len(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HighCard;

impl Game for HighCard {
    type Details = ();
    type Carry = ();
    type Events = [EventSlot; 2];

    const NAME: &'static str = "high_card";
    const CALLS: &'static [&'static str] = &[];

    fn from_options(_: &Options<'_>) -> Result<HighCard, OptionError> {
        Ok(HighCard)
    }

    fn players(&self) -> usize {
        2
    }

    fn team_count(&self) -> usize {
        2
    }

    fn deck(&self) -> CardSet {
        CardSet::rank(Rank::Ace)
    }

    fn calls(&self) -> CallSet {
        CallSet::EMPTY
    }

    fn trick_rules(&self) -> TrickRules {
        TrickRules::following(&ACE_HIGH)
    }

    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(1, &[])
    }

    fn start(&self, table: &mut Table, _: &Stock<'_>, _: &Context<HighCard>) {
        table.contract = Contract::NoTrump;
        table.begin_play(table.eldest(), 1);
    }

    fn points(&self, position: &Position<HighCard>) -> Scores {
        Scores::from_fn(2, |seat| position.table.tricks[seat].into())
    }

    fn conceal(&self, _: &Position<HighCard>, _: Seat) {}
}

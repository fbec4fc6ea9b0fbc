//! The cards of Hearts, the passing, and how deals make a match.

use forehand_core::{
    ACE_HIGH, CallSet, Card, CardGroup, CardSet, Context, Contract, DealError, Dealing,
    Destination, EventSlot, Fact, Facts, Game, LeadBan, OptionError, OptionSpec, Options, Phase,
    Position, Rank, ScoreLine, Scores, Seat, SeatSet, Stock, Suit, Table, TrickRules, leaders,
};

use super::*;
use crate::common::check_unwon;

/// The cards that each player passes.
pub const PASSED: u8 = 3;

const TWO_OF_CLUBS: Card = Card::new(Rank::Two, Suit::Clubs);
const THREE_OF_CLUBS: Card = Card::new(Rank::Three, Suit::Clubs);
const TWO_OF_DIAMONDS: Card = Card::new(Rank::Two, Suit::Diamonds);

/// Where each player's cards go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Left,
    Right,
    Across,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// The deal's place in the cycle of passes.
    pub number: u8,
    /// The cards given so far.
    pub gifts: u8,
}

impl Hearts {
    #[inline]
    pub fn hand_size(&self) -> u8 {
        match self.players {
            3 => 17,
            4 => 13,
            _ => 10,
        }
    }

    /// The card that is led to the first trick.
    #[inline]
    pub fn lowest_club(&self) -> Card {
        if self.players == 5 { THREE_OF_CLUBS } else { TWO_OF_CLUBS }
    }

    /// The cards after any of which hearts are broken.
    #[inline]
    fn breakers(&self) -> CardSet {
        HEARTS.with_if(QUEEN, self.queen_breaks)
    }

    /// Where cards are passed in the deal with this `number`, if they are.
    #[inline]
    pub fn direction(&self, number: u8) -> Option<Direction> {
        match number {
            _ if !self.passing => None,
            0 => Some(Direction::Left),
            1 => Some(Direction::Right),
            2 if self.players == 4 => Some(Direction::Across),
            _ => None,
        }
    }

    /// How many places to the left cards are passed in the deal with this `number`; 0 if none are.
    #[inline]
    pub fn pass_distance(&self, number: u8) -> usize {
        match self.direction(number) {
            Some(Direction::Left) => 1,
            Some(Direction::Right) => self.players() - 1,
            Some(Direction::Across) => 2,
            None => 0,
        }
    }

    #[inline]
    pub(super) fn begin_play(&self, table: &mut Table) {
        let holder =
            self.seats().iter().find(|&seat| table.hands[seat].contains(self.lowest_club()));
        table.begin_play(holder.expect("the whole deck is dealt"), self.hand_size());
    }
}

impl Game for Hearts {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 65];

    const NAME: &'static str = "hearts";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[];
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options<'_>) -> Result<Hearts, OptionError> {
        Ok(Hearts::read(options))
    }

    #[inline(always)]
    fn usual(self) -> Hearts {
        Hearts { players: 4, ..self }
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        self.players()
    }

    #[inline]
    fn deck(&self) -> CardSet {
        match self.players {
            3 => CardSet::STANDARD.without(TWO_OF_DIAMONDS),
            4 => CardSet::STANDARD,
            _ => CardSet::STANDARD.without(TWO_OF_DIAMONDS).without(TWO_OF_CLUBS),
        }
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::EMPTY
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            lead_ban: self.break_hearts.then_some(LeadBan {
                cards: CardGroup::These(HEARTS),
                until: CardGroup::These(self.breakers()),
            }),
            first_lead: Some(CardGroup::These(CardSet::of(self.lowest_club()))),
            first_trick_ban: self.clean_first_trick.then_some(CardGroup::These(PENALTY_CARDS)),
            ..TrickRules::following(&ACE_HIGH)
        }
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing::new(self.hand_size().into(), &[])
    }

    #[inline]
    fn cycle(&self) -> u8 {
        if self.players == 4 { 4 } else { 3 }
    }

    #[inline]
    fn max_tricks(&self) -> u8 {
        self.hand_size()
    }

    #[inline]
    fn start(&self, table: &mut Table, _: &Stock<'_>, context: &Context<Hearts>) -> Details {
        table.contract = Contract::NoTrump;
        match self.direction(context.number) {
            Some(_) => table.phase = Phase::Discard,
            None => self.begin_play(table),
        }
        Details { number: context.number, gifts: 0 }
    }

    #[inline]
    fn destination(&self, Position { table, details }: &Position<Hearts>) -> Destination {
        Destination::Seat(table.turn.plus(self.pass_distance(details.number), self.players()))
    }

    #[inline]
    fn after_discard(&self, Position { table, details }: &mut Position<Hearts>) {
        details.gifts += 1;
        if details.gifts == PASSED * self.players {
            table.deliver();
            self.begin_play(table);
        } else if details.gifts.is_multiple_of(PASSED) {
            table.pass_turn();
        }
    }

    #[inline]
    fn points(&self, position: &Position<Hearts>) -> Scores {
        let taken = &position.table.taken;
        self.points_of(|seat| penalty(taken[seat]), |seat| taken[seat].contains(JACK))
    }

    fn explain(&self, position: &Position<Hearts>) -> Vec<ScoreLine> {
        self.score_lines(&position.table)
    }

    fn outcome(&self, position: &Position<Hearts>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    fn facts(&self, Position { table, details }: &Position<Hearts>) -> Facts {
        let direction = self.direction(details.number).map(|direction| match direction {
            Direction::Left => "left",
            Direction::Right => "right",
            Direction::Across => "across",
        });
        let penalties = |seat| Fact::Number(penalty_taken(table, seat).into());
        vec![
            ("number", Fact::Number(details.number.into())),
            ("passing_to", direction.map_or(Fact::None, Fact::Text)),
            ("hearts_broken", Fact::Flag(table.played.meets(self.breakers()))),
            ("penalties", Fact::per_seat(self.players(), penalties)),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Hearts>, _: Seat) -> Details {
        position.details
    }

    fn check_match(&self, context: &Context<Hearts>) -> Result<(), DealError> {
        check_unwon(self.has_won(&context.scores), self.target.into())
    }

    fn winners(&self, _: &Position<Hearts>, _: &Scores, after: &Scores) -> SeatSet {
        self.has_won(after)
    }
}

impl Hearts {
    /// Who has won the match with these `scores`.
    fn has_won(&self, scores: &Scores) -> SeatSet {
        let is_over = self.seats().iter().any(|seat| scores[seat] <= -i64::from(self.target));
        if is_over { leaders(scores, self.seats()) } else { SeatSet::EMPTY }
    }
}

//! The hands of Oh Hell, its upcard and its bids.

use forehand_core::{
    ACE_HIGH, Action, Call, CallSet, Card, CardSet, Context, Contract, Dealing, EventSlot, Fact,
    Facts, Game, OptionError, OptionSpec, Options, PerSeat, Position, ScoreLine, Scores, Seat,
    Stock, SuitExchange, Table, TrickRules, text,
};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// The deal's place in the cycle of hands.
    pub number: u8,
    pub hand_size: u8,
    /// None in a deal with no stock.
    pub upcard: Option<Card>,
    pub bids: PerSeat<Option<u8>>,
}

impl Details {
    /// The sum of the bids so far.
    #[inline]
    pub fn total_bid(&self) -> u8 {
        self.bids.0.iter().map(|bid| bid.unwrap_or(0)).sum()
    }
}

#[inline]
pub const fn bid(tricks: u8) -> Call {
    Call::new(tricks as usize)
}

impl OhHell {
    /// The cards that each player gets in the deal with this `number`.
    #[inline]
    pub fn hand_size(&self, number: u8) -> u8 {
        let from_middle = number.abs_diff(self.max_cards - 1);
        match self.sequence {
            Sequence::DownUp | Sequence::Down => 1 + from_middle,
            Sequence::UpDown | Sequence::Up => self.max_cards - from_middle,
        }
    }
}

impl Game for OhHell {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 56];

    const NAME: &'static str = "oh_hell";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "bid0", "bid1", "bid2", "bid3", "bid4", "bid5", "bid6", "bid7", "bid8", "bid9", "bid10",
        "bid11", "bid12", "bid13",
    ];

    fn from_options(options: &Options<'_>) -> Result<OhHell, OptionError> {
        OhHell::read(options)
    }

    #[inline(always)]
    fn usual(self) -> OhHell {
        OhHell { players: 4, ..self }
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
        CardSet::STANDARD
    }

    #[inline]
    fn calls(&self) -> CallSet {
        CallSet::span(bid(0), bid(self.max_cards))
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules::following(&ACE_HIGH)
    }

    #[inline]
    fn dealing(&self, number: u8) -> Dealing {
        let hand = usize::from(self.hand_size(number));
        Dealing::new(hand, if hand * self.players() < self.deck().len() { &[1] } else { &[] })
    }

    #[inline]
    fn cycle(&self) -> u8 {
        match self.sequence {
            Sequence::DownUp | Sequence::UpDown => 2 * self.max_cards - 1,
            Sequence::Down | Sequence::Up => self.max_cards,
        }
    }

    #[inline]
    fn max_tricks(&self) -> u8 {
        self.max_cards
    }

    fn match_deals(&self) -> u32 {
        self.cycle().into()
    }

    #[inline]
    fn start(&self, table: &mut Table, stock: &Stock<'_>, context: &Context<OhHell>) -> Details {
        let (number, upcard) = (context.number, stock.piles[0].first());
        table.contract = upcard.and_then(Card::suit).map_or(Contract::NoTrump, Contract::Trump);
        Details { number, hand_size: self.hand_size(number), upcard, bids: PerSeat::default() }
    }

    #[inline]
    fn legal_calls(&self, Position { table, details }: &Position<OhHell>) -> CallSet {
        let bids = CallSet::span(bid(0), bid(details.hand_size));
        if !self.hook || table.turn != table.dealer {
            return bids;
        }
        details
            .hand_size
            .checked_sub(details.total_bid())
            .map_or(bids, |rest| bids.without(bid(rest)))
    }

    #[inline]
    fn call_unchecked(&self, Position { table, details }: &mut Position<OhHell>, call: Call) {
        details.bids[table.turn] = Some(call.index() as u8);
        if table.turn == table.dealer {
            table.begin_play(table.eldest(), details.hand_size);
        } else {
            table.pass_turn();
        }
    }

    fn objection(&self, position: &Position<OhHell>, action: Action) -> String {
        let size = position.details.hand_size;
        if action > Action::Call(bid(size)) {
            format!("this deal has only {}", text::count(size, "trick"))
        } else {
            format!("the dealer may not make the bids add up to {size} (hook)")
        }
    }

    #[inline]
    fn points(&self, Position { table, details }: &Position<OhHell>) -> Scores {
        Scores::from_fn(self.players(), |seat| {
            self.points_of(details.bids[seat].unwrap_or(0), table.tricks[seat])
        })
    }

    fn explain(&self, position: &Position<OhHell>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<OhHell>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    fn is_symmetric_under(&self, _: SuitExchange) -> bool {
        true
    }

    fn facts(&self, Position { details, .. }: &Position<OhHell>) -> Facts {
        vec![
            ("number", Fact::Number(details.number.into())),
            ("hand_size", Fact::Number(details.hand_size.into())),
            ("upcard", details.upcard.map_or(Fact::None, Fact::Card)),
            ("bids", Fact::per_seat(self.players(), |seat| Fact::number(details.bids[seat]))),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<OhHell>, _: Seat) -> Details {
        position.details
    }
}

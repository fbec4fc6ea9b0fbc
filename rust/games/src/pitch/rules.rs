//! The calls of Auction Pitch, and how a deal and a match go on.

use forehand_core::{
    Action, Call, CallSet, Card, CardGroup, CardSet, Context, Contract, DealError, Dealing,
    Destination, EventSlot, Fact, Facts, Game, OptionError, OptionSpec, Options, PerSeat, Phase,
    Position, ScoreLine, Scores, Seat, SeatSet, Stock, Suit, SuitExchange, Table, TrickRules,
};

use super::score::POINTS;
use super::*;
use crate::common::{at_target, check_unwon};

/// The tricks in a deal, and so the cards in a hand at the first lead.
pub const TRICKS: usize = 6;

/// With the option `smudge`, the bid for all four points and every trick.
pub const SMUDGE: u8 = 5;
/// The bid that ranks above every number.
pub const MOON: u8 = 11;

pub const fn bid(points: u8) -> Call {
    Call::new(points as usize)
}

/// The call that names `suit`.
pub const fn name(suit: Suit) -> Call {
    Call::new(MOON as usize + 1 + suit.index())
}

const SUIT_CALLS: CallSet = CallSet::span(name(Suit::Clubs), name(Suit::Spades));
const NO_STOCK: [Card; MAX_DRAWN] = [Card::BIG_JOKER; MAX_DRAWN];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    /// The highest bid so far, and who made it.
    pub bid: Option<(u8, Seat)>,
    /// They decide High and Low, and who scores a burnt card.
    pub holders: Holders,
    /// The top of the stock, in a game with the draw.
    pub stock: [Card; MAX_DRAWN],
    /// The cards taken from the stock. A view has only its own seat's.
    pub drawn: CardSet,
    /// How many cards each seat set aside before it drew.
    pub set_aside: PerSeat<u8>,
}

impl Pitch {
    #[inline]
    fn bids(&self) -> CallSet {
        let most = if self.smudge { SMUDGE } else { self.points };
        CallSet::span(bid(self.min_bid), bid(most)).with_if(bid(MOON), self.moon)
    }

    #[inline(never)]
    fn name_trump(&self, position: &mut Position<Pitch>, call: Call) {
        let trump = Suit::ALL[call.index() - name(Suit::Clubs).index()];
        position.table.contract = Contract::Trump(trump);
        if self.has_draw {
            self.draw(position, position.table.turn, trump);
        }
        self.burn_or_lead(&mut position.table, holds_too_many);
    }
}

impl Game for Pitch {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 57];

    const NAME: &'static str = "pitch";
    const OPTIONS: &'static [OptionSpec] = super::options::SPECS;
    const CALLS: &'static [&'static str] = &[
        "pass", "bid1", "bid2", "bid3", "bid4", "bid5", "bid6", "bid7", "bid8", "bid9", "bid10",
        "moon", "clubs", "diamonds", "hearts", "spades",
    ];
    const JOKER_OPTION: Option<(&'static str, CardSet)> = Some(("points", CardSet::JOKERS));
    const COUNTS_CARDS: bool = true;

    fn from_options(options: &Options<'_>) -> Result<Pitch, OptionError> {
        Pitch::read(options)
    }

    #[inline(always)]
    fn usual(self) -> Pitch {
        Pitch { points: 4, has_draw: false, moon: false, ..self }
    }

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn team_count(&self) -> usize {
        if self.partnerships { self.players() / 2 } else { self.players() }
    }

    #[inline]
    fn deck(&self) -> CardSet {
        if self.is_ten_point() { CardSet::ALL } else { CardSet::STANDARD }
    }

    #[inline]
    fn calls(&self) -> CallSet {
        self.bids().with(PASS) | if self.names_trump() { SUIT_CALLS } else { CallSet::EMPTY }
    }

    #[inline]
    fn dealing(&self, _: u8) -> Dealing {
        Dealing { is_ordered: self.has_draw, ..Dealing::new(self.hand_size(), &[]) }
    }

    #[inline]
    fn max_tricks(&self) -> u8 {
        TRICKS as u8
    }

    #[inline]
    fn trick_rules(&self) -> TrickRules {
        TrickRules {
            may_trump: !self.must_follow,
            // There are no trumps yet where the lead names them.
            first_lead: self.names_trump().then_some(CardGroup::Trumps),
            lead_names_trump: true,
            ..TrickRules::following(self.ranking())
        }
    }

    #[inline]
    fn start(&self, table: &mut Table, stock: &Stock<'_>, _: &Context<Pitch>) -> Details {
        let (holders, set_aside) = Default::default();
        let mut details =
            Details { bid: None, holders, stock: NO_STOCK, drawn: CardSet::EMPTY, set_aside };
        details.holders.add_hands(&table.hands);
        details.stock.iter_mut().zip(stock.cards).for_each(|(place, &card)| *place = card);
        details
    }

    #[inline]
    fn legal_calls(&self, position: &Position<Pitch>) -> CallSet {
        if position.table.declarer.is_some() {
            return SUIT_CALLS;
        }
        let dealing = position.table.turn == position.table.dealer;
        let Some((highest, _)) = position.details.bid else {
            return self.bids().with_if(PASS, !(dealing && self.dealer_must_bid));
        };
        let least = if dealing && self.dealer_may_steal { highest } else { highest + 1 };
        (self.bids() - CallSet::below(least.into())).with(PASS)
    }

    #[inline]
    fn call_unchecked(&self, position: &mut Position<Pitch>, call: Call) {
        if position.table.declarer.is_some() {
            return self.name_trump(position, call);
        }
        let Position { table, details } = position;
        if call != PASS {
            details.bid = Some((call.index() as u8, table.turn));
        }
        if table.turn != table.dealer {
            table.pass_turn();
        } else if let Some((_, declarer)) = details.bid {
            (table.declarer, table.turn) = (Some(declarer), declarer);
            if !self.names_trump() {
                table.begin_play(declarer, TRICKS as u8);
            }
        } else {
            table.phase = Phase::Over;
        }
    }

    #[inline]
    fn legal_discards(&self, position: &Position<Pitch>) -> CardSet {
        let (hand, trump) = (position.table.hand(), position.table.trump());
        (hand - trump.map_or(CardSet::EMPTY, scoring_set)).or(hand)
    }

    #[inline]
    fn destination(&self, _: &Position<Pitch>) -> Destination {
        Destination::FaceUp
    }

    fn after_discard(&self, position: &mut Position<Pitch>) {
        self.burn_or_lead(&mut position.table, holds_too_many);
    }

    fn objection(&self, position: &Position<Pitch>, action: Action) -> String {
        let Action::Call(call) = action else {
            return "a scoring trump may be burnt only from a hand of nothing else".into();
        };
        let steals = self.dealer_may_steal && position.table.turn == position.table.dealer;
        match position.details.bid {
            _ if position.table.declarer.is_some() => "the declarer must name trump".into(),
            _ if SUIT_CALLS.contains(call) => "trump is named once the auction is over".into(),
            None => "the dealer must bid when all others pass (dealer_must_bid)".into(),
            Some((MOON, _)) if steals => "the dealer's bid must be the moon".into(),
            Some((MOON, _)) => "no bid is higher than the moon".into(),
            Some((highest, _)) if steals => format!("the dealer's bid must be at least {highest}"),
            Some((highest, _)) => format!("a bid must be higher than {highest}"),
        }
    }

    fn odd_card(&self, trump: Suit) -> Option<(Card, &'static str)> {
        (self.points > 4).then_some((off_jack(trump), "the off-jack"))
    }

    #[inline]
    fn points(&self, position: &Position<Pitch>) -> Scores {
        self.points_for(position, self.earned(&self.honours(position)))
    }

    fn explain(&self, position: &Position<Pitch>) -> Vec<ScoreLine> {
        self.score_lines(position)
    }

    fn outcome(&self, position: &Position<Pitch>, seat: Seat) -> &'static str {
        self.outcome_for(position, seat)
    }

    #[inline(always)]
    fn named_suit(call: Call) -> Option<(Call, Suit)> {
        let step = call.index().checked_sub(name(Suit::Clubs).index())?;
        Some((name(Suit::Clubs), Suit::ALL[step]))
    }

    /// Cards that are taken back after a draw go by the order of the suits.
    fn is_symmetric_under(&self, exchange: SuitExchange) -> bool {
        let stock_may_run_out = self.has_draw && 2 * TRICKS * self.players() > self.deck().len();
        let may_take_back = self.is_ten_point() || stock_may_run_out;
        !may_take_back && (self.points == 4 || exchange.keeps_colours())
    }

    fn facts(&self, position: &Position<Pitch>) -> Facts {
        let Position { table, details } = position;
        let highest = details.bid.map(|(bid, _)| bid);
        let [high, low, jack, off_jack, big_joker, little_joker, ten, three, game_point] =
            self.honours(position).map(Fact::seat);
        let counted = if self.has_drawn(table) { self.players() } else { 0 };
        vec![
            ("bid", Fact::number(highest.map(|bid| self.promise(bid)))),
            ("high", high),
            ("low", low),
            ("jack", jack),
            ("game_point", game_point),
            ("moon", Fact::Flag(highest == Some(MOON))),
            ("off_jack", off_jack),
            ("big_joker", big_joker),
            ("little_joker", little_joker),
            ("ten", ten),
            ("three", three),
            (
                "set_aside",
                Fact::per_seat(counted, |seat| Fact::Number(details.set_aside[seat].into())),
            ),
        ]
    }

    #[inline]
    fn conceal(&self, position: &Position<Pitch>, seat: Seat) -> Details {
        let Position { table, details } = position;
        let drawn = details.holders.share(seat, details.drawn);
        let seen = table.played | table.discards | table.hands[seat] | drawn;
        Details { holders: details.holders.only(seen), stock: NO_STOCK, drawn, ..*details }
    }

    fn check_match(&self, context: &Context<Pitch>) -> Result<(), DealError> {
        if self.must_bid_to_win {
            return Ok(());
        }
        check_unwon(at_target(self, &context.scores, self.target), self.target)
    }

    fn next_dealer(&self, position: &Position<Pitch>) -> Seat {
        let table = &position.table;
        if table.declarer.is_none() { table.dealer } else { table.eldest() }
    }

    fn winners(&self, position: &Position<Pitch>, before: &Scores, after: &Scores) -> SeatSet {
        let Some(declarer) = position.table.declarer else { return SeatSet::EMPTY };
        let bidders = self.partners(declarer);
        if after[declarer] > before[declarer] && after[declarer] >= self.target {
            return bidders;
        } else if self.must_bid_to_win {
            return SeatSet::EMPTY;
        }
        let mut scores = *before;
        for (seat, (_, points)) in self.honours(position).into_iter().zip(POINTS) {
            let Some(seat) = seat else { continue };
            let team = Seat::new(self.team(seat));
            scores[team] += i64::from(points);
            if !bidders.contains(seat) && scores[team] >= self.target {
                return self.partners(seat);
            }
        }
        SeatSet::EMPTY
    }
}

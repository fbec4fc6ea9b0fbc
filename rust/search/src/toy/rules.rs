//! The toy's rules. Each step but the first and the last is an option.
//!
//! 1. The dealer, perhaps blind, calls spades or no trump.
//! 2. Eldest passes or, holding a club or a heart, claims: discards one face up, and draws a card.
//! 3. Each gives cards to the left. Before or after that, the dealer takes the upcard and discards.
//! 4. Eldest says how many hearts it holds.
//! 5. A trick scores 1, and exactly two score 3. Where cards count, each heart taken costs 2.

use std::marker::PhantomData;

use forehand_core::testing::default_game;
use forehand_core::{
    Call, CallSet, Card, CardGroup, CardSet, Context, Contract, Dealing, Destination, EventSlot,
    Game, LeadBan, OptionError, OptionSpec, Options, Phase, Position, Rank, Ranking, Scores, Seat,
    SeatSet, Stock, Suit, Table, TrickRules, Trump, text,
};

use super::Variant;

const PASS: Call = Call::new(0);
pub const CLAIM: Call = Call::new(1);
const SPADES: Call = Call::new(2);
/// The call for no hearts. Those for more follow it.
pub const NO_HEARTS: Call = Call::new(3);
/// So late in the list that the calls need more than one word.
const NO_TRUMP: Call = Call::new(76);

pub const HEARTS: CardSet = CardSet::suit(Suit::Hearts);
pub const CLAIMING: CardSet = CardSet::from_bits(HEARTS.bits() | CardSet::suit(Suit::Clubs).bits());

/// A deck is as many cards as it needs from the start of its list.
const USUAL_DECK: &str =
    "AH AC KS KH KC 2D QH AD QC AS JH JC KD QS TH TC QD JS 9H 9C JD TS 8H 8C TD 9S 7H";
const TRUMP_DECK: &str =
    "AH KH 2D AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 2H JC AC KC QH AD QC JH KD TH";

const fn ranking<const TRUMPS: usize>() -> Ranking {
    let extras = [
        Trump::Fixed(Card::BIG_JOKER),
        Trump::Fixed(Card::LITTLE_JOKER),
        Trump::Fixed(Card::new(Rank::Two, Suit::Diamonds)),
        Trump::Fixed(Card::new(Rank::Two, Suit::Hearts)),
        Trump::OfMate(Rank::Jack),
    ];
    let (mut trumps, plain, mut step) = ([extras[0]; TRUMPS], Rank::DESCENDING, 0);
    while step < TRUMPS {
        trumps[step] = if step + 13 < TRUMPS {
            extras[step]
        } else {
            Trump::OfSuit(plain[step + 13 - TRUMPS])
        };
        step += 1;
    }
    Ranking::new(&plain, &trumps)
}

static SIXTEEN: Ranking = ranking::<16>();
static EIGHTEEN: Ranking = ranking::<18>();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Contract,
    Claim,
    Shed,
    Upcard,
    Gifts,
    Count,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Toy<V> {
    pub players: usize,
    pub hand: usize,
    pub deck: CardSet,
    pub has_eighteen_trumps: bool,
    /// The hands are smaller in every other deal.
    pub shrinks: bool,
    /// The draw is read from the stock's order, and not from its piles.
    pub is_ordered: bool,
    pub is_blind: bool,
    pub claims: bool,
    pub gifts: usize,
    pub upcard: &'static str,
    pub counts: bool,
    pub lead_ban: &'static str,
    pub restricts_first_trick: bool,
    variant: PhantomData<V>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Details {
    pub stage: Stage,
    pub upcard: CardSet,
    pub draw: CardSet,
    pub took_draw: bool,
    pub took_upcard: bool,
    pub given: u8,
    pub hearts: Option<u8>,
}

const UPCARD_TIMES: &[&str] = &["never", "before", "after"];
const LEAD_BANS: &[&str] = &["none", "trumps", "hearts"];

impl<V: Variant> Default for Toy<V> {
    fn default() -> Toy<V> {
        default_game()
    }
}

impl<V: Variant> Toy<V> {
    /// Begins the first step that the options have, and that is still to come.
    fn go_on(&self, Position { table, details }: &mut Position<Self>) {
        let has_gifts_left = usize::from(details.given) < self.gifts * self.players;
        let wants_upcard = self.upcard == "before" || self.upcard == "after" && !has_gifts_left;
        (details.stage, table.phase, table.turn) = if self.claims
            && details.stage == Stage::Contract
        {
            (Stage::Claim, Phase::Call, table.eldest())
        } else if wants_upcard && !details.took_upcard {
            details.took_upcard = true;
            table.hands[table.dealer] |= details.upcard;
            (Stage::Upcard, Phase::Discard, table.dealer)
        } else if has_gifts_left {
            let giver = table.eldest().plus(usize::from(details.given) / self.gifts, self.players);
            (Stage::Gifts, Phase::Discard, giver)
        } else if self.counts && details.hearts.is_none() {
            (Stage::Count, Phase::Call, table.eldest())
        } else {
            table.begin_play(table.eldest(), table.hand().len() as u8);
            (Stage::Play, Phase::Play, table.turn)
        };
    }
}

impl<V: Variant> Game for Toy<V> {
    type Details = Details;
    type Carry = ();
    type Events = [EventSlot; 160];

    const NAME: &'static str = "toy";
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::number("players", 3, 3, 5, ""),
        OptionSpec::number("hand", 4, 2, 5, ""),
        OptionSpec::flag("mostly_trumps", false, ""),
        OptionSpec::one_of("trumps", 16, &[16, 18], ""),
        OptionSpec::flag("shrinks", false, ""),
        OptionSpec::flag("ordered", false, ""),
        OptionSpec::flag("blind", false, ""),
        OptionSpec::flag("claims", false, ""),
        OptionSpec::number("gifts", 0, 0, 2, ""),
        OptionSpec::text("upcard", UPCARD_TIMES, ""),
        OptionSpec::flag("counts", false, ""),
        OptionSpec::text("lead_ban", LEAD_BANS, ""),
        OptionSpec::flag("first_trick", false, ""),
    ];
    const CALLS: &'static [&'static str] = &["call"; 77];
    const COUNTS_CARDS: bool = V::COUNTS_CARDS;

    fn from_options(options: &Options<'_>) -> Result<Self, OptionError> {
        let [players, hand, gifts] =
            ["players", "hand", "gifts"].map(|name| options.number(name) as usize);
        if options.flag("shrinks") && gifts >= hand {
            return Err(options.refuse("gifts", "fewer than a hand that shrinks"));
        }
        let list = if options.flag("mostly_trumps") { TRUMP_DECK } else { USUAL_DECK };
        let cards = text::words(list).map(|word| text::card(word).unwrap());
        let choice = |name, choices: &[&'static str]| {
            *choices.iter().find(|&&choice| choice == options.text(name)).unwrap()
        };
        Ok(Toy {
            players,
            hand,
            deck: CardSet::JOKERS.iter().chain(cards).take(players * hand + 3).collect(),
            has_eighteen_trumps: options.number("trumps") == 18,
            shrinks: options.flag("shrinks"),
            is_ordered: options.flag("ordered"),
            is_blind: options.flag("blind"),
            claims: options.flag("claims"),
            gifts,
            upcard: choice("upcard", UPCARD_TIMES),
            counts: options.flag("counts"),
            lead_ban: choice("lead_ban", LEAD_BANS),
            restricts_first_trick: options.flag("first_trick"),
            variant: PhantomData,
        })
    }

    fn players(&self) -> usize {
        self.players
    }

    fn team_count(&self) -> usize {
        self.players
    }

    fn deck(&self) -> CardSet {
        self.deck
    }

    fn calls(&self) -> CallSet {
        CallSet::span(PASS, Call::new(NO_HEARTS.index() + self.hand)).with(NO_TRUMP)
    }

    fn trick_rules(&self) -> TrickRules {
        let ranking = if self.has_eighteen_trumps { &EIGHTEEN } else { &SIXTEEN };
        let hearts = CardGroup::These(HEARTS);
        let lead_ban = match self.lead_ban {
            "trumps" => Some(LeadBan::TRUMPS),
            "hearts" => Some(LeadBan {
                cards: hearts,
                until: CardGroup::These(HEARTS.with(Card::BIG_JOKER)),
            }),
            _ => None,
        };
        TrickRules {
            lead_ban,
            first_lead: self.restricts_first_trick.then_some(CardGroup::Trumps),
            first_trick_ban: self.restricts_first_trick.then_some(hearts),
            ..TrickRules::following(ranking)
        }
    }

    fn dealing(&self, number: u8) -> Dealing {
        Dealing {
            is_ordered: self.is_ordered,
            ..Dealing::new(self.hand - usize::from(number), &[1, 1])
        }
    }

    fn cycle(&self) -> u8 {
        1 + u8::from(self.shrinks)
    }

    fn start(&self, table: &mut Table, stock: &Stock<'_>, _: &Context<Self>) -> Details {
        table.turn = table.dealer;
        table.blind = SeatSet::EMPTY.with_if(table.dealer, self.is_blind);
        let draw = if self.is_ordered { CardSet::of(stock.cards[1]) } else { stock.piles[1] };
        Details {
            stage: Stage::Contract,
            upcard: stock.piles[0],
            draw,
            took_draw: false,
            took_upcard: false,
            given: 0,
            hearts: None,
        }
    }

    fn legal_calls(&self, Position { table, details }: &Position<Self>) -> CallSet {
        match details.stage {
            Stage::Contract => CallSet::of(SPADES).with(NO_TRUMP),
            Stage::Claim => CallSet::of(PASS).with_if(CLAIM, table.hand().meets(CLAIMING)),
            _ => CallSet::of(Call::new(NO_HEARTS.index() + (table.hand() & HEARTS).len())),
        }
    }

    fn call_unchecked(&self, position: &mut Position<Self>, call: Call) {
        let Position { table, details } = position;
        table.blind = SeatSet::EMPTY;
        match call {
            PASS => {}
            CLAIM => {
                (details.stage, table.phase) = (Stage::Shed, Phase::Discard);
                return;
            }
            SPADES => table.contract = Contract::Trump(Suit::Spades),
            NO_TRUMP => table.contract = Contract::NoTrump,
            _ => details.hearts = Some((call.index() - NO_HEARTS.index()) as u8),
        }
        self.go_on(position);
    }

    fn legal_discards(&self, Position { table, details }: &Position<Self>) -> CardSet {
        if details.stage == Stage::Shed { table.hand() & CLAIMING } else { table.hand() }
    }

    fn destination(&self, Position { table, details }: &Position<Self>) -> Destination {
        match details.stage {
            Stage::Shed => Destination::FaceUp,
            Stage::Gifts => Destination::Seat(table.active.after(table.turn)),
            _ => Destination::FaceDown,
        }
    }

    fn pile_taker(
        &self,
        Position { table, details }: &Position<Self>,
        pile: usize,
    ) -> Option<Seat> {
        [details.took_upcard.then_some(table.dealer), details.took_draw.then_some(table.eldest())]
            [pile]
    }

    fn after_discard(&self, position: &mut Position<Self>) {
        let Position { table, details } = position;
        if details.stage == Stage::Shed {
            details.took_draw = true;
            table.hands[table.turn] |= details.draw;
        } else if details.stage == Stage::Gifts {
            details.given += 1;
            if usize::from(details.given) == self.gifts * self.players {
                table.deliver();
            }
        }
        self.go_on(position);
    }

    fn points(&self, Position { table, .. }: &Position<Self>) -> Scores {
        Scores::from_fn(self.players, |seat| {
            let hearts = if V::COUNTS_CARDS { (table.taken[seat] & HEARTS).len() } else { 0 };
            i64::from(if table.tricks[seat] == 2 { 3 } else { table.tricks[seat] })
                - 2 * hearts as i64
        })
    }

    fn conceal(&self, position: &Position<Self>, seat: Seat) -> Details {
        let knows_draw = self.pile_taker(position, 1) == Some(seat);
        Details {
            draw: if knows_draw { position.details.draw } else { CardSet::EMPTY },
            ..position.details
        }
    }
}

//! Préférence's calls, from the first bid to the defenders' answers.

use forehand_core::{Call, CallSet, Contract, Game, Phase, Position, Seat, SeatSet, Suit, Table};

use super::{Details, HAND_SIZE, PASS, Preference};

pub const HAND: Call = Call::new(5);
pub const PLAY: Call = Call::new(10);
pub const HOME: Call = Call::new(11);

/// The suits by their numbers, 1 to 4.
pub const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Diamonds, Suit::Hearts];

pub const fn bid(number: u8) -> Call {
    Call::new(number as usize)
}

/// The call that names the suit with this `number`.
pub const fn name(number: u8) -> Call {
    Call::new(HAND.index() + number as usize)
}

/// Which question a call answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Auction,
    /// The declarer has taken the talon, and discards and names trump.
    Talon,
    /// Those who said `hand` name their suits.
    HandSuits,
    /// Trump is made; any call now is a defender's.
    Made,
}

/// A seat's place in the order of speaking.
#[inline]
fn place(game: &Preference, table: &Table, seat: Seat) -> usize {
    seat.steps_from(table.dealer.plus(1, game.players()), game.players())
}

#[inline]
pub(super) fn legal(game: &Preference, position: &Position<Preference>) -> CallSet {
    let Position { table, details } = position;
    let number = details.bid.map_or(0, |(number, _)| number);
    match details.stage {
        Stage::Auction => {
            let later = |(_, bidder)| place(game, table, bidder) > place(game, table, table.turn);
            let holds = game.holding && details.bid.is_some_and(later);
            let numbers = CallSet::span(bid(number + u8::from(!holds)), bid(4));
            let numbers = if details.said_hand.is_empty() { numbers } else { CallSet::EMPTY };
            numbers.with(PASS).with_if(HAND, !details.spoken.contains(table.turn))
        }
        Stage::Talon => CallSet::span(name(number), name(4)),
        Stage::HandSuits => match details.named {
            None => CallSet::span(name(1), name(4)),
            Some((number, _)) => CallSet::span(name(number + 1), name(4)).with(PASS),
        },
        Stage::Made => CallSet::of(PLAY).with(HOME),
    }
}

#[inline]
pub(super) fn apply(game: &Preference, position: &mut Position<Preference>, call: Call) {
    let Position { table, details } = position;
    let seat = table.turn;
    let suit_number = || (call.index() - HAND.index()) as u8;
    match details.stage {
        Stage::Auction => {
            details.spoken = details.spoken.with(seat);
            match call {
                PASS => details.passed = details.passed.with(seat),
                HAND => details.said_hand = details.said_hand.with(seat),
                _ => details.bid = Some((call.index() as u8, seat)),
            }
            after_bid(game, table, details);
        }
        Stage::Talon => make(table, details, (suit_number(), seat)),
        Stage::HandSuits => {
            if call != PASS {
                details.named = Some((suit_number(), seat));
            }
            table.turn = details.said_hand.after(seat);
            let all_spoken = place(game, table, table.turn) <= place(game, table, seat);
            if let Some(named) = details.named.filter(|_| all_spoken) {
                make(table, details, named);
            }
        }
        Stage::Made => {
            if call == HOME {
                table.active = table.active.without(seat);
            }
            table.pass_turn();
            if table.active == SeatSet::of(table.turn) {
                table.phase = Phase::Over;
            } else if table.declarer == Some(table.turn) {
                table.begin_play(table.turn, HAND_SIZE as u8);
            }
        }
    }
}

#[inline]
fn after_bid(game: &Preference, table: &mut Table, details: &mut Details) {
    let bidding = table.active - details.passed;
    if details.spoken != table.active
        || (details.said_hand.is_empty() && bidding.len() > 1 && !game.one_round)
    {
        table.turn = bidding.after(table.turn);
    } else if !details.said_hand.is_empty() {
        details.stage = Stage::HandSuits;
        table.turn = details.said_hand.after(table.dealer);
    } else if let Some((_, declarer)) = details.bid {
        details.stage = Stage::Talon;
        table.hands[declarer] |= details.talon;
        (table.phase, table.turn, table.declarer) = (Phase::Discard, declarer, Some(declarer));
    } else {
        table.phase = Phase::Over;
    }
}

#[inline]
fn make(table: &mut Table, details: &mut Details, (number, declarer): (u8, Seat)) {
    details.stage = Stage::Made;
    (table.contract, table.declarer) =
        (Contract::Trump(SUITS[usize::from(number) - 1]), Some(declarer));
    table.turn = table.active.after(declarer);
}

pub(super) fn objection(details: &Details, call: Call, legal: CallSet) -> String {
    let number = details.bid.map_or(0, |(number, _)| number);
    match details.stage {
        Stage::Auction if call == HAND => "only a player's first call may be hand".into(),
        Stage::Auction if call > HAND => "the auction is not over".into(),
        Stage::Auction if !details.said_hand.is_empty() => "no number beats hand".into(),
        Stage::Auction if legal.contains(bid(number)) => format!("a bid must be at least {number}"),
        Stage::Auction => format!("a bid must be higher than {number}"),
        Stage::Talon => format!(
            "the declarer must name a suit worth the bid of {number} or more \
             (clubs 1, spades 2, diamonds 3, hearts 4)"
        ),
        Stage::HandSuits => match details.named {
            None => "the first to have said hand must name a suit".into(),
            Some((number, _)) => {
                format!("only a suit above {} may be named", SUITS[usize::from(number) - 1])
            }
        },
        Stage::Made => "a defender must say whether to play or stay home".into(),
    }
}

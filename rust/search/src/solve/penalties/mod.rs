//! Solving for one player against all the rest, with no trump, where the cards of one suit cost
//! whoever takes them, and taking them all turns the score round.

mod ending;
mod order;
mod search;

use forehand_core::{Beat, Card, CardSet, Seat, Suit, Table};

use self::ending::{Ending, Sweep};
use self::search::{Round, Search};
use super::ladder::{Question, rungs};
use super::points::untaken;
use super::{Answer, Solver};

/// What the player's score gains or loses, in any whole unit.
#[derive(Clone, Copy)]
pub struct Penalties {
    /// The suit whose cards cost, and what each does.
    pub suit: (Suit, i16),
    /// One more card that costs, and how much.
    pub bad_card: (Card, i16),
    /// A card that pays, and how much, which may be nothing. These three are of different suits.
    pub good_card: (Card, i16),
    /// What is added if the player *sweeps*, by taking every card that costs. It is not negative.
    pub own_sweep: i16,
    /// What is added if any one other player does. It is not positive.
    pub other_sweep: i16,
}

impl Penalties {
    fn costly(&self) -> CardSet {
        CardSet::suit(self.suit.0).with(self.bad_card.0)
    }

    /// What taking `cards` adds, but for a sweep.
    fn worth(&self, cards: CardSet) -> i16 {
        let of = |(card, worth): (Card, i16)| worth * i16::from(cards.contains(card));
        let in_suit = (cards & CardSet::suit(self.suit.0)).len() as i16;
        of(self.good_card) - of(self.bad_card) - self.suit.1 * in_suit
    }

    /// Every sum that the `rest` of the cards could add, and some that they could not.
    fn sums(&self, rest: CardSet, sweep: Sweep) -> impl Iterator<Item = i16> {
        let each = |(card, worth): (Card, i16)| [0, worth * i16::from(rest.contains(card))];
        let (in_suit, cost) = ((rest & CardSet::suit(self.suit.0)).len() as i16, self.suit.1);
        let swept = [
            sweep.is_open_to_us().then(|| self.worth(rest & self.costly()) + self.own_sweep),
            sweep.is_open_to_others().then_some(self.other_sweep),
        ];
        let bad = each(self.bad_card);
        let plain = (0..=in_suit).flat_map(move |count| bad.map(|bad| -bad - cost * count));
        let good = each(self.good_card);
        plain.chain(swept.into_iter().flatten()).flat_map(move |sum| good.map(|good| sum + good))
    }
}

/// The value for the side, which is one seat. `value` turns that seat's sum for the whole deal into
/// its payoff, and rises with it.
pub fn payoff(
    table: &Table,
    penalties: &Penalties,
    value: impl Fn(i16) -> f64,
    question: &Question<'_>,
    solver: &mut Solver,
) -> Answer {
    let (rules, suit) = (&question.rules, CardSet::suit(penalties.suit.0));
    let order = rules.order(None);
    let breakers = rules.lead_ban.map_or(suit, |ban| ban.until.under(order));
    let knows_rules = rules.ranking.is_ace_high()
        && table.trump().is_none()
        && rules.beat == Beat::Never
        && rules.lead_ban.is_none_or(|ban| ban.cards.under(order) == suit)
        && [suit, penalties.costly()].contains(&breakers);
    let is_alone = question.side.len() == 1 && question.side.is_subset(table.active);
    let Some(seat) = question.side.first().filter(|_| is_alone && knows_rules) else {
        return Ok(None);
    };
    if table.active.len() > ending::MAX_PLAYERS || usize::from(table.tricks_left) > order::MAX_HAND
    {
        return Ok(None);
    }

    // Players are numbered clockwise from the side's seat.
    let players = table.active.len();
    let player = |other: Seat| {
        (table.active.count_below(other) + players - table.active.count_below(seat)) % players
    };
    let takers = table.active.iter().filter(|&other| table.taken[other].meets(penalties.costly()));
    let sweep = takers.fold(Sweep::OPEN, |sweep, taker| sweep.after(player(taker)));
    let rest = untaken(table);
    let has_swept = !rest.meets(penalties.costly());
    let so_far =
        penalties.worth(table.taken[seat]) + if has_swept { sweep.worth(penalties) } else { 0 };
    let sweep = if has_swept { Sweep::FAILED } else { sweep };

    let squeeze = |cards: CardSet| ending::squeeze(cards, rest);
    let special =
        |(card, worth): (Card, i16)| squeeze(rest & CardSet::EMPTY.with_if(card, worth != 0));
    let mut start = Ending {
        hands: [0; ending::MAX_PLAYERS],
        live: squeeze(rest),
        bad_card: squeeze(rest & CardSet::of(penalties.bad_card.0)),
        good_card: special(penalties.good_card),
        leader: player(table.trick.map_or(table.turn, |trick| trick.leader)),
        sweep,
        is_locked: !rules.banned_leads(order, table.played).is_empty(),
    };
    for other in table.active {
        start.hands[player(other)] = squeeze(table.hands[other]);
    }
    let open = table.trick.map(|trick| Round {
        cards: squeeze(trick.cards),
        led: CardSet::suit(trick.led).bits(),
        best: squeeze(CardSet::of(trick.best)),
        winner: player(trick.winner),
    });

    let mut sums: Vec<i16> = penalties.sums(rest, sweep).collect();
    sums.sort_unstable();
    sums.dedup();
    let rungs = rungs(sums.iter().map(|&sum| value(so_far + sum)));
    let reaches = |rung: f64| {
        let need = sums[rungs.partition_point(|&lower| lower < rung)];
        let mut search = Search {
            penalties: *penalties,
            players,
            suit: suit.bits(),
            bad_card_breaks: breakers != suit,
            tt: &mut solver.penalties,
            nodes: &mut solver.nodes,
            stop: question.stop,
        };
        let reached = match open {
            None => search.lead(&start, need),
            Some(round) => search.reply(&start, need, player(table.turn), round),
        };
        solver.nodes.confirm(reached)
    };
    question.window.climb(&rungs, None, reaches).map(Some)
}

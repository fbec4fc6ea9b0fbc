//! The position that a search starts from.

use forehand_core::{Card, CardSet, Seat, Table};

use super::ending::{Ending, rotate, shape_of};
use super::history::History;
use super::need::Need;
use super::proof::Proof;
use super::search::Search;
use super::{MAX_HANDS, Tables};
use crate::runtime::work::Halt;
use crate::solve::Solver;
use crate::solve::ladder::Question;
use crate::solve::ranks::{Duties, Ranks, TOPS, Trick, each, lane, lane_of, weakest};

/// The history costs more than it saves in a search that starts with fewer cards than this, and in any
/// ending with fewer tricks.
const HISTORY_CARDS: u8 = 32;
const HISTORY_TRICKS: u8 = 5;

/// A table as the search takes it: as it was when the open trick began, and what was then played.
pub struct Root {
    count: u8,
    /// A bit for each place of the side that maximises.
    pub ours: u8,
    left: u8,
    duties: Duties,
    ranks: Ranks,
    /// From the leader on, like `cards`.
    hands: [u64; MAX_HANDS],
    leader: u8,
    locked: bool,
    cards: [u64; MAX_HANDS],
    /// The open trick, and how many have played to it.
    trick: Option<(Trick, usize)>,
    /// The cards that may be played, if the best one is wanted.
    legal: CardSet,
}

impl Root {
    pub fn new(table: &Table, question: &Question<'_>) -> Root {
        let (rules, active) = (&question.rules, table.active);
        let (ranks, count) = (Ranks::new(table, rules), active.len());
        let leader = active.count_below(table.trick.map_or(table.turn, |trick| trick.leader));
        let player = |seat: Seat| (active.count_below(seat) + count - leader) % count;
        let (mut hands, mut cards, mut ours) = ([0; MAX_HANDS], [0; MAX_HANDS], 0);
        for (place, seat) in active.iter().enumerate() {
            hands[(place + count - leader) % count] = ranks.cards(table.hands[seat]);
            ours |= u8::from(question.side.contains(seat)) << place;
        }
        let trick = table.trick.map(|open| {
            let (winner, played) = (player(open.winner), open.cards.len());
            // Who played which of the beaten cards no longer matters.
            let losers = (0..played).filter(|&player| player != winner);
            for (player, card) in losers.zip(open.cards - CardSet::of(open.best)) {
                cards[player] = ranks.card(card);
            }
            cards[winner] = ranks.card(open.best);
            (Trick { led: lane(ranks.suit(open.led)), best: cards[winner], winner }, played)
        });
        Root {
            count: count as u8,
            ours,
            left: table.tricks_left,
            duties: Duties::new(rules, table.trump()),
            hands: std::array::from_fn(|player| hands[player] | cards[player]),
            leader: leader as u8,
            locked: !rules.banned_leads(rules.order(table.trump()), table.played).is_empty(),
            cards,
            trick,
            ranks,
            legal: question.best.map_or(CardSet::EMPTY, |_| table.legal_plays(rules)),
        }
    }

    /// A rough count of the side's tricks to come, from its share of the top cards and the trumps.
    pub fn estimate(&self) -> u8 {
        let Root { count: hands, ours, left, .. } = *self;
        let mut strength = [0.0f32; 2];
        for (player, &hand) in self.hands[..hands.into()].iter().enumerate() {
            let tops = |rank: u32| (hand >> rank & TOPS).wrapping_mul(TOPS) >> 48;
            let trumps = hand & self.duties.trumps;
            let points = 4 * tops(0) + 2 * tops(1) + tops(2) + 3 * u64::from(trumps.count_ones());
            let place = (player + usize::from(self.leader)) % usize::from(hands);
            strength[usize::from(ours >> place & 1)] += points as f32;
        }
        let [theirs, ours] = strength.map(|points| points * points.sqrt());
        (f32::from(left) * ours / (ours + theirs) + 0.6) as u8
    }

    /// Whether the side meets `need`. The solver's shares must have been prepared.
    pub fn search(
        &self,
        need: Need,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Result<Proof, Halt> {
        let Tables { tts, plans, shares, history } = &mut solver.tricks;
        if let Some(reached) = need.verdict(self.left) {
            return Ok(Proof::new(reached, 0, shares.all(self.left)));
        }
        let (count, lineup) = (usize::from(self.count), shares.lineup);
        let groups =
            (0..count).fold(0, |all, place| all | u32::from(lineup.groups[place]) << (2 * place));
        // Both are counted from the leader.
        let terms = |leader: usize| {
            let from_leader = |word: u32, width: usize| {
                (word | word << (width * count)) >> (width * leader) & ((1 << (width * count)) - 1)
            };
            self.duties.code() << 1
                | from_leader(self.ours.into(), 1) << 6
                | from_leader(groups, 2) << 10
        };
        let mut search = Search {
            duties: self.duties,
            terms: std::array::from_fn(terms),
            tts,
            plans,
            shares,
            history: history.get_or_insert_with(|| Box::new(History::EMPTY)),
            history_from: if self.count * self.left >= HISTORY_CARDS {
                HISTORY_TRICKS
            } else {
                u8::MAX
            },
            nodes: &mut solver.nodes,
            stop: question.stop,
            killers: [None; 32],
        };
        let (proof, card) = match count {
            2 => self.run::<2>(need, &mut search, question.best.is_some()),
            3 => self.run::<3>(need, &mut search, question.best.is_some()),
            _ => self.run::<MAX_HANDS>(need, &mut search, question.best.is_some()),
        };
        if let Some(best) = question.best {
            best.set(card.or(best.get()).or(self.legal.first()));
        }
        solver.nodes.confirm(proof)
    }

    /// With `by_id`, also gives the card with the lowest id that works for the player to act.
    fn run<const N: usize>(
        &self,
        need: Need,
        search: &mut Search<'_>,
        by_id: bool,
    ) -> (Proof, Option<Card>) {
        let shape = |player| each(self.hands[player]).map(move |card| shape_of(player, card));
        let ending = Ending::<N> {
            hands: std::array::from_fn(|player| self.hands[player]),
            shape: (0..N).flat_map(shape).sum(),
            left: self.left,
            leader: self.leader,
            ours: rotate::<N>(self.ours, self.leader.into()),
            locked: self.locked,
            is_short: self.left <= 6,
        };
        let mut round = search.round(&ending, need);
        round.cards = std::array::from_fn(|player| self.cards[player]);
        let player = match self.trick {
            None if !by_id => return (search.lead(&ending, need), None),
            Some((trick, player)) if !by_id => {
                return (search.resume(&mut round, player, trick), None);
            }
            trick => trick.map_or(0, |(_, player)| player),
        };
        let (wanted, legal) = (ending.is_ours(player), self.ranks.cards(self.legal));
        // Of cards that touch, the top one stands for all.
        let tops = legal & !(legal << 1 & !TOPS);
        let (mut open, mut set) = (tops, 0);
        for card in self.legal {
            let own = self.ranks.card(card);
            let bit = weakest(tops & (own | (own - 1)));
            if open & bit == 0 {
                continue;
            }
            round.cards[player] = bit;
            let lead = Trick { led: lane_of(bit), best: bit, winner: 0 };
            let trick = self.trick.map_or(lead, |(trick, _)| self.duties.after(trick, player, bit));
            let proof = search.resume(&mut round, player + 1, trick);
            if proof.reached() == wanted {
                return (proof, Some(card));
            }
            (open, set) = (open & !bit & !proof.alike(bit), set | proof.set());
        }
        (Proof::new(!wanted, 0, set), None)
    }
}

//! The yes-or-no search on the cards that each seat takes.

use std::num::NonZero;

use forehand_core::{MAX_SEATS, Seat, SeatSet, Suit, Table};

use super::order::{Hands, MovePicker};
use super::{Outlook, Pile, Stakes, Verdict, Worths};
use crate::runtime::work::{Halt, StopCheck};
use crate::solve::Solver;
use crate::solve::deal_tt::TranspositionTable;
use crate::solve::ladder::{NodeCounter, Question};
use crate::solve::ranks::{Duties, Proof, Trick, each, lane, lane_of, strongest};

/// Whether the side gets what `stakes` ask for, from `table` with `progress` so far.
///
/// The search never takes one trump for another on the strength of its marks, so it does not mark
/// them fully.
pub fn reaches<S: Stakes>(
    table: &Table,
    worths: &Worths,
    stakes: &S,
    progress: S::Progress,
    question: &Question<'_>,
    solver: &mut Solver,
) -> Result<bool, Halt> {
    let mut hands = Hands {
        cards: [0; MAX_SEATS],
        next: std::array::from_fn(|seat| table.active.after(Seat::new(seat)).index() as u8),
        active: table.active,
        side: question.side,
        duties: Duties::new(&question.rules, table.trump()),
        worths,
    };
    for seat in table.active {
        hands.cards[seat.index()] = worths.ranks.cards(table.hands[seat]);
    }
    let open = table.trick.map_or(0, |trick| worths.ranks.cards(trick.cards));
    let all = hands.cards.iter().fold(open, |all, hand| all | hand);
    let pile_of = |cards, tricks| Pile {
        cards,
        points: each(cards).map(|card| worths.points(card)).sum(),
        tricks,
    };
    let mut search = Search {
        hands,
        stakes,
        trump: table.trump().map_or(0, Suit::index) as u8,
        tt: &mut solver.points,
        nodes: &mut solver.nodes,
        stop: question.stop,
    };
    let (rest, turn) = (pile_of(all, table.tricks_left), table.turn.index());
    let proof = match table.trick {
        None => search.lead(turn, rest, progress),
        Some(trick) => {
            let round = Round { leader: trick.leader.index(), rest, progress };
            let (led, best) = (lane(worths.ranks.suit(trick.led)), worths.ranks.card(trick.best));
            let trick = Trick { led, best, winner: trick.winner.index() };
            search.reply(&round, turn, trick, pile_of(open, 1))
        }
    };
    solver.nodes.confirm(proof.reached)
}

/// How things stood when the open trick began.
struct Round<T> {
    leader: usize,
    rest: Pile,
    progress: T,
}

struct Search<'a, S> {
    hands: Hands<'a>,
    stakes: &'a S,
    /// Part of every key, as a deal's first lead may choose it.
    trump: u8,
    /// Its keys are the cards in play and the progress.
    tt: &'a mut TranspositionTable<2>,
    nodes: &'a mut NodeCounter,
    stop: &'a StopCheck<'a>,
}

impl<S: Stakes> Search<'_, S> {
    fn lead(&mut self, leader: usize, rest: Pile, progress: S::Progress) -> Proof {
        let (key, flag, need) = match self.stakes.judge(progress, &self.outlook(rest)) {
            Verdict::Settled(reached) => return Proof::plain(reached),
            Verdict::Open { key, flag, need } => (key, flag, need),
        };
        let round = Round { leader, rest, progress };
        if rest.tricks == 1 {
            return self.open(&round, self.hands.cards[leader]);
        }
        let terms = leader as u8 | self.trump << 3 | u8::from(flag) << 5;
        let mut entry = self.tt.find([rest.cards, key], terms);
        if entry.least >= need || entry.most < need || self.nodes.tick(self.stop) {
            return Proof { reached: entry.least >= need, marks: entry.marks };
        }
        let choices = self.hands.leads(
            leader,
            rest.cards,
            entry.lead.map_or(0, |place| 1 << (place.get() - 1)),
        );
        let (proof, card) = self.choose(leader, choices, |search, card| search.open(&round, card));
        if !self.nodes.has_stopped() {
            if proof.reached {
                entry.least = need;
            } else {
                entry.most = need - 1;
            }
            entry.marks |= proof.marks;
            entry.lead =
                card.and_then(|card| NonZero::new(card.trailing_zeros() as u8 + 1)).or(entry.lead);
            self.tt.store(entry).unwrap_or_else(|halt| self.stop.halt(halt));
        }
        proof
    }

    /// Leads `card`.
    #[inline]
    fn open(&mut self, round: &Round<S::Progress>, card: u64) -> Proof {
        let trick = Trick { led: lane_of(card), best: card, winner: round.leader };
        self.play(round, round.leader, card, trick, Pile { cards: 0, points: 0, tricks: 1 })
    }

    fn reply(
        &mut self,
        round: &Round<S::Progress>,
        seat: usize,
        trick: Trick,
        pile: Pile,
    ) -> Proof {
        let duties = self.hands.duties;
        let legal = duties.legal(duties.allowed(self.hands.cards[seat], trick.led), trick);
        let play = |search: &mut Self, card| {
            search.play(round, seat, card, duties.after(trick, seat, card), pile)
        };
        if legal == strongest(legal) {
            return play(self, legal);
        }
        // With many players, one trick alone can take too long to go unwatched.
        if self.nodes.tick(self.stop) {
            return Proof::plain(self.hands.is_ours(seat));
        }
        let live = round.rest.cards & !pile.cards | trick.best;
        let choices = self.hands.replies(seat, round.leader, trick, legal, live);
        self.choose(seat, choices, play).0
    }

    /// Tries the choices of `seat` until one works. Gives the answer, and that card.
    #[inline(always)]
    fn choose(
        &mut self,
        seat: usize,
        mut choices: MovePicker,
        play: impl Fn(&mut Self, u64) -> Proof,
    ) -> (Proof, Option<u64>) {
        let (wanted, blanks, mut marks) = (self.hands.is_ours(seat), self.hands.worths.blanks, 0);
        while let Some(card) = choices.next() {
            let proof = play(self, card);
            if proof.reached == wanted {
                return (proof, Some(card));
            }
            marks |= proof.marks;
            if proof.marks & card != 0 {
                marks |= choices.merged & lane_of(card);
            } else if card & blanks != 0 {
                choices.open &= !(proof.alike(card) & blanks);
            }
        }
        (Proof { reached: !wanted, marks }, None)
    }

    /// Moves `card` from the hand of `seat` to `pile`, which makes the trick `trick`, and goes on.
    #[inline(always)]
    fn play(
        &mut self,
        round: &Round<S::Progress>,
        seat: usize,
        card: u64,
        trick: Trick,
        pile: Pile,
    ) -> Proof {
        let points = pile.points + self.hands.worths.points(card);
        let (pile, next) =
            (Pile { cards: pile.cards | card, points, ..pile }, self.hands.after(seat));
        self.hands.cards[seat] ^= card;
        let proof = if next == round.leader {
            self.collect(round, trick, pile)
        } else {
            self.reply(round, next, trick, pile)
        };
        self.hands.cards[seat] ^= card;
        proof
    }

    /// Gives a full trick to its winner, and searches on.
    #[inline(always)]
    fn collect(&mut self, round: &Round<S::Progress>, trick: Trick, pile: Pile) -> Proof {
        let Pile { cards, points, tricks } = round.rest;
        let rest =
            Pile { cards: cards ^ pile.cards, points: points - pile.points, tricks: tricks - 1 };
        let progress = self.stakes.after(round.progress, trick.winner, pile, rest.tricks == 0);
        let proof = self.lead(trick.winner, rest, progress);
        Proof { marks: proof.marks | trick.won_by_rank(pile.cards), ..proof }
    }

    #[inline]
    fn outlook(&self, rest: Pile) -> Outlook {
        let trumps = rest.cards & self.hands.duties.trumps;
        let holds = |seats: SeatSet, seat: Seat| {
            seats.with_if(seat, self.hands.cards[seat.index()] & strongest(trumps) != 0)
        };
        let master =
            self.hands.active.iter().fold(SeatSet::EMPTY, holds).first().map_or(0, Seat::index);
        let others = trumps & !self.hands.cards[master];
        let cards = trumps & strongest(others).wrapping_sub(1);
        let mut sure = Pile { cards, points: 0, tricks: 0 };
        for card in each(cards) {
            sure.points += self.hands.worths.points(card);
            sure.tricks += 1;
        }
        Outlook { rest, master, sure }
    }
}

//! The yes-or-no search on the cards that each seat takes.

use forehand_core::{MAX_SEATS, Seat, SeatSet, Suit, Table};

use super::memory::Memory;
use super::order::{Choices, Hands};
use super::{Haul, Outlook, Stakes, Verdict, Worths};
use crate::solve::Solver;
use crate::solve::ladder::{Pulse, Question};
use crate::solve::ranks::{Duties, Proof, Trick, each, lane, lane_of, strongest};
use crate::work::{Halt, Watch};

/// Whether the side gets what `stakes` ask for, from `table` with `tally` so far.
///
/// The table has a trump, any card may be led, and only trumps may have to be beaten. The search
/// never takes one trump for another on the strength of its marks, so it does not mark them fully.
pub fn reaches<S: Stakes>(
    table: &Table,
    worths: &Worths,
    stakes: &S,
    tally: S::Tally,
    question: &Question<'_>,
    solver: &mut Solver,
) -> Result<bool, Halt> {
    let mut hands = Hands {
        cards: [0; MAX_SEATS],
        next: std::array::from_fn(|seat| table.active.after(Seat::new(seat)).index() as u8),
        active: table.active,
        side: question.side,
        duties: Duties::new(&question.rules, table.trump),
        worths,
    };
    for seat in table.active {
        hands.cards[seat.index()] = worths.ranks.cards(table.hands[seat]);
    }
    let open = table.trick.map_or(0, |trick| worths.ranks.cards(trick.cards));
    let all = hands.cards.iter().fold(open, |all, hand| all | hand);
    let haul = |cards, tricks| Haul {
        cards,
        points: each(cards).map(|card| worths.points(card)).sum(),
        tricks,
    };
    let mut search = Search {
        hands,
        stakes,
        trump: table.trump.map_or(0, Suit::index) as u64,
        memory: &mut solver.points,
        pulse: &mut solver.pulse,
        watch: question.watch,
    };
    let (rest, turn) = (haul(all, table.tricks_left), table.turn.index());
    let proof = match table.trick {
        None => search.lead(turn, rest, tally),
        Some(trick) => {
            let round = Round { leader: trick.leader.index(), rest, tally };
            let (led, best) = (lane(worths.ranks.suit(trick.led)), worths.ranks.card(trick.best));
            let trick = Trick { led, best, winner: trick.winner.index() };
            search.reply(&round, turn, trick, haul(open, 1))
        }
    };
    solver.pulse.confirm(proof.reached)
}

/// How things stood when the open trick began.
struct Round<T> {
    leader: usize,
    rest: Haul,
    tally: T,
}

struct Search<'a, S> {
    hands: Hands<'a>,
    stakes: &'a S,
    /// Part of every key, as a deal's first lead may choose it.
    trump: u64,
    memory: &'a mut Memory,
    pulse: &'a mut Pulse,
    watch: &'a Watch<'a>,
}

impl<S: Stakes> Search<'_, S> {
    fn lead(&mut self, leader: usize, rest: Haul, tally: S::Tally) -> Proof {
        let (key, flag, need) = match self.stakes.judge(tally, &self.outlook(rest)) {
            Verdict::Settled(reached) => return Proof::plain(reached),
            Verdict::Open { key, flag, need } => (key, flag, need),
        };
        let round = Round { leader, rest, tally };
        if rest.tricks == 1 {
            return self.open(&round, self.hands.cards[leader]);
        }
        // A suit has 13 cards at most, which leaves three bits of each lane.
        let flags = (leader as u64) << 13 | self.trump << 29 | u64::from(flag) << 45;
        let mut entry = self.memory.find([rest.cards | flags, key]);
        if entry.least >= need || entry.most < need || self.pulse.tick(self.watch) {
            return Proof { reached: entry.least >= need, marks: entry.marks };
        }
        let choices = self.hands.leads(leader, rest.cards, entry.lead.map_or(0, |bit| 1 << bit));
        let (proof, card) = self.choose(leader, choices, |search, card| search.open(&round, card));
        if !self.pulse.has_stopped() {
            if proof.reached {
                entry.least = need;
            } else {
                entry.most = need - 1;
            }
            entry.marks |= proof.marks;
            entry.lead = card.map(|card| card.trailing_zeros() as u8).or(entry.lead);
            self.memory.store(entry).unwrap_or_else(|halt| self.watch.stop(halt));
        }
        proof
    }

    /// Leads `card`.
    #[inline]
    fn open(&mut self, round: &Round<S::Tally>, card: u64) -> Proof {
        let trick = Trick { led: lane_of(card), best: card, winner: round.leader };
        self.play(round, round.leader, card, trick, Haul { cards: 0, points: 0, tricks: 1 })
    }

    fn reply(&mut self, round: &Round<S::Tally>, seat: usize, trick: Trick, pile: Haul) -> Proof {
        let duties = self.hands.duties;
        let legal = duties.legal(duties.allowed(self.hands.cards[seat], trick.led), trick);
        let play = |search: &mut Self, card| {
            search.play(round, seat, card, duties.after(trick, seat, card), pile)
        };
        if legal == strongest(legal) {
            return play(self, legal);
        }
        // With many players, one trick alone can take too long to go unwatched.
        if self.pulse.tick(self.watch) {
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
        mut choices: Choices,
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
        round: &Round<S::Tally>,
        seat: usize,
        card: u64,
        trick: Trick,
        pile: Haul,
    ) -> Proof {
        let points = pile.points + self.hands.worths.points(card);
        let (pile, next) =
            (Haul { cards: pile.cards | card, points, ..pile }, self.hands.after(seat));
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
    fn collect(&mut self, round: &Round<S::Tally>, trick: Trick, pile: Haul) -> Proof {
        let Haul { cards, points, tricks } = round.rest;
        let rest =
            Haul { cards: cards ^ pile.cards, points: points - pile.points, tricks: tricks - 1 };
        let tally = self.stakes.after(round.tally, trick.winner, pile, rest.tricks == 0);
        let proof = self.lead(trick.winner, rest, tally);
        Proof { marks: proof.marks | trick.won_by_rank(pile.cards), ..proof }
    }

    #[inline]
    fn outlook(&self, rest: Haul) -> Outlook {
        let trumps = rest.cards & self.hands.duties.trumps;
        let holds = |seats: SeatSet, seat: Seat| {
            seats.with_if(seat, self.hands.cards[seat.index()] & strongest(trumps) != 0)
        };
        let master =
            self.hands.active.iter().fold(SeatSet::EMPTY, holds).first().map_or(0, Seat::index);
        let others = trumps & !self.hands.cards[master];
        let cards = trumps & strongest(others).wrapping_sub(1);
        let mut sure = Haul { cards, points: 0, tricks: 0 };
        for card in each(cards) {
            sure.points += self.hands.worths.points(card);
            sure.tricks += 1;
        }
        Outlook { rest, master, sure }
    }
}

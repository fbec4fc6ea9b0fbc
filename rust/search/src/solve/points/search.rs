//! The yes-or-no search on the cards that each seat takes.

use std::num::NonZero;

use forehand_core::{MAX_SEATS, Seat, Suit, Table};

use super::order::{Hands, Rating};
use super::{Grounds, Outlook, Pile, Stakes, Verdict, Worths};
use crate::runtime::cpu::Cpu;
use crate::runtime::work::{Halt, StopCheck};
use crate::solve::Solver;
use crate::solve::deal_tt::TranspositionTable;
use crate::solve::ladder::{NodeCounter, Question};
use crate::solve::ranks::{Duties, each, lane, lane_of, or, spread, strongest, weakest};

const KILLERS: usize = 128;

/// An answer: the side reaches its need if `margin` is not negative, as in a settled [`Verdict`].
#[derive(Clone, Copy)]
struct Proof {
    margin: i16,
    grounds: Grounds,
}

/// A trick that has been led to, and how things stood when it began.
struct Round<T> {
    rest: Pile,
    progress: T,
    /// The lane of the suit led.
    led: u64,
    /// The cards that could win it.
    contenders: u64,
}

/// Searches one table for what `stakes` ask.
pub struct Search<'a, S> {
    table: &'a Table,
    hands: Hands,
    /// By bit, the seat that holds the card at the start.
    owners: [u8; 64],
    /// By seat, the one that plays next.
    next: [u8; MAX_SEATS],
    /// The cards that a touching card may stand for, and those that a small or unled card may.
    ordinary: [u64; 2],
    worths: &'a Worths,
    stakes: &'a S,
    /// Part of every key, as a deal's first lead may choose it.
    trump: u16,
    /// Its keys are the cards in play and the progress.
    tt: &'a mut TranspositionTable<2>,
    nodes: &'a mut NodeCounter,
    stop: &'a StopCheck<'a>,
    cpu: Cpu,
    /// By a hash of the leader's hand, the lead that last did well from it.
    killers: [u64; KILLERS],
}

impl<'a, S: Stakes> Search<'a, S> {
    pub fn new(
        table: &'a Table,
        worths: &'a Worths,
        stakes: &'a S,
        question: &Question<'a>,
        solver: &'a mut Solver,
    ) -> Self {
        let (mut held, mut owners) = ([0; MAX_SEATS], [0; 64]);
        for seat in table.active {
            held[seat.index()] = worths.ranks.cards(table.hands[seat]);
        }
        // Who played which of the beaten cards no longer matters.
        if let Some(trick) = table.trick {
            held[trick.winner.index()] |= worths.ranks.cards(trick.cards);
        }
        for (seat, &hand) in held.iter().enumerate() {
            each(hand).for_each(|card| owners[card.trailing_zeros() as usize] = seat as u8);
        }
        let duties = Duties::new(&question.rules, table.trump());
        Search {
            table,
            hands: Hands::new(held, table.active, question.side, duties, worths),
            owners,
            next: std::array::from_fn(|seat| table.active.after(Seat::new(seat)).index() as u8),
            // Under a duty to beat, ranks also decide what is legal, and no mark records that.
            ordinary: [!stakes.prizes(), !stakes.prizes() & !duties.must_beat],
            worths,
            stakes,
            trump: table.trump().map_or(0, Suit::index) as u16,
            tt: &mut solver.points,
            nodes: &mut solver.nodes,
            stop: question.stop,
            cpu: solver.cpu,
            killers: [0; KILLERS],
        }
    }

    /// How much more the side can be sure of than `progress` needs. If that is negative the side
    /// misses its need, by at least so much.
    pub fn margin(&mut self, progress: S::Progress) -> Result<i16, Halt> {
        let (table, ranks) = (self.table, &self.worths.ranks);
        let cards = self.hands.held.iter().fold(0, |all, hand| all | hand);
        let rest = Pile { cards, points: self.worths.count(cards), tricks: table.tricks_left };
        let turn = table.turn.index();
        let proof = match table.trick {
            None => self.lead(turn, rest, progress),
            Some(trick) => {
                let (led, played) = (lane(ranks.suit(trick.led)), ranks.cards(trick.cards));
                let contenders = self.hands.contenders(led, cards);
                let waiting = table.active.iter().map(|seat| table.hands[seat]);
                let waiting = waiting.filter(|hand| hand.len() == usize::from(table.tricks_left));
                let waiting = waiting.fold(0, |all, hand| all | ranks.cards(hand));
                self.reply(&Round { rest, progress, led, contenders }, turn, played, waiting)
            }
        };
        self.nodes.confirm(proof.margin)
    }

    #[inline(always)]
    fn owner(&self, card: u64) -> usize {
        usize::from(self.owners[card.trailing_zeros() as usize % 64]) % MAX_SEATS
    }

    #[inline(always)]
    fn after(&self, seat: usize) -> usize {
        usize::from(self.next[seat % MAX_SEATS]) % MAX_SEATS
    }

    /// Searches from a lead.
    #[inline(always)]
    fn lead(&mut self, leader: usize, rest: Pile, progress: S::Progress) -> Proof {
        if rest.tricks == 1 {
            return self.last_trick(leader, rest, progress);
        }
        let outlook = self.outlook(rest);
        match self.stakes.judge(progress, &outlook) {
            Verdict::Settled { margin, grounds } => {
                Proof { margin, grounds: grounds | Grounds(outlook.sure.cards) }
            }
            Verdict::Open { key, terms, need } => self.cpu.run(
                #[inline(always)]
                || self.try_leads(leader, rest, progress, (key, terms), need),
            ),
        }
    }

    /// Plays the one card that each player has left.
    #[inline(always)]
    fn last_trick(&self, leader: usize, rest: Pile, progress: S::Progress) -> Proof {
        let led = lane_of(self.hands.held[leader % MAX_SEATS] & rest.cards);
        let best = strongest(rest.cards & (led | self.hands.duties.trumps));
        let progress = self.stakes.after(progress, self.owner(best), rest, true);
        let end = Outlook { rest: Pile::default(), master: 0, sure: Pile::default() };
        let Verdict::Settled { margin, grounds } = self.stakes.judge(progress, &end) else {
            unreachable!("stakes are settled when no trick is left")
        };
        Proof { margin, grounds: self.with_trick(grounds, led, best, rest.cards) }
    }

    #[inline(always)]
    fn with_trick(&self, grounds: Grounds, led: u64, best: u64, cards: u64) -> Grounds {
        let by_rank = best * u64::from(cards & lane_of(best) != best);
        grounds.with_trick(led, by_rank, best & self.hands.ours != 0)
    }

    #[inline(always)]
    fn try_leads(
        &mut self,
        leader: usize,
        rest: Pile,
        progress: S::Progress,
        (key, terms): (u64, u16),
        need: i16,
    ) -> Proof {
        let mut entry =
            self.tt.find([rest.cards, key], terms << 5 | self.trump << 3 | leader as u16);
        if entry.least >= need || entry.most < need {
            let bound = if entry.least >= need { entry.least } else { entry.most };
            return Proof { margin: bound - need, grounds: Grounds(entry.marks) };
        } else if self.nodes.tick(self.stop) {
            return Proof { margin: 0, grounds: Grounds::TEAM_POINTS };
        }
        let hand = self.hands.held[leader % MAX_SEATS] & rest.cards;
        let hint = entry.lead.map_or(0, |place| 1 << (place.get() - 1));
        let slot = spread(hand, KILLERS);
        // With two players, the weights know better.
        let hint = or(hint, self.killers[slot] & (hand * u64::from(self.hands.active.len() > 2)));
        let (next, rating) = (self.after(leader), self.hands.leads(hand, rest.cards));
        let (proof, card) = self.choose(
            hand,
            rest.cards,
            &rating,
            hint,
            #[inline(always)]
            |search, card| {
                let led = lane_of(card);
                let contenders = search.hands.contenders(led, rest.cards);
                search.reply(
                    &Round { rest, progress, led, contenders },
                    next,
                    card,
                    rest.cards ^ hand,
                )
            },
        );
        if !self.nodes.has_stopped() {
            *if proof.margin >= 0 { &mut entry.least } else { &mut entry.most } =
                need + proof.margin;
            entry.marks |= proof.grounds.0;
            self.killers[slot] = or(card, self.killers[slot]);
            entry.lead = NonZero::new((card.trailing_zeros() as u8 + 1) % 65).or(entry.lead);
            self.tt.store(entry).unwrap_or_else(|halt| self.stop.halt(halt));
        }
        proof
    }

    /// Searches from the turn of `seat`, with `played` in the trick. `waiting` are the hands that have
    /// yet to play to it.
    #[inline(always)]
    fn reply(
        &mut self,
        round: &Round<S::Progress>,
        seat: usize,
        played: u64,
        waiting: u64,
    ) -> Proof {
        self.cpu.run(
            #[inline(always)]
            || self.try_replies(round, seat, played, waiting),
        )
    }

    #[inline(always)]
    fn try_replies(
        &mut self,
        round: &Round<S::Progress>,
        seat: usize,
        played: u64,
        waiting: u64,
    ) -> Proof {
        let (duties, led) = (self.hands.duties, round.led);
        let hand = self.hands.held[seat % MAX_SEATS] & waiting;
        let (best, waiting) = (strongest(played & (led | duties.trumps)), waiting ^ hand);
        let allowed = duties.allowed(hand, led);
        let legal = or(allowed & duties.must_beat & led & (best - 1), allowed);
        let (live, mut rating) = (round.rest.cards ^ played ^ best, Rating::default());
        if legal != strongest(legal) {
            // With many players, one trick alone can take too long to go unwatched.
            if waiting != 0 && self.nodes.tick(self.stop) {
                let margin = i16::from(hand & self.hands.ours != 0) - 1;
                return Proof { margin, grounds: Grounds::TEAM_POINTS };
            }
            rating = self.hands.replies(hand, live, led, best, round.contenders & waiting);
        }
        let next = self.after(seat);
        let play = self.choose(
            legal,
            live,
            &rating,
            0,
            #[inline(always)]
            |search, card| match waiting {
                0 => search.collect(round, played | card),
                _ => search.reply(round, next, played | card, waiting),
            },
        );
        play.0
    }

    /// Tries `legal`, from `hint` on, until a card works. Gives the answer, and that card or 0.
    #[inline(always)]
    fn choose(
        &mut self,
        legal: u64,
        live: u64,
        rating: &Rating,
        mut hint: u64,
        play: impl Fn(&mut Self, u64) -> Proof,
    ) -> (Proof, u64) {
        let (is_ours, mut open) = (legal & self.hands.ours != 0, legal);
        // For the other side this is the complement of the margin, so that both want it high.
        let (flip, mut nearest, mut grounds) = (i16::from(is_ours) - 1, i16::MIN, Grounds(0));
        while open != 0 {
            let card = if hint != 0 {
                hint
            } else if open == strongest(open) {
                open
            } else {
                self.hands.best(rating, open)
            };
            let proof = play(self, card);
            if proof.margin ^ flip >= 0 {
                return (proof, card);
            }
            (nearest, hint, open) = (nearest.max(proof.margin ^ flip), 0, open ^ card);
            grounds |= proof.grounds;
            if open == 0 {
                break;
            }
            let others = live & !legal;
            let below = or(weakest(others & (card - 1)) << 1, 1).wrapping_neg();
            let above = strongest(others & card.wrapping_neg()).wrapping_sub(1);
            let if_with_card = |cards: u64| cards * u64::from(cards & card != 0);
            let touching = if_with_card(lane_of(card) & below & above & self.ordinary[0]);
            let small = proof.grounds.alike(card, self.hands.duties.trumps);
            let small = if_with_card(small & self.ordinary[1]);
            let no_better = proof.grounds.no_better(self.worths.richer_and_poorer(card), is_ours);
            // If the rank of one mattered, the cards that it stood for have to keep touching it.
            let run = open & no_better & touching | card;
            grounds |= Grounds(run * u64::from(proof.grounds.marks() & run != 0));
            open &= !(no_better & (touching | small));
        }
        (Proof { margin: nearest ^ flip, grounds }, 0)
    }

    /// Gives a full trick to its winner, and searches on.
    #[inline(always)]
    fn collect(&mut self, round: &Round<S::Progress>, cards: u64) -> Proof {
        let best = strongest(cards & (round.led | self.hands.duties.trumps));
        let (winner, points) = (self.owner(best), self.worths.count(cards));
        let rest = Pile {
            cards: round.rest.cards ^ cards,
            points: round.rest.points - points,
            tricks: round.rest.tricks - 1,
        };
        let trick = Pile { cards, points, tricks: 1 };
        let progress = self.stakes.after(round.progress, winner, trick, rest.tricks == 0);
        let proof = self.lead(winner, rest, progress);
        Proof { grounds: self.with_trick(proof.grounds, round.led, best, cards), ..proof }
    }

    #[inline(always)]
    fn outlook(&self, rest: Pile) -> Outlook {
        let trumps = rest.cards & self.hands.duties.trumps;
        let master = self.owner(trumps);
        let cards = trumps & strongest(trumps & !self.hands.held[master]).wrapping_sub(1);
        let sure =
            Pile { cards, points: self.worths.count(cards), tricks: cards.count_ones() as u8 };
        Outlook { rest, master, sure }
    }
}

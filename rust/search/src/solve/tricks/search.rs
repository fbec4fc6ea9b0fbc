//! The yes-or-no search on who wins each trick.

use super::ending::{Ending, and_above, rotate};
use super::movepick::{MoveKind, MovePicker};
use super::need::{Need, Plans};
use super::tt::{BucketKey, Entry, TranspositionTable};
use crate::runtime::work::StopCheck;
use crate::solve::ladder::NodeCounter;
use crate::solve::ranks::{Duties, Proof, Trick, lane_of, or, strongest};

/// A trick in progress: the ending that it began in, and the cards played to it.
pub struct Round<'a, const N: usize> {
    ending: &'a Ending<N>,
    need: Need,
    pub cards: [u64; N],
    /// A bit for each player who wants no trick.
    ducking: u8,
}

pub struct Search<'a> {
    pub duties: Duties,
    /// The [`Duties::code`].
    pub code: u32,
    pub tt: &'a mut TranspositionTable,
    pub plans: &'a Plans,
    pub nodes: &'a mut NodeCounter,
    pub stop: &'a StopCheck<'a>,
    /// By tricks left, the lead that last did well.
    pub killers: [Option<MoveKind>; 32],
}

impl Search<'_> {
    /// Searches from a lead, when `need` is not yet settled.
    pub fn lead<const N: usize>(&mut self, ending: &Ending<N>, need: Need) -> Proof {
        let enough = self.plans.enough(need, ending.left);
        if let Some(proof) = self.sure(ending, need, enough) {
            return proof;
        }
        // A plan is filed under its own key, as a game for one trick.
        let (tricks, plan) = match need {
            Need::Tricks(tricks) => (tricks, 0),
            Need::Plan(id) => (1, (u32::from(id) + 1) << 2 | u32::from(ending.leader)),
        };
        let terms = plan << 10 | u32::from(ending.ours) << 6 | u32::from(ending.locked) << 5;
        let (key, owners) =
            (BucketKey { shape: ending.shape, terms: terms | self.code }, ending.owners());
        let hint = match self.tt.find(key, owners, tricks) {
            Ok(entry) => return Proof { reached: entry.least >= tricks, marks: entry.fixed },
            Err(lead) => lead,
        };
        if self.nodes.tick(self.stop) {
            return Proof::plain(false);
        }
        let mut round = self.round(ending, need);
        let depth = usize::from(ending.left) % self.killers.len();
        let choices = ending.leads(&self.duties, hint, self.killers[depth], round.ducking);
        let (proof, card) = choose(ending, 0, choices, |card| {
            if enough[0] == 1 || enough[1] == 1 {
                let (reached, marks) = ending.by_force(&self.duties, card);
                if enough[usize::from(reached)] == 1 {
                    return Proof { reached, marks };
                }
            }
            round.cards[0] = card;
            self.reply::<N, 1>(&mut round, Trick { led: lane_of(card), best: card, winner: 0 })
        });
        if !self.nodes.has_stopped() {
            let lead = (card != 0).then(|| MoveKind::of(card, ending.hands[0]));
            self.killers[depth] = lead.or(self.killers[depth]);
            let (least, most) = if proof.reached { (tricks, ending.left) } else { (0, tricks - 1) };
            let entry = Entry { owners, fixed: and_above(proof.marks), least, most, lead };
            self.tt.store(key, entry).unwrap_or_else(|halt| self.stop.halt(halt));
        }
        proof
    }

    /// A trick that is about to begin.
    #[inline]
    pub fn round<'e, const N: usize>(&self, ending: &'e Ending<N>, need: Need) -> Round<'e, N> {
        let ducking = self.plans.get(need).map_or(0, |plan| plan.ducking);
        Round { ending, need, cards: [0; N], ducking: rotate::<N>(ducking, ending.leader.into()) }
    }

    /// Searches from the turn of `player`, or from the end of the trick if all have played.
    #[inline(always)]
    pub fn resume<const N: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        player: usize,
        trick: Trick,
    ) -> Proof {
        match player {
            _ if player >= N => self.collect(round, trick),
            1 => self.reply::<N, 1>(round, trick),
            2 => self.reply::<N, 2>(round, trick),
            _ => self.reply::<N, 3>(round, trick),
        }
    }

    fn reply<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
    ) -> Proof {
        let (ending, duties) = (round.ending, self.duties);
        let allowed = duties.allowed(ending.hands[PLAYER % N], trick.led);
        let (mut to_beat, mut legal) = (trick.best, duties.legal(allowed, trick));
        if duties.beats_in_suit {
            to_beat = strongest(round.cards[..PLAYER % N].iter().sum::<u64>() & trick.led);
            legal = or(allowed & trick.led & (to_beat - 1), allowed);
        }
        let choices = ending.replies(&duties, PLAYER, trick, legal, round.ducking);
        let (mut proof, card) = choose(ending, PLAYER, choices, |card| {
            round.cards[PLAYER % N] = card;
            self.resume(round, PLAYER + 1, duties.after(trick, PLAYER, card))
        });
        // Under a duty to beat, ranks also decide what is legal. A card that worked must stay legal,
        // and when none did, those that were illegal must stay so.
        let is_contest = allowed & lane_of(to_beat) != 0 && allowed & (allowed - 1) != 0;
        if duties.must_beat & trick.led != 0 && is_contest {
            proof.marks |= match card {
                0 if legal == allowed => 0,
                0 => to_beat,
                _ => card.min(to_beat),
            };
        }
        proof
    }

    /// Gives a full trick to its winner, and searches on.
    #[inline(always)]
    fn collect<const N: usize>(&mut self, round: &Round<'_, N>, trick: Trick) -> Proof {
        let ending = round.ending;
        let need = self.award(ending, round.need, trick.winner);
        let marks = trick.won_by_rank(round.cards.iter().sum());
        let rest = match need.verdict(ending.left - 1) {
            Some(reached) => Proof::plain(reached),
            None if ending.left == 2 => self.last_trick(round, trick.winner, need),
            None => {
                let (next, gaps) = ending.after(&round.cards, trick.winner, self.duties.trumps);
                let proof = self.lead(&next, need);
                Proof { marks: gaps.reopen(proof.marks), ..proof }
            }
        };
        Proof { marks: marks | rest.marks, ..rest }
    }

    /// Plays the one card that each player has left after `round`.
    #[inline]
    fn last_trick<const N: usize>(&self, round: &Round<'_, N>, leader: usize, need: Need) -> Proof {
        let cards: [u64; N] = std::array::from_fn(|i| round.ending.hands[i] ^ round.cards[i]);
        let lead = Trick { led: lane_of(cards[leader]), best: cards[leader], winner: leader };
        let trick = (0..N).fold(lead, |trick, i| self.duties.after(trick, i, cards[i]));
        let reached = self.award(round.ending, need, trick.winner) == Need::Tricks(0);
        Proof { reached, marks: trick.won_by_rank(cards.iter().sum()) }
    }

    #[inline]
    fn award<const N: usize>(&self, ending: &Ending<N>, need: Need, winner: usize) -> Need {
        self.plans.after(need, ending.place(winner), ending.is_ours(winner))
    }

    /// The answer, if sure tricks give it.
    #[inline(always)]
    fn sure<const N: usize>(
        &self,
        ending: &Ending<N>,
        need: Need,
        enough: [u8; 2],
    ) -> Option<Proof> {
        if self.duties.trumps != 0 {
            for reached in [false, true] {
                if let Some(marks) = ending.side_by_trumps(reached, enough[usize::from(reached)]) {
                    return Some(Proof { reached, marks });
                }
            }
            if let Some(plan) = self.plans.get(need) {
                for ours in [false, true] {
                    if let Some(marks) =
                        ending.side_by_trumps(ours, plan.too_many[usize::from(ours)])
                    {
                        return Some(Proof { reached: !ours, marks });
                    }
                }
                for player in (0..N).filter(|&player| plan.barred >> ending.place(player) & 1 == 1)
                {
                    if let Some(marks) = ending.by_trumps(player, !(1 << player), 1) {
                        return Some(Proof { reached: !ending.is_ours(player), marks });
                    }
                }
            }
        }
        let reached = ending.is_ours(0);
        let want = Some(enough[usize::from(reached)]).filter(|&want| want <= ending.left)?;
        Some(Proof { reached, marks: ending.by_cashing(&self.duties, want)? })
    }
}

/// Tries the choices of `player` until one works. Gives the answer, and that card or 0.
#[inline(always)]
fn choose<const N: usize>(
    ending: &Ending<N>,
    player: usize,
    mut choices: MovePicker,
    mut play: impl FnMut(u64) -> Proof,
) -> (Proof, u64) {
    let (hand, wanted) = (ending.hands[player], ending.is_ours(player));
    let mut marks = 0;
    while let Some(card) = choices.next() {
        let proof = play(card);
        if proof.reached == wanted {
            return (proof, card);
        }
        marks |= proof.marks;
        // If its rank mattered, the cards that it stood for have to keep touching it.
        marks |= hand & !(hand + (proof.marks & card));
        choices.open &= !proof.alike(card);
    }
    (Proof { reached: !wanted, marks }, 0)
}

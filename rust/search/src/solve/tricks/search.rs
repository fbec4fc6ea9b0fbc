//! The yes-or-no search on who wins each trick.

use super::choice::{Choice, choose};
use super::ending::{Ending, rotate};
use super::history::{History, Topic};
use super::movepick::MoveKind;
use super::need::{Need, Plans};
use super::proof::Proof;
use super::shares::Shares;
use super::tt::{BucketKey, TranspositionTable};
use super::{MAX_HANDS, TIERS, tier};
use crate::runtime::work::StopCheck;
use crate::solve::ladder::NodeCounter;
use crate::solve::ranks::{Duties, Trick, each, lane_of, strongest};

/// A trick in progress: the ending that it began in, and the cards played to it.
pub struct Round<'a, const N: usize> {
    pub ending: &'a Ending<N>,
    need: Need,
    pub cards: [u64; N],
    /// A bit for each player who wants no trick.
    pub ducking: u8,
}

pub struct Search<'a> {
    pub duties: Duties,
    /// By the leader's place, a number for the rules, the sides and the groups, in the low 18 bits.
    pub terms: [u32; MAX_HANDS],
    pub tts: &'a mut [TranspositionTable; TIERS],
    pub plans: &'a Plans,
    pub shares: &'a Shares,
    pub history: &'a mut History,
    /// The history serves when this many tricks are left, or more.
    pub history_from: u8,
    pub nodes: &'a mut NodeCounter,
    pub stop: &'a StopCheck<'a>,
    /// By tricks left, the lead that last did well.
    pub killers: [Option<MoveKind>; 32],
}

impl Search<'_> {
    /// Searches from a lead, when `need` is not yet settled. The cheaper tests come first.
    #[inline(always)]
    pub fn lead<const N: usize>(&mut self, ending: &Ending<N>, need: Need) -> Proof {
        let enough = self.plans.enough(need, ending.left);
        if let Some(proof) = self.by_trumps(ending, need, enough) {
            return proof;
        }
        let (key, set) = self.key(ending, need);
        match self.tts[tier(ending.left)].find(key, ending.owners(), set) {
            Ok(proof) => proof,
            Err(hint) => {
                let cashed = self.by_cashing(ending, enough);
                cashed.unwrap_or_else(|| self.try_leads(ending, need, key, hint))
            }
        }
    }

    /// Where the table has `ending`, and the set that stands for `need` there.
    #[inline(always)]
    fn key<const N: usize>(&self, ending: &Ending<N>, need: Need) -> (BucketKey, u64) {
        let terms = self.terms[usize::from(ending.leader) % N] | u32::from(ending.locked);
        if ending.left <= self.shares.most_tricks {
            let set = self.plans.set(need, ending.left, self.shares);
            return (BucketKey { shape: ending.shape, terms }, set);
        }
        // With no sets, each need has its own key, in place of the groups. Bit 0 stands for meeting it.
        let need = match need {
            Need::Tricks(tricks) => u32::from(tricks),
            Need::Plan(id) => (u32::from(id) + 32) << 2 | u32::from(ending.leader),
        };
        (BucketKey { shape: ending.shape, terms: 1 << 31 | need << 10 | terms & 0x3ff }, 1)
    }

    #[inline(never)]
    fn try_leads<const N: usize>(
        &mut self,
        ending: &Ending<N>,
        need: Need,
        key: BucketKey,
        hint: Option<MoveKind>,
    ) -> Proof {
        let (left, enough) = (ending.left, self.plans.enough(need, ending.left));
        if self.nodes.tick(self.stop) {
            return Proof::new(false, 0, 0);
        }
        let (mut round, depth) = (self.round(ending, need), usize::from(left) % self.killers.len());
        let mut choices = ending.leads(&self.duties, hint, self.killers[depth], round.ducking);
        let topic =
            (left >= self.history_from && !choices.is_forced()).then(|| Topic::new(ending, 0));
        if let Some(topic) = &topic {
            choices.adjust(self.history.scores(topic));
        }
        let Choice { proof, card, failed } = choose(
            ending,
            0,
            choices,
            #[inline(always)]
            |card| {
                if enough[0] == 1 || enough[1] == 1 {
                    let (reached, marks) = ending.by_force(&self.duties, card);
                    if enough[usize::from(reached)] == 1 {
                        return Proof::new(reached, marks, self.shares.at_least(reached, 1, left));
                    }
                }
                round.cards[0] = card;
                self.reply::<N, 1>(&mut round, Trick { led: lane_of(card), best: card, winner: 0 })
            },
        );
        if self.nodes.has_stopped() {
            return proof;
        }
        let lead = (card != 0).then(|| MoveKind::of(card, ending.hands[0]));
        self.killers[depth] = lead.or(self.killers[depth]);
        if let Some(topic) = topic.filter(|_| card != 0) {
            self.history.learn(&topic, ending.hands[0], card, failed, left);
        }
        let set = if left <= self.shares.most_tricks {
            proof.set()
        } else {
            2 >> u8::from(proof.reached())
        };
        let kept = Proof::new(proof.reached(), proof.marks, set);
        let stored = self.tts[tier(left)].store(key, ending.owners(), kept, lead);
        stored.unwrap_or_else(|halt| self.stop.halt(halt));
        proof
    }

    /// A trick that is about to begin.
    #[inline(always)]
    pub fn round<'e, const N: usize>(&self, ending: &'e Ending<N>, need: Need) -> Round<'e, N> {
        let ducking = self.plans.get(need).map_or(0, |plan| plan.ducking);
        Round { ending, need, cards: [0; N], ducking: rotate::<N>(ducking, ending.leader.into()) }
    }

    /// Gives a full trick to its winner, and searches on.
    #[inline(never)]
    pub fn collect<const N: usize>(&mut self, round: &Round<'_, N>, trick: Trick) -> Proof {
        let (ending, left) = (round.ending, round.ending.left - 1);
        let need = self.award(ending, round.need, trick.winner);
        let rest = match need.verdict(left) {
            Some(reached) => Proof::new(reached, 0, self.shares.all(left)),
            None if left == 1 => self.last_trick(round, trick.winner, need),
            None => {
                let (next, gaps) = ending.after(&round.cards, trick.winner, self.duties.trumps);
                let proof = self.lead(&next, need);
                Proof { marks: gaps.reopen(proof.marks), ..proof }
            }
        };
        let marks = trick.won_by_rank(round.cards.iter().sum());
        rest.with_trick(marks, self.shares.steps[ending.place(trick.winner)])
    }

    /// Plays the one card that each player has left after `round`.
    #[inline(always)]
    fn last_trick<const N: usize>(&self, round: &Round<'_, N>, leader: usize, need: Need) -> Proof {
        let cards: [u64; N] = std::array::from_fn(|i| round.ending.hands[i] ^ round.cards[i]);
        let (all, led) = (cards.iter().sum::<u64>(), lane_of(cards[leader % N]));
        let best = strongest(all & (led | self.duties.trumps));
        let winner = (0..N).map(|player| player * usize::from(cards[player] == best)).sum();
        let reached = self.award(round.ending, need, winner) == Need::Tricks(0);
        let set = 1 << self.shares.steps[round.ending.place(winner)];
        Proof::new(reached, Trick { led, best, winner }.won_by_rank(all), set)
    }

    #[inline(always)]
    fn award<const N: usize>(&self, ending: &Ending<N>, need: Need, winner: usize) -> Need {
        self.plans.after(need, ending.place(winner), ending.is_ours(winner))
    }

    /// The answer, if trumps that must win tricks give it.
    #[inline(always)]
    fn by_trumps<const N: usize>(
        &self,
        ending: &Ending<N>,
        need: Need,
        enough: [u8; 2],
    ) -> Option<Proof> {
        if self.duties.trumps == 0 {
            return None;
        }
        let plan = self.plans.get(need);
        for ours in [false, true] {
            // So many tricks either win it for that side, or lose it.
            let too_many = plan.map_or(u8::MAX, |plan| plan.too_many[usize::from(ours)]);
            let tricks = enough[usize::from(ours)].min(too_many);
            if let Some(marks) = ending.side_by_trumps(ours, tricks) {
                let set = self.shares.at_least(ours, tricks, ending.left);
                return Some(Proof::new(ours ^ (tricks == too_many), marks, set));
            }
        }
        for player in each(rotate::<N>(plan?.barred, ending.leader.into()).into()) {
            let player = player.trailing_zeros() as usize % N;
            if let Some(marks) = ending.by_trumps(player, !(1 << player), 1) {
                let proof =
                    Proof::new(!ending.is_ours(player), marks, self.shares.all(ending.left - 1));
                return Some(proof.with_trick(0, self.shares.steps[ending.place(player)]));
            }
        }
        None
    }

    /// The answer, if the winners of the side on lead give it.
    #[inline(always)]
    fn by_cashing<const N: usize>(&self, ending: &Ending<N>, enough: [u8; 2]) -> Option<Proof> {
        let reached = ending.is_ours(0);
        let want = Some(enough[usize::from(reached)]).filter(|&want| want <= ending.left)?;
        let marks = ending.by_cashing(&self.duties, want)?;
        Some(Proof::new(reached, marks, self.shares.at_least(reached, want, ending.left)))
    }
}

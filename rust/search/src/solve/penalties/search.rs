//! The yes-or-no search: can player 0 add `need` or more to its score?

use std::num::NonZero;

use super::Penalties;
use super::ending::{Ending, Sweep};
use crate::runtime::work::StopCheck;
use crate::solve::deal_tt::TranspositionTable;
use crate::solve::ladder::NodeCounter;
use crate::solve::ranks::{lane_of, or};

/// A trick with a card in it.
#[derive(Clone, Copy)]
pub struct Round {
    pub cards: u64,
    /// The lane of the suit led.
    pub led: u64,
    pub best: u64,
    pub winner: usize,
}

pub struct Search<'a> {
    pub penalties: Penalties,
    pub players: usize,
    /// The lane of the costly suit.
    pub suit: u64,
    pub bad_card_breaks: bool,
    pub tt: &'a mut TranspositionTable<4>,
    pub nodes: &'a mut NodeCounter,
    pub stop: &'a StopCheck<'a>,
}

impl Search<'_> {
    #[inline]
    pub(super) fn after(&self, player: usize) -> usize {
        if player + 1 == self.players { 0 } else { player + 1 }
    }

    /// What the costly ones of `cards` cost.
    #[inline]
    pub(super) fn cost(&self, ending: &Ending, cards: u64) -> i16 {
        self.penalties.suit.1 * (cards & self.suit).count_ones() as i16
            + self.penalties.bad_card.1 * i16::from(cards & ending.bad_card != 0)
    }

    /// The answer, if it does not depend on the play.
    #[inline]
    fn verdict(&self, ending: &Ending, need: i16) -> Option<bool> {
        let (penalties, all) = (&self.penalties, self.cost(ending, ending.live));
        let swept = (penalties.own_sweep - all).max(0) * i16::from(ending.sweep.is_open_to_us());
        let without_tricks = penalties.other_sweep * i16::from(ending.sweep.is_open_to_others());
        if need > swept + penalties.good_card.1 * i16::from(ending.good_card != 0) {
            return Some(false);
        }
        let is_safe = || ending.leader != 0 && ending.can_always_duck(ending.hands[0]);
        (need <= without_tricks && (need <= -all || is_safe())).then_some(true)
    }

    /// Whether player 0, having played to `round` and lost it, gets its need whatever else is played.
    #[inline]
    fn has_escaped(&self, ending: &Ending, need: i16, round: Round) -> bool {
        // The cards that are still to fall can only make it cheaper, and easier to duck.
        let mut rest = Ending { leader: round.winner, ..*ending };
        rest.remove(round.cards);
        self.verdict(&rest, need) == Some(true)
    }

    pub fn lead(&mut self, ending: &Ending, need: i16) -> bool {
        self.verdict(ending, need).unwrap_or_else(|| self.try_leads(ending, need))
    }

    fn try_leads(&mut self, ending: &Ending, need: i16) -> bool {
        let (hand, wanted) = (ending.hands[ending.leader], ending.leader == 0);
        if hand.is_power_of_two() {
            return self.open(ending, need, hand);
        }
        let (key, terms) = ending.key();
        let mut entry = self.tt.find(key, terms.into());
        if entry.least >= need || entry.most < need || self.nodes.tick(self.stop) {
            return entry.least >= need;
        }
        let legal = if ending.is_locked { or(hand & !self.suit, hand) } else { hand };
        let hint = entry.lead.map_or(0, |place| 1 << (place.get() - 1));
        let mut choices = self.leads(ending, need, legal, hint);
        let card = choices.find(|&card| self.open(ending, need, card) == wanted);
        let reached = card.is_some() == wanted;
        if !self.nodes.has_stopped() {
            if reached {
                entry.least = need;
            } else {
                entry.most = need - 1;
            }
            entry.lead =
                card.and_then(|card| NonZero::new(card.trailing_zeros() as u8 + 1)).or(entry.lead);
            self.tt.store(entry).unwrap_or_else(|halt| self.stop.halt(halt));
        }
        reached
    }

    /// Leads `card`.
    #[inline]
    fn open(&mut self, ending: &Ending, need: i16, card: u64) -> bool {
        let round = Round { cards: card, led: lane_of(card), best: card, winner: ending.leader };
        self.reply(ending, need, self.after(ending.leader), round)
    }

    pub fn reply(&mut self, ending: &Ending, need: i16, player: usize, round: Round) -> bool {
        let (hand, next) = (ending.hands[player], self.after(player));
        let play = |search: &mut Self, card: u64| {
            let mut round = Round { cards: round.cards | card, ..round };
            if card & round.led > round.best {
                (round.best, round.winner) = (card, player);
            }
            if player == 0 && round.winner != 0 && search.has_escaped(ending, need, round) {
                true
            } else if next == ending.leader {
                search.collect(ending, need, round)
            } else {
                search.reply(ending, need, next, round)
            }
        };
        let (legal, wanted) = (or(hand & round.led, hand), player == 0);
        if legal.is_power_of_two() {
            return play(self, legal);
        } else if self.nodes.tick(self.stop) {
            return wanted;
        }
        let mut choices = self.replies(ending, need, player, round, legal);
        choices.any(|card| play(self, card) == wanted) == wanted
    }

    /// Gives a full trick to its winner, and searches on.
    #[inline]
    fn collect(&mut self, ending: &Ending, mut need: i16, round: Round) -> bool {
        let (costly, mut next) = (self.suit | ending.bad_card, *ending);
        if round.winner == 0 {
            need += self.cost(ending, round.cards);
            need -= self.penalties.good_card.1 * i16::from(round.cards & ending.good_card != 0);
        }
        if round.cards & costly != 0 {
            next.sweep = next.sweep.after(round.winner);
            next.is_locked &= round.cards & self.suit == 0 && !self.bad_card_breaks;
            if ending.live & costly & !round.cards == 0 {
                need -= next.sweep.worth(&self.penalties);
                next.sweep = Sweep::FAILED;
            }
        }
        next.leader = round.winner;
        next.remove(round.cards);
        self.verdict(&next, need).unwrap_or_else(|| {
            next.close_gaps(round.cards);
            self.try_leads(&next, need)
        })
    }
}

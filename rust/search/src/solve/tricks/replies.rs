//! The part of the search between a lead and the end of its trick.

use super::choice::{Choice, choose, touching};
use super::history::{History, Topic};
use super::movepick::MovePicker;
use super::proof::Proof;
use super::search::{Round, Search};
use crate::solve::ranks::{Trick, lane_of, or, strongest};

impl Search<'_> {
    /// Searches from the turn of `player`, or from the end of the trick if all have played.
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

    #[inline(always)]
    pub fn reply<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
    ) -> Proof {
        if self.duties.must_beat & trick.led != 0 {
            return self.reply_beating::<N, PLAYER>(round, trick);
        }
        let legal = self.duties.allowed(round.ending.hands[PLAYER % N], trick.led);
        self.play_one_of::<N, PLAYER>(round, trick, legal)
    }

    /// Under a duty to beat, ranks also decide what is legal.
    #[inline(never)]
    fn reply_beating<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
    ) -> Proof {
        let (ending, player) = (round.ending, PLAYER % N);
        let allowed = self.duties.allowed(ending.hands[player], trick.led);
        let (mut to_beat, mut legal) = (trick.best, self.duties.legal(allowed, trick));
        if self.duties.beats_in_suit {
            to_beat = strongest(round.cards[..player].iter().sum::<u64>() & trick.led);
            legal = or(allowed & trick.led & (to_beat - 1), allowed);
        }
        let mut proof = self.play_one_of::<N, PLAYER>(round, trick, legal);
        // A card that worked must stay legal, and when none did, those that were illegal must stay so.
        if allowed & lane_of(to_beat) != 0 && allowed & (allowed - 1) != 0 {
            proof.marks |= match proof.reached() == ending.is_ours(player) {
                true => round.cards[player].min(to_beat),
                false if legal == allowed => 0,
                false => to_beat,
            };
        }
        proof
    }

    /// Leaves the card that worked, if one did, in `round`.
    #[inline(always)]
    fn play_one_of<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
        legal: u64,
    ) -> Proof {
        let (ending, choices) = (round.ending, MovePicker::among(legal));
        if !choices.is_forced() {
            return self.try_replies::<N, PLAYER>(round, trick, legal);
        }
        let mut proof = self.play::<N, PLAYER>(round, trick, choices.open);
        let has_failed = proof.reached() != ending.is_ours(PLAYER);
        proof.marks |=
            touching(ending.hands[PLAYER % N], proof.marks & choices.open) * u64::from(has_failed);
        proof
    }

    #[inline(always)]
    fn play<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
        card: u64,
    ) -> Proof {
        round.cards[PLAYER % N] = card;
        let trick = self.duties.after(trick, PLAYER, card);
        match PLAYER {
            _ if PLAYER + 1 >= N => self.collect(round, trick),
            1 => self.reply::<N, 2>(round, trick),
            _ => self.reply::<N, 3>(round, trick),
        }
    }

    #[inline(never)]
    fn try_replies<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
        legal: u64,
    ) -> Proof {
        let (ending, player) = (round.ending, PLAYER % N);
        let choices = ending.replies(&self.duties, player, trick, legal, round.ducking);
        if ending.left >= self.history_from {
            return self.try_with_history::<N, PLAYER>(round, trick, choices);
        }
        choose(
            ending,
            player,
            choices,
            #[inline(always)]
            |card| self.play::<N, PLAYER>(round, trick, card),
        )
        .proof
    }

    #[inline(never)]
    fn try_with_history<const N: usize, const PLAYER: usize>(
        &mut self,
        round: &mut Round<'_, N>,
        trick: Trick,
        mut choices: MovePicker,
    ) -> Proof {
        let (ending, player, trumps) = (round.ending, PLAYER % N, self.duties.trumps);
        let (hand, usual) = (ending.hands[player], choices.favourites[0]);
        let contesting = choices.open & (trick.led | trumps);
        let slot = (contesting != 0 && usual != 0)
            .then(|| History::slot(ending, player, trick, usual, trumps));
        let remembered = slot.map_or(0, |slot| self.history.reply(slot)) & choices.open;
        if remembered & !usual != 0 {
            choices.favourites = [remembered & contesting, usual];
        }
        let topic = (hand & trick.led == 0).then(|| Topic::new(ending, player));
        if let Some(topic) = &topic {
            choices.adjust(self.history.scores(topic));
        }
        let Choice { proof, card, failed } = choose(
            ending,
            player,
            choices,
            #[inline(always)]
            |card| self.play::<N, PLAYER>(round, trick, card),
        );
        if let Some(slot) = slot.filter(|_| card != 0) {
            self.history.note_reply(slot, card);
        }
        if let Some(topic) = topic.filter(|_| card & !usual != 0) {
            self.history.learn(&topic, hand, card, failed & !usual, ending.left);
        }
        proof
    }
}

//! Which card to try first. Nothing here can change an answer, only how soon it comes.
//!
//! All four suits are judged at once: a feature is a word with a small number in each suit's lane,
//! and a score is a weighted sum of features. The features are named beside their weights.

use std::hint::select_unpredictable as select;

use super::ending::Ending;
use super::movepick::{MoveKind, MovePicker};
use super::weights::{
    DISCARDS, DUCKING_DISCARDS, DUCKING_LEADS, HINT, KILLER, LEADS, NO_TRUMP_LEADS, weigh,
};
use crate::solve::ranks::{Duties, Prospect, TOPS, Trick, or, strongest, suits_of, weakest};
use crate::tuning::tuned;

/// Puts the top of each suit after the bottom of every suit.
const LAST: u64 = (1000 * TOPS).wrapping_neg();

/// A 1 in each lane where `number` is more than `other`. Of two hands, that is the one with the
/// lower card.
#[inline(always)]
const fn exceeds(number: u64, other: u64) -> u64 {
    !((other | TOPS << 15) - number) >> 15 & TOPS
}

/// A 1 for each suit in which `cards` have one that is better than all of `others`.
#[inline(always)]
const fn outranks(cards: u64, others: u64) -> u64 {
    let both = cards | others;
    suits_of(cards & ((both ^ (0x7fff * TOPS)) + TOPS) & both)
}

impl<const N: usize> Ending<N> {
    /// The column of [`LEADS`] and [`DISCARDS`] that suits this ending.
    #[inline(always)]
    fn style(&self, duties: &Duties) -> usize {
        match (duties.must_trump != 0, self.is_short) {
            (true, _) => 4 + usize::from(N == 2),
            (false, true) => 6,
            (false, false) => {
                usize::from(self.left > 5) + 2 * usize::from(self.shape & duties.trumps == 0)
            }
        }
    }

    /// The suits that `player` could ruff.
    #[inline(always)]
    fn ruffs(&self, duties: &Duties, player: usize) -> u64 {
        let hand = self.hands[player];
        let voids = if duties.may_trump != 0 { TOPS } else { suits_of(hand) ^ TOPS };
        select(hand & duties.trumps != 0, voids & !duties.trumps, 0)
    }

    /// The cards of the other players on the side of `player`, and those of its opponents.
    #[inline(always)]
    fn sides(&self, player: usize) -> (u64, u64) {
        (0..N).filter(|&other| other != player).fold((0, 0), |(friends, foes), other| {
            let (hand, if_friend) = (self.hands[other], self.if_friends(player, other));
            (friends | hand & if_friend, foes | hand & !if_friend)
        })
    }

    /// The leads. `hint` settled a like ending, and `killer` the last one of this size. `ducking` has a
    /// bit for each player who would rather not win the trick.
    #[inline(always)]
    pub fn leads(
        &self,
        duties: &Duties,
        hint: Option<MoveKind>,
        killer: Option<MoveKind>,
        ducking: u8,
    ) -> MovePicker {
        let hand = self.hands[0];
        let mut choices =
            MovePicker::among(if self.locked { or(hand & !duties.trumps, hand) } else { hand });
        // With two tricks left, trying both leads is quicker than rating them.
        if !choices.is_forced() && self.left > 2 {
            let scores = if ducking == 0 {
                self.rate_leads(duties)
            } else {
                self.rate_ducking_leads(duties, ducking)
            };
            let (hint, killer) = (MoveKind::flags(hint), MoveKind::flags(killer));
            let bonus = |i: usize| tuned!(HINT) * hint[i] + tuned!(KILLER) * killer[i];
            choices.rate([scores[0].wrapping_add(bonus(0)), scores[1].wrapping_add(bonus(1))]);
        }
        choices
    }

    #[inline(always)]
    fn rate_leads(&self, duties: &Duties) -> [u64; 2] {
        let (own, (friends, foes)) = (self.hands[0], self.sides(0));
        let (mut replies, mut voids, mut foe_ruffs, mut friend_ruffs) = (0, 0, 0, 0);
        for player in 1..N {
            let (if_friend, ruffs) = (self.if_friends(0, player), self.ruffs(duties, player));
            replies += self.lengths(player) & !if_friend;
            voids += (suits_of(self.hands[player]) ^ TOPS) & !if_friend;
            foe_ruffs |= ruffs & !if_friend;
            friend_ruffs |= ruffs & if_friend;
        }
        let (trumps, last) = (duties.trumps & TOPS, self.hands[N - 1] & !self.if_friends(0, N - 1));
        let wins = outranks(own, foes) & !foe_ruffs;
        let helped = (outranks(friends, foes) | friend_ruffs) & !foe_ruffs;
        let loses = (wins | helped) ^ TOPS;
        let single =
            exceeds(2 * TOPS, self.lengths(0)) & select(own & duties.trumps != 0, !trumps, 0);
        let features = [
            TOPS,
            replies,
            voids,
            voids * u64::from(self.left),
            self.lengths(0),
            trumps,
            trumps & wins,
            trumps & !suits_of(foes),
            single,
            foe_ruffs,
            friend_ruffs,
            wins,
            helped,
            wins & helped,
            friends & TOPS,
            last & TOPS,
            last >> 1 & TOPS,
            foes & !last & (friends | own) >> 1 & TOPS,
            loses & outranks(own & own >> 1 & (0x7fff * TOPS), own),
        ];
        let style = self.style(duties);
        let [high, low] = weigh(features, &tuned!(LEADS, style), style);
        let more =
            if matches!(style, 2 | 3) { self.rate_no_trump_leads(style - 2) } else { [0; 2] };
        [high.wrapping_add(more[0]), low.wrapping_add(more[1])]
    }

    #[inline(always)]
    fn rate_no_trump_leads(&self, style: usize) -> [u64; 2] {
        let (mut friend_lengths, mut longest_foe) = (0, 0);
        for player in 1..N {
            let (if_friend, lengths) = (self.if_friends(0, player), self.lengths(player));
            friend_lengths += lengths & if_friend;
            let longer = (exceeds(lengths, longest_foe) * 15) & !if_friend;
            longest_foe = longest_foe & !longer | lengths & longer;
        }
        let features = [
            friend_lengths,
            exceeds(self.lengths(0), longest_foe),
            exceeds(friend_lengths, longest_foe),
            self.hands[0] >> 1 & TOPS,
            self.sides(0).0 >> 1 & TOPS,
        ];
        weigh(features, &tuned!(NO_TRUMP_LEADS, style), style)
    }

    #[inline(never)]
    fn rate_ducking_leads(&self, duties: &Duties, ducking: u8) -> [u64; 2] {
        // If one player would rather that an opponent won, that opponent feels the same about it. So
        // there is always one to be saddled with the trick.
        let foes =
            (0..N).fold(0, |foes, player| foes | u8::from(!self.are_friends(0, player)) << player);
        let target = (ducking & foes).trailing_zeros() as usize % N;
        let (own, theirs) = (self.hands[0], self.hands[target]);
        let (mut under, mut replies, mut voids, mut friend_voids) = (0, 0, 0, 0);
        let (mut foe_stuck, mut friend_stuck) = (0, 0);
        for player in 0..N {
            let (hand, if_friend) = (self.hands[player], self.if_friends(0, player));
            let (has, stuck) = (suits_of(hand), exceeds(own, hand) & suits_of(hand));
            under += exceeds(hand, theirs) & suits_of(theirs);
            replies += self.lengths(player) & !if_friend;
            voids += (has ^ TOPS) & !if_friend;
            friend_voids |= (has ^ TOPS) & if_friend;
            foe_stuck |= stuck & !if_friend;
            friend_stuck |= stuck & if_friend;
        }
        let features = [
            TOPS,
            replies,
            voids,
            friend_voids,
            self.lengths(0),
            duties.trumps & TOPS,
            foe_stuck,
            friend_stuck,
            under,
            self.lengths(target),
            suits_of(theirs) ^ TOPS,
            outranks(own, theirs),
            own & TOPS,
        ];
        weigh(features, &tuned!(DUCKING_LEADS), 0)
    }

    /// The ways for `player` to play one of `legal`, which are not all alike, to `trick`.
    #[inline(always)]
    pub fn replies(
        &self,
        duties: &Duties,
        player: usize,
        trick: Trick,
        legal: u64,
        ducking: u8,
    ) -> MovePicker {
        let mut choices = MovePicker::among(legal);
        let open = choices.open;
        let friend_heads = self.are_friends(player, trick.winner);
        let later = (player + 1..N).map(|next| (self.hands[next], self.are_friends(player, next)));
        let prospect = Prospect::new(duties, trick, friend_heads, later);
        if ducking & (u8::MAX << player | 1 << trick.winner) != 0 {
            self.duck(&mut choices, duties, player, trick, ducking);
            return choices;
        }
        // The cheapest card that wins or, against an opponent's, that at least forces a better one.
        let cover = select(friend_heads, 0, open & prospect.heading);
        let bid = select(prospect.is_safe, 0, weakest(or(open & prospect.winning, cover)));
        if open & !trick.led == 0 {
            let overtake = weakest(or(open & prospect.winning, open & prospect.heading));
            choices.favourites = [or(bid, weakest(open)), overtake];
        } else {
            choices.favourites[0] = bid;
            choices.rate([LAST, self.rate_discards(duties, player)]);
        }
        choices
    }

    #[inline(always)]
    fn rate_discards(&self, duties: &Duties, player: usize) -> u64 {
        let (own, (friends, foes)) = (self.hands[player], self.sides(player));
        let lengths = self.lengths(player);
        let (mut longer, mut shorter) = (TOPS, 0);
        for other in (0..N).filter(|&other| other != player) {
            let theirs = self.lengths(other) & !self.if_friends(player, other);
            longer &= exceeds(lengths, theirs);
            shorter |= exceeds(theirs, lengths);
        }
        let (single, several) = (exceeds(2 * TOPS, lengths), exceeds(lengths, 2 * TOPS));
        let has_trumps = select(own & duties.trumps != 0, u64::MAX, 0);
        let features = [
            duties.trumps & TOPS,
            lengths,
            lengths & has_trumps,
            single & has_trumps,
            exceeds(own, foes),
            outranks(own, foes) & single,
            own & TOPS,
            own >> 1 & foes & !(single | several) & TOPS,
            longer,
            shorter,
            outranks(friends, own),
        ];
        let style = self.style(duties);
        weigh(features, &tuned!(DISCARDS, style), style)[0]
    }

    /// Orders the replies when a player who would rather not win is still in the trick.
    #[inline(never)]
    fn duck(
        &self,
        choices: &mut MovePicker,
        duties: &Duties,
        player: usize,
        trick: Trick,
        ducking: u8,
    ) {
        let (open, heading) = (choices.open, duties.beaters(trick));
        let at_risk = ducking & (u8::MAX << player | 1 << trick.winner);
        let (is_ducking, target) =
            (ducking >> player & 1 == 1, at_risk.trailing_zeros() as usize % N);
        let friend_heads = self.are_friends(player, trick.winner);
        if !is_ducking && self.are_friends(player, target) {
            let cover = if target == trick.winner { weakest } else { strongest };
            choices.favourites[0] = cover(open & heading);
        } else if is_ducking && friend_heads && ducking >> trick.winner & 1 == 1 && player + 2 >= N
        {
            // The side has the trick anyway, so it gets rid of a winner.
            choices.favourites[0] = strongest(open & or(open & trick.led, duties.trumps));
        } else if open & !trick.led == 0 {
            let under = strongest(open & !heading);
            let is_last = player == N - 1;
            choices.favourites[0] =
                or(under, if is_last { strongest(open) } else { weakest(open) });
        } else if is_ducking {
            choices.favourites[0] = strongest(open & duties.trumps & !heading);
        }
        if open & !trick.led != 0 {
            let (own, (friends, foes)) = (self.hands[player], self.sides(player));
            let features = [
                TOPS,
                duties.trumps & TOPS,
                self.lengths(player),
                own & TOPS,
                outranks(own, foes),
                exceeds(own, foes),
                exceeds(own, friends | foes),
                suits_of(foes),
            ];
            let style = usize::from(is_ducking);
            choices.rate(weigh(features, &tuned!(DUCKING_DISCARDS, style), style));
        }
    }
}

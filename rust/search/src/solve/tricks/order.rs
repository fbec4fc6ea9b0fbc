//! Which card to try first. Nothing here can change an answer, only how soon it comes.

use super::ending::Ending;
use crate::solve::ranks::{Duties, Prospect, Trick, lane, or, strongest, weakest};

/// The cards to try: a few favourites by their scores, and then the rest from the bottom up.
pub struct Choices {
    /// The cards not yet tried or ruled out.
    pub open: u64,
    /// Each a score, above the six bits of a card's place.
    favourites: [i32; 9],
    count: usize,
}

impl Choices {
    /// Of cards that touch, only the top one is a choice.
    #[inline]
    fn among(legal: u64) -> Choices {
        Choices { open: legal & !(legal << 1), favourites: [0; 9], count: 0 }
    }

    /// `card` may be 0, for none.
    #[inline]
    fn favour(&mut self, card: u64, score: i32) {
        self.favourites[self.count] = score << 6 | (card.trailing_zeros() & 63) as i32;
        self.count += usize::from(card != 0);
    }

    #[inline]
    pub fn next(&mut self) -> Option<u64> {
        while self.count > 0 && self.open & self.open.wrapping_sub(1) != 0 {
            let (mut best, mut at) = (self.favourites[0], 0);
            for (i, &favourite) in self.favourites[..self.count].iter().enumerate().skip(1) {
                (best, at) = if favourite > best { (favourite, i) } else { (best, at) };
            }
            self.count -= 1;
            self.favourites[at] = self.favourites[self.count];
            let card = 1 << (best & 63);
            if self.open & card != 0 {
                self.open ^= card;
                return Some(card);
            }
        }
        let card = weakest(self.open);
        self.open ^= card;
        (card != 0).then_some(card)
    }
}

impl<const N: usize> Ending<N> {
    /// The leads. `hint` settled a like ending, `killer` the last one of this size, and `shy` has a
    /// bit for each player who wants no trick.
    #[inline]
    pub fn leads(&self, duties: &Duties, hint: u64, killer: u64, shy: u8) -> Choices {
        let hand = self.hands[0];
        let mut choices =
            Choices::among(if self.locked { or(hand & !duties.trumps, hand) } else { hand });
        if choices.open & (choices.open - 1) == 0 {
            return choices;
        }
        choices.favour(hint & choices.open, 90);
        for suit in 0..4 {
            let cards = choices.open & lane(suit);
            if cards == 0 {
                continue;
            }
            let (top, bottom) = (strongest(cards), weakest(cards));
            let [high, low] = if shy == 0 {
                self.rate_lead(duties, suit, top)
            } else {
                self.rate_lead_for_nil(suit, shy)
            };
            let bonus = |card: u64| if card == killer { 20 } else { 0 };
            if top == bottom {
                choices.favour(top, high.max(low) + bonus(top));
            } else {
                choices.favour(top, high + bonus(top));
                choices.favour(bottom, low + bonus(bottom));
            }
        }
        choices
    }

    /// Scores for leading `top`, the best card held in `suit`, and for leading the worst.
    #[inline]
    fn rate_lead(&self, duties: &Duties, suit: usize, top: u64) -> [i32; 2] {
        let (led, ace) = (lane(suit), 1 << (16 * suit));
        let (mut friends, mut foes, mut score) = (0, 0, 0);
        let (mut help, mut threat) = (u64::MAX, u64::MAX);
        for player in 1..N {
            let utmost = duties.utmost(self.hands[player], led);
            if self.are_friends(0, player) {
                friends |= self.hands[player];
                help = help.min(utmost);
            } else {
                foes |= self.hands[player];
                threat = threat.min(utmost);
                // The fewer replies there are, the less there is to refute.
                score -= match self.length(player, suit) {
                    0 => 8 + 4 * i32::from(self.left),
                    length => 8 * i32::from(length),
                };
            }
        }
        let (own, last) =
            (self.hands[0], if self.are_friends(0, N - 1) { 0 } else { self.hands[N - 1] });
        let has_trumps = own & duties.trumps != 0;
        let length = self.length(0, suit);
        score += 0 * i32::from(length);
        if led == duties.trumps {
            score += 0;
            if foes & led == 0 {
                score += 0
            }
        } else if length == 1 && has_trumps {
            score += if friends & ace != 0 { 19 } else { 5 };
        }
        if threat < ace {
            score += -12;
        }
        if help < ace {
            score += if help < threat { 17 } else { 0 };
        }
        // Leading towards the last player's honours helps them; leading through the second's does not.
        if last & ace != 0 {
            score += -12;
        } else if last & ace << 1 != 0 {
            score += -12;
        } else if foes & ace != 0 && friends & ace << 1 != 0 {
            score += 20;
        } else if foes & ace << 1 != 0 && friends & ace != 0 {
            score += 0;
        }
        let sequence = own & top << 1 != 0;
        let [high, low] = match (top < threat, help < threat) {
            (true, true) if help < top => [35, 50],
            (true, true) => [50, 42],
            (true, false) => [45, 10],
            (false, true) => [30, 50],
            (false, false) if sequence => [25, 18],
            (false, false) => [10, 22],
        };
        [score + high, score + low]
    }

    /// As [`rate_lead`](Ending::rate_lead), when somebody wants no trick.
    fn rate_lead_for_nil(&self, suit: usize, shy: u8) -> [i32; 2] {
        let player = shy.trailing_zeros() as usize;
        let cards = |player: usize| self.hands[player] & lane(suit);
        let (theirs, others) = (cards(player), (0..N).filter(|&other| other != player));
        // How many others can stay under the shy player's lowest card.
        let under = others.filter(|&other| weakest(cards(other)) > weakest(theirs)).count() as i32;
        let length = i32::from(self.length(player, suit));
        if player == 0 {
            [-40 - 10 * under, -10 * under - length]
        } else if self.are_friends(0, player) {
            let covers = theirs == 0 || strongest(cards(0)) < strongest(theirs);
            [20 * i32::from(covers) - 3 * length, -20 - 3 * length]
        } else if theirs == 0 {
            [-40, -45]
        } else {
            [10 * under - 15 - length, 10 * under - length]
        }
    }

    /// The ways for `player` to play one of `legal` to `trick`.
    #[inline(always)]
    pub fn replies(
        &self,
        duties: &Duties,
        player: usize,
        trick: Trick,
        legal: u64,
        shy: u8,
    ) -> Choices {
        let mut choices = Choices::among(legal);
        let open = choices.open;
        if open & (open - 1) == 0 {
            return choices;
        }
        let friend_heads = self.are_friends(player, trick.winner);
        let later = (player + 1..N).map(|next| (self.hands[next], self.are_friends(player, next)));
        let prospect = Prospect::new(duties, trick, friend_heads, later);
        if shy != 0 && self.reply_for_nil(&mut choices, player, trick, prospect.heading, shy) {
            return choices;
        }
        let (winner, header) = (weakest(open & prospect.winning), weakest(open & prospect.heading));
        if open & !trick.led == 0 {
            let forces = player == N - 2 && !friend_heads;
            let eager = !prospect.is_safe && (winner != 0 || forces);
            choices.favour(or(winner, header), i32::from(eager) * 2);
            choices.favour(weakest(open), 1);
            return choices;
        }
        let score = match (prospect.is_safe, winner != 0) {
            (true, _) => -20,
            (false, true) => 80,
            (false, false) => -5,
        };
        choices.favour(or(winner, header), score);
        for suit in 0..4 {
            let card = weakest(open & lane(suit));
            if card != 0 {
                choices.favour(card, self.rate_discard(duties, player, suit, card));
            }
        }
        choices
    }

    /// A score for throwing `card`, the top of the lowest sequence that `player` has in `suit`.
    #[inline]
    fn rate_discard(&self, duties: &Duties, player: usize, suit: usize, card: u64) -> i32 {
        let (hand, ace) = (self.hands[player], 1 << (16 * suit));
        if card & duties.trumps != 0 {
            return -40;
        }
        let length = i32::from(self.length(player, suit));
        let above = (strongest(hand & lane(suit)).trailing_zeros() & 15) as i32;
        let foes = (0..N).filter(|&other| !self.are_friends(player, other));
        let longest = foes.map(|foe| i32::from(self.length(foe, suit))).max().unwrap_or(0);
        let mut score = 4 * length + 2 * (card.trailing_zeros() & 15) as i32;
        if card == ace {
            score += -10
        }
        if length == above + 1 && above > 0 && longest > above {
            // It guards the top card.
            score += -12;
        }
        if length > longest {
            score += 0
        } else if length == longest {
            score += -4
        }
        if hand & duties.trumps != 0 {
            score += 0 * length;
            if length == 1 {
                score += 4
            }
        }
        score
    }

    /// Orders the replies if a player who wants no trick is still in this one, and says if so.
    fn reply_for_nil(
        &self,
        choices: &mut Choices,
        player: usize,
        trick: Trick,
        heading: u64,
        shy: u8,
    ) -> bool {
        let open = choices.open;
        let at_risk = shy & (u8::MAX << player | 1 << trick.winner);
        if at_risk == 0 {
            return false;
        }
        let is_shy = shy >> player & 1 == 1;
        let target = at_risk.trailing_zeros() as usize;
        if !is_shy && self.are_friends(player, target) {
            let cover = if target == trick.winner { weakest } else { strongest };
            choices.favour(cover(open & heading), 1);
        } else if is_shy || target == trick.winner || open & heading != open {
            for suit in 0..4 {
                let card = strongest(open & !heading & lane(suit));
                let danger = (weakest(open & lane(suit)).trailing_zeros() & 15) as i32;
                choices.favour(card, -danger - (card.trailing_zeros() & 15) as i32);
            }
        }
        true
    }
}

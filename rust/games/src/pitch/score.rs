//! What a finished deal of Auction Pitch scores.

use forehand_core::{
    Card, CardSet, Game, Position, Rank, ScoreLine, Scores, Seat, SeatSet, Suit, Table, text,
};

use super::*;
use crate::common::{THROWN_IN, thrown_in};

/// The names and values of all that can be earned, in the order in which they count towards a match.
pub const POINTS: [(&str, u8); 9] = [
    ("High", 1),
    ("Low", 1),
    ("Jack", 1),
    ("off-jack", 1),
    ("big joker", 1),
    ("little joker", 1),
    ("ten", 1),
    ("three", 3),
    ("Game", 1),
];

/// Who has each of the [`POINTS`]. Game goes to a team's lowest seat.
pub type Honours = [Option<Seat>; POINTS.len()];

/// The points that each seat has earned, a byte for each.
#[derive(Clone, Copy, Default)]
pub struct Earned(u64);

impl Earned {
    #[inline]
    pub fn plus(self, seat: Option<Seat>, points: u8) -> Earned {
        Earned(self.0 + seat.map_or(0, |seat| u64::from(points) << (8 * seat.index())))
    }

    #[inline]
    pub fn of(self, seat: Seat) -> u8 {
        (self.0 >> (8 * seat.index())) as u8
    }
}

impl Pitch {
    /// What a card of `rank` counts towards Game.
    #[inline]
    pub fn rank_value(&self, rank: Rank) -> u32 {
        match rank {
            Rank::Ten => 10,
            Rank::Ace => 4,
            Rank::King => 3,
            Rank::Queen => 2,
            Rank::Jack => self.jack_counts.into(),
            _ => 0,
        }
    }

    /// What `card` counts towards Game.
    #[inline]
    pub fn card_value(&self, card: Card) -> u32 {
        card.rank().map_or(0, |rank| self.rank_value(rank))
    }

    /// What `cards` count towards Game.
    #[inline]
    pub fn count(&self, cards: CardSet) -> u32 {
        let ranks = [Rank::Ten, Rank::Jack, Rank::Queen, Rank::King, Rank::Ace];
        let of_rank = |rank: Rank| {
            let each_suit = (cards & CardSet::rank(rank)).bits() >> rank.index();
            each_suit * u64::from(self.rank_value(rank))
        };
        (ranks.map(of_rank).iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }

    /// Who earned each point, once the last trick has been played.
    #[inline]
    pub fn honours(&self, position: &Position<Pitch>) -> Honours {
        self.honours_counting(position, |seat| self.count(position.table.taken[seat]))
    }

    /// The lowest seat of the team that earns Game, given what each seat's tricks count.
    #[inline]
    pub fn game_point(&self, count: impl Fn(Seat) -> u32) -> Option<Seat> {
        let (mut most, mut next, teams) = (0, 0, self.team_count());
        for team in 0..teams {
            let partner = if self.partnerships { count(Seat::new(team + teams)) } else { 0 };
            // With the team in the low bits and its count above, one maximum finds both, unbranched.
            let entry = (count(Seat::new(team)) + partner) << 8 | team as u32;
            (most, next) = (most.max(entry), next.max(most.min(entry)));
        }
        (most >> 8 > next >> 8).then_some(Seat::new(most as usize & 0xff))
    }

    /// As [`honours`](Pitch::honours), given what each seat's tricks count. Of the cards taken, it
    /// reads only the trumps that score.
    #[inline(always)]
    pub fn honours_counting(
        &self,
        position: &Position<Pitch>,
        count: impl Fn(Seat) -> u32,
    ) -> Honours {
        let Position { table, details } = position;
        let Some(trump) = table.trump().filter(|_| position.is_over()) else {
            return Honours::default();
        };
        if self.is_ten_point() {
            return self.ten_point_honours(position, trump);
        }
        let holder = |card: Card| details.holders.of(card);
        let taker = |card: Card| self.taker(table, card);
        let [high, low] = self.high_and_low(table.played, trump);
        let low = if self.low_to_taker { low.and_then(taker) } else { low.map(holder) };
        let jack = taker(Card::new(Rank::Jack, trump));
        let off_jack = if self.points == 5 { taker(off_jack(trump)) } else { None };
        [high.map(holder), low, jack, off_jack, None, None, None, None, self.game_point(count)]
    }

    #[inline(never)]
    fn ten_point_honours(&self, position: &Position<Pitch>, trump: Suit) -> Honours {
        let (mut honours, uncontested) =
            (Honours::default(), self.uncontested(&position.table, trump));
        for (honour, card) in honours.iter_mut().zip(scoring_trumps(trump)) {
            *honour = if uncontested.contains(card) {
                Some(position.details.holders.of(card))
            } else {
                self.taker(&position.table, card)
            };
        }
        honours
    }

    #[inline]
    pub fn taker(&self, table: &Table, card: Card) -> Option<Seat> {
        let seats = (0..self.players()).map(Seat::new);
        seats
            .fold(SeatSet::EMPTY, |set, seat| set.with_if(seat, table.taken[seat].contains(card)))
            .first()
    }

    /// The cards that score for their holders in ten-point: those burnt, and perhaps the two.
    #[inline]
    pub fn uncontested(&self, table: &Table, trump: Suit) -> CardSet {
        table.discards.with_if(Card::new(Rank::Two, trump), !self.low_to_taker)
    }

    /// What `cards` score for their taker in ten-point.
    #[inline]
    pub fn captured_points(&self, cards: CardSet, trump: Suit) -> u8 {
        let holders_own = CardSet::EMPTY.with_if(Card::new(Rank::Two, trump), !self.low_to_taker);
        trump_points(cards - holders_own, trump)
    }

    /// What each seat has earned in ten-point, when it has `captured` so many points.
    #[inline]
    pub fn earned_in_ten_point(
        &self,
        position: &Position<Pitch>,
        trump: Suit,
        captured: impl Fn(Seat) -> u8,
    ) -> Earned {
        let uncontested = self.uncontested(&position.table, trump);
        self.seats().iter().fold(Earned::default(), |earned, seat| {
            let own = trump_points(position.details.holders.share(seat, uncontested), trump);
            earned.plus(Some(seat), own + captured(seat))
        })
    }

    #[inline(always)]
    pub fn earned(&self, honours: &Honours) -> Earned {
        let add = |earned: Earned, i: usize| earned.plus(honours[i], POINTS[i].1);
        let usual = [0, 1, 2, 8].into_iter().fold(Earned::default(), add);
        if self.points == 4 { usual } else { (3..8).fold(usual, add) }
    }

    /// The points that a bid undertakes.
    #[inline]
    pub fn promise(&self, bid: u8) -> u8 {
        if bid == MOON { self.points } else { bid }
    }

    /// The points of a finished deal in which the seats `earned` so much.
    #[inline]
    pub fn points_for(&self, position: &Position<Pitch>, earned: Earned) -> Scores {
        let Some((bid, declarer)) = position.details.bid else { return Scores::default() };
        let all_tricks =
            self.smudge && position.table.tricks_of(self.partners(declarer)) == TRICKS as u8;
        self.settle((bid, declarer), earned, all_tricks)
    }

    /// The points when `declarer` bid `bid` and that team took every trick or did not.
    #[inline]
    pub fn settle(&self, (bid, declarer): (u8, Seat), earned: Earned, all_tricks: bool) -> Scores {
        // Who earns what is a matter of luck, so nothing here branches on it.
        let by_team = |seat: Seat| {
            let partner = if self.partnerships {
                earned.of(seat.plus(self.players() / 2, self.players()))
            } else {
                0
            };
            i64::from(earned.of(seat) + partner)
        };
        let ours = by_team(declarer) + i64::from(self.smudge && bid == SMUDGE && all_tricks);
        let (won, lost) = if bid == MOON { (self.target, self.target) } else { (ours, bid.into()) };
        let ours = if ours >= self.promise(bid).into() { won } else { -lost };
        let mut points = Scores::from_fn(self.players(), by_team);
        self.partners(declarer).iter().for_each(|seat| points[seat] = ours);
        points
    }

    pub(super) fn outcome_for(&self, position: &Position<Pitch>, seat: Seat) -> &'static str {
        let Some((_, declarer)) = position.details.bid else { return THROWN_IN };
        let [ours, theirs] = match self.points(position)[declarer] {
            1.. => ["we make the bid", "they make the bid"],
            _ => ["we are set back", "they are set back"],
        };
        if self.partners(seat).contains(declarer) { ours } else { theirs }
    }

    pub(super) fn score_lines(&self, position: &Position<Pitch>) -> Vec<ScoreLine> {
        let Some((bid, declarer)) = position.details.bid else { return thrown_in(self) };
        let honours = self.honours(position);
        let points = self.points_for(position, self.earned(&honours));
        let bid = if bid == MOON { "the moon".into() } else { bid.to_string() };
        let line = |seat: Seat| {
            let team = self.partners(seat);
            let names = POINTS.map(|(name, _)| name).into_iter().zip(honours);
            let earned =
                names.filter(|(_, holder)| holder.is_some_and(|holder| team.contains(holder)));
            let earned: Vec<_> = earned.map(|(name, _)| name).collect();
            let mut text =
                if earned.is_empty() { "nothing".into() } else { text::listing(&earned, "and") };
            if team.contains(declarer) {
                text +=
                    &format!("; bid {bid}, {}", if points[seat] > 0 { "made" } else { "set back" });
            }
            ScoreLine::new(team, text, points[seat])
        };
        self.team_seats().iter().map(line).collect()
    }
}

//! What a finished deal of Auction Pitch scores.

use forehand_core::{
    Card, CardSet, Game, PerSeat, Position, Rank, ScoreLine, Scores, Seat, SeatSet, text,
};

use super::*;
use crate::common::thrown_in;

/// Who has High, Low, Jack and Game, in that order. Game goes to a team's lowest seat.
pub type Honours = [Option<Seat>; 4];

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
    /// reads only Low and the jack.
    #[inline]
    pub fn honours_counting(
        &self,
        position: &Position<Pitch>,
        count: impl Fn(Seat) -> u32,
    ) -> Honours {
        let Position { table, details } = position;
        let Some(trump) = table.trump().filter(|_| position.is_over()) else { return [None; 4] };
        let owner = |piles: &PerSeat<CardSet>, card: Option<Card>| {
            let card = card?;
            let holders = (0..self.players()).map(Seat::new);
            holders
                .fold(SeatSet::EMPTY, |set, seat| set.with_if(seat, piles[seat].contains(card)))
                .first()
        };
        let trumps = table.played & CardSet::suit(trump);
        [
            owner(&details.dealt, trumps.last()),
            owner(if self.low_to_taker { &table.taken } else { &details.dealt }, trumps.first()),
            owner(&table.taken, Some(Card::new(Rank::Jack, trump))),
            self.game_point(count),
        ]
    }

    /// The points of a finished deal with these `honours`.
    #[inline]
    pub fn points_for(&self, position: &Position<Pitch>, honours: Honours) -> Scores {
        let Some((bid, declarer)) = position.details.bid else { return Scores::default() };
        let all_tricks = position.table.tricks_of(self.partners(declarer)) == HAND_SIZE as u8;
        self.settle((bid, declarer), honours, all_tricks)
    }

    /// The points when `declarer` bid `bid` and that team took every trick or did not.
    #[inline]
    pub fn settle(
        &self,
        (bid, declarer): (u8, Seat),
        honours: Honours,
        all_tricks: bool,
    ) -> Scores {
        // Who earns what is a matter of luck, so nothing here branches on it.
        let team_of = |seat: Option<Seat>| seat.map_or(SeatSet::EMPTY, |seat| self.partners(seat));
        let [high, low, jack, game] = honours;
        let teams = [team_of(high), team_of(low), team_of(jack), team_of(game)];
        let earned = |seat| teams.iter().map(|team| i64::from(team.contains(seat))).sum::<i64>();
        let ours = earned(declarer) + i64::from(bid == SMUDGE && all_tricks);
        let ours = if ours >= bid.into() { ours } else { -i64::from(bid) };
        let mut points = Scores::from_fn(self.players(), earned);
        self.partners(declarer).iter().for_each(|seat| points[seat] = ours);
        points
    }

    pub(super) fn score_lines(&self, position: &Position<Pitch>) -> Vec<ScoreLine> {
        let Some((bid, declarer)) = position.details.bid else { return thrown_in(self) };
        let honours = self.honours(position);
        let points = self.points_for(position, honours);
        let line = |seat: Seat| {
            let team = self.partners(seat);
            let names = ["High", "Low", "Jack", "Game"].into_iter().zip(honours);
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

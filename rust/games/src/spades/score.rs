//! What a finished deal of Spades scores.

use forehand_core::{Game, Position, ScoreLine, Scores, Seat, SeatSet, text};

use super::*;
use crate::common::ahead_at_target;

pub const BAG_PENALTY: i64 = 100;

/// The parts of one team's points.
pub struct Settlement {
    contract: i64,
    /// The tricks that count towards the contract.
    counted: i64,
    contract_points: i64,
    /// For each of its seats; nothing for one that did not bid nil.
    nil_points: [i64; 2],
    new_bags: i64,
    bag_penalty: i64,
    pub bags_left: i64,
}

impl Settlement {
    #[inline]
    pub fn points(&self) -> i64 {
        self.contract_points + self.nil_points[0] + self.nil_points[1] + self.new_bags
            - self.bag_penalty
    }
}

impl Spades {
    /// Who has won the match with these `scores`.
    pub(super) fn has_won(&self, scores: &Scores) -> SeatSet {
        let has_lost =
            |seat| self.losing_score.is_some_and(|least| scores[seat] <= least.get().into());
        ahead_at_target(
            self,
            scores,
            if self.seats().iter().any(has_lost) { i64::MIN } else { self.target.into() },
        )
    }

    #[inline]
    pub(super) fn settle_team(&self, position: &Position<Spades>, team: usize) -> Settlement {
        if self.has_partners {
            self.settle(position, [team, team + 2])
        } else {
            self.settle(position, [team])
        }
    }

    /// What the team of `seats`, the lowest first, gets from a finished deal.
    #[inline(always)]
    pub(super) fn settle<const N: usize>(
        &self,
        position: &Position<Spades>,
        seats: [usize; N],
    ) -> Settlement {
        let Position { table, details } = position;
        let (mut nil_points, mut contract, mut counted, mut new_bags) = ([0; 2], 0, 0, 0);
        for (nil_points, seat) in nil_points.iter_mut().zip(seats) {
            let (bid, tricks) =
                (i64::from(details.bids[seat].unwrap_or(0)), i64::from(table.tricks.0[seat]));
            // These are products and not branches, because random play would mispredict branches.
            let is_nil = (bid == 0) & self.allow_nil;
            let is_blind = self.blind_nil & details.blind_nils.contains(Seat::new(seat));
            let bonus = i64::from(self.nil_bonus) << u8::from(is_blind);
            *nil_points = i64::from(is_nil) * (2 * i64::from(tricks == 0) - 1) * bonus;
            contract += bid;
            let helping = tricks * i64::from(!is_nil | self.nil_tricks_help);
            (counted, new_bags) = (counted + helping, new_bags + tricks - helping);
        }
        let stake = if self.ten_for_200 && contract >= 10 { 200 } else { 10 * contract };
        let contract_points = if counted >= contract { stake } else { -stake };
        new_bags += (counted - contract).max(0);
        let bags = details.bags[seats[0]] + new_bags;
        let (bag_penalty, bags_left) = match self.bag_limit.map(|limit| i64::from(limit.get())) {
            Some(limit) if bags >= limit => (BAG_PENALTY * (bags / limit), bags % limit),
            _ => (0, bags),
        };
        Settlement {
            contract,
            counted,
            contract_points,
            nil_points,
            new_bags,
            bag_penalty,
            bags_left,
        }
    }

    pub(super) fn outcome_for(&self, position: &Position<Spades>, seat: Seat) -> &'static str {
        if self.has_bid_nil(&position.details, seat) {
            return if position.table.tricks[seat] == 0 { "nil made" } else { "nil failed" };
        }
        let is_set = |team| {
            let Settlement { counted, contract, .. } = self.settle_team(position, team);
            counted < contract
        };
        let team = self.team(seat);
        match (is_set(team), self.has_partners && is_set(1 - team)) {
            (false, true) => "we make it and set them",
            (false, false) => "we make it",
            (true, true) => "both sides are set",
            (true, false) => "we are set",
        }
    }

    pub(super) fn score_lines(&self, position: &Position<Spades>) -> Vec<ScoreLine> {
        let mut lines = Vec::new();
        for first in self.team_seats() {
            let team = self.partners(first);
            let Settlement {
                contract,
                counted,
                contract_points,
                nil_points,
                new_bags,
                bag_penalty,
                ..
            } = self.settle_team(position, self.team(first));
            let mut add = |text: String, points| lines.push(ScoreLine::new(team, text, points));
            if contract > 0 || !self.allow_nil {
                let result = if counted >= contract { "made" } else { "set" };
                add(format!("bid {contract}, took {counted}, {result}"), contract_points);
            }
            for (seat, points) in team.iter().zip(nil_points) {
                if self.has_bid_nil(&position.details, seat) {
                    let result = if position.table.tricks[seat] == 0 { "made" } else { "failed" };
                    let kind = if position.details.blind_nils.contains(seat) {
                        "blind nil"
                    } else {
                        "nil"
                    };
                    add(format!("{kind} {result}"), points);
                }
            }
            if new_bags > 0 {
                add(text::count(new_bags, "bag"), new_bags);
            }
            if bag_penalty > 0 {
                add("bag penalty".into(), -bag_penalty);
            }
        }
        lines
    }
}

//! What a finished deal of Spades scores.

use forehand_core::{Game, Position, ScoreLine, text};

use super::*;

pub const BAG_PENALTY: i64 = 100;

/// The parts of one team's points.
pub struct Settlement {
    contract: i64,
    /// The tricks that count towards the contract.
    counted: i64,
    contract_points: i64,
    /// For each of the two seats; nothing for one that did not bid nil.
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
    /// What `team` gets from a finished deal.
    #[inline(always)]
    pub(super) fn settle(&self, position: &Position<Spades>, team: usize) -> Settlement {
        let Position { table, details } = position;
        let (mut nil_points, mut contract, mut counted, mut new_bags) = ([0; 2], 0, 0, 0);
        for (nil_points, seat) in nil_points.iter_mut().zip([team, team + 2]) {
            let (bid, tricks) =
                (i64::from(details.bids[seat].unwrap_or(0)), i64::from(table.tricks.0[seat]));
            // These are products and not branches, because random play would mispredict branches.
            *nil_points = i64::from(bid == 0) * (2 * i64::from(tricks == 0) - 1) * self.nil_bonus;
            contract += bid;
            let helping = tricks * i64::from((bid > 0) | self.nil_tricks_help);
            (counted, new_bags) = (counted + helping, new_bags + tricks - helping);
        }
        let contract_points = if counted >= contract { 10 * contract } else { -10 * contract };
        new_bags += (counted - contract).max(0);
        let bags = details.bags[team] + new_bags;
        let (bag_penalty, bags_left) = match self.bag_limit.map(i64::from) {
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
            } = self.settle(position, self.team(first));
            let mut add = |text: String, points| lines.push(ScoreLine::new(team, text, points));
            if contract > 0 {
                let result = if contract_points > 0 { "made" } else { "set" };
                add(format!("bid {contract}, took {counted}, {result}"), contract_points);
            }
            for (seat, points) in team.iter().zip(nil_points) {
                if position.details.bids[seat.index()] == Some(0) {
                    let result = if position.table.tricks[seat] == 0 { "made" } else { "failed" };
                    add(format!("nil {result}"), points);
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

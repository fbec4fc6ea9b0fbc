//! What the network is told of Spades.

use forehand_core::{Game, Phase, Position, Seat};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Spades {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<Spades>()
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Spades>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let is_nil = |seat: Seat| self.allow_nil && details.bids[seat.index()] == Some(0);
        // What a team still needs for its contract, which is below zero by its bags.
        let need = |seat: Seat| {
            let counted =
                |seat| if is_nil(seat) && !self.nil_tricks_help { 0 } else { table.tricks[seat] };
            let own = |seat: Seat| {
                i64::from(details.bids[seat.index()].unwrap_or(0)) - i64::from(counted(seat))
            };
            self.partners(seat).iter().map(own).sum::<i64>()
        };
        let (is_playing, left) = (table.phase == Phase::Play, table.hand().len() as i64);
        let mut spare = left;
        for steps in 0..4 {
            let team = (steps < self.team_count()).then(|| table.turn.plus(steps, self.players()));
            let needed = team.map(need);
            features.signed(12, needed);
            features.signed(
                8,
                needed.filter(|&needed| is_playing && needed > 0).map(|needed| left - needed),
            );
            let room = self
                .bag_limit
                .zip(team)
                .map(|(limit, team)| i64::from(limit.get()) - details.bags[self.team(team)]);
            features.one_of(11, room.map(|room| room as usize));
            let room_now =
                room.zip(needed).filter(|_| is_playing).map(|(room, needed)| room + needed.min(0));
            features.signed(4, room_now.filter(|&room| room <= 4));
            spare -= needed.filter(|&needed| needed <= left).map_or(0, |needed| needed.max(0));
        }
        features.signed(13, spare);
        features.each_seat(2, |seat| is_nil(seat).then_some(table.tricks[seat].into()));
        features.each_seat(1, |seat| details.blind_nils.contains(seat).then_some(0));
        let is_clean_nil = |seat| is_nil(seat) && table.tricks[seat] == 0;
        features.seat(table.trick.map(|trick| trick.winner).filter(|&seat| is_clean_nil(seat)));
        features.one_of(4, self.top_trumps as usize);
        features.one_of(4, self.bidding as usize);
        features.one_of(4, self.blind_nil.then_some(self.blind_pass.into()));
        features.one_of(10, (self.min_team_bid > 0).then_some(self.min_team_bid.into()));
        features.flags([
            !self.break_spades,
            self.nil_tricks_help,
            !self.has_partners,
            !self.allow_nil,
            self.ten_for_200,
        ]);
        features.scale(self.nil_bonus.into(), 100);
    }
}

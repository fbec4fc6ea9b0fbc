//! What the network is told of Oh Hell.

use forehand_core::{Game, Phase, Position, Seat};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for OhHell {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<OhHell>()
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<OhHell>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let (is_playing, left) = (table.phase == Phase::Play, table.hand().len() as i64);
        let need = |seat: Seat| {
            details.bids[seat].map(|bid| i64::from(bid) - i64::from(table.tricks[seat]))
        };
        // A seat that is over its bid, or can no longer reach it, is counted apart.
        let step = |need: i64| {
            if (0..=left).contains(&need) { 2 + need as usize } else { usize::from(need > 0) }
        };
        features.each_seat(9, |seat| need(seat).filter(|_| is_playing).map(step));
        features.signed(8, need(table.turn).filter(|&need| need >= 0).map(|need| left - need));
        let wanted: i64 =
            self.seats().iter().filter_map(need).filter(|need| (0..=left).contains(need)).sum();
        features.signed(13, left - wanted);
        features.one_of(14, (!is_playing).then_some(details.total_bid().into()));
        features.one_of(3, self.scoring as usize);
        features.flags([!self.hook, table.trump().is_none()]);
        features.scale(self.bonus.into(), 10);
    }
}

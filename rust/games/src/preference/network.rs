//! What the network is told of Austrian Préférence.

use forehand_core::{Beat, Game, Position};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Preference {
    const FEATURES_VERSION: u16 = 2;

    fn network() -> &'static Network {
        NETWORK.get::<Preference>()
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Preference>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let (is_bidding, number) =
            (details.stage != Stage::Made, details.bid.map(|(number, _)| number));
        let suit_number = |suit| SUITS.iter().position(|&other| other == suit).map(|step| step + 1);
        features.one_of(Stage::Made as usize + 1, details.stage as usize);
        features.one_of(5, number.map(usize::from));
        features.each_suit(5, |suit| suit_number(suit).filter(|_| is_bidding));
        // Whether the suit is below the bid, at it, or above it.
        let least = details.named.or(details.bid).map_or(0, |(number, _)| number.into());
        features.each_suit(3, |suit| {
            suit_number(suit).filter(|_| is_bidding).map(|own| (own + 1).saturating_sub(least))
        });
        features.one_of(5, table.trump().and_then(suit_number));
        features.flags([
            !details.said_hand.is_empty(),
            table.active != self.dealt_in(table.dealer),
            self.holding,
            self.beat == Beat::Never,
            self.beat == Beat::InSuit,
            self.one_round,
            self.redeal,
        ]);
        features.scale(2 * self.premium, self.played_for(details));
        features.scale(self.played_for(details), self.stake);
    }
}

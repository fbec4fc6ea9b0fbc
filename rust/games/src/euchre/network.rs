//! What the network is told of Euchre.

use forehand_core::{Position, Rank, Suit};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Euchre {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<Euchre>()
    }

    #[inline(always)]
    fn likely_trump(&self, Position { table, details }: &Position<Euchre>) -> Option<Suit> {
        if details.stage <= Stage::FirstRound { details.upcard.suit() } else { table.trump() }
    }

    /// Trump or the suit turned up, and the suit of the same colour.
    #[inline(always)]
    fn special_suits(&self, position: &Position<Euchre>) -> [Option<Suit>; 2] {
        let turned = position.details.upcard.suit().filter(|_| position.table.declarer.is_none());
        let suit = position.table.trump().or(turned);
        [suit, suit.map(Suit::mate)]
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Euchre>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        features.one_of(Stage::Play as usize + 1, details.stage as usize);
        // The upcard tells of the dealer's hand even once it is played or turned down.
        features.cards([details.upcard]);
        features.flags([
            details.took_upcard,
            details.alone,
            details.lone_defender.is_some(),
            table.declarer.is_some() && table.trump().is_none(),
            !self.stick_the_dealer,
            self.canadian_loner,
            self.defend_alone,
            self.lead_left_of_maker,
            self.lowest < Rank::Nine,
            self.lowest < Rank::Eight,
            self.discard_upcard,
            self.joker,
            self.go_under,
            self.partners_best,
            self.no_trump,
            self.defend_any,
        ]);
        features.scale(self.loner_score.into(), 4);
        features.scale(self.loner_euchred_score.into(), 2);
    }
}

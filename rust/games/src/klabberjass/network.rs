//! What the network is told of Klabberjass.

use forehand_core::{Card, CardSet, Phase, Position, Rank, Suit};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Klabberjass {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<Klabberjass>()
    }

    #[inline(always)]
    fn likely_trump(&self, Position { table, details }: &Position<Klabberjass>) -> Option<Suit> {
        table.trump().or((details.stage != Stage::SecondRound).then(|| details.turned()))
    }

    #[inline(always)]
    fn special_suits(&self, position: &Position<Klabberjass>) -> [Option<Suit>; 2] {
        let (trump, turned) = (self.likely_trump(position), position.details.turned());
        [trump, trump.is_none().then_some(turned)]
    }

    #[inline(always)]
    fn scoring_cards(&self, trump: Option<Suit>) -> CardSet {
        CardSet::from_rank(Rank::Ten)
            | trump.map(|trump| Card::new(Rank::Nine, trump)).into_iter().collect()
    }

    #[inline(always)]
    fn watched_cards(&self, trump: Option<Suit>) -> CardSet {
        let trumps = trump.map_or(CardSet::EMPTY, CardSet::suit) & self.scoring_cards(trump);
        trumps | CardSet::rank(Rank::Ace) | CardSet::rank(Rank::Ten)
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Klabberjass>, features: &mut FeatureWriter<'_>) {
        let (Position { table, details }, own) = (position, features.own_cards());
        let (seat, trump) = (table.turn, self.likely_trump(position));
        features.one_of(Stage::Made as usize + 1, details.stage as usize);
        features.flag(!self.schmeiss);
        let has_bela = trump.is_some_and(|trump| bela_cards(trump).is_subset(own));
        features.flag(has_bela);
        features.seat(details.runs.map(|(holder, _)| holder));
        // Runs are compared after the first trick, and until then a player knows only their own.
        let runs = Some(Runs::of(own)).filter(|runs| table.played.len() < 2 && runs.value() > 0);
        features.one_of(11, runs.map(|runs| runs.value() as usize / 10));
        features.cards(runs.map_or(CardSet::EMPTY, Runs::cards));
        let totals = trump.filter(|_| table.phase == Phase::Play).map(|trump| {
            let total = |seat| card_points(table.taken[seat], trump) + details.melds(seat, true);
            let unshown_bela = if has_bela && details.bela.is_none() { BELA } else { 0 };
            [total(seat) + unshown_bela, total(seat.plus(1, 2))].map(i64::from)
        });
        features.signed(30, totals.map(|[own, other]| (own - other).div_euclid(4)));
        features.one_of(20, totals.map(|[own, other]| (own + other) as usize / 10));
    }
}

//! What the network is told of Hearts.

use forehand_core::{Card, CardSet, Game, Phase, Position, Rank, Suit};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Hearts {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<Hearts>()
    }

    #[inline(always)]
    fn special_suits(&self, _: &Position<Hearts>) -> [Option<Suit>; 2] {
        [Some(Suit::Hearts), Some(Suit::Spades)]
    }

    #[inline(always)]
    fn scoring_cards(&self, _: Option<Suit>) -> CardSet {
        CardSet::of(QUEEN).with_if(JACK, self.jack_bonus > 0)
    }

    /// The scoring cards, and the spades that can capture the queen.
    #[inline(always)]
    fn watched_cards(&self, _: Option<Suit>) -> CardSet {
        self.scoring_cards(None)
            .with(Card::new(Rank::King, Suit::Spades))
            .with(Card::new(Rank::Ace, Suit::Spades))
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Hearts>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let is_passing = table.phase == Phase::Discard;
        features.one_of(5, self.pass_distance(details.number));
        features.cards(if is_passing {
            table.taken.0.into_iter().fold(CardSet::EMPTY, |all, given| all | given)
        } else {
            CardSet::EMPTY
        });
        // Clubs are led first, and diamonds may have the jack.
        let has_role = |suit| {
            suit == Suit::Clubs && is_passing
                || suit == Suit::Diamonds && self.jack_bonus > 0 && !table.played.contains(JACK)
        };
        features.each_suit(2, |suit| has_role(suit).then_some(suit.index()));
        features.cards(table.hand() & self.scoring_cards(None));
        let takers = self.seats().iter().filter(|&seat| penalty_taken(table, seat) > 0);
        // While only one seat has any penalty cards, it may shoot the moon.
        let shooter = takers.clone().next().filter(|_| takers.count() == 1);
        features.seat(shooter);
        features.one_of(usize::from(MOON), shooter.map(|seat| penalty_taken(table, seat).into()));
        features.one_of(14, (table.played & HEARTS).len());
        features.one_of(16, table.trick.map(|trick| penalty(trick.cards).into()));
        features.flags([
            table.tricks_left == self.hand_size(),
            !self.clean_first_trick,
            !self.break_hearts,
            self.queen_breaks,
            self.moon == Moon::SubtractFromShooter,
            table.trick.is_some_and(|trick| self.jack_bonus > 0 && trick.cards.contains(JACK)),
        ]);
        features.one_of(7, self.jack_bonus.checked_ilog2().map(|log| log as usize));
    }
}

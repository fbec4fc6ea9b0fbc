//! What the network is told of Auction Pitch.

use forehand_core::{Card, CardSet, Game, PerSeat, Position, Rank, Seat, Suit};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

impl Learnable for Pitch {
    const FEATURES_VERSION: u16 = 1;

    fn network() -> &'static Network {
        NETWORK.get::<Pitch>()
    }

    /// The lowest trump can score Low for another player than the one who holds it.
    #[inline(always)]
    fn scoring_cards(&self, trump: Option<Suit>) -> CardSet {
        let trumps = trump.map_or(CardSet::ALL, |trump| self.trumps(trump));
        let low_matters = self.low_to_taker || self.is_ten_point();
        let counted =
            if self.is_ten_point() { CardSet::EMPTY } else { CardSet::from_rank(Rank::Ten) };
        counted | if low_matters { trumps } else { CardSet::EMPTY }
    }

    #[inline(always)]
    fn watched_cards(&self, trump: Option<Suit>) -> CardSet {
        let Some(trump) = trump else { return CardSet::EMPTY };
        let scoring: CardSet = scoring_trumps(trump).into_iter().collect();
        scoring & self.trumps(trump) | CardSet::rank(Rank::Ten)
    }

    #[inline(always)]
    fn write_features(&self, position: &Position<Pitch>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let (seat, bidder) = (table.turn, details.bid.map(|(_, bidder)| bidder));
        features.one_of(usize::from(MOON) + 1, details.bid.map(|(bid, _)| bid.into()));
        features.seat(bidder);
        features.flag(bidder.is_some_and(|bidder| self.partners(seat).contains(bidder)));
        features
            .each_seat(10, |seat| self.has_drawn(table).then_some(details.set_aside[seat].into()));
        self.write_honours(position, features);
        self.write_game_counts(position, features);
        features.one_of(6, (self.min_bid != 2).then_some(self.min_bid.into()));
        features.flags([
            self.partnerships,
            self.dealer_may_steal,
            self.dealer_must_bid,
            self.low_to_taker,
            !self.jack_counts,
            self.smudge,
            self.must_follow,
            self.must_bid_to_win,
            self.points == 5,
            self.is_ten_point(),
            self.has_draw,
        ]);
        features.scale(if self.moon { self.target } else { 11 }, 11);
    }
}

impl Pitch {
    /// Who has High, Low and the Jack so far, and what each seat has in ten-point.
    #[inline(always)]
    fn write_honours(&self, position: &Position<Pitch>, features: &mut FeatureWriter<'_>) {
        let Position { table, details } = position;
        let [high, low] =
            table.trump().map_or([None; 2], |trump| self.high_and_low(table.played, trump));
        let holder = |card: Card| details.holders.of(card);
        features.cards(high);
        features.seat(high.map(holder));
        features.cards(low);
        features.seat(if self.low_to_taker {
            low.and_then(|low| self.taker(table, low))
        } else {
            low.map(holder)
        });
        let [jack, off_jack] = table.trump().map_or([None; 2], |trump| {
            [Card::new(Rank::Jack, trump), off_jack(trump)].map(|card| self.taker(table, card))
        });
        features.seat(jack);
        features.seat(off_jack.filter(|_| self.points == 5));
        let earned = table.trump().filter(|_| self.is_ten_point()).map(|trump| {
            let shown = self.uncontested(table, trump) & (table.played | table.discards);
            move |seat: Seat| {
                self.captured_points(table.taken[seat], trump)
                    + trump_points(details.holders.share(seat, shown), trump)
            }
        });
        features.each_seat(11, |seat| earned.map(|earned| earned(seat).into()));
        let lacking = earned.zip(details.bid).map(|(earned, (bid, bidder))| {
            i64::from(self.promise(bid))
                - self.partners(bidder).iter().map(earned).map(i64::from).sum::<i64>()
        });
        features.signed(10, lacking);
    }

    /// What each team's tricks and the open one count towards Game.
    #[inline(always)]
    fn write_game_counts(&self, position: &Position<Pitch>, features: &mut FeatureWriter<'_>) {
        let table = &position.table;
        let is_counted = table.trump().is_some() && !self.is_ten_point();
        let of_team = |seat| {
            self.partners(seat).iter().map(|seat| self.count(table.taken[seat])).sum::<u32>()
        };
        let counts = PerSeat::from_fn(self.players(), |seat| i64::from(of_team(seat)));
        let rivals =
            (self.seats() - self.partners(table.turn)).iter().map(|rival| counts[rival]).max();
        features.each_seat(12, |seat| {
            (is_counted && counts[seat] > 0).then_some(counts[seat] as usize / 3)
        });
        features.signed(24, rivals.filter(|_| is_counted).map(|most| counts[table.turn] - most));
        features.one_of(12, table.trick.map(|trick| self.count(trick.cards).div_ceil(2) as usize));
    }
}

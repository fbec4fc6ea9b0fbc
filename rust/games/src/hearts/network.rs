//! What the network is told of Hearts.

use forehand_core::{Card, CardSet, Game, PerSeat, Phase, Position, Rank, Scores, Seat, Suit};
use forehand_search::net::{FeatureWriter, Learnable, Network, Shipped};

use super::*;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.bin"));

/// A seat's lead is told by how many of these it exceeds, in spreads.
const LEADS: [f64; 7] = [-1.0, -0.5, -0.2, 0.0, 0.2, 0.5, 1.0];
/// A seat that is near the end is told by how many of these penalties it can take without ending the match.
const PENALTIES: [i64; 4] = [0, 4, 13, 17];

impl Learnable for Hearts {
    const FEATURES_VERSION: u16 = 2;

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
        self.write_standings(position, features);
    }
}

impl Hearts {
    /// Where each seat stands with the penalties of this deal so far. By these a network learns to give
    /// points to the leader, and to spare a seat that would end the match too soon.
    #[inline(always)]
    fn write_standings(&self, position: &Position<Hearts>, features: &mut FeatureWriter<'_>) {
        let (Position { table, details }, players) = (position, self.players());
        let others = self.seats().without(table.turn);
        let (mut leads, mut nearness) = (PerSeat::default(), PerSeat::default());
        if let Some(board) = features.scoreboard() {
            let score = |seat| board.scores[seat] - i64::from(penalty_taken(table, seat));
            let scores = Scores::from_fn(players, score);
            // A rival is compared with the other rivals, as the best of them is the one to give points to.
            let lead = |seat: Seat| {
                let best = others.without(seat).iter().map(|other| scores[other]).max()?;
                let lead = (scores[seat] - best) as f64;
                Some(LEADS.iter().filter(|&&step| lead > step * board.spread).count())
            };
            let is_leading = others.iter().all(|other| scores[other] < scores[table.turn]);
            let near = |seat: Seat| {
                let room = i64::from(self.target) + scores[seat];
                let bearable = PENALTIES.iter().filter(|&&penalty| penalty < room).count();
                (room <= MOON.into()).then_some(2 * bearable + usize::from(is_leading))
            };
            (leads, nearness) = (PerSeat::from_fn(players, lead), PerSeat::from_fn(players, near));
        }
        // The seat that gets the card, as things stand.
        let receiver = match table.phase {
            Phase::Discard => Some(table.turn.plus(self.pass_distance(details.number), players)),
            _ => table.trick.map(|trick| trick.winner),
        };
        for (size, values) in [(LEADS.len() + 1, leads), (2 * PENALTIES.len() + 2, nearness)] {
            features.each_seat(size, |seat| values[seat]);
            features.one_of(size, receiver.and_then(|seat| values[seat]));
        }
        let to_come = players - 1 - table.trick.map_or(0, |trick| trick.cards.len());
        let later = (1..=to_come).filter_map(|steps| leads[table.turn.plus(steps, players)]);
        features.one_of(LEADS.len() + 1, later.max());
    }
}

//! What each card of a deal is worth.

use forehand_core::{Beat, Card, CardSet, Table, TrickRules};

use crate::solve::ranks::{LANE_CARDS, Ranks};

/// A card counts less than two to this power.
const POINT_BITS: usize = 5;

/// What each card is worth, by its bit. Bits stay the same throughout a deal.
pub struct Worths {
    pub ranks: Ranks,
    /// What it counts.
    points: [u8; 64],
    /// How much a player wants it.
    pub(super) weights: [u8; 64],
    /// The cards that have each binary digit in their points.
    digits: [u64; POINT_BITS],
    /// The cards that count at least each number of points.
    at_least: [u64; (1 << POINT_BITS) + 1],
}

impl Worths {
    /// `worth` gives a card's points and its weight. None if this search cannot take the table: it
    /// needs every lead to be allowed, and a duty to beat only in trumps.
    pub fn new(
        table: &Table,
        rules: &TrickRules,
        worth: impl Fn(Card) -> (u32, u32),
    ) -> Option<Worths> {
        let all = table.active.iter().fold(table.played, |all, seat| all | table.hands[seat]);
        let order = rules.order(table.trump());
        let knows_rules = matches!(rules.beat, Beat::Never | Beat::WhenTrumpsAreLed)
            && rules.banned_leads(order, table.played).is_empty();
        // Without a trump, jokers would make a plain suit too long for the flags of the grounds.
        let has_plain_jokers = (all - order.trumps()).meets(CardSet::JOKERS);
        if !knows_rules || has_plain_jokers || (all & order.trumps()).len() > LANE_CARDS {
            return None;
        }
        let mut worths = Worths {
            ranks: Ranks::among(all, table.trump(), rules),
            points: [0; 64],
            weights: [0; 64],
            digits: [0; POINT_BITS],
            at_least: [0; (1 << POINT_BITS) + 1],
        };
        for card in all {
            let (bit, (points, weight)) = (worths.ranks.card(card), worth(card));
            worths.points[bit.trailing_zeros() as usize] = points as u8;
            worths.weights[bit.trailing_zeros() as usize] = weight as u8;
            worths.at_least[points as usize] |= bit;
            for (digit, cards) in worths.digits.iter_mut().enumerate() {
                *cards |= bit * u64::from(points >> digit & 1);
            }
        }
        for points in (0..1 << POINT_BITS).rev() {
            worths.at_least[points] |= worths.at_least[points + 1];
        }
        Some(worths)
    }

    #[inline(always)]
    pub(super) fn count(&self, cards: u64) -> u8 {
        let digits = self.digits.iter().enumerate();
        digits.map(|(digit, all)| (cards & all).count_ones() << digit).sum::<u32>() as u8
    }

    /// The cards that count no less than `card`, and those that count no more.
    #[inline(always)]
    pub(super) fn richer_and_poorer(&self, card: u64) -> [u64; 2] {
        let points = self.points[card.trailing_zeros() as usize % 64];
        let points = usize::from(points) % (1 << POINT_BITS);
        [self.at_least[points], !self.at_least[points + 1]]
    }
}

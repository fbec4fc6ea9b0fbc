//! Counting and drawing hands card by card, which can take any limits on cards and on suit lengths.
//!
//! The unseen cards are dealt one at a time, suit by suit. All that matters to the later cards is how
//! many each place still needs, and how many of the suit in hand each seat has. Those make a node of a
//! graph. An edge gives the next card to one place, and is drawn in proportion to the deals behind it.

use forehand_core::{Card, CardSet, MAX_SEATS, Rng, Seat, SeatSet, Suit};
use rustc_hash::FxHashMap;

use super::places::{Place, Slot};
use super::{CHOOSE, Constraints, Pack};

/// The most places whose needs a node can hold, and the most edges, which take 16 bytes each.
const MAX_PLACES: usize = 16;
const MAX_EDGES: usize = 2_000_000;
/// More than twice the cards that a hand can have of one suit.
const COUNTS: usize = 40;
/// The edges that a draw compares at a time, without a branch.
const AT_ONCE: usize = 4;
/// In place of a slot: the card is left for the places that can have any.
const LEFT_OVER: u8 = u8::MAX;

/// How many deals it stands for that a seat gets so many of the unseen cards of a suit.
pub type SuitWeight<'a> = &'a dyn Fn(Seat, Suit, usize) -> f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Uncounted {
    NoWay,
    TooLarge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Node {
    needs: [u8; MAX_PLACES],
    in_suit: [u8; MAX_SEATS],
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    /// At first the edge's own weight. Then the share of its node's deals that lie behind it and the
    /// earlier edges.
    ways: f64,
    /// At first the number of the node that it leads to. Then where that node's edges start.
    next: u32,
    slot: u8,
}

#[derive(Clone, Debug)]
pub(super) struct DealGraph {
    unseen: CardSet,
    /// The cards in the order in which they are dealt.
    cards: Vec<Card>,
    /// Those of each node in turn. A node comes before all that it leads to.
    edges: Vec<Edge>,
    /// The places that can have any cards, which take theirs from those left over.
    free: Vec<Place>,
    pub ways: f64,
}

/// The weight of each count of one suit, for each seat.
type Weights = [[f64; COUNTS]; MAX_SEATS];

impl DealGraph {
    /// No hand of `seats` gets a card that `constraints` say it lacks. Lengths are left to `weight`,
    /// which is asked only about those seats.
    pub fn count(
        unseen: CardSet,
        mut places: Vec<Place>,
        seats: SeatSet,
        Constraints { lacks, suits, .. }: &Constraints,
        weight: SuitWeight<'_>,
    ) -> Result<DealGraph, Uncounted> {
        let mut weights = [[[1.0; COUNTS]; MAX_SEATS]; 4];
        let mut constant = 1.0;
        for seat in seats {
            let mut needs = 0;
            for place in places.iter_mut().filter(|place| place.slot == Slot::hand(seat)) {
                place.allowed -= lacks[seat];
                needs += usize::from(place.needs);
            }
            for suit in Suit::ALL {
                let most = needs.min((unseen & suits[suit.index()]).len());
                if most == 0 {
                    constant *= weight(seat, suit, 0);
                } else {
                    weights[suit.index()][seat.index()] =
                        std::array::from_fn(|count| weight(seat, suit, count.min(most)));
                }
            }
        }
        let is_even = |weights: &[f64; COUNTS]| weights.iter().all(|&weight| weight == 1.0);
        let (free, limited): (Vec<_>, Vec<_>) = places.into_iter().partition(|place| {
            let is_even_in = |suit: &Weights| suit.get(place.slot.index()).is_none_or(is_even);
            unseen.is_subset(place.allowed) && weights.iter().all(is_even_in)
        });
        if limited.len() > MAX_PLACES {
            return Err(Uncounted::TooLarge);
        }
        // In the first suit a seat's count follows from its needs, so it makes no more nodes.
        let mut order = Suit::ALL;
        order.sort_by_key(|suit| weights[suit.index()].iter().filter(|seat| is_even(seat)).count());
        let mut builder = Builder::new(unseen, &limited);
        for suit in order {
            builder.add_suit(unseen & suits[suit.index()], &weights[suit.index()])?;
        }
        let Builder { cards, mut starts, edges, layer, .. } = builder;
        starts.push(edges.len() as u32);
        let mut graph = DealGraph { unseen, cards, edges, free, ways: constant };
        graph.ways *= graph.sum_ways(&starts, &layer);
        let taken: usize = limited.iter().map(|place| usize::from(place.needs)).sum();
        let mut left = unseen.len().saturating_sub(taken);
        for place in &graph.free {
            graph.ways *= CHOOSE[left][usize::from(place.needs)];
            left = left.saturating_sub(place.needs.into());
        }
        if graph.ways > 0.0 { Ok(graph) } else { Err(Uncounted::NoWay) }
    }

    /// Makes the edges ready for drawing, and returns the deals behind the first node. `starts` says
    /// where the edges of each node start.
    fn sum_ways(&mut self, starts: &[u32], last_layer: &[Node]) -> f64 {
        let mut ways = vec![0.0; starts.len() - 1];
        ways.extend(last_layer.iter().map(|node| f64::from(node.needs == [0; MAX_PLACES])));
        for (node, span) in starts.windows(2).enumerate().rev() {
            let edges = &mut self.edges[span[0] as usize..span[1] as usize];
            for edge in edges.iter_mut() {
                ways[node] += edge.ways * ways[edge.next as usize];
                edge.ways = ways[node];
                edge.next = starts.get(edge.next as usize).copied().unwrap_or(0);
            }
            edges.iter_mut().for_each(|edge| edge.ways /= ways[node]);
        }
        self.edges.reserve_exact(AT_ONCE);
        self.edges.extend([Edge { ways: 1.0, next: 0, slot: LEFT_OVER }; AT_ONCE]);
        ways[0]
    }

    /// The edge of the node that starts at `start` within whose share `point` falls. The shares of a
    /// node end at exactly 1, so no edge of a later node is ever the first to pass it.
    #[inline]
    fn edge_at(&self, mut start: usize, point: f64) -> Edge {
        loop {
            let edges = &self.edges[start..][..AT_ONCE];
            let passed =
                (0..AT_ONCE).fold(0u32, |bits, i| bits | u32::from(point < edges[i].ways) << i);
            if passed != 0 {
                return edges[passed.trailing_zeros() as usize % AT_ONCE];
            }
            start += AT_ONCE;
        }
    }

    /// Adds the unseen cards to `slots`, and makes `rest` those left over.
    pub fn deal(&self, slots: &mut [CardSet], rest: &mut Pack, rng: &mut Rng) {
        let (mut start, mut left) = (0, self.unseen);
        for &card in &self.cards {
            let edge = self.edge_at(start, rng.unit());
            // Whether a card is left over is a matter of luck, so nothing branches on it.
            let given = CardSet::EMPTY.with_if(card, usize::from(edge.slot) < slots.len());
            slots[usize::from(edge.slot).min(slots.len() - 1)] |= given;
            (start, left) = (edge.next as usize, left - given);
        }
        rest.fill(left);
        for place in &self.free {
            slots[place.slot.index()] |= rest.take(place.needs.into(), rng);
        }
    }
}

/// Makes the graph a layer at a time: all the nodes that come before one card.
struct Builder<'a> {
    places: &'a [Place],
    undealt: CardSet,
    cards: Vec<Card>,
    starts: Vec<u32>,
    edges: Vec<Edge>,
    layer: Vec<Node>,
    numbers: FxHashMap<Node, u32>,
}

impl<'a> Builder<'a> {
    fn new(unseen: CardSet, places: &'a [Place]) -> Builder<'a> {
        let mut first = Node::default();
        first.needs.iter_mut().zip(places).for_each(|(needs, place)| *needs = place.needs);
        let (cards, starts, edges, numbers) = Default::default();
        Builder { places, undealt: unseen, cards, starts, edges, layer: vec![first], numbers }
    }

    fn add_suit(&mut self, cards: CardSet, weights: &Weights) -> Result<(), Uncounted> {
        for (to_come, card) in (0..cards.len()).rev().zip(cards) {
            self.add_card(card, to_come, weights);
            if self.edges.len() > MAX_EDGES {
                return Err(Uncounted::TooLarge);
            }
        }
        Ok(())
    }

    /// Deals `card`, after which its suit has so many `to_come`.
    fn add_card(&mut self, card: Card, to_come: usize, weights: &Weights) {
        self.undealt = self.undealt.without(card);
        self.cards.push(card);
        // Counts with the same weights ahead of them are merged, and one with none is a dead end.
        let merged = weights.map(|weights| {
            let ahead = |count: usize| &weights[count..=count + to_come];
            std::array::from_fn::<_, { COUNTS / 2 }, _>(|count| {
                let is_alive = ahead(count).iter().any(|&weight| weight > 0.0);
                (0..=count as u8).find(|&less| is_alive && ahead(less.into()) == ahead(count))
            })
        });
        let seats = self.places.iter().filter(|place| place.slot.index() < MAX_SEATS);
        let seats: SeatSet = seats.map(|place| Seat::new(place.slot.index())).collect();
        let rooms: Vec<u8> =
            self.places.iter().map(|place| (place.allowed & self.undealt).len() as u8).collect();
        let room = self.undealt.len() as u8;
        let settle = |mut node: Node| {
            let is_short = node.needs.iter().zip(&rooms).any(|(needs, room)| needs > room);
            (!is_short && node.needs.iter().sum::<u8>() <= room).then_some(())?;
            let mut weight = 1.0;
            for seat in seats.iter().map(Seat::index) {
                let count = &mut node.in_suit[seat];
                *count = merged[seat][usize::from(*count)]?;
                if to_come == 0 {
                    weight *= weights[seat][usize::from(std::mem::take(count))];
                }
            }
            Some((node, weight))
        };
        let layer = std::mem::take(&mut self.layer);
        let first_next = (self.starts.len() + layer.len()) as u32;
        self.numbers.clear();
        for node in layer {
            self.starts.push(self.edges.len() as u32);
            let given = self.places.iter().enumerate().filter_map(|(at, place)| {
                let mut next = node;
                next.needs[at] = node.needs[at].checked_sub(1)?;
                next.in_suit.get_mut(place.slot.index()).into_iter().for_each(|count| *count += 1);
                place.allowed.contains(card).then_some((place.slot.0, next))
            });
            for (slot, next) in given.chain([(LEFT_OVER, node)]) {
                let Some((next, ways)) = settle(next) else { continue };
                let next = *self.numbers.entry(next).or_insert_with(|| {
                    self.layer.push(next);
                    first_next + self.layer.len() as u32 - 1
                });
                self.edges.push(Edge { ways, next, slot });
            }
        }
    }
}

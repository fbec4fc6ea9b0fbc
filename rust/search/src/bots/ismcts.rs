//! Information-set Monte Carlo tree search, with one observer and one tree for all samples.
//!
//! The tree cannot see the other seats' hands, on which their calls and discards almost wholly
//! depend. So the heuristic makes those, and finishes each simulation.

use std::hint::select_unpredictable;

use forehand_core::{Action, ActionSet, Phase, Position, Rng, Seat, View};

use super::{Limits, Playable, heuristic, random};
use crate::runtime::work::{Halt, StopCheck};
use crate::sample::Sampler;

/// Simulations at an effort of 1.
const SIMULATIONS: usize = 2000;
/// The tree stops growing here, at 16 MiB, and simulations go on.
const MAX_NODES: usize = 1 << 19;
/// The weight of exploration, in standard deviations of the observer's payoff.
const EXPLORATION: f32 = 1.0;
const CHECK_EVERY: u32 = 64;
/// The root is no node's child or sibling, so its index also ends a list.
const ROOT: u32 = 0;

#[derive(Clone, Copy)]
struct Node {
    /// The mean payoff, over the visits, of the seat that took `action`.
    mean: f64,
    visits: u32,
    /// One over the root of `visits`. Nodes are compared far more often than visited.
    doubt: f32,
    /// In how many visits to its parent `action` was legal.
    offers: u32,
    child: u32,
    sibling: u32,
    action: Action,
}

impl Node {
    fn new(action: Action, sibling: u32) -> Node {
        Node { mean: 0.0, visits: 0, doubt: 1.0, offers: 1, child: ROOT, sibling, action }
    }

    #[inline]
    fn visit(&mut self, payoff: f64) {
        self.visits += 1;
        let share = 1.0 / f64::from(self.visits);
        self.mean += (payoff - self.mean) * share;
        self.doubt = (share as f32).sqrt();
    }

    #[inline]
    fn upper_bound(&self, exploration: f32) -> f64 {
        self.mean + f64::from(exploration * self.doubt * log2(self.offers).sqrt())
    }
}

/// Exact at powers of two and straight between them. The system's logarithm varies with the CPU.
#[inline]
fn log2(count: u32) -> f32 {
    ((count as f32).to_bits() - 1f32.to_bits()) as f32 / (1 << 23) as f32
}

struct Tree {
    nodes: Vec<Node>,
    max_nodes: usize,
    /// The nodes of the current simulation, each with the seat that chose it.
    path: Vec<(u32, Seat)>,
    /// The sum of the squares of the observer's payoffs. The root has their mean.
    squares: f64,
}

pub fn choose<G: Playable>(
    view: &View<G>,
    rng: &mut Rng,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Action, Halt> {
    let simulations = limits.scaled(SIMULATIONS);
    let mut tree = Tree::new(view, MAX_NODES.min(simulations as usize + 1))?;
    limits.run(stop, |stop| tree.grow(view, rng, simulations, stop))?;
    Ok(tree.most_visited())
}

impl Tree {
    fn new<G: Playable>(view: &View<G>, max_nodes: usize) -> Result<Tree, Halt> {
        let mut nodes = Vec::new();
        nodes.try_reserve_exact(max_nodes).or(Err(Halt::OutOfMemory))?;
        nodes.push(Node::new(heuristic::choose(&view.game, &view.position), ROOT));
        Ok(Tree { nodes, max_nodes, path: Vec::new(), squares: 0.0 })
    }

    fn grow<G: Playable>(
        &mut self,
        view: &View<G>,
        rng: &mut Rng,
        simulations: u32,
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        let sampler = Sampler::new(view);
        for simulation in 0..simulations {
            if simulation % CHECK_EVERY == 0 {
                stop.check()?;
            }
            let mut position = sampler.position(rng);
            self.descend(view, &mut position, rng);
            heuristic::play_out(&view.game, &mut position);
            self.back_up(view, &position);
        }
        Ok(())
    }

    /// Plays down the tree until it adds a node, would have to, or ends the deal.
    fn descend<G: Playable>(&mut self, view: &View<G>, position: &mut Position<G>, rng: &mut Rng) {
        let (game, exploration) = (&view.game, EXPLORATION * self.deviation());
        let mut node = ROOT;
        self.path.clear();
        while let Some(seat) = position.table.to_act() {
            let options = match position.table.phase {
                Phase::Discard if seat != view.seat => {
                    // The observer never learns which card it was, so the tree does not branch.
                    position.apply_unchecked(game, heuristic::choose(game, position));
                    continue;
                }
                Phase::Call if seat != view.seat => only(heuristic::choose(game, position)),
                _ => position.legal(game),
            };
            let Some(child) = self.select(node, options, exploration, rng) else { return };
            let Node { action, visits, .. } = self.nodes[child as usize];
            position.apply_unchecked(game, action);
            self.path.push((child, seat));
            if visits == 0 {
                return;
            }
            node = child;
        }
    }

    /// A new child for an untried option or, with all tried, the most promising one.
    fn select(
        &mut self,
        parent: u32,
        options: ActionSet,
        exploration: f32,
        rng: &mut Rng,
    ) -> Option<u32> {
        let first = self.nodes[parent as usize].child;
        let (mut untried, mut next) = (options, first);
        let (mut best, mut best_bound) = (ROOT, f64::NEG_INFINITY);
        while next != ROOT {
            let node = &mut self.nodes[next as usize];
            if options.contains(node.action) {
                node.offers += 1;
                let tried = only(node.action);
                if options == tried {
                    return Some(next);
                }
                untried.cards -= tried.cards;
                untried.calls -= tried.calls;
                let bound = node.upper_bound(exploration);
                best = select_unpredictable(bound > best_bound, next, best);
                best_bound = best_bound.max(bound);
            }
            next = node.sibling;
        }
        if untried.is_empty() {
            return Some(best);
        }
        (self.nodes.len() < self.max_nodes).then(|| {
            let child = self.nodes.len() as u32;
            self.nodes.push(Node::new(random::choose(untried, rng), first));
            self.nodes[parent as usize].child = child;
            child
        })
    }

    fn back_up<G: Playable>(&mut self, view: &View<G>, end: &Position<G>) {
        let payoffs = end.payoffs(&view.game);
        self.squares += payoffs[view.seat] * payoffs[view.seat];
        self.nodes[ROOT as usize].visit(payoffs[view.seat]);
        for &(node, seat) in &self.path {
            self.nodes[node as usize].visit(payoffs[seat]);
        }
    }

    /// The spread of the observer's payoffs, which gives exploration the scale of any game.
    ///
    /// One point is added, or a run of equal payoffs would end exploration for good.
    fn deviation(&self) -> f32 {
        let root = &self.nodes[ROOT as usize];
        let count = f64::from(root.visits.max(1));
        (((self.squares - count * root.mean * root.mean).max(0.0) + 1.0) / count).sqrt() as f32
    }

    fn most_visited(&self) -> Action {
        let linked = |index: u32| (index != ROOT).then(|| &self.nodes[index as usize]);
        let root = &self.nodes[ROOT as usize];
        std::iter::successors(linked(root.child), |node| linked(node.sibling))
            .max_by(|a, b| a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean)))
            .unwrap_or(root)
            .action
    }
}

#[inline]
fn only(action: Action) -> ActionSet {
    let mut set = ActionSet::default();
    match action {
        Action::Card(card) => set.cards = set.cards.with(card),
        Action::Call(call) => set.calls = set.calls.with(call),
    }
    set
}

#[cfg(test)]
mod tests {
    use forehand_core::{Context, State};

    use super::*;
    use crate::toy::{Plain, Toy};

    #[test]
    fn a_full_tree_stops_growing_and_goes_on_simulating() {
        fn check<G: Playable>(game: G) {
            let state = State::shuffled(game, Context::standalone(&game), 1, 0);
            let view = state.view(state.position().table.turn);
            let mut rng = Rng::new(1, forehand_core::Purpose::Bot, 0);
            let mut tree = Tree::new(&view, 40).unwrap();
            tree.grow(&view, &mut rng, 500, &StopCheck::never()).unwrap();
            assert_eq!((tree.nodes.len(), tree.nodes[0].visits), (40, 500));
            assert!(view.legal().contains(tree.most_visited()));
        }
        check(Toy::<Plain>::default());
        assert_eq!(MAX_NODES * size_of::<Node>(), 16 << 20);
    }

    #[test]
    fn the_logarithm_is_close() {
        for count in (1..5000).chain([u32::MAX]) {
            assert!((log2(count) - (count as f32).log2()).abs() < 0.09, "{count}");
        }
    }
}

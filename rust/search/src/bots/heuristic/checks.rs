//! Checks that any game's heuristic must pass.

use forehand_core::testing::random_deal;
use forehand_core::{CardSet, Rng, State};

use super::*;

/// Calls `check` at every turn of deals in which a third of the actions are random.
fn wander<G: Heuristic>(game: G, rng: &mut Rng, check: impl Fn(&State<G>)) {
    for _ in 0..20 {
        let mut state = random_deal(game, rng);
        while let Some(random) = state.position().random_action(&game, rng) {
            check(&state);
            let advised = choose(&game, state.position());
            state.apply(if rng.below(3) == 0 { random } else { advised }).unwrap();
        }
    }
}

fn check_choice<G: Heuristic>(state: &State<G>) {
    let (game, position) = (state.game(), state.position());
    let action = choose(game, position);
    assert!(state.legal().contains(action), "{action:?} in {state:?}");
    assert_eq!(action, choose(game, &state.view(position.table.turn).position), "{state:?}");
}

fn check_shortcuts<G: Heuristic>(state: &State<G>) {
    let seen = Perspective::new(state.game(), state.position());
    let (hand, out) = (seen.hand, seen.unseen());
    if hand.is_empty() {
        return;
    }
    let heights = || hand.iter().map(|card| seen.order.strength(card));
    assert_eq!(Some(seen.order.strength(seen.lowest(hand))), heights().min());
    assert_eq!(Some(seen.order.strength(seen.highest(hand))), heights().max());
    let masters: CardSet = hand.iter().filter(|&card| !seen.above(card).meets(out)).collect();
    assert_eq!(seen.masters(hand, out), masters);
    if let Some(trick) = seen.trick() {
        let next = |&seat: &Seat| Some(seen.active().after(seat));
        let round = std::iter::successors(Some(seen.seat), next).skip(1);
        assert_eq!(seen.behind(trick), round.take_while(|&seat| seat != trick.leader).collect());
    }
}

pub fn choices_are_legal_and_blind_to_hidden_cards<G: Heuristic>(game: G, rng: &mut Rng) {
    wander(game, rng, check_choice);
}

pub fn bit_tricks_agree_with_plain_loops<G: Heuristic>(game: G, rng: &mut Rng) {
    wander(game, rng, check_shortcuts);
}

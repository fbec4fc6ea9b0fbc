use forehand_core::{CardSet, Context, Purpose, Rng, State};
use forehand_games::testing::random_game;
use forehand_games::{AnyGame, dispatch};

use super::*;

/// Calls `check` at every turn of deals in which a third of the actions are random.
fn wander<G: Knowledge>(game: G, rng: &mut Rng, check: impl Fn(&State<G>)) {
    for index in 0..20 {
        let dealer = Seat::new(rng.below(game.players()));
        let context = Context { dealer, ..Context::standalone(&game) };
        let mut state = State::shuffled(game, context, rng.word(), index);
        while let Some(random) = state.position().random_action(&game, rng) {
            check(&state);
            let advised = choose(&game, state.position());
            state.apply(if rng.below(3) == 0 { random } else { advised }).unwrap();
        }
    }
}

fn check_choice<G: Knowledge>(state: &State<G>) {
    let (game, position) = (state.game(), state.position());
    let action = choose(game, position);
    assert!(state.legal().contains(action), "{action:?} in {state:?}");
    assert_eq!(action, choose(game, &state.view(position.table.turn).position), "{state:?}");
    if let Action::Call(call) = action {
        assert_eq!(regret(game, position, call), Some(0), "{state:?}");
    }
}

fn check_shortcuts<G: Knowledge>(state: &State<G>) {
    let sight = Sight::new(state.game(), state.position());
    let (hand, out) = (sight.hand, sight.unseen());
    let heights = || hand.iter().map(|card| sight.order.strength(card));
    assert_eq!(Some(sight.order.strength(sight.lowest(hand))), heights().min());
    assert_eq!(Some(sight.order.strength(sight.highest(hand))), heights().max());
    let masters: CardSet = hand.iter().filter(|&card| !sight.above(card).meets(out)).collect();
    assert_eq!(sight.masters(hand, out), masters);
    if let Some(trick) = sight.trick() {
        let next = |&seat: &Seat| Some(sight.active().after(seat));
        let round = std::iter::successors(Some(sight.seat), next).skip(1);
        assert_eq!(sight.behind(trick), round.take_while(|&seat| seat != trick.leader).collect());
    }
}

#[test]
fn choices_are_legal_and_blind_to_hidden_cards() {
    let mut rng = Rng::new(1, Purpose::Bot, 0);
    for name in AnyGame::NAMES.repeat(100) {
        dispatch!(AnyGame, random_game(name, &mut rng), game => wander(game, &mut rng, check_choice));
    }
}

#[test]
fn bit_tricks_agree_with_plain_loops() {
    let mut rng = Rng::new(2, Purpose::Bot, 0);
    for name in AnyGame::NAMES.repeat(10) {
        dispatch!(AnyGame, random_game(name, &mut rng), game => wander(game, &mut rng, check_shortcuts));
    }
}

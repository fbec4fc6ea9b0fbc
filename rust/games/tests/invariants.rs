//! What must hold of every game under any options. The rule cases are in the Python tests.

use forehand_core::{
    Action, Call, Card, CardSet, Context, Game, Position, Purpose, Rng, Seat, State, Suit,
};
use forehand_games::testing::random_game;
use forehand_games::{AnyGame, AnyState, Pitch, dispatch};

fn check_deal<G: Game>(game: G, index: u64, rng: &mut Rng) {
    let dealer = Seat::new(rng.below(game.players()));
    let mut state =
        State::shuffled(game, Context { dealer, ..Context::standalone(&game) }, 1, index);
    while let Some(action) = state.position().random_action(&game, rng) {
        let (before, turn) = (state, state.position().table.turn);
        assert_eq!(state.view(turn).legal(), state.legal());
        for refused in game.actions().iter().filter(|&action| !before.legal().contains(action)) {
            state.apply(refused).unwrap_err();
        }
        assert_eq!(state, before);
        state.apply(action).unwrap();
        assert_eq!(state.at(before.history().len()), before);
    }
    let position = state.position();
    assert!(position.is_over(), "nothing is legal in {state:?}");
    assert!(position.payoffs(&game).0.iter().sum::<f64>().abs() < 1e-9);
    for seat in game.seats() {
        let seen = state.view(seat).position;
        assert_eq!(seen.points(&game), position.points(&game));
        assert_eq!(game.facts(&seen), game.facts(position));
    }
}

#[test]
fn random_deals_end_and_refusals_change_nothing() {
    let mut rng = Rng::new(1, Purpose::Playout, 0);
    for name in AnyGame::NAMES {
        for index in 0..300 {
            dispatch!(AnyGame, random_game(name, &mut rng), game => check_deal(game, index, &mut rng));
        }
    }
}

#[test]
fn values_stay_small() {
    assert_eq!(
        [size_of::<Suit>(), size_of::<Card>(), size_of::<Call>(), size_of::<Seat>()],
        [1; 4]
    );
    assert_eq!((size_of::<Action>(), size_of::<CardSet>()), (2, 8));
    assert!(size_of::<Position<Pitch>>() <= 256);
    assert!(size_of::<AnyState>() <= 544, "{}", size_of::<AnyState>());
}

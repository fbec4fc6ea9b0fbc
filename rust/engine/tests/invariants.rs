//! What must hold of every game under any options. The rule cases are in the Python tests.

use forehand_core::testing::{random_deal, variants};
use forehand_core::{Action, Call, Card, CardSet, Game, Position, Purpose, Rng, Seat, Suit};
use forehand_engine::{AnyGame, AnyState, dispatch};

fn check_deal<G: Game>(game: G, rng: &mut Rng) {
    let mut state = random_deal(game, rng);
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
    assert!(position.table.tricks_of(game.seats()) <= game.max_tricks());
    for seat in game.seats() {
        let seen = state.view(seat).position;
        assert_eq!(seen.points(&game), position.points(&game));
        assert_eq!(game.facts(&seen), game.facts(position));
        let lines = game.explain(&seen).into_iter().filter(|line| line.seats.contains(seat));
        assert_eq!(lines.map(|line| line.points).sum::<i64>(), position.points(&game)[seat]);
    }
}

#[test]
fn random_deals_end_and_refusals_change_nothing() {
    let mut rng = Rng::new(1, Purpose::Playout, 0);
    for game in AnyGame::defaults() {
        dispatch!(AnyGame, game, game => for game in variants(game, 300, &mut rng) {
            check_deal(game, &mut rng);
        });
    }
}

#[test]
fn values_stay_small() {
    assert_eq!(
        [size_of::<Suit>(), size_of::<Card>(), size_of::<Call>(), size_of::<Seat>()],
        [1; 4]
    );
    assert_eq!((size_of::<Action>(), size_of::<CardSet>()), (2, 8));
    fn position_size<G: Game>(_: G) -> usize {
        size_of::<Position<G>>()
    }
    assert!(
        AnyGame::defaults()
            .all(|game| dispatch!(AnyGame, game, game => position_size(game)) <= 256)
    );
    assert!(size_of::<AnyState>() <= 576, "{}", size_of::<AnyState>());
}

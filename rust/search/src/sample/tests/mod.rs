//! Samples fit their views, and accounts of real deals give their views back.

mod uniform;

use forehand_core::{Action, Context, Fact, Game, RawContext};
use forehand_games::AnyGame;
use forehand_games::testing::random_game;

use super::*;

/// Every state of one random deal, from the first to the last.
fn random_states<G: Game>(game: G, rng: &mut Rng) -> Vec<State<G>> {
    let context =
        Context { dealer: Seat::new(rng.below(game.players())), ..Context::standalone(&game) };
    let mut state = State::shuffled(game, context, rng.word(), 0);
    state.play_out(rng);
    (0..=state.history().len()).map(|count| state.at(count)).collect()
}

/// `deal` played as `actions`, if they are all legal.
fn replayed<G: Game>(
    like: &State<G>,
    deal: Deal,
    mut actions: impl Iterator<Item = Action>,
) -> Option<State<G>> {
    let mut state = State::new(*like.game(), *like.context(), deal);
    actions
        .all(|action| state.legal().contains(action) && state.apply(action).is_ok())
        .then_some(state)
}

fn actions<G: Game>(state: &State<G>) -> impl Iterator<Item = Action> {
    state.history().iter().filter_map(|(_, event)| event.action())
}

fn account_of<G: Hidden>(view: &View<G>) -> Account {
    fn numbers(fact: &Fact) -> Vec<i64> {
        match fact {
            Fact::Number(number) => vec![*number],
            Fact::List(facts) => facts.iter().flat_map(numbers).collect(),
            _ => Vec::new(),
        }
    }
    let carry = G::CARRY.map(|_| numbers(&view.game.carry_fact(view.context.carry)));
    let sight = |(i, sight): (usize, &Sight)| Some((sight.name.to_owned(), G::sight(view, i)?));
    Account {
        seat: view.seat.index() as i64,
        context: RawContext {
            dealer: Some(view.context.dealer.index() as i64),
            scores: None,
            carry,
        },
        deals_left: None,
        hand: view.dealt,
        sights: G::SIGHTS.iter().enumerate().filter_map(sight).collect(),
        actions: view.history.iter().map(|(_, event)| event.action()).collect(),
    }
}

#[test]
fn samples_are_legal_deals_with_the_same_view() {
    fn check<G: Hidden>(game: G, rng: &mut Rng) {
        for truth in random_states(game, rng) {
            let view = truth.view(Seat::new(rng.below(game.players())));
            let (sampler, possible) = (Sampler::new(&view), possible(&view));
            let position = sampler.position(&mut rng.clone());
            let sample = sampler.state(rng);
            assert_eq!(sample.view(view.seat), view);
            assert_eq!(*sample.position(), position);
            assert_eq!(replayed(&truth, *sample.deal(), actions(&sample)), Some(sample));
            let stock: CardSet = sample.deal().stock(&game).iter().copied().collect();
            assert_eq!(sample.dealt().0.iter().fold(stock, |all, &hand| all | hand), game.deck());
            for seat in game.seats() {
                assert!(position.table.hands[seat].is_subset(possible[seat]));
                assert!(truth.position().table.hands[seat].is_subset(possible[seat]));
            }
        }
    }
    let mut rng = Rng::new(1, Purpose::Sample, 0);
    for name in AnyGame::NAMES {
        for _ in 0..400 {
            dispatch!(AnyGame, random_game(name, &mut rng), game => check(game, &mut rng));
        }
    }
}

#[test]
fn a_true_account_gives_the_view() {
    let mut rng = Rng::new(2, Purpose::Sample, 0);
    for name in AnyGame::NAMES {
        for _ in 0..300 {
            let any = random_game(name, &mut rng);
            dispatch!(AnyGame, any, game => {
                let states = random_states(game, &mut rng);
                for at in [rng.below(states.len()), states.len() - 1] {
                    let view = states[at].view(Seat::new(rng.below(game.players())));
                    assert_eq!(recall(&any, &account_of(&view)), Ok(view.into()));
                }
            });
        }
    }
}

/// Every prefix of a deal is known to be possible, so this tries every next action after one: those
/// that some sample allows must be taken, and whatever is taken must have a legal sample.
#[test]
fn an_account_is_refused_only_if_no_deal_fits() {
    fn check<G: Hidden>(game: G, rng: &mut Rng) {
        let states = random_states(game, rng);
        let view = states[rng.below(states.len())].view(Seat::new(rng.below(game.players())));
        let sampler = Sampler::new(&view);
        for _ in 0..10 {
            let mut state = sampler.state(rng);
            if let Some(action) = state.position().random_action(&game, rng) {
                state.apply(action).unwrap();
                let next = state.view(view.seat);
                assert_eq!(recall::replay(&game, &account_of(&next)), Ok(next));
            }
        }
        for action in game.actions().iter().map(Some).chain([None]) {
            let mut account = account_of(&view);
            account.actions.push(action);
            if let Ok(next) = recall::replay(&game, &account) {
                let sample = Sampler::new(&next).state(rng);
                assert_eq!(replayed(&sample, *sample.deal(), actions(&sample)), Some(sample));
                assert_eq!(account_of(&sample.view(view.seat)).actions, account.actions);
            }
        }
    }
    let mut rng = Rng::new(9, Purpose::Sample, 0);
    for name in AnyGame::NAMES {
        for _ in 0..60 {
            let any = random_game(name, &mut rng);
            dispatch!(AnyGame, any, game => check(game, &mut rng));
        }
    }
}

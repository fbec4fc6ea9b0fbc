//! Samples fit their views, and accounts of real deals give their views back.

mod beliefs;
mod uniform;

use forehand_core::testing::random_deal;
use forehand_core::{Action, Fact, Game, Rank, RawContext};

pub use self::beliefs::*;
pub use self::uniform::*;
use super::*;

/// Every state of one random deal, from the first to the last.
pub fn random_states<G: Game>(game: G, rng: &mut Rng) -> Vec<State<G>> {
    let mut state = random_deal(game, rng);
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

fn account_of<G: Hidden>(view: &View<G>) -> Account {
    fn numbers(fact: &Fact) -> Vec<i64> {
        match fact {
            Fact::Number(number) => vec![*number],
            Fact::Seat(seat) => vec![seat.index() as i64],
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
            number: view.context.number.into(),
        },
        deals_left: None,
        hand: (!view.position.table.blind.contains(view.seat)).then_some(view.dealt),
        sights: G::SIGHTS.iter().enumerate().filter_map(sight).collect(),
        counts: G::counts(view)
            .iter()
            .filter_map(|(name, count)| Some((name.to_string(), numbers(count.as_ref()?))))
            .collect(),
        actions: view.history.iter().map(|(_, event)| event.action()).collect(),
    }
}

pub fn samples_are_legal_deals_with_the_same_view<G: Hidden>(game: G, rng: &mut Rng) {
    for truth in random_states(game, rng) {
        let view = truth.view(Seat::new(rng.below(game.players())));
        let (sampler, possible) = (Sampler::new(&view), possible(&view));
        let position = sampler.position(&mut rng.clone());
        let sample = sampler.state(rng);
        assert_eq!(sample.view(view.seat), view);
        assert_eq!(*sample.position(), position);
        assert_eq!(replayed(&truth, *sample.deal(), sample.history().actions()), Some(sample));
        let stock: CardSet = sample.stock().iter().copied().collect();
        assert_eq!(sample.dealt().0.iter().fold(stock, |all, &hand| all | hand), game.deck());
        for seat in game.seats() {
            assert!(position.table.hands[seat].is_subset(possible[seat]));
            assert!(truth.position().table.hands[seat].is_subset(possible[seat]));
        }
    }
}

/// Every prefix of a deal is known to be possible, so this tries every next action after one: those
/// that some sample allows must be taken, and whatever is taken must have a legal sample.
pub fn an_account_is_refused_only_if_no_deal_fits<G: Hidden>(game: G, rng: &mut Rng) {
    let states = random_states(game, rng);
    let view = states[rng.below(states.len())].view(Seat::new(rng.below(game.players())));
    let sampler = Sampler::new(&view);
    for _ in 0..10 {
        let mut state = sampler.state(rng);
        if let Some(action) = state.position().random_action(&game, rng) {
            state.apply(action).unwrap();
            let next = state.view(view.seat);
            assert_eq!(recall(&game, &account_of(&next)), Ok(next));
        }
    }
    for action in game.actions().iter().map(Some).chain([None]) {
        let mut account = account_of(&view);
        account.actions.push(action);
        if let Ok(next) = recall(&game, &account) {
            let sample = Sampler::new(&next).state(rng);
            assert_eq!(replayed(&sample, *sample.deal(), sample.history().actions()), Some(sample));
            assert_eq!(account_of(&sample.view(view.seat)).actions, account.actions);
        }
    }
}

pub fn a_true_account_gives_the_view<G: Hidden>(game: G, rng: &mut Rng) {
    let states = random_states(game, rng);
    for at in [rng.below(states.len()), states.len() - 1] {
        let view = states[at].view(Seat::new(rng.below(game.players())));
        assert_eq!(recall(&game, &account_of(&view)), Ok(view));
    }
}

/// A check of uniformity that needs no enumeration. Take a sample, and swap two of the cards dealt if
/// the result still fits the view. Just when samples are uniform, that leaves them uniform, so it must
/// not change the mean of anything: here, of the trumps that each seat was dealt and holds.
pub fn a_swap_leaves_samples_as_they_were<G: Hidden>(game: G, rng: &mut Rng) {
    let states = random_states(game, rng);
    let view = states[rng.below(states.len())].view(Seat::new(rng.below(game.players())));
    let (sampler, order) =
        (Sampler::new(&view), game.trick_rules().order(view.position.table.trump()));
    let cards: Vec<_> = (game.deck() - view.dealt).iter().collect();
    let measures = |state: &State<G>| {
        let hands = state.dealt().0.into_iter().chain(state.position().table.hands.0);
        let high = CardSet::from_rank(Rank::Nine) - order.trumps();
        hands
            .flat_map(|hand| [order.trumps(), high].map(|set| (hand & set).len() as f64))
            .collect::<Vec<_>>()
    };
    let (mut sums, mut squares) = ([0.0; 4 * MAX_SEATS], [0.0; 4 * MAX_SEATS]);
    for _ in 0..3000 {
        let (state, [a, b]) = (sampler.state(rng), [(); 2].map(|()| cards[rng.below(cards.len())]));
        let swap = |card| {
            if card == a {
                b
            } else if card == b {
                a
            } else {
                card
            }
        };
        let hands = PerSeat(state.dealt().0.map(|hand| hand.iter().map(swap).collect()));
        let stock: Vec<_> = state.stock().iter().copied().map(swap).collect();
        let actions =
            view.history.iter().zip(state.history().actions()).map(|((_, seen), action)| {
                match action {
                    Action::Card(card) if seen.action().is_none() => Action::Card(swap(card)),
                    _ => action,
                }
            });
        let swapped =
            sampler.replay(Deal::from_cards_unchecked(&hands, &stock), actions).unwrap_or(state);
        for (i, (new, old)) in measures(&swapped).into_iter().zip(measures(&state)).enumerate() {
            (sums[i], squares[i]) = (sums[i] + new - old, squares[i] + (new - old) * (new - old));
        }
    }
    for (sum, squares) in sums.into_iter().zip(squares) {
        assert!(
            f64::abs(sum) <= 5.0 * f64::sqrt(squares),
            "swaps drift by {sum} in {squares}: {view:?}"
        );
    }
}

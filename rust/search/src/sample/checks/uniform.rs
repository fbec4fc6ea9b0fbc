//! Samples against full enumeration. A candidate deal counts only if the engine replays it to the
//! same view, so none of the sampler's own reasoning is trusted.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use forehand_core::{Card, Event, Phase};

use super::*;

type Hands = PerSeat<CardSet>;

/// Fails if a draw is not in `all`, or if chi-square is as far out as chance gets 1 time in 10**6.
pub fn assert_uniform<T: Eq + Hash>(all: &HashSet<T>, each: usize, mut draw: impl FnMut() -> T) {
    let mut counts: HashMap<&T, usize> = all.iter().map(|outcome| (outcome, 0)).collect();
    for _ in 0..each * all.len() {
        *counts.get_mut(&draw()).expect("a sample that fits") += 1;
    }
    if all.len() > 1 {
        let chi: f64 = counts.values().map(|&n| n.abs_diff(each).pow(2) as f64 / each as f64).sum();
        // Wilson and Hilferty's normal approximation.
        let (free, spread) = ((all.len() - 1) as f64, 2.0 / (9 * (all.len() - 1)) as f64);
        let z = ((chi / free).cbrt() - 1.0 + spread) / spread.sqrt();
        assert!(z < 4.75, "chi-square is {chi} on {free} degrees of freedom");
    }
}

/// Calls `visit` with every way to give `sizes[seat]` of `cards` to each seat.
fn each_split(cards: CardSet, sizes: &[usize], visit: &mut dyn FnMut(Hands)) {
    fn fill(
        free: CardSet,
        from: CardSet,
        sizes: &[usize],
        hands: Hands,
        visit: &mut dyn FnMut(Hands),
    ) {
        let Some(at) = (0..sizes.len()).find(|&at| hands.0[at].len() < sizes[at]) else {
            return visit(hands);
        };
        let mut later = if hands.0[at].is_empty() { free } else { from };
        for card in later {
            let mut hands = hands;
            (hands.0[at], later) = (hands.0[at].with(card), later.without(card));
            fill(free.without(card), later, sizes, hands, visit);
        }
    }
    fill(cards, cards, sizes, Hands::default(), visit);
}

/// `state` with each card of the deal replaced by `swap`'s, and the given history.
fn redealt<G: Game>(
    state: &State<G>,
    swap: impl Fn(Card) -> Card,
    actions: impl Iterator<Item = Action>,
) -> Option<State<G>> {
    let hands = PerSeat(state.dealt().0.map(|hand| hand.iter().map(&swap).collect()));
    let stock: Vec<Card> = state.stock().iter().copied().map(&swap).collect();
    replayed(state, Deal::from_cards_unchecked(&hands, &stock), actions)
}

/// All the hands that fit what `seat` sees of `truth`, and how many were tried; none if too many.
fn fitting_hands<G: Game>(
    truth: &State<G>,
    seat: Seat,
    most: usize,
) -> Option<(HashSet<Hands>, usize)> {
    let (game, view, table) = (truth.game(), truth.view(seat), truth.position().table);
    let mut open = game.deck() - view.hand() - table.played - view.position.table.discards;
    for (_, fact) in game.facts(truth.position()) {
        if let Fact::Card(face_up) = fact {
            open = open.without(face_up);
        }
    }
    // A card that has left a hand and is neither played nor discarded was traded in plain sight.
    let in_hands = |state: State<G>| state.position().table.hands.0.into_iter().flatten();
    let ever_held = (0..truth.history().len()).flat_map(|count| in_hands(truth.at(count)));
    open -= ever_held.collect::<CardSet>() - in_hands(*truth).collect() - table.discards;
    let sizes = table.hands.0.map(|hand| (hand & open).len());
    let (mut splits, mut left) = (1.0, open.len() as f64);
    for taken in sizes.iter().flat_map(|&size| 1..=size) {
        (splits, left) = (splits * left / taken as f64, left - 1.0);
    }
    if splits > most as f64 {
        return None;
    }
    let in_order = |hands: Hands| {
        let rest = hands.0.iter().fold(open, |rest, &hand| rest - hand);
        hands.0.into_iter().flat_map(move |hand| hand & open).chain(rest)
    };
    let (mut fitting, mut tried) = (HashSet::new(), 0);
    each_split(open, &sizes, &mut |hands| {
        let mut swaps = [None; 64];
        in_order(table.hands).zip(in_order(hands)).for_each(|(a, b)| swaps[a.index()] = Some(b));
        let swap = |card: Card| swaps[card.index()].unwrap_or(card);
        let actions = truth.history().actions().map(|action| match action {
            Action::Card(card) => Action::Card(swap(card)),
            call => call,
        });
        let state = redealt(truth, swap, actions).filter(|state| state.view(seat) == view);
        fitting.extend(state.map(|state| state.position().table.hands));
        tried += 1;
    });
    Some((fitting, tried))
}

/// Returns whether the play had ruled out some hands, but left a choice.
pub fn hands_are_uniform_and_possible_is_exact<G: Hidden>(game: G, rng: &mut Rng) -> bool {
    let (states, seat) = (random_states(game, rng), Seat::new(rng.below(game.players())));
    // Only then is every way to fill the hands as likely, and found by moving cards between them.
    let is_simple = |state: &&State<G>| {
        let sampler = Sampler::new(&state.view(seat));
        sampler.skips_replay() && !sampler.clues().has_gifts
    };
    let Some((truth, (all, tried))) = states
        .iter()
        .filter(is_simple)
        .find_map(|truth| Some((truth, fitting_hands(truth, seat, 4000)?)))
    else {
        return false;
    };
    let view = truth.view(seat);
    let union = |seat| all.iter().fold(CardSet::EMPTY, |cards, hands| cards | hands[seat]);
    assert_eq!(possible(&view), PerSeat::from_fn(game.players(), union), "{truth:?}");
    let sampler = Sampler::new(&view);
    assert_uniform(&all, 8.max(2000 / all.len()), || sampler.position(rng).table.hands);
    (2..tried).contains(&all.len())
}

/// The states that fit what `seat` sees of `truth`, as told apart by `name`: all that are reached
/// by trading the places of two cards, or by changing a discard.
pub fn fitting_states<G: Game, T: Eq + Hash>(
    truth: &State<G>,
    seat: Seat,
    name: impl Fn(&State<G>) -> T,
) -> HashSet<T> {
    let (view, deck) = (truth.view(seat), truth.game().deck() - truth.dealt()[seat]);
    let (mut found, mut queue) = (HashSet::from([name(truth)]), vec![*truth]);
    while let Some(state) = queue.pop() {
        for (a, b) in
            deck.iter().flat_map(|a| deck.iter().filter(move |&b| a < b).map(move |b| (a, b)))
        {
            let swap = |card| {
                if card == a {
                    b
                } else if card == b {
                    a
                } else {
                    card
                }
            };
            let moved = state.history().iter().filter_map(|(_, event)| match event {
                Event::Discard(card) | Event::Give { card, .. } => card.map(swap).map(Action::Card),
                _ => event.action(),
            });
            let near =
                [redealt(&state, swap, state.history().actions()), redealt(&state, swap, moved)];
            for next in near.into_iter().flatten().filter(|next| next.view(seat) == view) {
                if found.insert(name(&next)) {
                    queue.push(next);
                }
            }
        }
    }
    found
}

/// The end of a random deal of `game`, played by everybody, in which `wanted` holds.
pub fn finished<G: Game>(
    game: G,
    rng: &mut Rng,
    wanted: impl Fn(&Position<G>) -> bool,
) -> State<G> {
    let all_played = |table: &forehand_core::Table| table.hands == Hands::default();
    std::iter::repeat_with(|| random_states(game, rng).pop().unwrap())
        .find(|state| all_played(&state.position().table) && wanted(state.position()))
        .unwrap()
}

/// Whole games with this many limited hands are too large to enumerate.
#[test]
fn many_hands_with_voids_are_uniform() {
    use forehand_core::{Purpose, Rank, Suit};

    let mut rng = Rng::new(7, Purpose::Sample, 0);
    let unseen = CardSet::from_rank(Rank::King).with(Card::new(Rank::Two, Suit::Clubs));
    let (mut fitted, mut refused) = (0, 0);
    for _ in 0..60 {
        let seats = 4 + rng.below(4);
        let needs = PerSeat::from_fn(seats, |seat| {
            1 + u8::from(seat.index() + seats < 8 && seat.index() < 3)
        });
        let mut suit = |_| CardSet::suit(Suit::ALL[rng.below(4)]);
        let allowed = PerSeat::from_fn(seats, |_| (0..2).map(&mut suit).fold(unseen, |a, b| a - b));
        let places = Clues { unseen, needs, allowed, ..Clues::default() }.places().unwrap();
        let mut all = HashSet::new();
        each_split(unseen, &needs.0.map(usize::from), &mut |hands| {
            if (0..MAX_SEATS).all(|at| hands.0[at].is_subset(allowed.0[at])) {
                all.insert(hands);
            }
        });
        let Some(shares) = Shares::count(unseen, places.clone()) else {
            assert!(all.is_empty());
            refused += 1;
            continue;
        };
        let union = |seat| all.iter().fold(CardSet::EMPTY, |cards, hands| cards | hands[seat]);
        assert_eq!(places::possible(unseen, &places), PerSeat::from_fn(seats, union));
        assert_uniform(&all, 10, || {
            let mut hands = Hands::default();
            shares.deal(&mut hands.0, &mut Pack::of(CardSet::EMPTY), &mut rng);
            hands
        });
        fitted += 1;
    }
    assert!(fitted >= 30 && refused >= 1, "{fitted} fitted and {refused} did not");
}

pub fn a_play_rules_out_just_the_hands_that_forbid_it<G: Hidden>(game: G, rng: &mut Rng) {
    for state in random_states(game, rng) {
        let (table, rules) = (state.position().table, game.trick_rules());
        if table.phase != Phase::Play {
            continue;
        }
        let (turn, unplayed) = (clues::Turn::at(rules, &table), game.deck() - table.played);
        for card in table.hand() {
            let out = turn.rules_out(card, unplayed.without(card));
            assert_eq!(table.legal_plays(&rules).contains(card), !table.hand().meets(out));
        }
    }
}

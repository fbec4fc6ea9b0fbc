//! The toy through every algorithm, with only its rules and with its fast paths.

use std::collections::{HashMap, HashSet};

use forehand_core::testing::{random_deal, random_game};
use forehand_core::{
    Action, Card, CardSet, Context, Contract, Deal, Event, Game, History, Match, OpenTrick,
    PerSeat, Phase, Purpose, Rng, Seat, State, Suit, View, text,
};

use super::{Fast, Plain, Toy, Variant};
use crate::bots::{Bot, Limits, Method, Playable};
use crate::learn::tensor;
use crate::playouts::lanes::checks as lanes;
use crate::playouts::simulate::checks as simulate;
use crate::runtime::work::StopCheck;
use crate::sample::{Hidden, Sampler, checks as sample, key, possible};
use crate::solve::{Solver, checks as solve};

/// Runs `check` on `count` toys with random options, of those that are `wanted`.
fn for_toys<V: Variant>(
    count: usize,
    wanted: impl Fn(&Toy<V>) -> bool,
    mut check: impl FnMut(Toy<V>, &mut Rng),
) {
    let rng = &mut Rng::new(count as u64, Purpose::Playout, 0);
    for _ in 0..count {
        let game = std::iter::repeat_with(|| random_game(rng)).find(&wanted).unwrap();
        check(game, rng);
    }
}

fn any<V>(_: &Toy<V>) -> bool {
    true
}

fn is_tiny<V>(game: &Toy<V>) -> bool {
    game.deck.len() == 9
}

fn any_view<G: Game>(game: G, rng: &mut Rng) -> View<G> {
    let states = sample::random_states(game, rng);
    states[rng.below(states.len())].view(Seat::new(rng.below(game.players())))
}

/// Every state that gives `view`, found by trying every deal and every hidden action.
fn states_with<G: Game>(view: &View<G>) -> HashSet<State<G>> {
    fn deal_out<G: Game>(view: &View<G>, row: &mut Vec<Card>, found: &mut HashSet<State<G>>) {
        let (size, players) = (view.game.dealing(view.context.number).hand, view.game.players());
        let mut choices = view.game.deck() - row.iter().copied().collect();
        if choices.is_empty() {
            let hands = PerSeat::from_fn(players, |seat| {
                row[seat.index() * size..][..size].iter().copied().collect()
            });
            let deal = Deal::from_cards_unchecked(&hands, &row[players * size..]);
            return play_on(view, State::new(view.game, view.context, deal), found);
        } else if !view.dealt.is_empty() {
            choices = if row.len() / size == view.seat.index() {
                choices & view.dealt
            } else {
                choices - view.dealt
            };
        }
        let below = row
            .last()
            .copied()
            .filter(|_| row.len() < players * size && !row.len().is_multiple_of(size));
        for card in choices.iter().filter(|&card| Some(card) > below) {
            row.push(card);
            deal_out(view, row, found);
            row.pop();
        }
    }
    fn play_on<G: Game>(view: &View<G>, state: State<G>, found: &mut HashSet<State<G>>) {
        let Some((_, event)) = view.history.iter().nth(state.history().len()) else {
            return found.extend((state.view(view.seat) == *view).then_some(state));
        };
        let is_open = matches!(event, Event::Discard(None) | Event::Give { .. });
        for action in
            state.legal().iter().filter(|&action| is_open || event.action() == Some(action))
        {
            let mut next = state;
            next.apply_unchecked(action);
            play_on(view, next, found);
        }
    }
    let mut found = HashSet::new();
    deal_out(view, &mut Vec::new(), &mut found);
    found
}

/// Returns the cards that each seat holds in any of the states, and those that `possible` allows.
fn check_uniform<G: Hidden>(game: G, rng: &mut Rng) -> [PerSeat<CardSet>; 2] {
    let view = any_view(game, rng);
    let (all, sampler) = (states_with(&view), Sampler::new(&view));
    if all.len() <= 1500 {
        sample::assert_uniform(&all, 10, || sampler.state(rng));
    }
    let held = |seat| {
        all.iter().fold(CardSet::EMPTY, |cards, state| cards | state.position().table.hands[seat])
    };
    [PerSeat::from_fn(game.players(), held), possible(&view)]
}

#[test]
fn the_rules_alone_give_uniform_samples() {
    for_toys::<Plain>(60, is_tiny, |game, rng| {
        let [held, allowed] = check_uniform(game, rng);
        assert!(game.seats().iter().all(|seat| held[seat].is_subset(allowed[seat])));
    });
}

#[test]
fn every_kind_of_clue_gives_uniform_samples_and_exact_possibilities() {
    for_toys::<Fast>(300, is_tiny, |game, rng| {
        let [held, allowed] = check_uniform(game, rng);
        // The toy has no clue to say that an upcard which a claimer was given is not the card drawn.
        if game.claims && game.gifts > 0 && game.upcard == "before" {
            assert!(game.seats().iter().all(|seat| held[seat].is_subset(allowed[seat])));
        } else {
            assert_eq!(held, allowed, "{game:?}");
        }
    });
}

#[test]
fn samples_of_larger_deals_are_legal_and_give_the_same_view() {
    for_toys::<Plain>(30, any, sample::samples_are_legal_deals_with_the_same_view);
    for_toys::<Fast>(300, any, sample::samples_are_legal_deals_with_the_same_view);
    for_toys::<Fast>(300, any, sample::a_play_rules_out_just_the_hands_that_forbid_it);
}

#[test]
fn a_table_can_be_told_with_blind_seats_and_gifts() {
    for_toys::<Fast>(500, any, sample::a_true_account_gives_the_view);
    for_toys::<Fast>(60, any, sample::an_account_is_refused_only_if_no_deal_fits);
}

#[test]
fn the_rules_alone_are_enough_to_solve() {
    let mut solver = Solver::new();
    for_toys::<Plain>(300, any, |game, rng| {
        solve::values_match_plain_search(game, 5 + rng.below(8), true, &mut solver, rng);
    });
}

#[test]
fn the_fast_searches_take_over_where_they_can() {
    let mut solver = Solver::new();
    for_toys::<Fast>(300, any, |game, rng| {
        solve::values_match_plain_search(game, 5 + rng.below(8), true, &mut solver, rng);
    });
    let is_full_of_trumps = |game: &Toy<Fast>| {
        let trumps = game.trick_rules().order(Some(Suit::Spades)).trumps();
        trumps.is_subset(game.deck) && game.players * game.hand == 20 && !game.shrinks
    };
    for_toys(40, is_full_of_trumps, |game, rng| {
        solve::values_match_plain_search(game, 20, false, &mut solver, rng)
    });
}

#[test]
fn the_rules_alone_are_enough_to_play_out() {
    fn is_long<V>(game: &Toy<V>) -> bool {
        game.hand > 3
    }
    for_toys::<Plain>(30, is_long, lanes::means_agree_with_the_whole_game_tree);
    for_toys::<Fast>(60, is_long, lanes::means_agree_with_the_whole_game_tree);
    for_toys::<Plain>(
        20,
        any,
        simulate::a_row_depends_on_its_index_and_not_on_the_path_or_the_lane,
    );
    for_toys::<Fast>(40, any, simulate::a_row_depends_on_its_index_and_not_on_the_path_or_the_lane);
    for_toys::<Fast>(40, any, simulate::each_row_has_the_tricks_of_its_own_deal);
}

#[test]
fn the_lanes_play_jokers_and_deal_hands_of_any_size() {
    let fits_lanes =
        |game: &Toy<Fast>| !game.has_eighteen_trumps && game.lead_ban != "hearts" && game.hand > 2;
    for_toys(100, fits_lanes, lanes::every_lane_plays_legally_and_scores_as_the_table_does);
    for_toys(100, fits_lanes, lanes::endings_that_share_a_key_share_a_score);
    for_toys::<Fast>(10, any, lanes::the_lanes_deal_what_the_plain_shuffle_deals);
}

#[test]
fn every_bot_plays_legally() {
    fn check<G: Playable>(game: G, rng: &mut Rng) {
        for method in [
            Method::Random,
            Method::Novice,
            Method::Heuristic,
            Method::Network { temperature: 1.0 },
            Method::Pimc,
            Method::Ismcts,
            Method::Strongest,
        ] {
            let (bot, mut state) =
                (Bot { method, seed: 1, limits: Limits::effort(0.005) }, random_deal(game, rng));
            while let Some(seat) = state.position().table.to_act() {
                state.apply(bot.choose(&state.view(seat), &StopCheck::never()).unwrap()).unwrap();
            }
        }
    }
    for_toys::<Plain>(5, any, check);
    for_toys::<Fast>(20, any, check);
}

#[test]
fn keys_and_tensors_tell_views_apart() {
    for_toys::<Fast>(20, is_tiny, |game, rng| {
        let (mut keys, mut tensors) = (HashMap::new(), HashMap::new());
        for _ in 0..2000 {
            let view = any_view(game, rng);
            if view.context.dealer == game.last_seat() {
                assert_eq!(*keys.entry(key(&view)).or_insert(view), view);
                let mut cells = vec![0.0; tensor::length(&game)];
                tensor::encode(&view, &mut cells).unwrap();
                let table = &view.position.table;
                let facts = (
                    table.contract,
                    table.blind.len(),
                    view.context.number,
                    view.history.len(),
                    table.discards,
                );
                assert_eq!(*tensors.entry(format!("{cells:?}")).or_insert(facts), facts);
            }
        }
    });
}

/// A deal to three with two gifts each and a blind dealer, in which seat 0 is eldest.
fn exchange(actions: &str) -> State<Toy<Plain>> {
    let mut game = Toy::<Plain>::default();
    (game.gifts, game.is_blind) = (2, true);
    let hands = PerSeat::from_fn(3, |seat| {
        text::cards(["AH AC KS KH", "KC 2D QH AD", "QC AS JH JC"][seat.index()]).unwrap()
    });
    let stock: Vec<_> = hands.0.iter().fold(game.deck, |rest, &hand| rest - hand).iter().collect();
    let mut state =
        State::new(game, Context::standalone(&game), Deal::from_cards_unchecked(&hands, &stock));
    assert!(
        state.view(Seat::new(2)).hand().is_empty() && state.view(Seat::new(2)).dealt.is_empty()
    );
    state.apply(state.legal().nth(1).unwrap()).unwrap();
    for word in text::words(actions) {
        state.apply(Action::Card(text::card(word).unwrap())).unwrap();
    }
    state
}

#[test]
fn a_gift_is_known_to_the_giver_and_then_without_its_order_to_the_receiver() {
    let alike = |a: &str, b: &str| {
        [0, 1, 2].map(Seat::new).map(|seat| exchange(a).view(seat) == exchange(b).view(seat))
    };
    assert_eq!(alike("AH AC", "KS KH"), [false, true, true]);
    assert_eq!(alike("AH AC KC 2D QC AS", "KS KH KC 2D QC AS"), [false, false, true]);
    assert_eq!(alike("AH AC KC 2D QC AS", "AC AH KC 2D QC AS"), [false, true, true]);
    let table = exchange("AH AC KC 2D QC AS").position().table;
    assert_eq!((table.phase, table.contract), (Phase::Play, Contract::NoTrump));
    assert_eq!(table.hands[Seat::new(1)], text::cards("AH AC QH AD").unwrap());
}

#[test]
fn leads_and_first_tricks_keep_to_their_data() {
    let mut game = Toy::<Plain>::default();
    (game.lead_ban, game.restricts_first_trick) = ("hearts", true);
    let rules = game.trick_rules();
    let order = rules.order(Some(Suit::Spades));
    let cards = |words| text::cards(words).unwrap();
    let club = Some(OpenTrick::after(None, order, Seat::new(0), text::card("3C").unwrap()));
    for (hand, trick, played, legal) in [
        ("AH AC 2D", None, "", "2D"),
        ("AH AC", None, "", "AC"),
        ("AH KH", None, "", "AH KH"),
        ("AH AD KS", club, "3C", "AD KS"),
        ("AH KH", club, "3C", "AH KH"),
        ("AH AD", club, "3C 4C 5C 6C", "AH AD"),
        ("AH AC KS", None, "4C 5C 6C", "AC KS"),
        ("AH AC KS", None, "4C 5C 6H", "AH AC KS"),
    ] {
        assert_eq!(
            rules.legal(order, cards(hand), trick, cards(played)),
            cards(legal),
            "{hand} after {played}"
        );
    }
}

#[test]
fn a_match_numbers_its_deals() {
    let mut game = Toy::<Plain>::default();
    game.shrinks = true;
    let mut contest = Match::new(game, Context::standalone(&game), 1, Some(3)).unwrap();
    while let Some(action) = contest.current().legal().nth(0) {
        contest.apply(action).unwrap();
    }
    assert!(contest.finished().iter().map(|deal| deal.dealt()[Seat::new(0)].len()).eq([4, 3, 4]));
}

#[test]
#[should_panic(expected = "must hold its longest deal")]
fn a_deal_that_outgrows_its_history_fails_at_once() {
    let mut history = History::<Toy<Plain>>::EMPTY;
    (0..161).for_each(|_| history.push(Seat::new(0), Event::Discard(None)));
}

//! Every game, under random options, through the checks of each algorithm.

use forehand_core::testing::variants;
use forehand_core::{Purpose, Rng};
use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::heuristic::checks as heuristic;
use forehand_search::learn::tensor::checks as tensor;
use forehand_search::net::checks as net;
use forehand_search::playouts::lanes::checks as lanes;
use forehand_search::playouts::simulate::checks as simulate;
use forehand_search::sample::checks as sample;
use forehand_search::solve::{Solver, checks as solve};

/// Runs a body for each game, with `$games` as `$count` choices of its options.
macro_rules! for_each_game {
    ($count:expr, |$games:ident, $rng:ident| $body:expr) => {
        let $rng = &mut Rng::new($count as u64, Purpose::Playout, 0);
        for game in AnyGame::defaults() {
            dispatch!(AnyGame, game, game => {
                let $games = variants(game, $count, $rng);
                $body
            });
        }
    };
}

/// Declares a test for each check, which runs it so many times for each game.
macro_rules! tests {
    ($($module:ident::$check:ident $count:literal times $(if $wanted:path)?;)*) => {$(
        #[test]
        fn $check() {
            for_each_game!($count, |games, rng| for game in games {
                $(if !$wanted(&game) {
                    continue;
                })?
                $module::$check(game, rng);
            });
        }
    )*};
}

tests! {
    lanes::every_lane_plays_legally_and_scores_as_the_table_does 100 times if lanes::has_lanes;
    lanes::a_quick_opening_is_the_plain_one 100 times;
    lanes::duties_that_no_game_combines_yet_are_kept_too 50 times if lanes::has_lanes;
    lanes::endings_that_share_a_key_share_a_score 200 times if lanes::has_lanes;
    lanes::every_path_and_every_width_plays_the_same_cards 20 times if lanes::has_lanes;
    lanes::means_agree_with_the_whole_game_tree 20 times;
    lanes::a_play_out_does_not_depend_on_its_company 10 times;
    lanes::the_lanes_deal_what_the_plain_shuffle_deals 12 times;
    sample::samples_are_legal_deals_with_the_same_view 150 times;
    sample::an_account_is_refused_only_if_no_deal_fits 60 times;
    sample::a_swap_leaves_samples_as_they_were 40 times;
    sample::odds_are_those_of_the_samples 60 times;
    sample::constrained_samples_are_the_free_ones_that_fit 40 times;
    sample::tight_constraints_are_met_and_impossible_ones_named 40 times;
    sample::a_deal_with_like_suits_exchanged_is_the_same_deal 60 times;
    sample::a_true_account_gives_the_view 150 times;
    sample::a_play_rules_out_just_the_hands_that_forbid_it 200 times;
    heuristic::choices_are_legal_and_blind_to_hidden_cards 100 times;
    heuristic::bit_tricks_agree_with_plain_loops 10 times;
    net::a_network_is_told_only_what_the_view_has 200 times;
    net::the_cards_of_one_choice_are_worth_the_same 200 times;
    net::a_deal_ends_with_the_chances_that_the_next_begins_with 40 times;
    simulate::a_row_depends_on_its_index_and_not_on_the_path_or_the_lane 10 times;
}

#[test]
fn each_legal_card_is_equally_likely() {
    for_each_game!(60, |games, rng| lanes::each_legal_card_is_equally_likely(&games, rng));
}

#[test]
fn hands_are_uniform_and_possible_is_exact() {
    for_each_game!(100, |games, rng| {
        let check = |game: &&_| sample::hands_are_uniform_and_possible_is_exact(**game, rng);
        let narrowed = games.iter().filter(check).count();
        assert!(narrowed >= 20, "only {narrowed} endings had anything to infer: {:?}", games[0]);
    });
}

#[test]
fn the_longest_auction_just_fits() {
    for_each_game!(12, |games, rng| {
        let spare = games.iter().map(|&game| tensor::spare_rows(game, rng.word()));
        assert_eq!(spare.min(), Some(0), "{:?}", games[0]);
    });
}

#[test]
fn short_endings_match_minimax() {
    let mut solver = Solver::new();
    for_each_game!(800 * solve::effort(), |games, rng| for game in games {
        solve::values_match_plain_search(game, 4 + rng.below(8), true, &mut solver, rng);
    });
}

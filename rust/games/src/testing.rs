//! Games with random options, for the tests of every crate.

use forehand_core::{Options, Rng, Setting};

use crate::AnyGame;

const FLAGS: &[&str] = &[
    "stick_the_dealer",
    "canadian_loner",
    "defend_alone",
    "partnerships",
    "dealer_may_steal",
    "dealer_must_bid",
    "jack_counts",
    "smudge",
    "must_follow",
    "must_bid_to_win",
    "holding",
    "must_beat",
    "break_spades",
    "nil_tricks_help",
    "schmeiss",
];
const NUMBERS: &[(&str, &[i64])] = &[
    ("deck_size", &[24, 28, 32]),
    ("players", &[2, 3, 4, 5, 6, 7, 8]),
    ("min_bid", &[1, 2]),
    ("stake", &[10, 30]),
    ("pot_lock", &[1, 10]),
    ("premium", &[0, 5, 50]),
    ("nil_bonus", &[0, 50, 100]),
    ("bag_limit", &[1, 3, 10]),
];
const TEXTS: &[(&str, [&str; 2])] =
    &[("lone_lead", ["left_of_dealer", "left_of_maker"]), ("low_to", ["holder", "taker"])];

/// Each game with its default options.
pub fn default_games() -> impl Iterator<Item = AnyGame> {
    AnyGame::NAMES.iter().filter_map(|name| AnyGame::new(name, &Options::default())?.ok())
}

/// The game called `name`, which must be one, with random options.
pub fn random_game(name: &str, rng: &mut Rng) -> AnyGame {
    loop {
        let mut options = Options::default();
        for flag in FLAGS {
            options = options.with(flag, Setting::Flag(rng.below(2) == 1));
        }
        for (option, numbers) in NUMBERS {
            options = options.with(option, Setting::Number(numbers[rng.below(numbers.len())]));
        }
        for (option, texts) in TEXTS {
            options = options.with(option, Setting::Text(texts[rng.below(2)].into()));
        }
        if let Ok(game) = AnyGame::new(name, &options).expect("a registered game") {
            return game;
        }
    }
}

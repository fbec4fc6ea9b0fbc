//! Fits the constants of the strongest bot by duplicate arenas against `PIMC` and `ISMCTS`.
//!
//! Two settings meet the same rivals on the same deals with the same seeds, so most of the luck
//! cancels. A round moves one constant at a time, and keeps a step whose 95% interval is above zero.

use std::sync::atomic::AtomicU64;

use forehand_engine::{AnyGame, dispatch};
use forehand_search::bots::arena::{Arena, Round};
pub use forehand_search::bots::strongest::constants::TUNABLES;
use forehand_search::bots::{Bot, Limits, Method, Playable};
use forehand_search::runtime::work::StopCheck;

use crate::deals::{TEST_SEED, deal};
use crate::settings::Settings;
use crate::stats::Summary;

/// Each constant's step, and the least and the most that it may be.
const RANGES: [(&str, [f64; 3]); 12] = [
    ("TRUST", [0.25, 0.0, 4.0]),
    ("DROP", [0.5, 0.5, 5.0]),
    ("DOUBTFUL_BATCHES", [2.0, 0.0, 16.0]),
    ("FIRST_BATCHES", [2.0, 2.0, 16.0]),
    ("LOOSE_TEMPERATURE", [0.6, 1.0, 12.0]),
    ("LOOSE_CALL", [0.1, 0.0, 1.0]),
    ("LOOSE_CARD", [0.1, 0.0, 1.0]),
    ("CASUAL_THUMB", [0.1, 0.0, 1.0]),
    ("CAREFUL_ODD", [0.002, 0.002, 0.5]),
    ("CASUAL_ODD", [0.02, 0.01, 0.5]),
    ("CASUAL_TABLES", [0.04, 0.02, 0.5]),
    ("MIXED_TABLES", [0.05, 0.0, 0.5]),
];

/// The arenas to play.
pub struct Workload {
    pub games: Vec<AnyGame>,
    /// For each game.
    pub deals: u64,
    /// The effort of every bot.
    pub effort: f64,
}

/// One value that a round tried, and its gain over the best settings until then.
pub struct Trial {
    pub name: &'static str,
    pub value: f64,
    pub gain: Summary,
    pub is_kept: bool,
}

impl Workload {
    /// Improves `settings` on the deals of `round`, and tells `report` of each trial.
    pub fn improve(&self, settings: &mut Settings, round: u32, report: impl Fn(Trial)) {
        let seed = settings.training_seed(round);
        let mut best = self.play(settings, seed);
        for index in 0..settings.0.len() {
            let (name, start) = (settings.0[index].0.name, settings.0[index].1[0]);
            for value in neighbours(name, start) {
                let mut tried = settings.clone();
                tried.0[index].1[0] = value;
                let results = self.play(&tried, seed);
                let gain = Summary::of_gains(&results, &best);
                let is_kept = gain.mean > gain.margin();
                report(Trial { name, value, gain, is_kept });
                if is_kept {
                    (*settings, best) = (tried, results);
                    break;
                }
            }
        }
    }

    /// The bot's lead on each test deal, game after game.
    pub fn test(&self, settings: &Settings) -> Vec<f64> {
        self.play(settings, TEST_SEED)
    }

    fn play(&self, settings: &Settings, seed: u64) -> Vec<f64> {
        let deals_of = |game| (0..self.deals).map(move |index| (game, index));
        let jobs: Vec<_> = self.games.iter().flat_map(deals_of).collect();
        settings.run(
            &jobs,
            |&(game, index)| dispatch!(AnyGame, *game, game => self.lead(game, seed, index)),
        )
    }

    /// The bot's mean lead over a rival in one deal, played once on each team. It is a share of the
    /// game's swing, so that the games can be added up.
    fn lead<G: Playable>(&self, game: G, seed: u64, index: u64) -> f64 {
        let bot = |method| Bot { method, seed, limits: Limits::effort(self.effort) };
        // The deal goes round the table before the rival changes.
        let rival = [Method::Pimc, Method::Ismcts][index as usize / game.players() % 2];
        let arena = Arena {
            challenger: bot(Method::Strongest),
            field: bot(rival),
            round: Round::Deal,
            seed,
        };
        let sums = arena.play(&game, index..index + 1, 1, &AtomicU64::new(0), &StopCheck::never());
        let rivals = game.players() - game.partners(game.last_seat()).len();
        let swing = game.pace(&deal(game, seed, index)).swing;
        sums.expect("the bots have enough memory").sum as f64
            / (game.team_count() * rivals) as f64
            / swing
    }
}

/// The values one step up and one step down from `value`, within the constant's range.
fn neighbours(name: &str, value: f64) -> Vec<f64> {
    let range = RANGES.iter().find(|(known, _)| *known == name);
    let (_, [step, least, most]) = *range.unwrap_or_else(|| panic!("{name} needs a row in RANGES"));
    // Rounding keeps a sum such as 0.6 + 0.2 short in the source.
    let stepped =
        [value + step, value - step].map(|next| (next.clamp(least, most) * 1e3).round() / 1e3);
    stepped.into_iter().filter(|&next| next != value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_constant_has_a_range() {
        for (tunable, values) in Settings::shipped(TUNABLES, None).unwrap().0 {
            assert!(!neighbours(tunable.name, values[0]).is_empty(), "{}", tunable.name);
        }
        assert_eq!(neighbours("TRUST", 0.1), [0.35, 0.0]);
    }

    #[test]
    fn a_spoilt_constant_is_improved() {
        let workload =
            Workload { games: AnyGame::defaults().take(1).collect(), deals: 60, effort: 0.01 };
        // With this sign, the bot prefers the actions that the network thinks least of.
        let mut spoilt = Settings::shipped(TUNABLES, Some("TRUST")).unwrap();
        spoilt.0[0].1[0] = -20.0;
        let mut fitted = spoilt.clone();
        workload.improve(&mut fitted, 0, |_| {});
        let gain = Summary::of_gains(&workload.test(&fitted), &workload.test(&spoilt));
        assert!(gain.mean > gain.margin(), "{gain}");
    }
}

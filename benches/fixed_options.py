"""Measures what options cost: builds `simulate` as it is, and with each option made a constant."""

from __future__ import annotations

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent

# Each game's fields under the default rules. The number of players stays a variable.
DEFAULTS = {
    "euchre": {
        "stick_the_dealer": "true",
        "canadian_loner": "false",
        "defend_alone": "false",
        "lead_left_of_maker": "false",
        "lowest": "Rank::Nine",
        "discard_upcard": "false",
        "joker": "false",
        "go_under": "false",
        "partners_best": "false",
        "no_trump": "false",
        "defend_any": "false",
    },
    "pitch": {
        "partnerships": "false",
        "min_bid": "2_u8",
        "dealer_may_steal": "false",
        "dealer_must_bid": "false",
        "low_to_taker": "false",
        "jack_counts": "true",
        "smudge": "false",
        "must_follow": "false",
        "points": "4_u8",
        "has_draw": "false",
        "moon": "false",
    },
    "preference": {
        "lock": "100_i64",
        "premium": "5_i64",
        "holding": "false",
        "beat": "forehand_core::Beat::Always",
        "one_round": "false",
    },
    "spades": {
        "break_spades": "true",
        "nil_tricks_help": "false",
        "nil_bonus": "100_i32",
        "bag_limit": "std::num::NonZero::new(10_u32)",
        "top_trumps": "crate::spades::options::TopTrumps::None",
        "has_partners": "true",
        "allow_nil": "true",
        "blind_nil": "false",
        "min_team_bid": "0_u8",
        "bidding": "crate::spades::options::Bidding::Free",
        "ten_for_200": "false",
    },
    "klabberjass": {"schmeiss": "true"},
    "hearts": {
        "passing": "true",
        "clean_first_trick": "true",
        "break_hearts": "true",
        "queen_breaks": "false",
        "jack_bonus": "0_u8",
        "moon": "crate::hearts::options::Moon::AddToOthers",
    },
    "oh_hell": {
        "max_cards": "10_u8",
        "sequence": "crate::oh_hell::options::Sequence::DownUp",
        "hook": "true",
        "scoring": "crate::oh_hell::options::Scoring::Tricks",
        "bonus": "10_u8",
    },
}

PROGRAM = """
use forehand_core::Game;
use forehand_engine::{AnyGame, dispatch, playouts::simulate};
use forehand_search::{playouts::simulate::Rows, runtime::work::StopCheck};

fn main() {
    let (name, deals) = (std::env::args().nth(1).unwrap(), 4096);
    let game = AnyGame::new(&name, &Vec::new()).unwrap().unwrap();
    let cells = deals * dispatch!(AnyGame, &game, game => game.players());
    let (mut points, mut tricks, mut declarers) = (vec![0; cells], vec![0; cells], vec![0; deals]);
    let (mut best, mut checksum) = (f64::INFINITY, 0_i64);
    for seed in 0..60 {
        let rows = Rows { points: &mut points, tricks: &mut tricks, declarers: &mut declarers };
        let start = std::time::Instant::now();
        simulate(&game, seed, 0, rows, 1, &StopCheck::never()).unwrap();
        best = best.min(start.elapsed().as_secs_f64());
        checksum = points.iter().fold(checksum, |sum, n| sum.wrapping_mul(31).wrapping_add(*n));
    }
    println!("{best} {checksum}");
}
"""


def build(folder: Path) -> list[Path]:
    """The program as the source stands, and then with the options fixed."""
    shutil.copytree(ROOT / "rust", folder / "rust")
    for name in ("Cargo.toml", "Cargo.lock"):
        shutil.copy(ROOT / name, folder)
    source = folder / "rust/engine/src"
    (source / "lib.rs").write_text("mod games; pub use games::*; pub mod playouts;")
    (source / "main.rs").write_text(PROGRAM)
    usual = _compile(folder, "usual")
    for game, fields in DEFAULTS.items():
        _fix(folder / "rust", game, fields)
    return [usual, _compile(folder, "fixed")]


def run(program: Path, game: str) -> tuple[float, str]:
    """The seconds of the quickest batch of deals, and a checksum of all their points."""
    seconds, checksum = subprocess.check_output([program, game], text=True).split()
    return float(seconds), checksum


def _fix(source: Path, game: str, fields: dict[str, str]) -> None:
    paths = list(source.glob(f"games/src/{game}/*.rs"))
    for field, value in fields.items():
        found = 0
        for path in paths:
            text, count = re.subn(
                rf"\b(self|(\w+\.)?game)\.{field}\b(?!\()", value, path.read_text("utf-8")
            )
            path.write_text(text, "utf-8")
            found += count
        assert found, f"{game} reads no option called {field}"


def _compile(folder: Path, name: str) -> Path:
    flags = ["--quiet", "--release", "--package", "forehand-engine", "--target-dir", "target"]
    subprocess.run(["cargo", "build", *flags], cwd=folder, check=True)
    return Path(shutil.copy(folder / "target/release/forehand-engine", folder / name))

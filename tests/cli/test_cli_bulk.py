"""`rules`, `simulate`, `bench` and `arena`."""

import dataclasses
import re
from collections import Counter
from pathlib import Path

import forehand as fh
import pytest
from forehand.cli import _totals
from games import SPECS


def test_rules_shows_every_option(cli, name):
    text, data = cli.prose(f"rules {name}"), cli.json(f"rules {name}")
    for field in dataclasses.fields(fh.GAMES[name]):
        assert f"{field.name} {str(field.default).lower()} {field.metadata['doc']}" in text
        assert data["options"][field.name]["default"] == field.default


def test_rules_lists_the_games(cli):
    assert re.findall(r"^([a-z_]+) ", cli("rules"), re.M) == list(fh.GAMES)
    assert [game["game"] for game in cli.json("rules")["games"]] == list(fh.GAMES)


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("SetBack -r players=2 -r low_to=Taker", fh.Pitch(players=2, low_to="taker")),
        (
            "Préférence --rule pot_lock=None -r holding=yes",
            fh.Preference(pot_lock=None, holding=True),
        ),
        ("klaberjass --rule schmeiss=False", fh.Klabberjass(schmeiss=False)),
        ("EUCHRE --rule lone-lead=left-of-maker", fh.Euchre(lone_lead="left_of_maker")),
    ],
)
def test_names_and_rules_are_read_freely(cli, line, game):
    data = cli.json(f"simulate {line} --deals 1")
    assert fh.game(data["game"], **data["options"]) == game


def test_simulate_sums_up_the_librarys_rows(cli, name, monkeypatch):
    monkeypatch.setattr(_totals, "_BATCH", 300)
    data = cli.json(f"simulate {name} --deals 1000 --seed 5")
    rows = fh.simulate(fh.game(name), 1000, seed=5)
    assert data["mean_points"] == pytest.approx(rows.points.mean(axis=0))
    assert data["mean_tricks"] == pytest.approx(rows.tricks_won.mean(axis=0))
    seats = rows.declarer if SPECS[name].has_declarer else [0] * 1000
    spread = Counter(row[seat] for row, seat in zip(rows.points, seats, strict=True) if seat >= 0)
    assert {bar["points"]: bar["deals"] for bar in data["spread"]} == spread
    assert data["thrown_in"] == 1000 - spread.total()


def test_simulate_draws_the_whole_spread(cli, name):
    text = cli(f"simulate {name} --deals 1000 --seed 5").split("points  Deals\n")[1]
    shares = [float(share) for share in re.findall(r"([\d.]+)%", text)]
    assert 2 <= len(shares) <= 16 and sum(shares) == pytest.approx(100, abs=0.8)
    assert text.splitlines()[shares.index(max(shares))].endswith(" " + "█" * 40)


def test_simulate_copes_with_extremes(cli):
    assert "█" in cli("simulate preference -n 500 -r stake=1000000000000 -r pot_lock=1")
    seed = next(s for s in range(999) if fh.simulate(fh.Klabberjass(), 1, seed=s).declarer[0] < 0)
    assert "Every deal was thrown in." in cli(f"simulate klabberjass -n 1 --seed {seed}")


def test_simulate_gives_a_seed_that_repeats_it(cli):
    first = cli.json("simulate spades --deals 50")
    again = cli.json(f"simulate spades --deals 50 --seed {first['seed']}")
    assert first["spread"] == again["spread"]


def test_bench_does_every_game_and_says_how(cli):
    text = cli("bench --deals 2000 --reference-deals 5")
    assert text.count("2,000 deals in") == text.count("×") == len(fh.GAMES)
    assert f"One thread against one thread. CPU path: {fh.cpu_path()}." in text
    assert "timed on 5 deals" in text
    assert "On 2 threads" in cli("bench spades --deals 2000 --reference-deals 5 --threads 2")


def test_bench_json(cli):
    data = cli.json("bench pitch --rule players=3 --deals 500 --reference-deals 5")
    (game,) = data["games"]
    assert (data["cpu_path"], data["threads"], game["options"]["players"]) == (fh.cpu_path(), 1, 3)
    assert game["native_rate"] == pytest.approx(500 / game["seconds"])
    assert game["speedup"] == pytest.approx(game["native_rate"] / game["reference_rate"])


def test_arena_gives_the_librarys_result(cli, name):
    game, bots = fh.game(name), (fh.bots.Heuristic(), fh.bots.Random())
    data = cli.json(f"arena {name} heuristic Random --deals 200 --seed 3")
    result = fh.arena(game, *bots, 200, seed=3)
    assert (data["mean"], tuple(data["interval"])) == (result.mean, result.interval)
    data = cli.json(f"arena {name} heuristic random --matches 3 --seed 3")
    assert data["mean"] == fh.arena_matches(game, *bots, 3, seed=3).mean


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("heuristic random --deals 300", "heuristic is stronger than random."),
        ("random heuristic --matches 30", "random is weaker than heuristic."),
        ("pimc ismcts --deals 1 --effort 0.01", "Too close to call."),
    ],
)
def test_arena_says_who_is_stronger(cli, line, verdict):
    assert cli(f"arena euchre {line} --seed 1").endswith(f"{verdict}\n")


def test_arena_loads_bots_from_the_current_folder(cli):
    Path("club_bots.py").write_text(
        "print('loaded')\n"
        "def first(view):\n    print('thinking')\n    return view.legal_actions()[0]\n"
        "class First:\n    def __call__(self, view):\n        return view.legal_ids()[0]\n"
        "def broken(view):\n    return 1 / 0\n"
    )
    assert cli.json("arena euchre club_bots:first club_bots:First --deals 5")["mean"] == 0
    assert cli.json("arena euchre club_bots:first random --deals 1")["deals"] == 1
    error = cli.refusal("arena euchre random club_bots:broken")
    assert "ZeroDivisionError" in error and "hands" not in error
    assert "has no attribute 'third'" in cli.refusal("arena euchre club_bots:third")

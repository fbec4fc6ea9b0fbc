"""The command line on Euchre Match Notation, and on the notation's binary form."""

import json
from pathlib import Path

import forehand as fh
import pytest
from games.euchre.test_emn import LONER, MARCH, series


def test_each_game_has_its_own_names_and_deals_count_through_the_file(cli):
    Path("league.emn").write_text(json.dumps(series(("ABCD", MARCH), ("EBCD", LONER))))
    assert "(Ann order) Bold" in cli.prose("replay league.emn")
    second = cli.prose("replay league.emn --deal 2")
    assert "Ed order-alone" in second and "Ann" not in second
    assert "has deals 1 to 2" in cli.refusal("replay league.emn --deal 3")


ONE_GAME = series(("ABCD", MARCH))
RECORD = fh.Euchre().match(1).to_dict()


@pytest.mark.parametrize(
    "values",
    [
        pytest.param([MARCH], id="a game"),
        pytest.param([[MARCH]], id="a list of one game"),
        pytest.param([[], MARCH], id="a game after an empty list"),
        pytest.param([MARCH, series()], id="a game and a series with no games"),
        pytest.param([ONE_GAME], id="a series"),
        pytest.param([[ONE_GAME]], id="a list of one series"),
        pytest.param([RECORD, series()], id="a record and a series with no games"),
    ],
)
def test_resuming_never_writes_to_a_file_that_holds_any_notation(cli, values):
    text = "\n".join(map(json.dumps, values))
    Path("club.json").write_text(text)
    assert "--resume euchre-1.jsonl" in cli("play --resume club.json --bot heuristic", ["1"])
    assert "exists already" in cli.refusal("play --resume club.json --save club.json")
    assert Path("club.json").read_text() == text


@pytest.mark.parametrize("value", [RECORD, [RECORD]], ids=["a record", "a list of one record"])
def test_a_record_in_any_layout_is_saved_where_it_came_from(cli, value):
    Path("match.json").write_text(json.dumps(value, indent=2), encoding="utf-16")
    assert "--resume match.json" in cli("play --resume match.json --bot heuristic", ["1"])
    (match,) = fh.load("match.json")
    assert match.snapshot().history


def test_games_in_a_list_keep_their_names_and_comments(cli):
    Path("league.json").write_text(json.dumps([ONE_GAME]))
    assert "(Ann order) Bold" in cli.prose("replay league.json")


@pytest.mark.parametrize("command", ["replay", "play --resume", "solve --record"])
def test_the_binary_form_is_named(cli, command):
    Path("club.egnb").write_bytes(b"\x01\x0a\x14Euchre Game Notation")
    assert "convert it to .egn first" in cli.refusal(f"{command} club.egnb")

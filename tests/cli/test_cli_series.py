"""The command line on Euchre Match Notation, and on the notation's binary form."""

import json
from pathlib import Path

import pytest
from games.euchre.test_emn import LONER, MARCH, series


def test_each_game_has_its_own_names_and_deals_count_through_the_file(cli):
    Path("league.emn").write_text(json.dumps(series(("ABCD", MARCH), ("EBCD", LONER))))
    assert "(Ann order) Bold" in cli.prose("replay league.emn")
    second = cli.prose("replay league.emn --deal 2")
    assert "Ed order-alone" in second and "Ann" not in second
    assert "has deals 1 to 2" in cli.refusal("replay league.emn --deal 3")


@pytest.mark.parametrize("command", ["replay", "play --resume", "solve --record"])
def test_the_binary_form_is_named(cli, command):
    Path("club.egnb").write_bytes(b"\x01\x0a\x14Euchre Game Notation")
    assert "convert it to .egn first" in cli.refusal(f"{command} club.egnb")

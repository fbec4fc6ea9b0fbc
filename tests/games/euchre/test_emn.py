"""Euchre Match Notation: a series of games in one file."""

import json
import re

import forehand as fh
import pytest
from forehand import egn

from games.euchre.test_egn import LONE_MARCH, deal, game

PLAYERS = [{"id": name[0], "name": name} for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
MARCH = game(deal(callAnnotations={"0": ["Bold"]}), metadata={"title": "Opener"})
LONER = game(deal(tricks=LONE_MARCH, isAlone=True), metadata={"initialScore": [6, 1]})


def series(*games, seating="players", version="1.0", **metadata):
    return {
        "fileType": "Euchre Match Notation",
        "version": version,
        "metadata": {"players": PLAYERS, **metadata},
        "games": [
            {"gameIndex": index, seating: list(seats), "gameData": data}
            for index, (seats, data) in enumerate(games)
        ],
    }


@pytest.fixture
def write(tmp_path):
    def write(data, name="series.emn"):
        (tmp_path / name).write_text(json.dumps(data, indent=1))
        return tmp_path / name

    return write


@pytest.mark.parametrize("name", ["series.emn", "series.json"])
@pytest.mark.parametrize(("version", "seating"), [("1.0", "players"), ("1.2", "playersOverride")])
def test_each_game_is_a_match_with_the_players_that_the_series_seats(write, name, version, seating):
    data = series(
        ("ABCD", MARCH),
        ("EACB", LONER),
        seating=seating,
        version=version,
        title="League",
        teams=[{"id": "t", "name": "Aces"}],
        matchFormat={"type": "BEST_OF_N", "target": 3},
        result={"status": "IN_PROGRESS"},
    )
    path = write(data, name)
    assert [match.scores for match in fh.load(path)] == [(2, 0, 2, 0), (10, 1, 10, 1)]
    first, second = egn.read_all(path)
    assert [first.match, second.match] == list(fh.load(path))
    assert (first.players, second.players) == (("Ann", "Bo", "Cy", "Di"), ("Ed", "Ann", "Cy", "Bo"))
    assert (first.title, second.title) == ("Opener", "League")
    assert (first.comments, second.comments) == ((egn.Comment(0, 0, "Bold"),), ())


def test_read_all_takes_a_single_game_and_read_refuses_a_series(write):
    path = write(MARCH, "game.egn")
    assert egn.read_all(path) == [egn.read(path)]
    with pytest.raises(fh.RecordError, match="read_all"):
        egn.read(write(series(("ABCD", MARCH))))


def test_a_series_may_have_no_games_yet(write):
    assert list(fh.load(write(series()))) == egn.read_all(write(series())) == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (series(("ABCZ", MARCH)), "game 1 (gameIndex 0): no player has the id 'Z'"),
        (series(("ABC", MARCH)), "must have 4 different ids"),
        (series(("ABCA", MARCH)), "must have 4 different ids"),
        (series(("ABCD", MARCH), seating="seats"), "unknown field 'seats'"),
        (series(("ABCD", [])), "gameData must be an object"),
        (series(("ABCD", series())), "fileType must be 'Euchre Game Notation'"),
        (series(players=PLAYERS * 2), "two players have the id 'A'"),
        (series(players=[{"name": "Ann"}]), "metadata: players: the field 'id' is missing"),
        (series(version="2.0"), "upgrade forehand"),
        (series() | {"games": {}}, "games must be a list"),
        ({}, "fileType"),
    ],
)
def test_a_fault_is_named(write, data, message):
    for attempt in (egn.read_all, lambda path: list(fh.load(path))):
        with pytest.raises(fh.RecordError, match=re.escape(message)):
            attempt(write(data))


def test_load_yields_the_games_before_a_damaged_one(write):
    loaded = fh.load(write(series(("ABCD", MARCH), ("ABCD", game(deal(tricks="Jh Jh"))))))
    assert next(loaded).scores == (2, 0, 2, 0)
    with pytest.raises(fh.RecordError, match=re.escape("game 2 (gameIndex 1): deal 1: trick 1")):
        next(loaded)

"""Holds this release to the records and pickles that the first one wrote.

If one of these fails, users' saved games no longer load: mend the code, never the fixture.
"""

import json
import pickle

import forehand as fh
import pytest
from fixtures.format1.make import HERE, SETUPS, WITH_SECRETS, outcome

KINDS = {"state": fh.State, "match": fh.Match, "view": fh.View}


def unpickle(stem):
    return pickle.loads((HERE / f"{stem}.pickle").read_bytes())


@pytest.mark.parametrize("kind", KINDS)
def test_records_and_pickles_replay_to_the_same_outcome(name, kind):
    items = list(fh.load(HERE / f"{name}-{kind}.jsonl"))
    assert [(type(item), item.is_over) for item in items] == [
        (KINDS[kind], False),
        (KINDS[kind], True),
    ]
    assert unpickle(f"{name}-{kind}") == items
    expected = json.loads((HERE / f"{name}-{kind}.outcomes.json").read_text())
    assert [outcome(item) for item in items] == expected


@pytest.mark.parametrize("kind", KINDS)
def test_records_are_still_written_the_same(name, kind):
    for line in (HERE / f"{name}-{kind}.jsonl").read_text().splitlines():
        old = json.loads(line)
        new = fh.from_dict(old).to_dict()
        # A later release may have more options.
        assert old.pop("options").items() <= new.pop("options").items()
        assert new == old


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_views_keep_discards_talons_and_runs(name):
    path = HERE / f"{name}-secrets.jsonl"
    views = list(fh.load(path))
    assert unpickle(f"{name}-secrets") == views
    expected = json.loads((HERE / f"{name}-secrets.outcomes.json").read_text())
    assert [outcome(view) for view in views] == expected
    for view, line in zip(views, path.read_text().splitlines(), strict=True):
        assert view.to_dict() | {"options": None} == json.loads(line) | {"options": None}


def test_games_unpickle(name):
    game = unpickle(f"{name}-game")
    assert game == fh.game(name, **SETUPS[name][0])
    assert game.deal(1) == fh.game(name, **SETUPS[name][0]).deal(1)


def test_values_unpickle():
    values = unpickle("values")
    assert [type(value) for value in values] == [fh.Card, fh.Suit, fh.Rank, fh.CardSet, fh.Call]
    assert values == ["TH", "hearts", fh.Card("TC").rank, fh.CardSet("2C TH AS"), "order-alone"]


def test_every_game_has_fixtures():
    assert set(SETUPS) == set(fh.GAMES)

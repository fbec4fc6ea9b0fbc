"""The harness leaves out no game and no option."""

import dataclasses
import importlib
from pathlib import Path

from forehand import reference
from harness import NAMES, OPTIONS, games, random_game, random_state
from hypothesis import given


def test_every_registered_game_is_in_the_harness(engine):
    assert sorted(engine.GAMES) == sorted(NAMES)


def test_every_option_is_drawn_at_its_default_and_away_from_it(engine, name):
    defaults = dataclasses.asdict(engine.game(name))
    assert list(defaults) == list(OPTIONS[name])
    for option, default in defaults.items():
        assert default in OPTIONS[name][option]
        assert len(set(OPTIONS[name][option])) > 1


def test_random_games_take_every_listed_value(engine, name, rng):
    drawn = [random_game(name, rng, engine) for _ in range(200)]
    for option, values in OPTIONS[name].items():
        assert {getattr(game, option) for game in drawn} == set(values)


def test_random_states_stop_before_and_during_play(engine, name, rng):
    states = [random_state(random_game(name, rng, engine), rng) for _ in range(60)]
    assert {"call", "play"} <= {str(state.phase) for state in states}


@given(games("pitch", "spades", engine=reference))
def test_the_strategy_draws_the_named_games_on_the_reference(game):
    assert isinstance(game, reference.Pitch | reference.Spades)


def test_every_planted_fault_still_fits_the_source(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "scripts")
    mutate = importlib.import_module("mutate")
    for file in mutate.FAULTS:
        source = (mutate.ROOT / "rust" / file).read_text(encoding="utf-8")
        assert "::fault(" in mutate.plant(file, source)

"""The harness leaves out no game and no option."""

import dataclasses
import importlib
from pathlib import Path

import forehand as fh
import harness
import pytest
from forehand import reference
from games import SPECS
from games.base import Spec
from harness import games, random_game, random_options, random_state
from hypothesis import given


def test_every_registered_game_is_in_the_harness(engine):
    assert sorted(engine.GAMES) == sorted(SPECS)


def test_every_option_is_drawn_at_its_default_and_away_from_it(engine, name):
    defaults = dataclasses.asdict(engine.game(name))
    assert list(defaults) == list(SPECS[name].options)
    for option, default in defaults.items():
        assert default in SPECS[name].options[option]
        assert len(set(SPECS[name].options[option])) > 1


def test_random_games_take_every_listed_value(engine, name, rng):
    drawn = [random_game(name, rng, engine) for _ in range(200)]
    for option, values in SPECS[name].options.items():
        assert {getattr(game, option) for game in drawn} == set(values)


def test_a_value_that_conflicts_with_many_others_is_still_drawn_often(monkeypatch, rng):
    """Here `smudge` is refused unless every other option has its default."""
    only_smudge = fh.Pitch(smudge=True).options

    def is_allowed(name, options, engine):
        return not options["smudge"] or options == only_smudge

    monkeypatch.setattr(harness, "is_allowed", is_allowed)
    drawn = [options for _ in range(400) if (options := random_options("pitch", rng))["smudge"]]
    # It is wanted one time in two, and then comes first of the 14 one time in 14.
    assert len(drawn) >= 10
    assert all(options == only_smudge for options in drawn)


def test_a_misspelt_entry_of_a_spec_is_refused():
    with pytest.raises(TypeError, match="blunder"):
        type("Misspelt", (Spec,), {"blunder": {}})


def test_random_states_stop_before_and_during_play(engine, name, rng):
    """In a long deal only about one stop in fifteen falls before the play."""
    for phases in (("call", "discard"), ("play",)):
        states = (random_state(random_game(name, rng, engine), rng) for _ in range(200))
        assert any(state.phase in phases for state in states)


@given(games("pitch", "spades", engine=reference))
def test_the_strategy_draws_the_named_games_on_the_reference(game):
    assert isinstance(game, reference.Pitch | reference.Spades)


def test_every_planted_fault_still_fits_the_source(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "scripts")
    mutate = importlib.import_module("mutate")
    for file in mutate.FAULTS:
        source = (mutate.ROOT / "rust" / file).read_text(encoding="utf-8")
        assert "::fault(" in mutate.plant(file, source)

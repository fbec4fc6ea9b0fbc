"""Presets, and the combinations of options that the rules refuse."""

import re

import pytest
from forehand.errors import RulesError
from games import SPECS
from harness import cases, is_allowed


def test_the_presets_are_the_rule_books(engine, name):
    presets = engine.GAMES[name].presets
    assert {preset: dict(options) for preset, options in presets.items()} == SPECS[name].presets


@pytest.mark.parametrize(("name", "preset"), cases("presets"))
def test_a_preset_is_a_name_for_its_options(engine, name, preset):
    game = engine.GAMES[name](**SPECS[name].presets[preset])
    assert engine.game(name, preset) == engine.game(name, preset=preset) == game
    assert engine.game(name, None) == engine.game(name) != game


def test_other_options_add_to_a_preset_or_override_it(engine):
    game = engine.game("spades", "online", losing_score=None, target=300)
    assert game == engine.Spades(blind_nil=True, target=300)
    assert engine.game("spades", "online").losing_score == -200
    assert engine.game("euchre", "cutthroat", players=4) == engine.Euchre()


def test_a_preset_can_be_part_of_a_refused_combination(engine):
    with pytest.raises(RulesError, match="no_trump"):
        engine.game("euchre", "british", no_trump=True)
    assert engine.game("euchre", "british", no_trump=True, joker=False).no_trump


@pytest.mark.parametrize(
    ("name", "preset", "nearest"),
    [
        ("euchre", "britsh", "british"),
        ("euchre", "two-handed", "two_handed"),
        ("spades", "wizz", "whiz"),
        ("pitch", "partners", "partnership"),
        ("preference", "plane", "plain"),
    ],
)
def test_an_unknown_preset_suggests_the_nearest(engine, name, preset, nearest):
    with pytest.raises(RulesError, match=f"did you mean '?{nearest}"):
        engine.game(name, preset)


def test_a_game_has_no_other_games_presets(engine):
    with pytest.raises(RulesError, match="preset"):
        engine.game("klabberjass", "plain")


def test_a_preset_is_named_by_text(engine):
    with pytest.raises(TypeError):
        engine.game("euchre", 3)


def test_presets_cannot_be_changed(engine):
    with pytest.raises(TypeError):
        engine.Euchre.presets["mine"] = {}
    with pytest.raises(TypeError):
        engine.Euchre.presets["british"]["target"] = 5


@pytest.mark.parametrize(("name", "options"), cases("refused"), ids=str)
def test_a_refused_combination_names_both_options(engine, name, options):
    with pytest.raises(RulesError) as refusal:
        engine.game(name, **options)
    assert set(options) <= set(re.findall(r"\w+", str(refusal.value)))
    for option, value in options.items():
        assert is_allowed(name, {option: value} | SPECS[name].needs.get(option, {}), engine)

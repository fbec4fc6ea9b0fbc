"""An enum's member, a subclass or a NumPy scalar does just what the plain value does."""

import json
import pickle
from enum import Enum, IntEnum

import forehand as fh
import numpy as np
import pytest
from games import SPECS
from harness import play_on, random_deal, random_game, random_match, summary


class Loud(str):
    def __str__(self):
        return "LOUD"


class Count(int):
    def __int__(self):
        return -1


def as_enum(value):
    """These classes are in no module, so a pickle that keeps a member of one fails."""
    if isinstance(value, str):
        return Enum("Choice", {"MEMBER": value}, type=str).MEMBER
    return value if isinstance(value, bool) else IntEnum("Number", {"MEMBER": value}).MEMBER


def as_subclass(value):
    return {str: Loud, int: Count, bool: bool}[type(value)](value)


def as_numpy(value):
    return np.array(value)[()]


@pytest.fixture(params=[as_enum, as_subclass, as_numpy])
def disguise(request):
    def disguise(value):
        if isinstance(value, dict):
            return {key: disguise(item) for key, item in value.items()}
        if isinstance(value, list):
            return [disguise(item) for item in value]
        return None if value is None else request.param(value)

    return disguise


def test_an_option_is_kept_as_its_plain_value(engine, name, disguise):
    for option, values in SPECS[name].options.items():
        needed = SPECS[name].needs.get(option, {})
        for value in values:
            game = engine.game(disguise(name), **{option: disguise(value)}, **needed)
            kept = getattr(game, option)
            assert (type(kept), kept) == (type(value), value)
            assert pickle.loads(pickle.dumps(game)) == engine.game(
                name, **{option: value}, **needed
            )


def test_deals_and_matches_take_them_and_keep_none(engine, name, disguise, rng):
    game = random_game(name, rng, engine)
    for _ in range(6):
        arguments = random_deal(game, rng)
        expected, state = play_on(game.deal(**arguments), rng), game.deal(**disguise(arguments))
        for _, action in expected.history:
            state.apply(disguise(rng.choice([str(action), game.id(action)])))
        assert summary(pickle.loads(pickle.dumps(state))) == summary(expected)
    arguments = random_match(game, rng)
    assert pickle.loads(pickle.dumps(game.match(**disguise(arguments)))) == game.match(**arguments)


def test_records_load_again(name, disguise, rng, tmp_path):
    options = random_game(name, rng).options
    game = fh.game(name, **disguise(options))
    match = play_on(game.match(**disguise(random_match(game, rng))), rng, 9)
    items = [match, match.snapshot(), match.view(0)]
    fh.save(tmp_path / "games.jsonl", items)
    assert list(fh.load(tmp_path / "games.jsonl")) == items
    for item in items:
        assert json.loads(json.dumps(item.to_dict()))["options"] == options


@pytest.mark.parametrize("disguise", [as_enum, as_subclass])
def test_a_records_seed_may_be_any_kind_of_text(disguise):
    match = fh.Euchre().match(7)
    assert fh.from_dict(match.to_dict() | {"seed": disguise("7")}) == match


def test_cards_and_suits_may_be_any_kind_of_text(engine, disguise):
    plays = engine.Euchre().legal_plays(*disguise(["JD 9C AS", ["9H"], "hearts"]))
    assert str(plays) == "JD"
    assert fh.parse_cards(disguise("JH JD")) == fh.parse_cards("JH JD")


def test_solutions_and_bots_keep_none(disguise):
    state = fh.Euchre().deal(1)
    while state.phase != "play":
        state.apply(state.legal_actions()[-1])
    layout = {"hands": ["AS", "KS", "2H", "3H"], "trump": "spades", "leader": 1, "side": [0]}
    for make, arguments in [
        (lambda **given: fh.solve(state, **given), {"seat": 1, "goal": "tricks"}),
        (lambda **given: fh.solve_layout(fh.Spades(), **given), layout),
        (fh.bots.PIMC, {"seed": 3, "effort": 2}),
    ]:
        assert pickle.loads(pickle.dumps(make(**disguise(arguments)))) == make(**arguments)


def test_a_member_that_is_neither_text_nor_a_number_is_refused(engine):
    with pytest.raises(TypeError, match="lone_lead"):
        engine.Euchre(lone_lead=Enum("Lead", {"MAKER": "left_of_maker"}).MAKER)

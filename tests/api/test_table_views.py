"""`game.view`: views from what a player at a real table knows, and what they then show."""

import itertools

import forehand as fh
import pytest
from games.euchre.positions import EUCHRE
from harness import cases, random_game, random_state, seen_as_dealt, told


def test_a_real_table_gives_the_states_view(name, rng):
    for _ in range(100):
        game = random_game(name, rng)
        state, seat = random_state(game, rng), rng.randrange(game.players)
        hand, known = seen_as_dealt(state, seat), told(state, seat)
        assert game.view(seat, hand, **known) == state.view(seat)
        known["actions"] = " ".join(map(str, known["actions"]))
        assert game.view(seat, hand and str(hand), **known) == state.view(seat)


def test_actions_may_be_spelt_in_any_way():
    game = fh.Euchre()
    view = game.view(**EUCHRE, actions="order-alone ? AS")
    assert view.history == ((0, "order-alone"), (3, None), (0, "AS"))
    assert game.view(**EUCHRE, actions="Order Alone, ?, ♠a") == view
    assert game.view(**EUCHRE, actions=[game.id("order-alone"), None, fh.Card("AS")]) == view


@pytest.mark.parametrize(
    ("name", "known", "message"),
    cases("impossible_views"),
)
def test_an_impossible_account_says_where(name, known, message):
    with pytest.raises(fh.DealError, match=message):
        fh.game(name).view(**known)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"seat": "0"}, TypeError),
        ({"hand": 5}, TypeError),
        ({"upcard": 5}, TypeError),
        ({"actions": 5}, TypeError),
        ({"actions": [1.5]}, TypeError),
        ({"talon": "9C TC"}, TypeError),
        ({"actions": "pas"}, fh.ParseError),
        ({"hand": "AS AS JH KD QS"}, fh.ParseError),
        ({"actions": [99]}, fh.IllegalActionError),
        ({"actions": itertools.repeat("pass")}, fh.DealError),
        ({"deals_left": 10**30}, fh.DealError),
    ],
)
def test_bad_arguments(change, error):
    with pytest.raises(error):
        fh.Euchre().view(**EUCHRE | change)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": True}, "seat must be a whole number"),
        ({"seat": 9}, "no seat 9"),
        ({"hand": ["AS"]}, "hand must be text"),
        ({"hand": "AS XX"}, "hand: cannot read 'XX'"),
        ({"upcard": 3}, "upcard must be text"),
        ({"upcard": None}, "upcard must be given"),
        ({"deals_left": "1"}, "deals_left must be a whole number"),
        ({"actions": [24]}, "each entry of actions must be text"),
        ({"actions": ["pass", "pas"]}, r"action 2 \('pas'\): cannot read"),
        ({"actions": ["order", "?", "AS", "QS"]}, r"action 4 \('QS'\): seat 1 cannot hold"),
        ({"stock": []}, "unknown field 'stock'"),
    ],
)
def test_a_damaged_record_is_refused(change, message):
    with pytest.raises(fh.RecordError, match=message):
        fh.from_dict(fh.Euchre().view(**EUCHRE).to_dict() | change)

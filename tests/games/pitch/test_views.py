"""What a seat knows in Auction Pitch."""

import forehand as fh
import numpy as np
from harness import suit, tensor_parts

from games.pitch.positions import PITCH


def test_trumping_shows_no_void_in_pitch():
    actions = "bid2 pass pass pass AH 2H 3H 4H AS 5H 2D"
    view, spades = fh.Pitch().view(**PITCH, actions=actions), suit("S", fh.Pitch())
    assert len(view.possible(1) & spades) == 11
    assert not view.possible(2) & spades
    assert "QH" in view.possible(2)
    assert not fh.Pitch(must_follow=True).view(**PITCH, actions=actions).possible(1) & spades


def test_trumping_in_pitch_shows_no_void():
    state = fh.Pitch(players=2).deal(1, hands=["AS AH AD 2C 3C 4C", "2S 3S 5C 6C 7C 8C"])
    for action in [
        "bid2",
        "pass",
        "AS",
        "2S",
        "AH",
        "3S",
        "5C",
        "2C",
        "6C",
        "3C",
        "7C",
        "4C",
        "8C",
        "AD",
    ]:
        state.apply(action)
    assert np.argwhere(tensor_parts(state.view(0))["voids"].reshape(2, 4)).tolist() == [[0, 0]]

"""Positions of Euchre in which the right action or its value is plain."""

import forehand as fh
import pytest
from forehand import bots

EUCHRE = fh.Euchre()


def test_no_loner_when_one_point_wins_the_match():
    hand, actions = "JH JD AS 9C TD", "pass pass pass"
    early, late = (
        EUCHRE.view(3, hand, upcard="9H", actions=actions, scores=[score] * 4) for score in (0, 9)
    )
    for seed in range(3):
        assert bots.strongest(EUCHRE, seed=seed)(early) == "order-alone"
        assert bots.strongest(EUCHRE, seed=seed)(late) == "order"


@pytest.mark.parametrize("kind", ["PIMC", "ISMCTS"])
def test_a_search_goes_alone_with_the_five_top_trumps(kind):
    game = fh.Euchre()
    state = game.deal(1, hands=["JH JD AH KH QH", None, None, None], stock=["9H"])
    assert getattr(bots, kind)(seed=1, effort=1)(state.view()) == "order-alone"


def test_advice_prices_a_sure_march():
    state = fh.Euchre().deal(1, hands=["JH JD AH KH QH", None, None, None], stock=["9H"])
    best, second, _ = fh.advise(state.view(), seed=1, effort=0.1)
    assert (best.action, best.value) == ("order-alone", pytest.approx(4))
    assert (second.action, second.value) == ("order", pytest.approx(2))

"""Positions of Euchre in which the right action or its value is plain."""

import forehand as fh
import pytest
from endings import outcomes, outcomes_reached
from forehand import bots

EUCHRE = fh.Euchre()


def test_no_loner_when_one_point_wins_the_match():
    early, late = (
        EUCHRE.view(0, "JH AH QH AS AC", upcard="9H", scores=[score] * 4) for score in (0, 9)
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
    best, *others = fh.advise(state.view(), seed=1, effort=0.1)
    assert (best.action, best.value) == ("order-alone", pytest.approx(4))
    assert [other.value for other in others if other.action == "order"] == [pytest.approx(2)]


def values(hand, upcard, **keywords):
    view = EUCHRE.view(0, hand, upcard=upcard, **keywords)
    return {str(estimate.action): estimate.value for estimate in fh.advise(view, seed=1)}


def test_a_march_that_needs_every_trump_drawn_is_certain():
    assert values("JH JD AH KH AS", "9H")["order"] == 2


def test_no_loner_into_the_dealers_right_bower():
    """That card takes a trick, so going alone can win nothing more."""
    advice = values("TC JD KH AH AS", "JH")
    assert advice["order"] > advice["order-alone"]
    view = EUCHRE.view(0, "TC AD JH AH AS", upcard="JD", scores=[9] * 4)
    assert {bots.strongest(EUCHRE, seed=seed)(view) for seed in range(3)} <= {"order", "pass"}


def test_a_winner_is_not_thrown_before_a_nine():
    """Ruffing, to force out a high trump, is a fair play too."""
    actions = "pass pass pass order-alone ? AS"
    view = EUCHRE.view(2, "AC AH KH 9H QD", upcard="TD", actions=actions)
    assert {str(bots.strongest(EUCHRE, seed=seed)(view)) for seed in range(4)} <= {"9H", "QD"}
    advice = {str(estimate.action): estimate.value for estimate in fh.advise(view, seed=1)}
    assert advice["9H"] > max(advice["KH"], advice["AC"])


def test_a_loner_is_blocked_at_nine_to_six():
    early, late = (
        EUCHRE.view(0, "9C TC QD 9S TS", upcard="JH", scores=scores * 2)
        for scores in ([0, 0], [9, 6])
    )
    for bot in bots.Network(), bots.strongest(EUCHRE, seed=1):
        assert (bot(early), bot(late)) == ("pass", "order")


def test_the_five_top_trumps_march_or_euchre_the_makers():
    found = outcomes(EUCHRE.view(0, "JH JD AH KH QH", upcard="9H"))
    assert found["order"] == ({"we march": 1}, 5)
    assert found["order-alone"] == ({"we march alone": 1}, 5)
    defending = EUCHRE.view(0, "JH JD AH KH QH", upcard="9H", actions="pass order ?")
    assert outcomes(defending)["QH"] == ({"they are euchred": 1}, 5)


def test_outcomes_follow_the_makers_tricks(rng):
    def by_the_rules(end, seat):
        tricks = sum(end.tricks_won[end.declarer % 2 :: 2])
        march = "march alone" if end.facts.alone else "march"
        result = march if tricks == 5 else "make it" if tricks >= 3 else "are euchred"
        return f"{'we' if seat % 2 == end.declarer % 2 else 'they'} {result}"

    assert len(outcomes_reached(EUCHRE, rng, by_the_rules)) >= 4

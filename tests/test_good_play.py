"""Positions in which any club player knows what to do, and whether advice is honest."""

import forehand as fh
import numpy as np
import pytest
from forehand import bots

EUCHRE, PITCH, PREFERENCE = fh.Euchre(), fh.Pitch(), fh.Preference()
SPADES, KLABBERJASS = fh.Spades(), fh.Klabberjass()

# Each is a view, and the actions that would make a partner wince.
BLUNDERS = {
    "passing with both bowers and the ace": (
        EUCHRE.view(1, "JH JD AH 9C TS", upcard="9H", actions="pass"),
        "pass",
    ),
    "turning down both bowers and the ace": (
        EUCHRE.view(3, "JD AH 9C TS QS", upcard="JH", actions="pass pass pass"),
        "pass",
    ),
    "not naming both bowers and the ace": (
        EUCHRE.view(0, "JS JC AS 9D TH", upcard="9H", actions="pass pass pass pass"),
        "pass clubs-alone diamonds diamonds-alone",
    ),
    "ordering up with no trump and no ace": (
        EUCHRE.view(0, "9C TC 9S QS TD", upcard="JH"),
        "order order-alone",
    ),
    "discarding a trump or an ace": (
        EUCHRE.view(3, "JH QH AS 9C TD", upcard="KH", actions="pass pass pass order"),
        "JH QH AS",
    ),
    "trumping a partner's winning ace": (
        EUCHRE.view(3, "JH QH 9C TD KD", upcard="KH", actions="pass order 9C 9S AS TS"),
        "JH QH KH",
    ),
    "trumping a partner's winning ace in Spades": (
        SPADES.view(
            3, "AS KS 7S 3S 2H 5H 8H 9H KH 2D 4D 6D JD", actions="bid3 bid3 bid3 bid4 2C AC 5C"
        ),
        "AS KS 7S 3S",
    ),
    "nil with the ace of spades": (SPADES.view(0, "AS 2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H"), "nil"),
    "missing a certain nil": (
        SPADES.view(2, "2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H 6H", actions="bid5 bid3"),
        " ".join(f"bid{tricks}" for tricks in range(1, 14)),
    ),
    "leaving a partner's nil to take a trick": (
        SPADES.view(
            3, "AS 7S 3S 2H 5H 8H 9H KH 2D 4D JD 2C KC", actions="bid4 nil bid4 bid3 3C 8C 4C"
        ),
        "2C",
    ),
    "going home with four sure tricks": (
        PREFERENCE.view(1, "AC KC QC JC 7D 8D 7H 8H 7S 8S", actions="hand pass pass clubs"),
        "home",
    ),
    "passing with ten sure tricks": (PREFERENCE.view(0, "AH KH QH JH TH 9H AS KS AD AC"), "pass"),
    "declaring with no honour": (
        PREFERENCE.view(0, "7C 8C 9C 7D 8D 9D 7H 8H 7S 8S"),
        "bid1 bid2 bid3 bid4 hand",
    ),
    "passing with High, Low and Jack": (PITCH.view(0, "AS KS JS 2S AH 9D"), "pass"),
    "bidding four on nothing": (PITCH.view(0, "5S 7S 6H 8H 7D 9C"), "bid3 bid4"),
    "passing with the jack, nine and ace": (
        KLABBERJASS.view(1, "JH 9H AH AS TS 7C", upcard="8H", actions="pass"),
        "pass",
    ),
    "keeping the dix when the jack is turned": (
        KLABBERJASS.view(
            0, "7H 9H AH AS TS 7C", upcard="JH", actions="take", draw="8D KC QD", bottom="8S"
        ),
        "pass",
    ),
}


@pytest.mark.parametrize("blunder", BLUNDERS)
def test_no_blunder(blunder):
    view, wrong = BLUNDERS[blunder][0], BLUNDERS[blunder][1].split()
    assert set(wrong) < set(view.legal_actions())
    choices = [bots.Heuristic()(view), fh.advise(view, seed=1, effort=0.25)[0].action]
    choices += [bots.strongest(view.game, seed=seed)(view) for seed in range(3)]
    assert [choice for choice in choices if choice in wrong] == []


def test_no_loner_when_one_point_wins_the_match():
    hand, actions = "JH JD AS 9C TD", "pass pass pass"
    early, late = (
        EUCHRE.view(3, hand, upcard="9H", actions=actions, scores=[score] * 4) for score in (0, 9)
    )
    for seed in range(3):
        assert bots.strongest(EUCHRE, seed=seed)(early) == "order-alone"
        assert bots.strongest(EUCHRE, seed=seed)(late) == "order"


def test_the_heuristic_beats_random_play_and_loses_to_the_strongest(name):
    game, heuristic = fh.game(name), bots.Heuristic()
    assert fh.arena(game, heuristic, bots.Random(), 200, seed=1).interval[0] > 0
    deals = {"euchre": 1000, "pitch": 250}.get(name, 100)
    strongest = bots.strongest(game, effort=0.05)
    assert fh.arena(game, strongest, heuristic, deals, seed=1).interval[0] > 0


def advised(state):
    return bots.Heuristic()(state.view())


def test_advice_covers_a_high_effort_estimate_19_times_in_20(name):
    game, covered = fh.game(name), []
    for seed in range(8):
        state = game.deal(seed)
        while len(state.history) < seed and not (after := state.child(advised(state))).is_over:
            state = after
        truth = {e.action: e for e in fh.advise(state.view(), seed=2**40, effort=1)}
        for trial in range(8):
            for e in fh.advise(state.view(), seed=trial, effort=0.125):
                if abs(e.value - truth[e.action].value) > 1e-9:
                    spread = np.hypot(e.error, truth[e.action].error)
                    covered.append(abs(e.value - truth[e.action].value) <= 1.96 * spread)
    assert 0.86 < np.mean(covered) < 0.995

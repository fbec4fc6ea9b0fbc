"""Positions in which any club player knows what to do, and whether advice is honest."""

import forehand as fh
import numpy as np
import pytest
from forehand import bots
from harness import random_deal, random_game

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


def played_out(state):
    while not state.is_over:
        state.apply(advised(state))
    return state


def test_a_forced_ending_is_worth_exactly_its_payoff(name, rng):
    for _ in range(12):
        game = random_game(name, rng)
        end = played_out(game.deal(**random_deal(game, rng)))
        if end.tricks:
            last = end.at(len(end.history) - 1)
            (estimate,) = fh.advise(last.view(), seed=1, effort=0.01)
            assert estimate.value == end.payoffs()[last.to_act]


def test_a_defender_is_valued_by_its_own_payoff():
    """The defenders' mean is 110."""
    end = played_out(PREFERENCE.deal(2, pot=100))
    last = end.at(len(end.history) - 1)
    assert last.to_act != end.declarer
    assert [estimate.value for estimate in fh.advise(last.view(), seed=1)] == [132.5]


def endings(state):
    if state.is_over:
        return [state.payoffs()]
    return [end for action in state.legal_actions() for end in endings(state.child(action))]


def test_a_defenders_certain_payoff_is_not_moved_by_the_other_defenders():
    found = 0
    for seed in range(150):
        end = played_out(PREFERENCE.deal(seed, pot=100))
        view = end.at(len(end.history) - 4).view() if end.tricks else None
        if view and view.seat != end.declarer and not end.sitting_out:
            deals = {tuple(map(deal.hand, range(3))): deal for deal in view.samples(300, seed)}
            payoffs = {each for deal in deals.values() for each in endings(deal)}
            if len(own := {each[view.seat] for each in payoffs}) == 1 and len(payoffs) > 1:
                assert {each.value for each in fh.advise(view, seed=1, effort=0.01)} == own
                found += 1
    assert found >= 3


# A lead that one deal can hardly undo, and the calls that could throw it away.
SAFE_LEADS = {
    "spades": ({"scores": [450, -100, 450, -100]}, {f"bid{tricks}" for tricks in range(8, 14)}),
    "pitch": ({"scores": [10, -9, -9, -9]}, {"bid4"}),
    "euchre": ({"scores": [9, 0, 9, 0]}, {"order-alone"}),
    "preference": ({"scores": [600, -300, -300]}, {"hand", "bid4"}),
}


@pytest.mark.parametrize("leader", SAFE_LEADS)
def test_no_wild_call_when_the_match_is_safe(leader):
    game, (start, wild) = fh.game(leader), SAFE_LEADS[leader]
    for seed in range(6):
        view = game.match(seed, max_deals=1, **start).view()
        if bots.Heuristic()(view) not in wild:
            assert bots.strongest(game, seed=1, effort=0.1)(view) not in wild


def test_a_safe_match_is_still_played_for_the_deal():
    hand, scores = "AH KH QH JH TH 9H AS KS AD AC", [600, -300, -300]
    view = PREFERENCE.view(0, hand, scores=scores, deals_left=0)
    assert bots.strongest(PREFERENCE, seed=1, effort=0.1)(view) != "pass"


def test_errors_cover_the_true_value(name):
    """Before any action all deals are as likely, so playing real ones gives a call's value."""
    game, covered = fh.game(name), []
    for seed in range(2):
        first = game.deal(seed)
        view, call = first.view(), advised(first)
        results = [played_out(deal).payoffs()[view.seat] for deal in view.samples(1000, seed)]
        truth, doubt = np.mean(results), np.std(results) / len(results) ** 0.5
        for trial in range(12):
            (e,) = (e for e in fh.advise(view, seed=trial, effort=0.01) if e.action == call)
            covered.append(abs(e.value - truth) <= 1.96 * np.hypot(e.error, doubt))
    assert np.mean(covered) > 0.75

"""Positions in which any club player knows what to do, and whether advice is honest."""

import forehand as fh
import numpy as np
import pytest
from forehand import bots
from games import SPECS
from harness import NAMES, cases, played_out, random_deal, random_game


@pytest.mark.parametrize(("name", "blunder"), cases("blunders"))
def test_no_blunder(name, blunder):
    known, actions = SPECS[name].blunders[blunder]
    view, wrong = fh.game(name).view(**known), actions.split()
    assert set(wrong) < set(view.legal_actions())
    choices = [
        bots.Heuristic()(view),
        bots.Network()(view),
        fh.advise(view, seed=1, effort=0.25)[0].action,
    ]
    choices += [bots.strongest(view.game, seed=seed)(view) for seed in range(3)]
    assert [choice for choice in choices if choice in wrong] == []


def test_the_heuristic_beats_random_play_and_loses_to_the_strongest(name):
    game, heuristic = fh.game(name), bots.Heuristic()
    assert fh.arena(game, heuristic, bots.Random(), 200, seed=1).interval[0] > 0
    deals = SPECS[name].arena_deals
    strongest = bots.strongest(game, effort=0.02)
    assert fh.arena(game, strongest, heuristic, deals, seed=1).interval[0] > 0


@pytest.mark.parametrize(("name", "preset"), cases("presets"))
def test_the_heuristic_beats_random_play_under_every_preset(name, preset):
    game = fh.game(name, preset)
    low, high = fh.arena(game, bots.Heuristic(), bots.Random(), 500, seed=1).interval
    # The lead is clear if it is more than the whole width of its interval.
    assert low > high - low


def test_a_forced_ending_is_worth_exactly_its_payoff(name, rng):
    for _ in range(12):
        game = random_game(name, rng)
        end = played_out(game.deal(**random_deal(game, rng)))
        if end.tricks:
            last = end.at(len(end.history) - 1)
            (estimate,) = fh.advise(last.view(), seed=1, effort=0.01)
            assert estimate.value == end.payoffs()[last.to_act]


@pytest.mark.parametrize("leader", [name for name in NAMES if SPECS[name].safe_lead])
def test_no_wild_call_when_the_match_is_safe(leader):
    game, (start, wild) = fh.game(leader), SPECS[leader].safe_lead
    for seed in range(6):
        view = game.match(seed, max_deals=1, **start).view()
        if bots.Heuristic()(view) not in wild:
            assert bots.strongest(game, seed=1, effort=0.1)(view) not in wild


def test_errors_cover_the_true_value(name):
    """Before any action all deals are as likely, so playing real ones gives a call's value."""
    game, network, covered = fh.game(name), bots.Network(), []
    for seed in range(2):
        first = game.deal(seed)
        view, call = first.view(), network(first.view())
        results = [
            played_out(deal, network).payoffs()[view.seat] for deal in view.samples(500, seed)
        ]
        truth, doubt = np.mean(results), np.std(results) / len(results) ** 0.5
        for trial in range(12):
            (e,) = (e for e in fh.advise(view, seed=trial, effort=0.01) if e.action == call)
            covered.append(abs(e.value - truth) <= 1.96 * np.hypot(e.error, doubt))
    assert np.mean(covered) > 0.75

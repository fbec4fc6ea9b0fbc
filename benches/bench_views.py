"""Drawing deals that fit a view, beside OpenSpiel's sampler."""

import random

import forehand as fh
import pytest
from timing import Side, duration

POSITIONS = 100
SAMPLES = 200
EUCHRE_CARDS_PLAYED = 9


def mid_play(game, cards_played):
    """Views of the seat to act, from random deals in which nobody sits out."""
    views, seed = [], 0
    while len(views) < POSITIONS:
        state, seed = game.deal(seed), seed + 1
        state.playout(seed)
        if state.tricks and not state.sitting_out:
            first_lead = len(state.history) - len(state.tricks) * game.players
            views.append(state.at(first_lead + cards_played).view())
    return views


def openspiel_mid_play(pyspiel):
    game, rng, states = pyspiel.load_game("euchre"), random.Random(1), []
    while len(states) < POSITIONS:
        state = game.new_initial_state()
        while not state.is_terminal() and state.num_cards_played() < EUCHRE_CARDS_PLAYED:
            state.apply_action(rng.choice(state.legal_actions()))
        if not state.is_terminal() and all(state.active_players()):
            states.append(state)
    return states


@pytest.mark.parametrize("batched", [True, False])
def test_euchre_samples(compare, batched):
    pyspiel = pytest.importorskip("pyspiel")
    views, states = mid_play(fh.Euchre(), EUCHRE_CARDS_PLAYED), openspiel_mid_play(pyspiel)
    uniform = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)

    def ours():
        if batched:
            return [view.samples(SAMPLES, seed=1)[-1] for view in views]
        return [[view.sample(seed) for seed in range(SAMPLES)][-1] for view in views]

    def resample(state):
        player = state.current_player()
        return [state.resample_from_infostate(player, uniform) for _ in range(SAMPLES)]

    def theirs():
        return [resample(state)[-1] for state in states]

    samples, resampled = compare(
        f"`{'samples' if batched else 'sample'}`, Euchre in mid-play, a state",
        Side("forehand", ours, POSITIONS * SAMPLES),
        Side("OpenSpiel `resample_from_infostate`", theirs, POSITIONS * SAMPLES),
        target=5 if batched else None,
    )
    assert [sample.view() for sample in samples] == views
    assert [state.legal_actions() for state in resampled] == [s.legal_actions() for s in states]


@pytest.mark.parametrize("name", fh.GAMES)
def test_open_and_tight_positions(figure, clock, name):
    game = fh.game(name)
    hand = len(mid_play(game, 0)[0].hand)
    times = []
    for cards_played in (0, (hand - 2) * game.players):
        views, best = mid_play(game, cards_played), float("inf")
        for _ in range(5):
            start = clock()
            samples = [view.samples(SAMPLES, seed=1)[-1] for view in views]
            best = min(best, clock() - start)
        assert [sample.view() for sample in samples] == views
        times.append(duration(best / (POSITIONS * SAMPLES)))
    figure(f"`samples`, {name}: first lead / two tricks left", " / ".join(times))

"""Drawing deals that fit a view, beside OpenSpiel's sampler."""

import statistics

import forehand as fh
import pyspiel
import pytest
from peers import mid_play
from positions import after_tricks, first_leads, take
from timing import ONE_BY_ONE, Side, duration, title

POSITIONS = 200
SAMPLES = 100


@pytest.mark.parametrize("batched", [False, True])
def test_euchre_samples(compare, batched):
    states, twins = mid_play(POSITIONS)
    uniform = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)

    def sample(state):
        view = state.view()
        if batched:
            return view.samples(SAMPLES, seed=1)
        return [view.sample(seed) for seed in range(SAMPLES)]

    def resample(state):
        player = state.current_player()
        return [state.resample_from_infostate(player, uniform) for _ in range(SAMPLES)]

    work, peer = "`sample`, Euchre, a state", "OpenSpiel `resample_from_infostate`"
    if batched:
        work, peer = f"`samples`, Euchre, a state, {SAMPLES} to a call", f"{peer}, {ONE_BY_ONE}"
    samples, resampled = compare(
        work,
        Side("forehand", lambda: [sample(state)[-1] for state in states]),
        Side(peer, lambda: [resample(state)[-1] for state in twins]),
        units=POSITIONS * SAMPLES,
        rounds=9,
    )
    assert [sample.view() for sample in samples] == [state.view() for state in states]
    assert [state.legal_actions() for state in resampled] == [s.legal_actions() for s in twins]


@pytest.mark.parametrize("name", fh.GAMES)
def test_open_and_tight_positions(figure, clock, name):
    game = fh.game(name)
    hand = len(next(first_leads(game)).view().hand)
    medians = []
    for tricks in (0, hand - 2):
        views, times = [state.view() for state in take(POSITIONS, after_tricks(game, tricks))], []
        for _ in range(5):
            start = clock()
            samples = [view.samples(SAMPLES, seed=1)[-1] for view in views]
            times.append(clock() - start)
        assert [sample.view() for sample in samples] == views
        medians.append(duration(statistics.median(times) / (POSITIONS * SAMPLES)))
    figure(f"`samples`, {title(name)}, a state: first lead / two tricks left", " / ".join(medians))

"""Every preset: `simulate` beside the reference engine, and samples beside the default game's."""

import statistics
from functools import cache

import forehand as fh
import pytest
from forehand import reference
from positions import after_tricks, first_leads, take
from timing import digits, duration, title

DEALS = 400
POSITIONS = 100
SAMPLES = 100
ROUNDS = 5
HEAD = (
    "| Game | Preset | `simulate`, a deal | Times as fast as the reference "
    "| `samples`, a state | Times the default game's time |\n|---|---|--:|--:|--:|--:|"
)


@pytest.fixture(scope="module")
def lines():
    return [HEAD]


@pytest.fixture
def in_turns(time_each):
    """Calls each function once a round, and gives their last results and their median times."""

    def run(*functions):
        results, times = time_each(lambda function: function(), functions * ROUNDS)
        count = len(functions)
        return results[-count:], [statistics.median(times[at::count]) for at in range(count)]

    return run


@cache
def halfway_views(game):
    tricks = len(next(first_leads(game)).view().hand) // 2
    return [state.view() for state in take(POSITIONS, after_tricks(game, tricks))]


def last_samples(views):
    return [view.samples(SAMPLES, seed=1)[-1] for view in views]


@pytest.mark.parametrize(
    ("name", "preset"),
    [(name, preset) for name, kind in fh.GAMES.items() for preset in kind.presets],
)
def test_a_preset(block, lines, in_turns, name, preset):
    game, plain = fh.game(name, preset), reference.game(name, preset)
    (ours, theirs), (our_time, their_time) = in_turns(
        lambda: fh.simulate(game, DEALS, seed=1, threads=1),
        lambda: reference.simulate(plain, DEALS, seed=1),
    )
    error = ours.points.std(axis=0) * (2 / DEALS) ** 0.5
    assert (abs(ours.points.mean(axis=0) - theirs.points.mean(axis=0)) < 5 * error).all()

    views, default_views = halfway_views(game), halfway_views(fh.game(name))
    (samples, _), (sample_time, default_time) = in_turns(
        lambda: last_samples(views), lambda: last_samples(default_views)
    )
    assert [sample.view() for sample in samples] == views

    lines.append(
        f"| {title(name)} | `{preset}` | {duration(our_time / DEALS)} "
        f"| {digits(their_time / our_time)}× | {duration(sample_time / (POSITIONS * SAMPLES))} "
        f"| {digits(sample_time / default_time)}× |"
    )
    block("performance.md", "presets", "\n".join(lines))

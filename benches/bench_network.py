"""`Network` in bulk, beside NumPy's BLAS on layers of the same sizes."""

import statistics
import struct
import subprocess
from itertools import pairwise
from pathlib import Path

import forehand as fh
import numpy as np
import pytest
from forehand.bots import Network
from positions import SEED
from timing import Side, digits, title

HERE = Path(__file__).parent
DEALS = 4000
COUNTED_DEALS = 300  # The first so many are replayed, to count the decisions in a deal.
ROWS = 256  # What NumPy is given at a time.
ACTIVE = 48  # About as many features as hold in one decision.


def sizes(name):
    """The features, and the widths of the first layer and of the next two, from the weights."""
    header = (
        (HERE.parent / "rust/games/src" / name / "network.bin")
        .read_bytes()
        .removeprefix(name.encode())
    )
    _, _, features, _, wide, narrow = struct.unpack_from("<6H", header)
    return features, wide, narrow


def decisions_in_a_deal(game):
    """Leaves out the turns at which all legal actions are alike, as the network is not asked."""
    bot, decisions = Network(), 0
    points = fh.simulate(game, COUNTED_DEALS, seed=SEED, bot=bot).points
    for index in range(COUNTED_DEALS):
        state = game.deal(SEED, index=index)
        while not state.is_over:
            decisions += len(set(bot.probabilities(state.view()).values())) > 1
            state.apply(bot(state.view()))
        assert list(state.points()) == points[index].tolist()
    return decisions / COUNTED_DEALS


def simulation(game, deals=DEALS, threads=1):
    return lambda: fh.simulate(game, deals, seed=SEED, bot=Network(), threads=threads)


def forward_pass(widths, inputs, decisions):
    """Runs random layers of these `widths` on as many rows as there are `decisions`."""
    rng = np.random.default_rng(0)
    layers = [
        (rng.standard_normal(shape, np.float32) / 8, rng.standard_normal(shape[1], np.float32))
        for shape in pairwise(widths)
    ]

    def run():
        for _ in range(round(decisions / ROWS)):
            outputs = inputs
            for weights, biases in layers:
                outputs = outputs @ weights
                outputs += biases
                outputs.clip(0, 4, out=outputs)
        return outputs

    return run


@pytest.mark.parametrize("layers", ["all three layers", "the last two layers alone"])
@pytest.mark.parametrize("name", ["euchre", "spades"])
def test_beside_numpy(compare, name, layers):
    game, (features, wide, narrow) = fh.game(name), sizes(name)
    decisions, rng = DEALS * decisions_in_a_deal(game), np.random.default_rng(1)
    widths = [wide, narrow, narrow] if "alone" in layers else [features, wide, narrow, narrow]
    inputs = (rng.random((ROWS, widths[0])) < ACTIVE / widths[0]).astype(np.float32)
    _, outputs = compare(
        f"A decision in {title(name)}, with its features and the move",
        Side("forehand", simulation(game)),
        Side(f"NumPy, {layers}", forward_pass(widths, inputs, decisions)),
        units=decisions,
        rounds=3,
    )
    assert outputs.shape == (ROWS, narrow) and outputs.dtype == np.float32


def test_two_threads(compare):
    game, deals = fh.Spades(), 5 * DEALS
    two, one = compare(
        "A decision in Spades, two threads",
        Side("forehand", simulation(game, deals, threads=2)),
        Side("one thread", simulation(game, deals)),
        units=deals * decisions_in_a_deal(game),
        rounds=9,
    )
    assert two.points.tolist() == one.points.tolist()


@pytest.mark.skipif(fh.cpu_path() != "avx512", reason="the peak is known only for AVX-512 VNNI")
def test_share_of_the_peak(figure, time_each, tmp_path):
    game, (_, wide, narrow) = fh.Spades(), sizes("spades")
    products = DEALS * decisions_in_a_deal(game) * (wide + narrow) * narrow
    _, seconds = time_each(lambda run: run(), [simulation(game)] * 5)
    subprocess.run(["rustc", "-O", "-o", tmp_path / "peak", HERE / "integer_peak.rs"], check=True)
    ours = products / statistics.median(seconds)
    peak = max(float(subprocess.check_output([tmp_path / "peak"])) for _ in range(5))
    figure("Products of 8-bit integers a second, in Spades", f"{digits(ours / 1e9)} billion")
    figure(
        f"The same, as a share of the peak of {digits(peak / 1e9)} billion", f"{ours / peak:.0%}"
    )

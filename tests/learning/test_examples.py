"""The examples, each run small."""

import runpy
import sys
from pathlib import Path

import forehand as fh
import numpy as np
import pytest
from forehand.bots import Heuristic, Random


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs an example as a script, and gives its globals and the lines that it printed."""

    def script(name, *arguments):
        path = str(Path(__file__).parents[2] / "examples" / name)
        monkeypatch.setattr(sys, "argv", [path, *map(str, arguments)])
        return runpy.run_path(path, run_name="__main__"), capsys.readouterr().out.splitlines()

    return script


def test_the_sampling_bot_plays_well_and_its_inference_helps(run):
    names, (line,) = run("sampling_bot.py", "--deals", 5)
    assert line.startswith("against Heuristic")
    game = fh.Euchre()
    assert fh.arena(game, names["sampling_bot"], Random(), 20, seed=1).interval[0] > 0

    # The weights should move the samples towards the cards that the maker really holds.
    gains = []
    for index in range(100):
        state = game.deal(1, index=index)
        while state.phase != "play":
            state.apply(Heuristic()(state.view()))
        view = state.view((state.declarer + 1) % 4)
        samples, truth = view.sample_batch(300, 1), fh.StateBatch([state]).hands()
        shared = (samples.hands() & truth)[:, state.declarer].sum(axis=1)
        gains.append(np.average(shared, weights=names["weights"](view, samples)) - shared.mean())
    assert np.mean(gains) > 3 * np.std(gains) / len(gains) ** 0.5


def test_cfr_approaches_an_equilibrium(run):
    pytest.importorskip("numba")
    untrained, early, late = (float(line.split()[-1]) for line in run("cfr.py")[1])
    assert untrained > early > late >= 0
    # Regret falls as the square root of the rounds, and there are a hundred times as many.
    assert late < early / 10


def test_imitation_saves_a_data_set_and_learns_from_it(run, tmp_path):
    names, _ = run("imitation.py", "--deals", 60, "--effort", 0.01, "--out", tmp_path / "deals")
    with np.load(tmp_path / "deals.npz") as file:
        data, game = dict(file), fh.Euchre()
    rows = np.arange(len(data["action"]))
    assert len(rows) > 300 and data["mask"][rows, data["action"]].all()
    own_hands = data["observation"][:, game.tensor_layout["hand"]]
    assert (data["hands"][rows, data["seat"]] == own_hands).all()

    policy, seen = names["Policy"](game), (data["observation"], data["mask"])
    before = (policy.act_batch(*seen) == data["action"]).mean()
    policy.fit(*seen, data["action"], steps=300)
    assert (policy.act_batch(*seen) == data["action"]).mean() > before + 0.25
    assert fh.arena(game, policy, Random(), 500, seed=1).interval[0] > 0

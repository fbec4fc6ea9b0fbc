import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path

import forehand as fh
import pytest
from forehand.bots import ISMCTS, Heuristic, Random

GAME = fh.Euchre()
SEED = 11
HAND_IN_DEAL_50 = GAME.deal(SEED, index=50).hand(0)


def heuristic(view):
    return Heuristic()(view)


class FirstLegal:
    def act_batch(self, observation, mask):
        return mask.argmax(axis=1)


def fails_in_deal_50(view):
    if view.hand == HAND_IN_DEAL_50:
        raise LookupError("no idea")
    return heuristic(view)


@dataclass
class KillsItsWorkerOnce:
    marker: Path

    def __call__(self, view):
        if view.hand == HAND_IN_DEAL_50 and not self.marker.exists():
            assert multiprocessing.parent_process() is not None
            self.marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return heuristic(view)


def process_pool():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def pool():
    with process_pool() as executor:
        yield executor


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        # The scheduler serves health checks even with no dashboard, by default on a fixed port.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(params=["processes", "dask"])
def executor(request):
    if request.param == "dask":
        return request.getfixturevalue("client").get_executor(pure=False)
    return request.getfixturevalue("pool")


@pytest.mark.parametrize(
    ("run", "game", "challenger", "count"),
    [
        (fh.arena, fh.Pitch(players=7), Random(), 211),
        (fh.arena, fh.Preference(players=4), heuristic, 30),
        (fh.arena, fh.Klabberjass(), ISMCTS(effort=0.02), 10),
        (fh.arena, fh.Spades(), Random(seed=1), 1),
        (fh.arena_matches, fh.Euchre(target=3), Random(), 50),
        (fh.arena, fh.Preference(players=4), FirstLegal(), 50),
        (fh.arena_matches, fh.Euchre(target=3), FirstLegal(), 20),
    ],
)
def test_an_executor_gives_the_result_of_one_thread(executor, run, game, challenger, count):
    done = []
    expected = run(game, challenger, Random(), count, seed=SEED, threads=1)
    keywords = {"executor": executor, "progress": lambda *call: done.append(call)}
    assert run(game, challenger, Random(), count, seed=SEED, **keywords) == expected
    assert done == sorted(set(done)) and done[-1] == (count, count)
    assert len(done) > 1 or count == 1


def test_a_failure_on_a_worker_comes_back_with_its_record(executor):
    errors = []
    for keywords in {}, {"executor": executor}:
        with pytest.raises(fh.BotError, match=r"deal 50 .*no idea") as caught:
            fh.arena(GAME, fails_in_deal_50, Random(), 100, seed=SEED, **keywords)
        errors.append((str(caught.value), caught.value.index, caught.value.record))
    assert errors[0] == errors[1]


def test_dask_outlives_a_worker_killed_mid_run(client, tmp_path):
    bot = KillsItsWorkerOnce(tmp_path / "killed")
    workers = client.run(os.getpid).values()
    result = fh.arena(GAME, bot, Random(), 100, seed=SEED, executor=client.get_executor())
    assert int(bot.marker.read_text()) in workers
    assert result == fh.arena(GAME, Heuristic(), Random(), 100, seed=SEED, threads=1)


def test_a_process_pool_that_loses_a_worker_raises(tmp_path):
    bot = KillsItsWorkerOnce(tmp_path / "killed")
    with process_pool() as executor, pytest.raises(BrokenProcessPool):
        fh.arena(GAME, bot, Random(), 100, seed=SEED, executor=executor)


def test_a_failure_cancels_the_chunks_that_wait():
    futures = []

    class FirstChunkOnly(ThreadPoolExecutor):
        def submit(self, *call):
            futures.append(type(futures[0])() if futures else super().submit(*call))
            return futures[-1]

    with FirstChunkOnly() as executor, pytest.raises(fh.BotError):
        fh.arena(GAME, lambda view: None, Random(), 100, executor=executor)
    assert len(futures) > 1
    assert all(future.cancelled() for future in futures[1:])

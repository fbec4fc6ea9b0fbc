import os
import random
import signal
import threading
from pathlib import Path

import pytest
from harness import ENGINES, NAMES
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "forehand",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("forehand")


@pytest.fixture(params=ENGINES)
def engine(request):
    """`forehand`, and then `forehand.reference`."""
    return ENGINES[request.param]


@pytest.fixture(params=NAMES)
def name(request):
    """The name of each game in turn."""
    return request.param


@pytest.fixture
def rng(request):
    """A generator seeded by the name of the test."""
    return random.Random(request.node.name)


@pytest.fixture
def assert_interruptible():
    """Checks that Ctrl-C, sent from another thread, stops some long work."""

    def check(work):
        timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with pytest.raises(KeyboardInterrupt):
                timer.start()
                work()
        finally:
            timer.cancel()
            signal.signal(signal.SIGINT, before)

    return check


@pytest.fixture(scope="session")
def data_dir():
    """The folder of outside data that FOREHAND_TEST_DATA names. Without it the test is skipped."""
    folder = os.environ.get("FOREHAND_TEST_DATA")
    if not folder:
        pytest.skip("FOREHAND_TEST_DATA is not set")
    return Path(folder)

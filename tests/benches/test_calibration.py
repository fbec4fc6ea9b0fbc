"""The parts of the calibration benchmark that its figures rest on."""

import importlib
from pathlib import Path

import forehand as fh
import pytest
from harness import play_on, played_out


@pytest.fixture
def bench(monkeypatch):
    """Imports a module of `benches/`."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benches")
    return importlib.import_module


def test_outcomes_are_worded_as_advice_words_them(bench, name, rng):
    outcome, seen = bench("outcome_words").outcome, set()
    for seed in range(60):
        deal = fh.game(name).deal(seed)
        deal = played_out(deal) if seed % 2 else play_on(deal, rng)
        last = deal.at(len(deal.history) - 1)
        estimates = {each.action: each for each in fh.advise(last.view(), seed=1, effort=0.001)}
        seat, action = deal.history[-1]
        assert estimates[action].outcomes == {outcome(deal, seat): 1}
        seen.add(outcome(deal, seat))
    assert len(seen) >= 3


def test_copies_of_a_case_do_not_shrink_its_error(bench):
    cases = bench("reliability").Cases
    results = [1, 0, 0, 0]
    once = cases.of([(0.5, result, deal) for deal, result in enumerate(results)]).gap()
    copied = cases.of(
        [([0.5] * 9, [result] * 9, deal) for deal, result in enumerate(results)]
    ).gap()
    # The results have a standard deviation of a half, and there are four.
    assert (once.mean, once.error, once.groups) == (-0.25, 0.25, 4)
    assert copied == once


def test_a_tenth_is_judged_only_with_enough_cases(bench):
    cases = bench("reliability").Cases
    rows = [(0.25, deal % 4 == 0, deal) for deal in range(1000)]
    rows += [(0.55, deal % 2, deal) for deal in range(2000)]
    rows += [(0.65, deal % 2, deal) for deal in range(200)]
    rows += [(0.45, deal % 2, deal) for deal in range(200)]
    rows += [(0.05, 0, deal) for deal in range(20)]
    verdicts = {
        tenth: (gap.has_enough_cases, gap.is_off)
        for tenth, gap in enumerate(cases.of(rows).tenths())
        if gap
    }
    assert verdicts == {
        0: (False, False),
        2: (True, False),
        4: (False, False),
        5: (True, True),
        6: (False, True),
    }


def test_a_run_goes_on_from_the_matches_that_it_has_kept(bench, tmp_path):
    forecasts = bench("forecasts")
    plan = forecasts.Plan("euchre", "Network", positions=0.3, advice_effort=0.01)
    (first,) = forecasts.studied_matches(plan, 1, tmp_path)
    (kept,) = tmp_path.glob("*/*/0.pickle")
    written = kept.stat().st_mtime_ns
    again, second = forecasts.studied_matches(plan, len(first.match.deals) + 1, tmp_path)
    assert kept.stat().st_mtime_ns == written
    assert again.match == first.match != second.match
    assert sorted(forecasts.share_of_win(second.match, seat) for seat in range(4)) == [0, 0, 1, 1]


def test_other_forecasts_are_made_on_the_matches_that_are_kept(bench, tmp_path):
    forecasts = bench("forecasts")
    (few,) = forecasts.studied_matches(forecasts.Plan("euchre", "Heuristic", 0.1), 1, tmp_path)
    (kept,) = tmp_path.glob("*/0.pickle")
    written = kept.stat().st_mtime_ns
    (more,) = forecasts.studied_matches(forecasts.Plan("euchre", "Heuristic", 1.0), 1, tmp_path)
    assert kept.stat().st_mtime_ns == written
    assert len(more.forecasts) > len(few.forecasts)

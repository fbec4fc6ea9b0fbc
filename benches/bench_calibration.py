"""Whether what advice and odds foretell then happens. See docs/calibration.md.

It takes hours, so it runs only when CALIBRATION_GAMES is set. README.md lists the settings.
"""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import forehand as fh
import numpy as np
import publish
import pytest
from forecasts import Forecast, Plan, StudiedMatch, share_of_win, studied_matches
from reliability import Cases, Gap
from timing import title

GAMES = os.environ.get("CALIBRATION_GAMES", "")
DEALS = int(os.environ.get("CALIBRATION_DEALS", 2000))
POSITIONS = float(os.environ.get("CALIBRATION_POSITIONS", 2))
PLAYER = os.environ.get("CALIBRATION_PLAYER", "strongest")
EFFORT = float(os.environ.get("CALIBRATION_EFFORT", 1))
ADVICE_EFFORT = float(os.environ.get("CALIBRATION_ADVICE_EFFORT", 1))
CACHE = Path(os.environ.get("CALIBRATION_CACHE", publish.DOCS.parent / "target" / "calibration"))

PAGE = "calibration.md"
CHANCES = {
    "outcomes": "How the deal ends",
    "winning": "Winning the match",
    "cards": f"Holding a card, when {PLAYER} plays",
    "heuristic-cards": "Holding a card, when Heuristic plays",
}
TENTHS = [f"{low}–{low + 10}%" for low in range(0, 100, 10)]
PAYOFFS = ("All", "Before the play", "In the play", "A gain foretold", "A loss foretold")
STANDINGS = ("Ahead", "Behind")


@dataclass
class Results:
    """What came of the matches of one plan."""

    matches: int = 0
    deals: int = 0
    positions: int = 0
    surprises: int = 0
    """Outcomes to which advice gave no chance."""
    disagreements: int = 0
    """Positions in which advice puts another action clearly above the bot's."""
    rows: dict[str, list] = field(default_factory=lambda: defaultdict(list))

    def cases(self, kind: str) -> Cases:
        return Cases.of(self.rows[kind])

    def add(self, studied: StudiedMatch) -> None:
        for forecast, payoff, outcome in studied.endings():
            deal = self.deals + forecast.deal
            self.add_odds(forecast, deal)
            if forecast.taken:
                self.add_advice(forecast, payoff, outcome, deal)
                share = share_of_win(studied.match, forecast.seat)
                self.rows["winning"].append((forecast.taken.win_chance, share, self.matches))
                is_behind = forecast.taken.win_chance < 1 / len(set(studied.match.game.teams))
                self.rows[STANDINGS[is_behind]].append((forecast.taken.value, payoff, deal))
        self.matches += 1
        self.deals += len(studied.match.deals)
        self.positions += len(studied.forecasts)

    def add_odds(self, forecast: Forecast, deal: int) -> None:
        truth = np.eye(forecast.uniform.shape[1], dtype=bool)[forecast.places]
        inferred, uniform = forecast.inferred[truth], forecast.uniform[truth]
        assert (inferred > 0).all(), "a card lay where the odds said that it could not"
        self.rows["log-loss"].append((-np.log(uniform), -np.log(inferred), deal))
        may_hold = forecast.uniform > 0
        may_hold[:, -1] = False
        self.rows["cards"].append((forecast.inferred[may_hold], truth[may_hold], deal))

    def add_advice(self, forecast: Forecast, payoff: float, outcome: str, deal: int) -> None:
        taken, best, is_in_play = forecast.taken, forecast.best, forecast.is_in_play
        applies = (True, not is_in_play, is_in_play, taken.value > 0, taken.value < 0)
        for kind, does_apply in zip(PAYOFFS, applies, strict=True):
            if does_apply:
                self.rows[kind].append((taken.value, payoff, deal))
        for text, chance in taken.outcomes.items():
            if chance < 1:
                self.rows["outcomes"].append((chance, text == outcome, deal))
        self.surprises += outcome not in taken.outcomes
        noise = 2 * math.hypot(best.win_error, taken.win_error)
        self.disagreements += best.win_chance - taken.win_chance > noise


def results_of(plan: Plan) -> Results:
    results = Results()
    for studied in studied_matches(plan, DEALS, CACHE):
        results.add(studied)
        print(f"\r{title(plan.name)}, {plan.player}: {results.deals:,} deals", end="", flush=True)
    print()
    return results


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(head) - 1), *lines[1:]])


def with_error(gap: Gap, scale: float, places: int) -> str:
    return f"{scale * gap.mean:+.{places}f} ± {scale * gap.error:.{places}f}".replace("-", "−")


def bias_cell(gap: Gap | None) -> str:
    if gap is None:
        return ""
    text = with_error(gap, 1, 3 if gap.error < 0.1 else 2)
    return f"**{text}**" if abs(gap.mean) > 2 * gap.error else text


def tenth_cell(gap: Gap | None) -> str:
    if gap is None:
        return ""
    text = with_error(gap, 100, 1) if gap.has_enough_cases else f"({with_error(gap, 100, 1)})"
    return f"**{text}**" if gap.is_off else text


def run_table(advised: dict[str, Results]) -> str:
    player = f"`strongest(effort={EFFORT:g})`" if PLAYER == "strongest" else f"`{PLAYER}`"
    head = ("Game", "Matches", "Deals", "Positions", "Surprises", "Disagreements")
    rows = [
        (game, *(f"{n:,}" for n in (r.matches, r.deals, r.positions, r.surprises, r.disagreements)))
        for game, r in advised.items()
    ]
    settings = f"{player} played every seat, and advice had an effort of {ADVICE_EFFORT:g}."
    return f"{settings}\n\n{table(head, rows)}"


def verdict_table(panels: dict[str, dict[str, list[Gap | None]]], games: Iterable[str]) -> str:
    rows = []
    for kind, tenths in panels.items():
        gaps = [gap for game in games for gap in tenths[game] if gap]
        judged = [gap for gap in gaps if gap.has_enough_cases]
        widest = f"{100 * max(abs(gap.mean) for gap in judged):.1f}" if judged else ""
        within = sum(not gap.is_off for gap in judged)
        rows.append((CHANCES[kind], len(gaps), len(judged), within, widest))
    return table(("Chance", "Tenths", "With enough cases", "Within 3 points", "Widest gap"), rows)


def log_loss_table(advised: dict[str, Results], heuristic: dict[str, Results]) -> str:
    rows = []
    for game in advised:
        for player, results in ((PLAYER, advised[game]), ("Heuristic", heuristic[game])):
            if gap := results.cases("log-loss").gap():
                losses = f"{gap.foretold:.3f}", f"{gap.foretold + gap.mean:.3f}"
                doubt = "" if gap.mean < -2 * gap.error else ", **not clearly better**"
                change = with_error(gap, 1, 4) + doubt
                rows.append((f"{game}, `{player}`", f"{results.deals:,}", *losses, change))
    return table(("Game and players", "Deals", "Uniform", "Inferred", "Change"), rows)


@pytest.mark.skipif(not GAMES, reason="it takes hours: set CALIBRATION_GAMES to run it")
def test_calibration(block, pytestconfig):
    assert PLAYER in ("strongest", "Network"), "CALIBRATION_PLAYER is strongest or Network"
    assert DEALS > 0 and POSITIONS > 0, "CALIBRATION_DEALS and CALIBRATION_POSITIONS are above 0"
    names = fh.GAMES if GAMES == "all" else [fh.game(n.strip()).name for n in GAMES.split(",")]
    advised, heuristic = {}, {}
    for name in names:
        advised[title(name)] = results_of(Plan(name, PLAYER, POSITIONS, EFFORT, ADVICE_EFFORT))
        heuristic[title(name)] = results_of(Plan(name, "Heuristic", POSITIONS / 2))

    panels = {}
    for kind in CHANCES:
        source = heuristic if kind.startswith("heuristic-") else advised
        cases = {game: each.cases(kind.removeprefix("heuristic-")) for game, each in source.items()}
        if len(cases) > 1:
            cases["All games"] = Cases.pooled(list(cases.values()))
        panels[kind] = {game: each.tenths() for game, each in cases.items()}
        rows = [(game, *map(tenth_cell, tenths)) for game, tenths in panels[kind].items()]
        block(PAGE, kind, table(("Game", *TENTHS), rows))

    biases = [
        (game, *(bias_cell(results.cases(kind).gap()) for kind in PAYOFFS + STANDINGS))
        for game, results in advised.items()
    ]
    block(PAGE, "payoffs", table(("Game", *PAYOFFS, *STANDINGS), biases))
    block(PAGE, "log-loss", log_loss_table(advised, heuristic))
    block(PAGE, "run", run_table(advised))

    from reliability_chart import draw  # No other suite needs Matplotlib.

    folder = publish.DOCS if pytestconfig.getoption("--write-docs") else CACHE
    draw({CHANCES[kind]: games for kind, games in panels.items()}, folder / "calibration.svg")
    picture = "![How far each kind of chance is from the truth, by tenths](calibration.svg)"
    block(PAGE, "verdict", f"{picture}\n\n{verdict_table(panels, advised)}")

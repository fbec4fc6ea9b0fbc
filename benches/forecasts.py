"""Matches between bots, with what advice and odds foretold in them and what then happened."""

from __future__ import annotations

import hashlib
import os
import pickle
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import forehand as fh
import numpy as np
from forehand import bots
from numpy.typing import NDArray
from outcome_words import outcome
from positions import choices

SEED = 2**52  # No weight or setting was chosen on these matches.
# The deals that show how many choices a deal usually has.
PILOT_DEALS = 100


@dataclass(frozen=True)
class Plan:
    """Who plays every seat of a game's matches, and how much is asked."""

    name: str
    player: str
    """`"strongest"`, `"Network"` or `"Heuristic"`."""
    positions: float
    """How many of a deal's choices are studied, on average."""
    effort: float | None = None
    """That of `strongest`."""
    advice_effort: float | None = None
    """With `None`, only the odds are asked for."""

    def bot(self, seed: int) -> bots.Bot:
        if self.player == "strongest":
            return bots.strongest(fh.game(self.name), seed=seed, effort=self.effort)
        return {"Network": bots.Network, "Heuristic": bots.Heuristic}[self.player](seed=seed)


@dataclass(frozen=True)
class Forecast:
    """What was foretold to the seat to act at one position."""

    deal: int
    """The place of its deal in the match."""
    seat: int
    is_in_play: bool
    inferred: NDArray[np.float64]
    """For each card whose place is in doubt, a row of odds: each seat's, and then no seat's."""
    uniform: NDArray[np.float64]
    places: NDArray[np.intp]
    """The column of each of those cards' true place."""
    taken: fh.Estimate | None
    """The advice on the action that the bot then took."""
    best: fh.Estimate | None


@dataclass(frozen=True)
class StudiedMatch:
    match: fh.Match
    forecasts: list[Forecast]

    def share_of_win(self, seat: int) -> float:
        teams = self.match.game.teams
        winners = {teams[winner] for winner in self.match.winners}
        return (teams[seat] in winners) / len(winners)

    def endings(self) -> Iterator[tuple[Forecast, float, str]]:
        """Each forecast, with the payoff and the outcome that its seat got from the deal."""
        deals = self.match.deals
        for forecast in self.forecasts:
            deal = deals[forecast.deal]
            yield forecast, deal.payoffs()[forecast.seat], outcome(deal, forecast.seat)


def study_rates(plan: Plan) -> dict[bool, float]:
    """The chance that a choice is studied, by whether it is in the play. Each stage gets half.

    It is fixed beforehand. A set number from each deal would favour deals with few choices, and how
    many there will be is tied to how the deal ends.
    """
    game = fh.game(plan.name)
    views = choices(game.deal(SEED - 1, index=index) for index in range(PILOT_DEALS))
    counts = Counter(view.phase == "play" for view in views)
    return {stage: plan.positions / 2 * PILOT_DEALS / total for stage, total in counts.items()}


def with_no_seat(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """A row for each card, with a last column for the chance that nobody holds it."""
    return np.column_stack([odds.T, np.maximum(0.0, 1 - odds.sum(axis=0))])


def forecast(plan: Plan, match: fh.Match, action: fh.Action, seed: int) -> Forecast:
    view, hands = match.view(), fh.StateBatch([match.snapshot()]).hands()[0]
    uniform, inferred = with_no_seat(view.odds(inferred=False)), with_no_seat(view.odds(seed=seed))
    in_doubt = uniform.max(axis=1) < 1 - 1e-9
    taken = best = None
    if plan.advice_effort is not None:
        estimates = fh.advise(view, seed=seed, effort=plan.advice_effort, goal="match")
        taken, best = next(each for each in estimates if each.action == action), estimates[0]
    return Forecast(
        deal=len(match.deals),
        seat=view.seat,
        is_in_play=view.phase == "play",
        inferred=inferred[in_doubt],
        uniform=uniform[in_doubt],
        places=with_no_seat(hands).argmax(axis=1)[in_doubt],
        taken=taken,
        best=best,
    )


def study(plan: Plan, number: int, rates: dict[bool, float]) -> StudiedMatch:
    """Plays one match. The bot and the advice have different seeds, and so different samples."""
    rng = random.Random(SEED + number)
    match, bot = fh.game(plan.name).match(SEED + number), plan.bot(rng.getrandbits(64))
    forecasts = []
    while not match.is_over:
        view = match.view()
        action = bot(view)
        if len(view.legal_actions()) > 1 and rng.random() < rates[view.phase == "play"]:
            forecasts.append(forecast(plan, match, action, rng.getrandbits(64)))
        match.apply(action)
    return StudiedMatch(match, forecasts)


def fingerprint(plan: Plan) -> str:
    """A name that changes with the plan, and with what the bot, advice and odds say of one deal."""
    match = fh.game(plan.name).match(SEED - 1)
    bot, said = replace(plan, effort=0.05).bot(seed=1), [plan]
    while not match.deals:
        view = match.view()
        if len(view.history) in (1, 9):
            said += [view.odds(seed=1).tolist(), fh.advise(view, seed=1, effort=0.05, goal="match")]
        said.append(bot(view))
        match.apply(said[-1])
    return hashlib.sha256(repr(said).encode()).hexdigest()[:12]


def studied_matches(plan: Plan, deals: int, cache: Path) -> Iterator[StudiedMatch]:
    """Whole matches with `deals` deals between them, or a few more. Each is kept in `cache`."""
    folder, rates = cache / f"{plan.name}-{plan.player}-{fingerprint(plan)}", study_rates(plan)
    folder.mkdir(parents=True, exist_ok=True)
    for number in count():
        path = folder / f"{number}.pickle"
        if not path.exists():
            # A run that is stopped leaves no half of a file under that name.
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(pickle.dumps(study(plan, number, rates)))
            unfinished.replace(path)
        studied = pickle.loads(path.read_bytes())
        yield studied
        deals -= len(studied.match.deals)
        if deals <= 0:
            return

"""Matches between bots, with what advice and odds foretold in them and what then happened."""

from __future__ import annotations

import hashlib
import os
import pickle
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

import forehand as fh
import numpy as np
from forehand import bots
from numpy.typing import NDArray
from outcome_words import outcome
from positions import choices

T = TypeVar("T")

SEED = 2**53  # Nothing was chosen on these matches.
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

    def endings(self) -> Iterator[tuple[Forecast, float, str]]:
        """Each forecast, with the payoff and the outcome that its seat got from the deal."""
        deals = self.match.deals
        for forecast in self.forecasts:
            deal = deals[forecast.deal]
            yield forecast, deal.payoffs()[forecast.seat], outcome(deal, forecast.seat)


def share_of_win(match: fh.Match, seat: int) -> float:
    teams = match.game.teams
    winners = {teams[winner] for winner in match.winners}
    return (teams[seat] in winners) / len(winners)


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


def play(plan: Plan, number: int) -> fh.Match:
    match = fh.game(plan.name).match(SEED + number)
    bot = plan.bot(random.Random(SEED + number).getrandbits(64))
    while not match.is_over:
        match.apply(bot(match.view()))
    return match


def study(plan: Plan, number: int, played: fh.Match, rates: dict[bool, float]) -> list[Forecast]:
    """Goes through a match again. The advice has other seeds than the bot, and so other samples."""
    rng, match = random.Random(2 * SEED + number), played.game.match(SEED + number)
    forecasts = []
    for _, action in chain.from_iterable(deal.history for deal in played.deals):
        view, draw, seed = match.view(), rng.random(), rng.getrandbits(64)
        if len(view.legal_actions()) > 1 and draw < rates[view.phase == "play"]:
            forecasts.append(forecast(plan, match, action, seed))
        match.apply(action)
    return forecasts


def fingerprints(plan: Plan) -> tuple[str, str]:
    """Names for the plan's matches and for its forecasts. Each changes with the settings that it
    rests on, and with what the bot, or else the advice and the odds, say of one deal."""
    match, bot = fh.game(plan.name).match(SEED - 1), replace(plan, effort=0.05).bot(seed=1)
    done, said = [plan.effort], [plan]
    while not match.deals:
        view = match.view()
        if len(view.history) in (1, 9):
            said += [view.odds(seed=1).tolist(), fh.advise(view, seed=1, effort=0.05, goal="match")]
        done.append(bot(view))
        match.apply(done[-1])
    return digest(done), digest(said)


def digest(things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:12]


def kept(path: Path, make: Callable[[], T]) -> T:
    """What `path` holds, which is made first if need be."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        # A run that is stopped leaves no half of a file under that name.
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(pickle.dumps(make()))
        unfinished.replace(path)
    return pickle.loads(path.read_bytes())


def studied_matches(plan: Plan, deals: int, cache: Path) -> Iterator[StudiedMatch]:
    """Whole matches with `deals` deals between them, or a few more.

    Matches and forecasts are kept apart in `cache`, so that new forecasts need no new play.
    """
    (of_play, of_forecasts), rates = fingerprints(plan), study_rates(plan)
    folder = cache / f"{plan.name}-{plan.player}-{of_play}"
    for number in count():
        name = f"{number}.pickle"
        match = kept(folder / name, partial(play, plan, number))
        forecasts = kept(folder / of_forecasts / name, partial(study, plan, number, match, rates))
        yield StudiedMatch(match, forecasts)
        deals -= len(match.deals)
        if deals <= 0:
            return

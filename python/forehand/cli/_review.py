"""The costliest decisions in a file, each judged by what its player could know."""

from __future__ import annotations

import bisect
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

import forehand as fh
from forehand._present.words import count, face, signed
from forehand._search.cancel import CancelScope
from forehand.games._guide import guide_of

from ._advice import too_close
from ._options import BadInput, check_range
from ._reading import Entry, RecordedDeal
from ._screen import Screen, progress
from ._words import stage

T = TypeVar("T")
R = TypeVar("R")

_SOLVE_SECONDS = 20.0
_QUEUED_PER_THREAD = 32


@dataclass(frozen=True)
class _Decision:
    recorded: RecordedDeal
    place: int
    """The position of the action in the deal's history."""
    name: str

    @property
    def view(self) -> fh.View:
        return self.state.view()

    @property
    def state(self) -> fh.State:
        assert isinstance(self.recorded.deal, fh.State)
        return self.recorded.deal.at(self.place)


@dataclass(frozen=True)
class _Mistake:
    decision: _Decision
    chosen: fh.Estimate
    best: fh.Estimate

    @property
    def cost(self) -> float:
        return self.best.value - self.chosen.value


@dataclass(frozen=True)
class Review:
    """How many decisions were `judged`, how many were `mistakes`, and the `costliest` of those."""

    judged: int
    mistakes: int
    costliest: list[dict[str, Any]]


def review(
    entries: Callable[[], Iterable[Entry]],
    seats: Sequence[int],
    top: int,
    seed: int,
    effort: float,
    threads: int | None,
) -> Review:
    threads = os.cpu_count() or 1 if threads is None else threads
    check_range("--threads", threads, 1, 1024)
    check_range("--top", top, 1, 1_000_000)
    judged = 0
    for entry in entries():
        if isinstance(entry.item, fh.View):
            raise BadInput("a view cannot be reviewed: it does not show every hand")
        for seat in seats:
            check_range("--seat", seat, 0, entry.item.game.players - 1)
        judged += sum(1 for _ in _decisions(entry, seats))

    def judge(decision: _Decision) -> _Mistake | None:
        estimates = fh.advise(decision.view, seed=seed, effort=effort)
        _, action = decision.recorded.deal.history[decision.place]
        chosen = next(each for each in estimates if each.action == action)
        return None if too_close(estimates[0], chosen) else _Mistake(decision, chosen, estimates[0])

    decisions = (decision for entry in entries() for decision in _decisions(entry, seats))
    mistakes, costliest = 0, list[_Mistake]()
    with _thread_map("Judging", judge, decisions, judged, threads) as verdicts:
        for mistake in filter(None, verdicts):
            mistakes += 1
            bisect.insort(costliest, mistake, key=lambda each: -each.cost)
            del costliest[top:]
    # The solver has a time limit, so each solve gets a processor to itself.
    with _thread_map("Solving", _describe, costliest, len(costliest), 1) as rows:
        return Review(judged, mistakes, list(rows))


def _decisions(entry: Entry, seats: Sequence[int]) -> Iterator[_Decision]:
    """The actions that had an alternative, and that the file really shows."""
    for recorded in entry.deals:
        for place, (seat, _) in enumerate(recorded.deal.history):
            decision = _Decision(recorded, place, entry.names[seat])
            state = decision.state
            guessed = recorded.guessed_discard and state.phase == "discard"
            if (seat in seats or not seats) and len(state.legal_actions()) > 1 and not guessed:
                yield decision


@contextmanager
def _thread_map(
    label: str, work: Callable[[T], R], items: Iterable[T], total: int, threads: int
) -> Iterator[Iterator[R]]:
    """The results of `work` in order, under a progress bar. Leaving the block stops the threads."""
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    def results() -> Iterator[R]:
        futures = (pool.submit(scope.run, work, item) for item in items)
        pending: deque[Future[R]] = deque(islice(futures, _QUEUED_PER_THREAD * threads))
        done = 0
        while pending:
            while not pending[0].done():  # On Windows, Ctrl-C does not end a wait.
                wait([pending[0]], timeout=0.1)
            yield pending.popleft().result()
            pending.extend(islice(futures, 1))
            report(done := done + 1)

    with (
        progress(label, total or 1) as report,
        ThreadPoolExecutor(threads) as pool,
        CancelScope() as scope,
    ):
        yield results()


def _describe(mistake: _Mistake) -> dict[str, Any]:
    decision, state = mistake.decision, mistake.decision.state
    seat, filled = decision.view.seat, decision.recorded.filled
    return {
        "deal": decision.recorded.number,
        "action": decision.place,
        "stage": stage(state),
        "seat": seat,
        "player": decision.name,
        "chosen": mistake.chosen.action,
        "best": mistake.best.action,
        "cost": mistake.cost,
        "error": (mistake.chosen.error**2 + mistake.best.error**2) ** 0.5,
        "open_hand_chosen": _open_hand(state.child(mistake.chosen.action), seat),
        "open_hand_best": _open_hand(state.child(mistake.best.action), seat),
        "own_hand_filled": not filled.isdisjoint(state.dealt[seat]),
        "any_hand_filled": any(not filled.isdisjoint(hand) for hand in state.dealt),
    }


def _open_hand(state: fh.State, seat: int) -> float | None:
    """The seat's payoff under perfect play with open hands, or `None` if that takes too long."""
    # Bidders who saw every card would misprice a pass, so the auction is finished blind.
    bot = fh.bots.Heuristic(seed=0)
    while state.phase in ("call", "discard"):
        state.apply(bot(state.view()))
    held = sum(len(state.hand(each)) for each in range(state.game.players))
    if held > (guide_of(state.game).solvable_cards or held):
        return None
    try:
        solution = fh.solve(state, seat=seat, timeout=_SOLVE_SECONDS)
        if len({state.game.teams[ally] for ally in state.side(seat)}) == 1:
            return solution.value
        # Allies who are not partners score apart, so the side's mean is not this seat's payoff.
        for card in solution.line(_SOLVE_SECONDS):
            state.apply(card)
    except TimeoutError:
        return None
    return state.payoffs()[seat]


def review_data(result: Review) -> dict[str, Any]:
    costliest = [
        row | {key: str(row[key]) for key in ("chosen", "best")} for row in result.costliest
    ]
    return {"judged": result.judged, "mistakes": result.mistakes, "costliest": costliest}


def show_review(screen: Screen, result: Review) -> None:
    screen.heading("Review")
    screen.say(
        f"Of {count(result.judged, 'decision')}, {result.mistakes or 'none'} had a clearly better "
        "choice, judged by what the player could know."
    )
    if not result.costliest:
        return
    screen.say()
    columns = [">Deal", "At", "Player", "Chose", "Better", ">Cost", ">Open hands"]
    screen.table(columns, map(_row, result.costliest))
    screen.say()
    if any(row["any_hand_filled"] for row in result.costliest):
        screen.say("* rests on cards that the file never showed, which were filled in.", "dim")
    screen.say(
        "Cost is the expected payoff lost. Open hands gives the payoff of the choice, then of the "
        "better one, under perfect play with every card in sight.",
        "dim",
    )


def _row(row: dict[str, Any]) -> list[str]:
    results = (row[f"open_hand_{key}"] for key in ("chosen", "best"))
    both = " / ".join("?" if n is None else signed(n, 0 if n == round(n) else 1) for n in results)
    cost = f"{row['cost']:,.2f}"
    return [
        str(row["deal"]),
        row["stage"],
        row["player"],
        face(row["chosen"]),
        face(row["best"]),
        f"*{cost}" if row["own_hand_filled"] else cost,
        f"*{both}" if row["any_hand_filled"] else both,
    ]

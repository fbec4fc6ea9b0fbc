"""The costliest decisions in a file, each judged by what its player could know."""

from __future__ import annotations

import bisect
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import hypot
from typing import Any, Literal, TypeVar

import forehand as fh
from forehand._input.recorded import view_before
from forehand._input.seats import read_seat
from forehand._present.advice import gap, settled_as, too_close
from forehand._present.words import count, face, percent, signed
from forehand._search.cancel import CancelScope
from forehand.games._guide import guide_of

from ._options import BadInput, check_range, reading
from ._reading import Entry, RecordedDeal
from ._screen import Screen, progress
from ._words import stage

T = TypeVar("T")
R = TypeVar("R")
Goal = Literal["match", "payoff"]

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
        assert isinstance(self.recorded.deal, fh.State)
        return view_before(self.recorded.deal, self.place, self.recorded.deals_left)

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
        """What was lost of the review's goal."""
        return gap(self.best, self.chosen)[0]


@dataclass(frozen=True)
class Review:
    """How many decisions were `judged`, how many were `mistakes`, and the `costliest` of those."""

    goal: Goal
    judged: int
    mistakes: int
    costliest: list[dict[str, Any]]
    settled: int
    """How many of the other decisions came when the match was all but won or lost."""
    has_lone_deals: bool


def review(
    entries: Callable[[], Iterable[Entry]],
    seats: Sequence[str],
    top: int,
    goal: Goal,
    seed: int,
    effort: float,
    threads: int | None,
) -> Review:
    threads = os.cpu_count() or 1 if threads is None else threads
    check_range("--threads", threads, 1, 1024)
    check_range("--top", top, 1, 1_000_000)
    judged, has_lone_deals = 0, False
    for entry in entries():
        if isinstance(entry.item, fh.View):
            raise BadInput("a view cannot be reviewed: it does not show every hand")
        has_lone_deals |= isinstance(entry.item, fh.State)
        judged += sum(1 for _ in _decisions(entry, seats))

    decisions = (decision for entry in entries() for decision in _decisions(entry, seats))
    judge = partial(_judge, goal=goal, seed=seed, effort=effort)
    mistakes, settled, costliest = 0, 0, list[_Mistake]()
    with _thread_map("Judging", judge, decisions, judged, threads) as verdicts:
        for mistake, was_settled in verdicts:
            settled += was_settled
            if mistake:
                mistakes += 1
                bisect.insort(costliest, mistake, key=lambda each: -each.cost)
                del costliest[top:]
    # The solver has a time limit, so each solve gets a processor to itself.
    with _thread_map("Solving", _describe, costliest, len(costliest), 1) as rows:
        return Review(goal, judged, mistakes, list(rows), settled, has_lone_deals)


def _judge(
    decision: _Decision, goal: Goal, seed: int, effort: float
) -> tuple[_Mistake | None, bool]:
    """The mistake, if it was one, and otherwise whether the match was all but over."""
    advise = partial(fh.advise, decision.view, effort=effort, goal=goal)
    _, action = decision.recorded.deal.history[decision.place]
    estimates = advise(seed=seed)
    best, chosen = estimates[0], next(each for each in estimates if each.action == action)
    if too_close(best, chosen):
        return None, settled_as(estimates) is not None
    # Among many actions and decisions, luck opens some gaps. Fresh samples seldom repeat them.
    again = {each.action: each for each in advise(seed=seed ^ 1)}
    is_confirmed = not too_close(again[best.action], again[chosen.action])
    return _Mistake(decision, chosen, best) if is_confirmed else None, False


def _decisions(entry: Entry, typed: Sequence[str]) -> Iterator[_Decision]:
    """The actions that had an alternative, and that the file really shows."""
    for recorded in entry.deals:
        with reading("--seat"):
            seats = [read_seat(entry.item.game, text, recorded.deal.dealer) for text in typed]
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
    seat, filled = state.view().seat, decision.recorded.filled
    best, chosen = mistake.best, mistake.chosen
    win_cost, win_error = (None, None) if best.win_chance is None else gap(best, chosen)
    return {
        "deal": decision.recorded.number,
        "action": decision.place,
        "stage": stage(state),
        "seat": seat,
        "player": decision.name,
        "chosen": chosen.action,
        "best": best.action,
        "cost": best.value - chosen.value,
        "error": hypot(best.error, chosen.error),
        "open_hand_chosen": _open_hand(state.child(chosen.action), seat),
        "open_hand_best": _open_hand(state.child(best.action), seat),
        "own_hand_filled": not filled.isdisjoint(state.dealt[seat]),
        "any_hand_filled": any(not filled.isdisjoint(hand) for hand in state.dealt),
        "win_cost": win_cost,
        "win_error": win_error,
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
    return {
        "judged": result.judged,
        "mistakes": result.mistakes,
        "costliest": costliest,
        "goal": result.goal,
        "settled": result.settled,
    }


def show_review(screen: Screen, result: Review) -> None:
    for_match = result.goal == "match"
    screen.heading("Review")
    screen.say(
        f"Of {count(result.judged, 'decision')}, {result.mistakes or 'none'} had a clearly better "
        f"choice for {'winning the match' if for_match else 'the payoff'}, judged by what the "
        "player could know."
    )
    if result.settled:
        screen.say(
            f"At {result.settled:,} of them the match was all but won or lost, so that no choice "
            "could cost much. --goal payoff judges those too."
        )
    if for_match and result.has_lone_deals:
        screen.say("A deal outside a match is judged as the first of one, at its own scores.")
    if not result.costliest:
        return
    screen.say()
    costs = [">Cost", ">Payoff"] if for_match else [">Cost"]
    columns = [">Deal", "At", "Player", "Chose", "Better", *costs, ">Open hands"]
    screen.table(columns, map(_row, result.costliest))
    screen.say()
    if any(row["any_hand_filled"] for row in result.costliest):
        screen.say("* rests on cards that the file never showed, which were filled in.", "dim")
    cost = "Cost is the expected payoff lost."
    if for_match:
        cost = "Cost is the chance of winning that was lost, and Payoff the expected payoff lost."
    screen.say(
        f"{cost} Open hands gives the payoff of the choice, then of the better one, if all play "
        "perfectly for this deal's payoff with every card in sight.",
        "dim",
    )


def _row(row: dict[str, Any]) -> list[str]:
    results = (row[f"open_hand_{key}"] for key in ("chosen", "best"))
    both = " / ".join("?" if n is None else signed(n, 0 if n == round(n) else 1) for n in results)
    costs = [signed(row["cost"], 2).lstrip("+")]
    if row["win_cost"] is not None:
        costs.insert(0, percent(row["win_cost"], 1))
    return [
        str(row["deal"]),
        row["stage"],
        row["player"],
        face(row["chosen"]),
        face(row["best"]),
        *(f"*{cost}" if row["own_hand_filled"] else cost for cost in costs),
        f"*{both}" if row["any_hand_filled"] else both,
    ]

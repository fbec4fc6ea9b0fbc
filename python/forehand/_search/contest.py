"""The rounds of an arena: one deal or match, played once with the challenger on each team.

Two built-in bots play natively. With a bot written in Python the same rounds are played here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from forehand import _native
from forehand._native import Match, State
from forehand.bots import Bot
from forehand.errors import BotError, IllegalActionError
from forehand.games import Game

from .cancel import check_cancelled
from .lineup import built_in


class IllegalBotActionError(BotError, IllegalActionError):
    """A bot chose an action that the rules forbid."""


@dataclass(frozen=True)
class Contest:
    """All that a worker needs to play any of an arena's rounds. Results are whole numbers."""

    game: Game
    challenger: Bot
    field: Bot
    seed: int
    max_deals: int | None = None

    MATCHES: ClassVar[bool]

    def play(
        self, start: int, stop: int, threads: int, report: Callable[[int], object] | None = None
    ) -> tuple[int, int]:
        """The sum of the rounds' results and of their squares. `report` hears how many are done."""
        challenger, field = built_in(self.challenger), built_in(self.field)
        if challenger and field:
            bots = challenger._describe(), field._describe()
            length = self.MATCHES, self.max_deals
            return _native.play_rounds(
                self.game, bots, length, self.seed, (start, stop), threads, report
            )
        total = squares = 0
        for done, index in enumerate(range(start, stop), 1):
            result = self._round(index, dealer=(index - 1) % self.game.players)
            total, squares = total + result, squares + result**2
            if report:
                report(done)
        return total, squares

    def unit(self) -> int:
        """What a round's result is divided by, to give a payoff or a share."""
        raise NotImplementedError

    def _round(self, index: int, dealer: int) -> int:
        raise NotImplementedError

    def _finish(self, table: State | Match, team: int, index: int) -> None:
        bots = [self.challenger if own == team else self.field for own in self.game.teams]
        while (seat := table.to_act) is not None:
            check_cancelled()
            try:
                action: Any = bots[seat](table.view())
            except Exception as error:
                fault = f"raised {_short_repr(error, 400)}"
                raise self._bot_error(BotError, fault, table, team, index) from error
            try:
                table.apply(action)
            except (TypeError, ValueError) as error:
                fault = f"returned {_short_repr(action)}: {error}"
                raise self._bot_error(IllegalBotActionError, fault, table, team, index) from error

    def _bot_error(
        self, kind: type[BotError], fault: str, table: State | Match, team: int, index: int
    ) -> BotError:
        import json

        seat = table.view().seat
        role = "challenger" if self.game.teams[seat] == team else "field"
        bot = getattr(self, role)
        name = getattr(bot, "__qualname__", None) or repr(bot)
        if isinstance(table, Match):
            state, place = table.snapshot(), f"deal {len(table.deals)} of match {index}"
        else:
            state, place = table, f"deal {index}"
        reason = (
            f"the {role} ({name:.80}), at seat {seat} in {place} with seed {self.seed}, {fault}"
        )
        error = kind(f"{reason}\nThe deal so far, for from_dict: {json.dumps(state.to_dict())}")
        error.reason = reason
        error.bot, error.index, error.record = role, index, table.to_dict()
        return error


class Deals(Contest):
    """A round is worth the challenger's lead in points over each rival seat, summed."""

    MATCHES = False

    def unit(self) -> int:
        teams = [self.game.teams[seat] for seat in _dealt_in(self.game.deal(0))]
        return len(set(teams)) * (len(teams) - teams.count(teams[0]))

    def _round(self, index: int, dealer: int) -> int:
        start, teams = self.game.deal(self.seed, index=index, dealer=dealer), self.game.teams
        seats, lead = _dealt_in(start), 0
        for team in sorted({teams[seat] for seat in seats}):
            state = start.copy()
            self._finish(state, team, index)
            points = state.points()
            own = points[teams.index(team)]
            lead += sum(own - points[seat] for seat in seats if teams[seat] != team)
        return lead


class Matches(Contest):
    """A round is worth the challenger's shares of the wins."""

    MATCHES = True

    def unit(self) -> int:
        return _native.WIN * len(set(self.game.teams))

    def _round(self, index: int, dealer: int) -> int:
        seed, teams, shares = _native.match_seed(self.seed, index), self.game.teams, 0
        for team in sorted(set(teams)):
            match = self.game.match(seed, dealer=dealer, max_deals=self.max_deals)
            self._finish(match, team, index)
            winners = [teams[seat] for seat in match.winners]
            shares += _native.WIN * winners.count(team) // len(winners)
        return shares


def _dealt_in(state: State) -> list[int]:
    return [seat for seat, hand in enumerate(state.dealt) if hand]


def _short_repr(value: object, width: int = 80) -> str:
    """The start of a value's `repr` or, if that fails as a huge integer's does, its type."""
    try:
        return repr(value)[:width]
    except Exception:
        return f"an unprintable {type(value).__name__}"

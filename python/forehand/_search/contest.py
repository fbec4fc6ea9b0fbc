"""The rounds of an arena: one deal or match, played once with the challenger on each team.

Two built-in bots play natively. With a bot written in Python the same rounds are played here.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from forehand import _native
from forehand._native import Match, State
from forehand.bots import Bot
from forehand.errors import BotError, IllegalActionError
from forehand.games import Game

from .cancel import check_cancelled
from .lineup import BatchBot, built_in, takes_batches


class IllegalBotActionError(BotError, IllegalActionError):
    """A bot chose an action that the rules forbid."""


@dataclass(frozen=True)
class Contest:
    """All that a worker needs to play any of an arena's rounds. Results are whole numbers."""

    game: Game
    challenger: Bot | BatchBot
    field: Bot | BatchBot
    seed: int
    max_deals: int | None = None

    MATCHES: ClassVar[bool]

    def play(
        self, start: int, stop: int, threads: int, report: Callable[[int], object] | None = None
    ) -> tuple[int, int]:
        """The sum of the rounds' results and of their squares. `report` hears how many are done."""
        challenger, field = built_in(self.challenger), built_in(self.field)
        if challenger and field and not (takes_batches(challenger) or takes_batches(field)):
            bots = challenger._describe(), field._describe()
            length = self.MATCHES, self.max_deals
            return _native.play_rounds(
                self.game, bots, length, self.seed, (start, stop), threads, report
            )
        total = squares = 0
        for done, result in enumerate(self._results(range(start, stop), threads), 1):
            total, squares = total + result, squares + result**2
            if report:
                report(done)
        return total, squares

    def unit(self) -> int:
        """What a round's result is divided by, to give a payoff or a share."""
        raise NotImplementedError

    def _start(self, index: int) -> State | Match:
        """A new table for a round."""
        raise NotImplementedError

    def _teams(self, start: Any) -> list[int]:
        """The teams that the challenger joins in the round that begins with `start`."""
        raise NotImplementedError

    def _worth(self, end: Any, team: int) -> int:
        """What a finished table adds to its round, with the challenger on `team`."""
        raise NotImplementedError

    def _results(self, indices: range, threads: int) -> Iterator[int]:
        for index in indices:
            start, result = self._start(index), 0
            for team in self._teams(start):
                table = start.copy()
                self._play_on(table, self._bots(team), team, index)
                result += self._worth(table, team)
            yield result

    def _dealer(self, index: int) -> int:
        return (index - 1) % self.game.players

    def _bots(self, team: int) -> list[Any]:
        return [self.challenger if own == team else self.field for own in self.game.teams]

    def _play_on(
        self, table: State | Match, bots: Sequence[Bot | None], team: int, index: int
    ) -> None:
        """Asks `bots` for one move at a time, until the end or the turn of a seat that has none."""
        while (seat := table.to_act) is not None and (bot := bots[seat]) is not None:
            check_cancelled()
            try:
                action = bot(table.view())
            except Exception as error:
                fault = f"raised {short_repr(error, 400)}"
                raise self._bot_error(BotError, fault, table, team, index) from error
            self._apply(table, action, team, index)

    def _apply(self, table: State | Match, action: Any, team: int, index: int) -> None:
        try:
            table.apply(action)
        except (TypeError, ValueError) as error:
            fault = f"returned {short_repr(action)}: {error}"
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

    def _start(self, index: int) -> State:
        return self.game.deal(self.seed, index=index, dealer=self._dealer(index))

    def _teams(self, start: State) -> list[int]:
        return sorted({self.game.teams[seat] for seat in _dealt_in(start)})

    def _rivals(self, state: State, team: int) -> list[int]:
        return [seat for seat in _dealt_in(state) if self.game.teams[seat] != team]

    def _worth(self, end: State, team: int) -> int:
        points = end.points()
        own = points[self.game.teams.index(team)]
        return sum(own - points[seat] for seat in self._rivals(end, team))


class Matches(Contest):
    """A round is worth the challenger's shares of the wins."""

    MATCHES = True

    def unit(self) -> int:
        return _native.WIN * len(set(self.game.teams))

    def _start(self, index: int) -> Match:
        seed = _native.match_seed(self.seed, index)
        return self.game.match(seed, dealer=self._dealer(index), max_deals=self.max_deals)

    def _teams(self, start: Match) -> list[int]:
        return sorted(set(self.game.teams))

    def _worth(self, end: Match, team: int) -> int:
        winners = [self.game.teams[seat] for seat in end.winners]
        return _native.WIN * winners.count(team) // len(winners)


def _dealt_in(state: State) -> list[int]:
    return [seat for seat, hand in enumerate(state.dealt) if hand]


def short_repr(value: object, width: int = 80) -> str:
    """The start of a value's `repr` or, if that fails as a huge integer's does, its type."""
    try:
        return repr(value)[:width]
    except Exception:
        return f"an unprintable {type(value).__name__}"

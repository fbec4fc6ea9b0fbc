"""An arena's rounds played side by side, for bots that have `act_batch`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from forehand._native import Match, State, StateBatch
from forehand.errors import BotError, IllegalActionError

from .cancel import check_cancelled
from .contest import Contest, Deals, IllegalBotActionError, Matches, short_repr
from .integers import read_integers
from .lineup import built_in, describe, takes_batches

# The most rounds side by side. More would outgrow the processor's cache, and gain nothing.
_ROUNDS = 1024
# The most deals that the matches side by side may come to hold, at about 600 bytes each.
_DEALS_HELD = 250_000


class _Batched(Contest):
    """Keeps a `State` or `Match` for each round, which a bot of any kind can play."""

    def _results(self, indices: range, threads: int) -> Iterator[int]:
        size = self._side_by_side()
        for first in range(0, len(indices), size):
            yield from self._play_block(indices[first : first + size], threads)

    def _side_by_side(self) -> int:
        return _ROUNDS

    def _play_block(self, indices: range, threads: int) -> list[int]:
        results = dict.fromkeys(indices, 0)
        for team in sorted(set(self.game.teams)):
            starts = ((index, self._start(index)) for index in indices)
            tables = {index: start for index, start in starts if team in self._teams(start)}
            self._finish_tables(tables, team)
            for index, table in tables.items():
                results[index] += self._worth(table, team)
        return list(results.values())

    def _batch_sides(self, team: int) -> list[tuple[Any, list[bool]]]:
        """Each bot that has `act_batch`, and whether it has each seat."""
        own = [each == team for each in self.game.teams]
        sides = (self.challenger, own), (self.field, [not is_own for is_own in own])
        return [(bot, seats) for bot, seats in sides if takes_batches(bot)]

    def _finish_tables(self, tables: dict[int, State | Match], team: int) -> None:
        others = [None if takes_batches(bot) else bot for bot in self._bots(team)]
        for index, table in tables.items():
            self._play_on(table, others, team, index)
        playing, sides = list(tables.items()), self._batch_sides(team)
        while playing := [(index, table) for index, table in playing if not table.is_over]:
            for bot, seats in sides:
                turns = [
                    row for row in playing if (seat := row[1].to_act) is not None and seats[seat]
                ]
                if not turns:
                    continue
                arrays = self._arrays([table for _, table in turns])
                ids = self._ask(bot, arrays, team, turns[0])
                for (index, table), id in zip(turns, ids.tolist(), strict=True):
                    self._apply(table, id, team, index)
                    self._play_on(table, others, team, index)

    def _arrays(self, tables: Sequence[State | Match]) -> tuple[NDArray[Any], NDArray[Any]]:
        observation = np.empty((len(tables), *self.game.tensor_shape), np.float32)
        mask = np.empty((len(tables), len(self.game.actions)), np.bool_)
        for row, table in enumerate(tables):
            view = table.view()
            view.tensor(out=observation[row])
            mask[row] = view.legal_mask()
        return observation, mask

    def _ask(
        self,
        bot: Any,
        arrays: tuple[NDArray[Any], NDArray[Any]],
        team: int,
        first: tuple[int, State | Match],
    ) -> NDArray[np.int64]:
        """An integer for each row. A fault of the whole call is laid at its `first` round."""
        check_cancelled()
        count, (index, table) = len(arrays[0]), first
        call = f"for this decision and {count - 1} more"
        try:
            answer = bot.act_batch(*arrays)
        except Exception as error:
            fault = f"raised {short_repr(error, 400)} when asked {call}"
            raise self._bot_error(BotError, fault, table, team, index) from error
        try:
            return read_integers("ids", answer, count, count, "row")
        except Exception as error:
            fault = f"returned {short_repr(answer)} {call}: {error}"
            raise self._bot_error(IllegalBotActionError, fault, table, team, index) from error


class BatchedMatches(_Batched, Matches):
    def _side_by_side(self) -> int:
        longest: int = self._start(0)._origin()["max_deals"]
        return min(_ROUNDS, _DEALS_HELD // longest)


class BatchedDeals(_Batched, Deals):
    """Keeps the deals in a `StateBatch`, unless a bot must be given views in Python."""

    def _play_block(self, indices: range, threads: int) -> list[int]:
        if not all(takes_batches(bot) or built_in(bot) for bot in (self.challenger, self.field)):
            return super()._play_block(indices, threads)
        starts = StateBatch._of_arena(self.game, self.seed, indices.start, indices.stop)
        players = self.game.players
        results = np.zeros(len(indices), np.int64)
        for team in sorted(set(self.game.teams)):
            # The dealer decides who is dealt in, and comes round again every `players` rows.
            rivals = np.zeros((len(indices), players), np.bool_)
            for row, start in enumerate(starts[:players]):
                if team in self._teams(start):
                    rivals[row::players, self._rivals(start, team)] = True
            rows = np.flatnonzero(rivals.any(axis=1))
            batch = starts.take(rows)
            self._finish_batch(batch, indices.start + rows, team, threads)
            points = batch.points()
            leads = points[:, [self.game.teams.index(team)]] - points
            results[rows] += (leads * rivals[rows]).sum(axis=1)
        return list(map(int, results))

    def _finish_batch(
        self, batch: StateBatch, indices: NDArray[np.intp], team: int, threads: int
    ) -> None:
        others = [None if takes_batches(bot) else describe("bot", bot) for bot in self._bots(team)]
        # A deal that is over has −1 to act, which finds the entry after the last seat's.
        sides = [(bot, np.array([*seats, False])) for bot, seats in self._batch_sides(team)]
        while True:
            if any(others):
                batch._play_seats(others, self.seed, threads)
            to_act = batch.to_act
            if (to_act < 0).all():
                return
            for bot, seats in sides:
                rows = np.flatnonzero(seats[to_act])
                if len(rows):
                    self._move(bot, batch, rows, indices[rows], team)

    def _move(
        self,
        bot: Any,
        batch: StateBatch,
        rows: NDArray[np.intp],
        indices: NDArray[np.intp],
        team: int,
    ) -> None:
        """Has `bot` act in these `rows` of `batch`, which are of the rounds `indices`."""
        turns = batch if len(rows) == len(batch) else batch.take(rows)
        chosen = self._ask(
            bot, (turns.tensor(), turns.legal_mask()), team, (int(indices[0]), turns[0])
        )
        ids = np.full(len(batch), -1)
        # To a batch, −1 would mean that the state is to be left as it is.
        ids[rows] = np.where(chosen == -1, -2, chosen)
        try:
            batch.apply(ids)
        except IllegalActionError:
            for state, id, index in zip(turns, chosen.tolist(), indices.tolist(), strict=True):
                self._apply(state, id, team, index)
            raise

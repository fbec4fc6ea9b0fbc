"""A match between the person at seat 0 and bots."""

from __future__ import annotations

from http import HTTPStatus
from random import Random

import forehand as fh

from .catalog import rules_data
from .limits import Refusal
from .query import Data, Query, integer, read_game

PLAYER = 0
_RECENT_EVENTS = 80


class OpenMatch:
    """All that leaves it for the page comes from the player's table, events and view.

    The one exception is `record`, which has only finished deals.
    """

    def __init__(self, query: Query, rng: Random) -> None:
        game = read_game(query)
        self.preset, self.level = query.get("preset") or None, query.get("level", "medium")
        self.bot = fh.bots.level(game, self.level, seed=rng.getrandbits(64))
        self.match = game.match(rng.getrandbits(64), dealer=rng.randrange(game.players))
        self._rng = rng
        self._deals = (self.match.view(PLAYER).deals_left or 0) + 1
        self._actions = 0
        self._choices: list[tuple[int, int]] = []
        """For each choice that may be taken back, its deal and the number of actions before it."""

    @property
    def can_undo(self) -> bool:
        return bool(self._choices)

    def summary(self) -> Data:
        return {
            "rules": rules_data(self.match.game),
            "preset": self.preset,
            "level": self.level,
            "deals": self._deals,
            "table": self.match.table(PLAYER),
        }

    def whole(self) -> Data:
        """All that a page needs to take up the match."""
        summary = self.summary()
        since = max(summary["table"]["next_event"] - _RECENT_EVENTS, 0)
        sheet = [deal.table(PLAYER)["last_score"] for deal in self.match.deals]
        return summary | self._news(since) | {"sheet": sheet}

    def _news(self, since: int) -> Data:
        return {"events": self.match.events(PLAYER, since), "can_undo": self.can_undo}

    def view_to_act(self, query: Query, *, is_player: bool) -> fh.View:
        """The view of the player or of a bot, if it is that one's turn and the page is current."""
        table = self.match.table(PLAYER)
        if integer("since", query.get("since", "")) != table["next_event"]:
            raise Refusal("the match has moved on since this page showed it", HTTPStatus.CONFLICT)
        if self.match.is_over:
            raise Refusal("the match is over", HTTPStatus.CONFLICT)
        if (table["to_act"] == PLAYER) != is_player:
            reason = "it is not your turn" if is_player else "it is your turn"
            raise Refusal(reason, HTTPStatus.CONFLICT)
        return self.match.view(table["to_act"])

    def apply(self, view: fh.View, action: fh.Action | str) -> Data:
        """Takes an action that was chosen from `view`, and returns the events that follow."""
        if self.match.view(view.seat) != view:
            raise Refusal("the match moved on while a bot was thinking", HTTPStatus.CONFLICT)
        before = self.match.table(PLAYER)
        self.match.apply(action, seat=view.seat)
        if len(before["legal"]) > 1:
            self._choices.append((before["deal"], self._actions))
        self._actions += 1
        return self._news(before["next_event"])

    def undo(self) -> None:
        """Goes back to the player's last choice."""
        if not self.can_undo:
            raise Refusal("there is no choice of yours to take back")
        _, actions = self._choices.pop()
        for _ in range(self._actions - actions):
            self.match.undo()
        self._actions = actions

    def record(self) -> Data:
        """The finished deals, under a new seed, since the true one would give the cards to come.

        Their hands are then known, so they can no longer be taken back.
        """
        finished = len(self.match.deals)
        if not finished:
            raise Refusal("no deal is finished yet, and the one in play would show every hand")
        self._choices = [choice for choice in self._choices if choice[0] >= finished]
        record = self.match.to_dict()
        return record | {
            "seed": str(self._rng.getrandbits(64)),
            "deals": record["deals"][:finished],
        }

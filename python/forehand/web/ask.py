"""A position at a real table, as the person at seat 0 enters it a click at a time.

The page sends only the actions that were seen. The hidden ones are filled in here, and whatever
else `game.view` turns out to need is asked for when it does.
"""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from functools import partial
from typing import Any

import forehand as fh
from forehand._input.recall import missing_keyword, recall
from forehand.games._guide import Keyword, as_counted, guide_of

from . import limits
from .catalog import calls_of, rules_data
from .limits import Refusal
from .query import Data, Query, integer, read_game, words

_ASKER = 0
_HIDDEN = "?"
_HAND = Keyword("hand", "cards", "your cards as first dealt, with those you have since played.")
_RECEIVED = Keyword("received", "cards", "the cards that you were given.")
_SCORES = Keyword("scores", "number per team", "the match score as this deal began.")
_DEALS_LEFT = Keyword("deals_left", "number", "how many deals the match has after this one.")


class _Needed(Exception):
    """The position cannot be read any further without the keyword `name`."""

    def __init__(self, name: str) -> None:
        self.name = name


class Position:
    """`view` is as far as the query could be read. `needed` or `problem` says why no further."""

    def __init__(self, query: Query) -> None:
        self.game = read_game(query)
        guide, example = guide_of(self.game), self.game.deal(0).view(_ASKER).to_dict()
        seen = [each for each in guide.seen if each.name in example]  # Some need an option.
        self._keywords: tuple[Keyword, ...] = (_HAND, *seen, _RECEIVED, _SCORES, *guide.carried)
        if "target" not in self.game.options:
            self._keywords += (_DEALS_LEFT,)
        self._sizes = {each.name: 1 for each in self._keywords if each.kind == "card"}
        self._seen: Data = {}
        """What the query says that the asker has seen, which it may be too early to tell."""
        self._told: Data = {_HAND.name: None}
        """The keywords of `game.view` so far, apart from the actions."""
        self._actions: list[str] = []
        self._gifts: list[fh.Card] = []
        self.view: fh.View | None = None
        self.needed: str | None = None
        self.problem: str | None = None
        self.unused: list[str] = []
        try:
            self._read(query)
            self._follow([word for word in words(query.get("actions", "")) if word != _HIDDEN])
        except _Needed as needed:
            self.needed = needed.name
        except fh.ForehandError as error:
            self.problem = str(error)

    @property
    def is_complete(self) -> bool:
        return self.needed is None and self.problem is None

    def _read(self, query: Query) -> None:
        given = {
            each.name: _value(each, query[each.name], self.game)
            for each in self._keywords
            if each.name in query
        }
        self._gifts = given.pop(_RECEIVED.name, [])
        at_start = (_SCORES, *guide_of(self.game).carried)
        start = {each.name: given.pop(each.name) for each in at_start if each.name in given}
        if "scores" in start:
            start["scores"] = [as_counted(self.game, score) for score in start["scores"]]
        if "dealer" in query:
            start["dealer"] = integer("dealer", query["dealer"])
        self._told |= {**start, "deals_left": given.pop(_DEALS_LEFT.name, None)}
        self._sizes[_HAND.name] = len(self.game.deal(0, **start).dealt[_ASKER])
        if self._sizes[_HAND.name] == 0:
            given[_HAND.name] = []
        elif len(given.get(_HAND.name, ())) != self._sizes[_HAND.name]:
            given.pop(_HAND.name, None)
        self._seen = given
        # A card that is turned up at the start may decide whether the hand has been seen.
        self._told |= {k.name: given.get(k.name) for k in self._keywords if k.required_as}

    def _follow(self, seen_actions: list[str]) -> None:
        if len(seen_actions) > limits.ACTIONS:
            raise Refusal(f"a deal has at most {limits.ACTIONS} actions")
        waiting, view = deque(seen_actions), self._recall()
        while view.phase in ("call", "discard"):
            is_hidden, known = _after_next_discard(view)
            if not (is_hidden or waiting):
                break
            self._actions.append(_HIDDEN if is_hidden else waiting.popleft())
            self._pick_up([place for place in known if self._actions[place] == _HIDDEN])
            view = self._recall()
        self._actions += waiting
        # The rules never ask for some things, such as melds that may not have been shown.
        for name, value in self._seen.items():
            if self._told.get(name) is None:
                try:
                    self._view_after(self._actions, **{name: value})
                    self._told[name] = value
                except fh.DealError as error:
                    self.unused.append(str(error))
        with suppress(fh.DealError):  # This is what to show if the last action is refused.
            self.view = self._view_after(self._actions[:-1])
        self._recall()

    def _view_after(self, actions: list[str], **more: Any) -> fh.View:
        return self.game.view(_ASKER, actions=actions, **self._told | more)

    def _recall(self) -> fh.View:
        """The view after the actions so far. Each thing seen is told once the rules need it."""
        try:
            self.view = recall(partial(self._view_after, self._actions), self._told, self._seen)
        except fh.DealError as error:
            name = missing_keyword(error)
            if name is None or self._told.get(name) is not None:
                raise
            raise _Needed(name) from None
        return self.view

    def _pick_up(self, places: list[int]) -> None:
        """Writes in the gifts at `places`, which have just reached the hand."""
        if places:
            self._sizes[_RECEIVED.name] = len(places)
            if len(self._gifts) != len(places):
                raise _Needed(_RECEIVED.name)
            for place, card in zip(places, self._gifts, strict=True):
                self._actions[place] = str(card)

    def data(self) -> Data:
        keywords = [
            {"name": k.name, "kind": k.kind, "help": k.help, "size": self._sizes.get(k.name)}
            for k in self._keywords
            if k != _RECEIVED or k.name in self._sizes
        ]
        return {
            "rules": rules_data(self.game),
            "keywords": keywords,
            "table": self.view and self.view.table(),
            "needed": self.needed,
            "problem": self.problem,
            "unused": self.unused if self.is_complete else [],
            "choices": self._choices(self.view) if self.view and self.is_complete else [],
        }

    def _choices(self, view: fh.View) -> list[str]:
        """What the seat to act could be seen to do next."""
        if view.to_act in (None, _ASKER):
            return [str(action) for action in view.legal_actions()]
        if view.phase != "call":
            return [str(card) for card in view.possible(view.to_act or 0)]
        return [call for call in calls_of(self.game) if self._may_follow(call)]

    def _may_follow(self, call: str) -> bool:
        try:
            self._view_after([*self._actions, call])
        except fh.DealError as error:
            return error.missing is not None
        return True


def _after_next_discard(view: fh.View) -> tuple[bool, list[int]]:
    """Whether the next action is a hidden card, and the places of the known actions after it."""
    if view.phase != "discard":
        return False, []
    state = view.sample(0)
    state.apply(state.legal_actions()[0])
    is_hidden = view.to_act != _ASKER and state.table(None)["discards"][-1]["card"] is None
    history = state.view(_ASKER).history
    return is_hidden, [place for place, (_, action) in enumerate(history) if action is not None]


def _value(keyword: Keyword, text: str, game: fh.Game) -> Any:
    if keyword.kind in ("card", "cards"):
        return list(fh.parse_cards(text)) if text.strip() else []
    if keyword.kind in ("seat", "number"):
        return integer(keyword.name, text)
    numbers = [integer(keyword.name, word) for word in words(text)]
    if keyword.kind == "number per seat":
        return numbers
    if len(numbers) != len(set(game.teams)):
        raise Refusal(f"{keyword.name} must have {len(set(game.teams))} numbers, one for each side")
    return [numbers[team] for team in game.teams]

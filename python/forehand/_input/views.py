"""A view from what a player at a real table types, with what goes without saying put in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from forehand import Call, Card, CardSet, DealError, Game, ParseError, View
from forehand.games._guide import guide_of

from .actions import History, read_actions
from .hands import Hands, TypedHand, complete_hands
from .recall import missing_keyword, recall
from .seats import dealer_of


@dataclass(frozen=True)
class Reading:
    """A view, and what was assumed to make it."""

    view: View
    small_cards: CardSet
    """The cards that were taken for each `x`."""
    implied_passes: int = 0


def read_view(
    game: Game,
    seat: int,
    hand: TypedHand | None,
    actions: str,
    *,
    implies_passes: bool = False,
    **keywords: Any,
) -> Reading:
    """As `game.view`, for a seat that should be to act. The caller checks that it is.

    If the text does not lead to this seat's turn as it stands, then the `?` for others' discards
    may have been left out or, with `implies_passes`, the passes that open the first round. A
    keyword for a seat, such as the first leader, may be left out if only one seat would fit.
    """
    account = _Account(game, seat, hand, keywords)
    fallback: Reading | None = None
    try:
        fallback = account.read(actions)
    except (DealError, ParseError) as error:
        fault = error
    if "?" not in actions and not (fallback and fallback.view.to_act == seat):
        try:
            fallback = account.read(actions, adds_hidden=True)
        except (DealError, ParseError) as error:
            fault = error  # Without the unseen discards, the calls after them would be misread.
    if implies_passes and not (fallback and fallback.view.to_act == seat):
        fallback = next(account.with_passes(actions), fallback)
    if fallback is None:
        raise fault
    return fallback


@dataclass(frozen=True)
class _Account:
    """All that the player tells, apart from the actions."""

    game: Game
    seat: int
    hand: TypedHand | None
    keywords: Mapping[str, Any]

    def read(self, text: str, passes: int = 0, adds_hidden: bool = False) -> Reading:
        start = [Call("pass")] * passes
        actions = read_actions(text, self._view_after, start=start, adds_hidden=adds_hidden)
        try:
            return replace(self._reading(actions), implied_passes=passes)
        except DealError as error:
            name = missing_keyword(error)
            if name is None or name not in self._seen("seat"):
                raise
            in_turn = [
                each
                for each in self._with_each_seat(name, actions)
                if each.view.to_act == self.seat
            ]
            if len(in_turn) != 1:
                raise
            return in_turn[0]

    def with_passes(self, text: str) -> Iterator[Reading]:
        """The readings in which passes and then `text` bring this seat to its first call."""
        dealer = dealer_of(self.game, self.keywords.get("dealer"))
        earlier = (self.seat - dealer - 1) % self.game.players
        for passes in range(1, earlier + 1):
            with suppress(DealError, ParseError):
                view = (reading := self.read(text, passes)).view
                if (view.to_act, view.phase, len(view.history)) == (self.seat, "call", earlier):
                    yield reading

    def _with_each_seat(self, name: str, actions: History) -> Iterator[Reading]:
        for other in range(self.game.players):
            with suppress(DealError):
                yield replace(self, keywords={**self.keywords, name: other})._reading(actions)

    def _reading(self, actions: History) -> Reading:
        hand = self._hands(actions).get(self.seat)
        view = self.game.view(self.seat, hand, actions=actions, **self.keywords)
        return Reading(view, hand - self.hand.named if hand and self.hand else CardSet())

    def _hands(self, actions: History) -> Hands:
        shown: list[Card] = []
        for name in self._seen("card", "cards"):
            cards = self.keywords.get(name) or ()
            shown += [cards] if isinstance(cards, Card) else cards
        typed = {self.seat: self.hand} if self.hand else {}
        return complete_hands(self.game, typed, shown, actions, self._early_view)

    def _seen(self, *kinds: str) -> list[str]:
        """The names of the game's keywords for what a seat sees, of these kinds or else of all."""
        seen = guide_of(self.game).seen
        return [keyword.name for keyword in seen if keyword.kind in kinds or not kinds]

    def _view_after(self, actions: History) -> View:
        return self._early_view(self._hands(actions), actions)

    def _early_view(self, hands: Hands, actions: History) -> View:
        """The view part of the way through, which leaves out what the seat sees only later."""
        told: dict[str, Any] = {**self.keywords, "hand": hands.get(self.seat)}
        make = partial(self.game.view, self.seat, actions=actions)
        with suppress(DealError):
            return make(**told)
        return recall(make, told | dict.fromkeys(["hand", *self._seen()]), seen=told)

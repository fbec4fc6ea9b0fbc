"""A deal's calls and cards, typed on one line."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from forehand import Action, Call, DealError, IllegalActionError, ParseError, View
from forehand._parse import parse_history

from .calls import Turn, spelt_call

History: TypeAlias = "Sequence[Action | None]"
ViewAfter: TypeAlias = "Callable[[History], View]"
"""Some seat's view after the first actions of the deal. It raises an error if they cannot be."""

_MAX_WORDS = 1000
_LONGEST_CALL = 6  # In words, as in "pick it up and go alone".


def read_actions(
    text: str, view_after: ViewAfter, *, start: History = (), adds_hidden: bool = False
) -> list[Action | None]:
    """`start`, and then the calls and cards in `text`, with `None` for each `?`.

    With `adds_hidden`, the cards that others part with unseen are put in as `?` would be.
    """
    pieces = [piece.split() for piece in re.split("[,;]", text.replace("?", " ? "))]
    if sum(map(len, pieces)) > _MAX_WORDS:
        raise ParseError("there are more words than any deal has actions")
    reader = _Reader(view_after, start, adds_hidden)
    try:
        for words in pieces:
            reader.read(words)
        reader.add_hidden()
    except ParseError:
        # After a call that cannot be, there is no telling what a word means.
        if reader.first_fault:
            raise reader.first_fault from None
        raise
    return reader.actions


class _Reader:
    """Reads words as a call wherever a seat is to call, and otherwise as cards."""

    def __init__(self, view_after: ViewAfter, start: History, adds_hidden: bool) -> None:
        self.actions = list(start)
        self.first_fault: Exception | None = None
        self._view_after, self._adds_hidden = view_after, adds_hidden
        self._play_has_begun = False

    def read(self, words: list[str]) -> None:
        """Reads the words between two commas."""
        card_words: list[str] = []
        while words:
            if not card_words:
                self.add_hidden()
            action, length = (None, 1) if words[0] == "?" else self._call(card_words, words)
            if length:
                self.actions += [*parse_history(" ".join(card_words)), action]
                card_words.clear()
            else:
                card_words.append(words[0])
            words = words[length or 1 :]
        self.actions += parse_history(" ".join(card_words))

    def add_hidden(self) -> None:
        while self._adds_hidden and (view := self._view(self.actions)):
            if view.phase != "discard" or not self._view([*self.actions, None]):
                return
            self.actions.append(None)

    def _view(self, actions: History) -> View | None:
        """The view after `actions`, if they can be. No call comes once the play has begun."""
        if self._play_has_begun:
            return None
        try:
            view = self._view_after(actions)
        except (DealError, IllegalActionError) as error:
            if not actions or isinstance(actions[-1], Call):
                self.first_fault = self.first_fault or error
            return None
        self._play_has_begun = view.phase == "play"
        return view

    def _call(self, card_words: list[str], words: list[str]) -> tuple[Call | None, int]:
        """The call with which `words` begin, and how many of them it takes."""
        try:
            before = [*self.actions, *parse_history(" ".join(card_words))]
        except ParseError:
            return _call_out_of_turn(card_words, words)
        view = self._view(before)
        if view is None or view.phase != "call":
            return _call_out_of_turn(card_words, words)
        turn, lengths = Turn(view), range(min(len(words), _LONGEST_CALL), 1, -1)
        named = [(call, n) for n in lengths if (call := turn.named(" ".join(words[:n])))]
        try:
            named.append((turn.read(words[0]), 1))
        except ParseError as error:
            if not named:
                raise ParseError(f"action {len(before) + 1}: {error}") from None
        # The longest phrase that is legal or, for the rules to refuse, the longest of all.
        return min(named, key=lambda each: each[0] not in turn.legal)


def _call_out_of_turn(card_words: list[str], words: list[str]) -> tuple[Call | None, int]:
    """A call by its own name where none is due, so that the rules can say why it is wrong."""
    # A suit belongs to a card in "jack of hearts", and wherever it is a letter or a symbol.
    if (card_words and card_words[-1].lower() == "of") or len(words[0].rstrip("\ufe0e\ufe0f")) == 1:
        return None, 0
    if len(words) > 1 and (call := spelt_call(" ".join(words[:2]))):
        return call, 2
    call = spelt_call(words[0])
    return call, 1 if call else 0

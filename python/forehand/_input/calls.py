"""Calls in the words that players use, whose meaning depends on where the deal stands."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from forehand import Call, ParseError, View
from forehand._present.words import listing
from forehand._records.fields import show
from forehand.games._guide import guide_of

Named = TypeVar("Named", bound="Call | str")

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen"
)
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}
# Enough deals to give another seat the cards for any call that it is at all likely to make.
_SAMPLES = 100


class Turn:
    """A seat's turn to call, as any seat sees it."""

    def __init__(self, view: View) -> None:
        views = [view]
        if view.seat != view.to_act:  # Only a seat's own view has its legal actions.
            views = [deal.view() for deal in view.samples(_SAMPLES, seed=0)]
        self._view = views[0]
        legal = {action for each in views for action in each.legal_actions()}
        self.legal = [c for c in view.game.actions if c in legal and isinstance(c, Call)]

    def named(self, text: str) -> Call | None:
        """The call, legal or not, that whole words name. Of two, it is the legal one."""
        guide = guide_of(self._view.game)
        words = text.casefold().rstrip(".!").split()
        phrase = " ".join(_DIGITS.get(word, word) for word in words if word != "i")
        numbered = {str(n): call for n, call in guide.numbered_calls(self._view).items()}
        spoken = guide.spoken_calls(self._view).get(phrase.replace("-", " "))
        meanings = [spelt_call(phrase), numbered.get(phrase), spoken and Call(spoken)]
        calls = [call for call in meanings if isinstance(call, Call)]
        return min(calls, key=lambda call: call not in self.legal, default=None)

    def read(self, text: str) -> Call:
        """As `named`, but the first letters of a legal call will do."""
        call, fits = self.named(text), completions(text.lower(), self.legal)
        if call not in self.legal and len(fits) == 1:
            return fits[0]
        if call is None:
            raise self.unknown(text)
        return call

    def unknown(self, text: str) -> ParseError:
        calls = [str(call) for call in self.legal]
        sizes = [int(call[3:]) for call in calls if call.startswith("bid")]
        if len(sizes) > 3 and sizes[-1] - sizes[0] == len(sizes) - 1:
            first = calls.index(f"bid{sizes[0]}")
            calls[first : first + len(sizes)] = [f"bid{sizes[0]} to bid{sizes[-1]}"]
        return ParseError(
            f"{show(text)} is not a call here; seat {self._view.seat} may say "
            f"{listing(calls, 'or')}"
        )


def spelt_call(text: str) -> Call | None:
    """The call of any game that has this very name."""
    with suppress(ParseError):
        return Call(text)
    return None


def completions(start: str, names: Iterable[Named]) -> list[Named]:
    """The names that begin so, but not one that only adds a hyphen and a word to another."""
    fits = [name for name in names if start and str(name).startswith(start)]
    return [name for name in fits if not any(str(name).startswith(f"{other}-") for other in fits)]

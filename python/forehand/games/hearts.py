"""Hearts' options, facts and words."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from .._native import Card, CardSet, View, recall_view
from .._present.words import count
from .._values import Cards, Suit
from ._base import FROM_SPEC, Actions, TrickCards, define_presets
from ._guide import NUMBER, Deal, Guide, Keyword
from ._numbered import NumberedGame

_PASSED = 3
_DIRECTIONS = {"left": "to the left", "right": "to the right", "across": "across"}


@dataclass(frozen=True)
class HeartsFacts:
    """What everybody knows of a Hearts deal."""

    number: int
    """The deal's place in the cycle of passes, from 0."""
    passing_to: Literal["left", "right", "across"] | None
    hearts_broken: bool
    """Whether a heart has been played or, with `queen_breaks`, the queen of spades."""
    penalties: tuple[int, ...]
    """For each seat, what the hearts and the queen in its tricks count, as a positive number."""


class _HeartsGuide(Guide[HeartsFacts]):
    title = "Hearts"
    calls = {}
    seen = (Keyword("leader", "seat", "who led the first trick; by default, it is worked out."),)
    carried = (NUMBER,)
    has_declarer = False
    has_trumps = False
    counts_penalties = True
    solvable_cards = 42
    examples = {
        "play": "--preset omnibus",
        "advise": '--hand "2C 9C KC 4D 7D AD 3H JH QH AH 5S QS KS"',
    }

    def discard_verb(self, deal: Deal[HeartsFacts], place: int) -> str:
        return "give"

    def notes(self, deal: Deal[HeartsFacts]) -> list[str]:
        direction = deal.facts.passing_to
        verb = "passing" if deal.phase == "discard" else "passed"
        notes = [f"{verb} {_DIRECTIONS[direction]}" if direction else "no passing"]
        if deal.facts.hearts_broken and not deal.is_over:
            notes.append("hearts broken")
        return notes

    def takings(self, deal: Deal[HeartsFacts], seat: int) -> list[str]:
        if deal.is_over:
            return []
        penalty = deal.facts.penalties[seat]
        takings = [f"took {count(penalty, 'point')}"] if penalty else []
        cards = [card for trick in deal.tricks if trick.winner == seat for _, card in trick.plays]
        if deal.game.options["jack_bonus"] and "JD" in cards:
            takings.append("took J♦")
        return takings

    def question(self, view: View[HeartsFacts]) -> str | None:
        if view.phase != "discard" or view.facts.passing_to is None:
            return None
        given = len(view.history) % _PASSED
        cards = count(_PASSED - given, "more card" if given else "card")
        return f"Choose {cards} to pass {_DIRECTIONS[view.facts.passing_to]}."

    def key_cards(self, view: View[HeartsFacts]) -> Collection[Card]:
        return CardSet("AS KS QS JD" if view.game.options["jack_bonus"] else "AS KS QS")


@dataclass(frozen=True, kw_only=True)
class Hearts(NumberedGame[HeartsFacts]):
    """Hearts: three to five players avoid the hearts and the queen of spades."""

    name = "hearts"
    presets = define_presets(omnibus={"jack_bonus": 10})
    _facts = HeartsFacts
    _guide = _HeartsGuide()

    players: int = FROM_SPEC
    passing: bool = FROM_SPEC
    clean_first_trick: bool = FROM_SPEC
    break_hearts: bool = FROM_SPEC
    queen_breaks: bool = FROM_SPEC
    jack_bonus: int = FROM_SPEC
    moon: Literal["add", "subtract"] = FROM_SPEC
    target: int = FROM_SPEC

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
        number: int = 0,
        leader: int | None = None,
    ) -> View[HeartsFacts]:
        """As `Game.view`. `number` is the deal's place in a match, from 0.

        `leader` is the seat that leads the first trick. It is needed from the end of the passing
        until this seat has played, unless this seat has held the lowest club.
        """
        heard = {"leader": leader}
        return recall_view(
            self, seat, hand, dealer, actions, scores, deals_left, None, {}, heard, number
        )

    def legal_plays(
        self,
        hand: Cards,
        trick: TrickCards,
        trump: Suit | str | None = None,
        *,
        broken: bool = True,
    ) -> CardSet:
        """As `Game.legal_plays`, for any trick but the first. `broken` is about hearts."""
        return self._rules.legal_plays(hand, trick, trump, broken)

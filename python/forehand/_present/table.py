"""The one model of a table. Text, SVG and the terminal all draw from it.

A table that is made from a view holds nothing that the view's seat may not know.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from forehand import Action, Call, Card, CardSet, Game, Phase, State, Suit, Trick, View
from forehand.games._guide import guide_of

from .words import SYMBOLS


@dataclass(frozen=True)
class Seat:
    """One player's place at a table."""

    number: int
    hand: CardSet | None
    """The cards held now, or `None` if they are hidden, as a blind seat's own are."""
    hand_size: int | None
    """How many cards are held, or `None` if the viewer cannot tell."""
    sort: Callable[[CardSet], list[list[Card]]]
    """Sorts cards as this seat's player would. It is slow, and plain text has no use for it."""
    is_to_act: bool
    is_partner: bool
    """Whether this seat plays together with the one whose view this is."""
    roles: list[str]
    calls: list[str]
    melds: list[str]
    takings: list[str]
    tricks_won: int
    points: int
    """What the deal awarded, which is 0 until it is over."""
    score: int
    """The match score as the deal began."""

    @cached_property
    def suits(self) -> list[list[Card]]:
        """The hand as its player would sort it. It is empty if the hand is hidden."""
        return [] if self.hand is None else self.sort(self.hand)


@dataclass(frozen=True)
class Table:
    """All that there is to draw of a state or of a view."""

    game: Game
    title: str
    viewer: int | None
    """The seat whose view this is, or `None` if every hand is open."""
    phase: Phase
    verb: str
    """What the seat to act is to do, such as "call" or "give"."""
    to_act: int | None
    trump: Suit | None
    seats: list[Seat]
    notes: list[str]
    """Trump and whatever else everybody knows, in the game's own words."""
    facts: Mapping[str, object]
    before_play: tuple[tuple[int, Action | None], ...]
    """The calls and discards, with `None` for a hidden card."""
    tricks: tuple[Trick, ...]
    trick: tuple[tuple[int, Card], ...]
    seen_privately: Mapping[str, str]
    """Cards outside the hand that only the viewer has seen, by the game's name for them."""
    deals_left: int | None

    @property
    def is_over(self) -> bool:
        return self.to_act is None

    @property
    def has_scores(self) -> bool:
        return any(seat.score for seat in self.seats)


def table_of(deal: State | View) -> Table:
    if isinstance(deal, State):
        deal = deal.copy()  # Another thread may be playing on.
    view = deal if isinstance(deal, View) else None
    guide, facts, tricks = guide_of(deal.game), deal.facts, deal.tricks
    record = view.to_dict() if view else {}
    trump = [f"trump {SYMBOLS[deal.trump]} {deal.trump}"] if deal.trump else []
    return Table(
        game=deal.game,
        title=guide.title,
        viewer=view.seat if view else None,
        phase=deal.phase,
        verb=verb_of(deal),
        to_act=deal.to_act,
        trump=deal.trump,
        seats=_seats(deal, is_blind=view is not None and record["hand"] is None),
        notes=[*trump, *guide.notes(deal)],
        facts={field.name: getattr(facts, field.name) for field in fields(facts)},
        before_play=deal.history[: actions_before_play(deal)],
        tricks=tricks,
        trick=deal.trick,
        seen_privately=_seen_privately(view, record) | guide.put_away(view) if view else {},
        deals_left=view.deals_left if view else None,
    )


def verb_of(deal: State | View) -> str:
    """The phase, but with the game's own word for parting with a card."""
    if deal.phase != "discard":
        return str(deal.phase)
    return guide_of(deal.game).discard_verb(deal, len(deal.history))


def group_by_suit(game: Game, cards: Iterable[Card], trump: Suit | None) -> list[list[Card]]:
    """`game.arrange`, with a list for each suit, and one for jokers while there is no trump."""

    def suit_of(card: Card) -> Suit | None:
        return None if card.is_joker and trump is None else game.suit_of(card, trump)

    return [list(suit) for _, suit in groupby(game.arrange(cards, trump), suit_of)]


def actions_before_play(deal: State | View) -> int:
    """How many of the deal's actions are calls and discards."""
    played = sum(deal.tricks_won) * (deal.game.players - len(deal.sitting_out)) + len(deal.trick)
    return len(deal.history) - played


def _seats(deal: State | View, is_blind: bool) -> list[Seat]:
    game, guide = deal.game, guide_of(deal.game)
    numbers = range(game.players)
    if isinstance(deal, State):
        state, visible, partners, uncounted = deal, set(numbers), set(), set()
    else:
        # Any sample gives the sizes of the hands, apart from those that the game keeps secret.
        state, partners = deal.sample(0), set(deal.side(deal.seat)) - {deal.seat}
        visible = set() if is_blind else {deal.seat}
        uncounted = {seat for seat in numbers if guide.is_hand_size_secret(deal, seat)} - visible
    trump = guide.likely_trump(deal)
    calls = [(seat, str(action)) for seat, action in deal.history if isinstance(action, Call)]
    return [
        Seat(
            number=seat,
            hand=state.hand(seat) if seat in visible else None,
            hand_size=None if seat in uncounted else len(state.hand(seat)),
            sort=partial(group_by_suit, game, trump=trump),
            is_to_act=seat == deal.to_act,
            is_partner=seat in partners,
            roles=_roles(deal, seat),
            calls=[call for caller, call in calls if caller == seat],
            melds=guide.melds(deal, seat),
            takings=guide.takings(deal, seat),
            tricks_won=deal.tricks_won[seat],
            points=deal.points()[seat],
            score=deal.scores[seat],
        )
        for seat in numbers
    ]


def _roles(deal: State | View, seat: int) -> list[str]:
    roles = {
        "dealer": seat == deal.dealer,
        "declarer": seat == deal.declarer,
        "sits out": seat in deal.sitting_out,
    }
    return [role for role, holds in roles.items() if holds]


def _seen_privately(view: View, record: Mapping[str, Any]) -> dict[str, str]:
    names = (each.name for each in guide_of(view.game).seen if each.kind in ("card", "cards"))
    return {
        name: record[name] for name in names if record.get(name) and not hasattr(view.facts, name)
    }

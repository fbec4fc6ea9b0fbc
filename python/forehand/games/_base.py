"""What every game has."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, cmp_to_key, partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, SupportsIndex, TypeAlias, TypeVar

from .._native import Call, Card, CardSet, Match, Rules, State, View, option_specs, recall_view
from .._values import Action, Cards, Suit, plain_text, type_name
from ..errors import IllegalActionError, RulesError
from ._guide import Guide

if TYPE_CHECKING:
    from .._native import _Facts
else:
    # The stub gives this variable a default, so that a bare `Game` is a complete annotation. At run
    # time it has none, because `typing` allows one only from Python 3.13.
    _Facts = TypeVar("_Facts", covariant=True)

G = TypeVar("G", bound="Game")

Actions: TypeAlias = "str | Iterable[Action | str | SupportsIndex | None]"
Hands: TypeAlias = "Sequence[Cards | None]"
Stock: TypeAlias = "str | Sequence[Card | str | None]"
TrickCards: TypeAlias = "Cards | Iterable[tuple[int, Card]]"

# The order in which suits are held, with the colours taking turns.
_HELD_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)

FROM_SPEC: Any = object()
"""Stands for an option's default in a game's class, until the engine's spec replaces it."""


def define_presets(**presets: dict[str, Any]) -> Mapping[str, Mapping[str, Any]]:
    """A read-only table of each preset's options, by its name."""
    return MappingProxyType({name: MappingProxyType(options) for name, options in presets.items()})


def _plain(value: Any, default: object) -> object:
    """An option's value, which the engine has accepted, as a built-in type."""
    if value is None or isinstance(value, str):
        return plain_text(value)
    return bool(value) if isinstance(default, bool) else operator.index(value)


def unknown(kind: str, name: str, known: Collection[str]) -> RulesError:
    """The error for a name that is not among `known`, with the nearest that is."""
    from difflib import get_close_matches

    wanted = name[:40].lower()
    nearest = [each for each in known if len(wanted) > 2 and wanted.removesuffix("s") in each]
    nearest = get_close_matches(wanted, nearest or known, n=1, cutoff=0 if nearest else 0.5)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(known)}"
    return RulesError(f"there is no {kind} called {name[:40]!r}; {hint}")


def check_game(game: object) -> None:
    """Raises `TypeError` unless an argument called `game` is one."""
    if not isinstance(game, Game):
        raise TypeError(
            f"game must be a game such as forehand.{_example()}(), not {type_name(game)}"
        )


def _example() -> str:
    """The name of a game's class, for a message."""
    from . import GAMES  # The list imports this module.

    return next(iter(GAMES.values())).__name__


@dataclass(frozen=True, kw_only=True)
class Game(Generic[_Facts]):
    """A game under one choice of options, which are its fields."""

    name: ClassVar[str]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = define_presets()
    """The options of each well-known form of the game, by the name that `forehand.game` takes."""
    _facts: ClassVar[Callable[..., Any]]
    _guide: ClassVar[Guide[Any]]

    if TYPE_CHECKING:

        @property
        def _rules(self) -> Rules: ...

    def __init_subclass__(cls, **settings: Any) -> None:
        """Takes each option's default, limits and meaning from the engine."""
        super().__init_subclass__(**settings)
        if not any(value is FROM_SPEC for value in vars(cls).values()):
            return
        for name, default, limits, meaning in option_specs(cls.name):
            setattr(cls, name, field(default=default, metadata={"doc": meaning, "limits": limits}))

    def __new__(cls: type[G], /, *args: Any, **options: Any) -> G:
        if not hasattr(cls, "name"):
            raise TypeError(
                f"Game is only a base class: use one such as {_example()}, or game(name)"
            )
        known = [option.name for option in fields(cls)]
        for name in options:
            if name not in known:
                raise unknown(f"{cls.name} option", name, known)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        vars(self)["_rules"] = Rules(self.name, self.options)
        # An enum's member or a NumPy scalar is kept as the plain value that a record can hold.
        for option in fields(self):
            vars(self)[option.name] = _plain(getattr(self, option.name), option.default)

    def __reduce__(self) -> tuple[Callable[[], Game], tuple[()]]:
        return partial(type(self), **self.options), ()

    @property
    def options(self) -> dict[str, Any]:
        """Every option by name."""
        return {option.name: getattr(self, option.name) for option in fields(self)}

    @property
    def players(self) -> int:
        return len(self.teams)

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """A team number for each seat. A player alone is a team."""
        return self._rules.teams

    @cached_property
    def deck(self) -> CardSet:
        return self._rules.deck

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Every action: the cards, then the calls. An action's position here is its id."""
        return self._rules.actions

    @cached_property
    def tensor_layout(self) -> Mapping[str, slice]:
        """Where each named part lies in `view.tensor()`. For given options it never changes."""
        layout, start = {}, 0
        for name, length in self._rules.tensor_parts():
            layout[name] = slice(start, start := start + length)
        return MappingProxyType(layout)

    @cached_property
    def tensor_shape(self) -> tuple[int]:
        return (sum(length for _, length in self._rules.tensor_parts()),)

    def id(self, action: Action | str | SupportsIndex) -> int:
        """The id of an action, or `IllegalActionError` if this game has no such action."""
        return self._rules.id(action)

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Sequence[int] | None = None,
    ) -> State[_Facts]:
        """A new deal. Whatever `hands` and `stock` leave open is dealt from `seed` and `index`.

        The last seat deals by default. An impossible deal is a `DealError`.

        Where people play, leave `seed` out: one that can be guessed gives away every hand.
        """
        return self._rules.deal(self, seed, index, dealer, hands, stock, scores, None)

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        max_deals: int | None = None,
    ) -> Match[_Facts]:
        """A new match. Scores that the rules could not hold are a `DealError`.

        On a server, leave `seed` out. One that can be guessed, such as the time or a table's
        number, can be found from one player's hand, and gives away every card of the match.

        Pass `seat=` to `match.apply` too. Without it any player can move for the one whose turn
        it is, and the error for an illegal action lists that player's cards.
        """
        return self._rules.start_match(self, seed, dealer, scores, max_deals, None)

    def view(
        self,
        seat: int,
        hand: Cards | None,
        *,
        dealer: int | None = None,
        actions: Actions = "",
        scores: Sequence[int] | None = None,
        deals_left: int | None = None,
    ) -> View[_Facts]:
        """What `seat` knows at a real table, from its `hand` as dealt and the `actions` so far.

        A card that this seat has not seen, such as another's discard, is `?`. `hand` is `None`
        while the seat is blind. A history that no deal could fit is a `DealError`.
        """
        return recall_view(self, seat, hand, dealer, actions, scores, deals_left, None, {})

    def suit_of(self, card: Card | str, trump: Suit | str | None) -> Suit:
        """The suit that `card` follows as."""
        return self._rules.suit_of(card, trump)

    def legal_plays(self, hand: Cards, trick: TrickCards, trump: Suit | str | None) -> CardSet:
        """The cards of `hand` that may be played to `trick`, which is empty for a lead."""
        return self._rules.legal_plays(hand, trick, trump, True)

    def trick_winner(self, trick: TrickCards, trump: Suit | str | None) -> int:
        """The position in `trick` of its best card."""
        return self._rules.trick_winner(trick, trump)

    def describe(self, call: Call | str | SupportsIndex) -> str:
        """What a call means in this game, in words for the player who makes it.

        A card, or a call that these options do not allow, is an `IllegalActionError`.
        """
        action = self.actions[self.id(call)]
        if isinstance(action, Card):
            raise IllegalActionError(f"{action} is a card, and only calls have a description")
        return self._guide.meanings(self)[str(action)]

    def arrange(self, cards: Cards, trump: Suit | str | None) -> tuple[Card, ...]:
        """The cards as a player holds them: trumps first, and each suit from its best card down.

        A card goes with the suit that it follows as, and the suits' colours take turns. While
        there is no trump, the jokers come first.
        """
        if cards is None:
            raise TypeError("cards must be cards or their text, not None")
        self.suit_of(next(iter(self.deck)), trump)  # This refuses a bad trump even with no cards.
        first = 0 if trump is None else _HELD_SUITS.index(Suit(trump))
        suits: dict[Suit, list[Card]] = {
            suit: [] for suit in _HELD_SUITS[first:] + _HELD_SUITS[:first]
        }
        jokers: list[Card] = []
        for card in CardSet(cards):
            if card.is_joker and trump is None:
                self.suit_of(card, _HELD_SUITS[0])  # This refuses a joker that the deck lacks.
                jokers.insert(0, card)
            else:
                suits[self.suit_of(card, trump)].append(card)

        def compare(one: Card, other: Card) -> int:
            return -1 if self.trick_winner([one, other], trump) == 0 else 1

        best_first = cmp_to_key(compare)
        others = (card for suit in suits.values() for card in sorted(suit, key=best_first))
        return (*jokers, *others)

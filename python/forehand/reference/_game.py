"""What the games share: options, action ids, dealing and who takes a trick."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import Field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from forehand.errors import DealError, IllegalActionError

from ._cards import (
    RANKS,
    Action,
    Call,
    Card,
    Cards,
    CardSet,
    Suit,
    is_text,
    pack_order,
    read_action,
    read_card,
    read_cards,
    read_suit,
)
from ._checks import MAX_IN_DEAL, flag, integer, per_seat, text, unknown, within
from ._match import Match
from ._shuffle import MAX_SEED, draws, read_seed
from ._state import Deal, State

Hands = Iterable[Cards | None]
Stock = str | Iterable[str | None]
_G = TypeVar("_G", bound="Game")


def define_presets(**presets: dict[str, object]) -> Mapping[str, Mapping[str, object]]:
    """A read-only table of each preset's options, by its name."""
    return MappingProxyType({name: MappingProxyType(options) for name, options in presets.items()})


class Game(ABC):
    """A game and its options. Each subclass is a frozen dataclass with a field per option.

    An option that may be `None` gives its other type as `optional` in its field's metadata.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    name: ClassVar[str]
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = define_presets()
    players: int
    _hand_size: ClassVar[int]
    _state_type: ClassVar[type[State]]
    _match_type: ClassVar[type[Match]]

    def __new__(cls: type[_G], **options: object) -> _G:
        for name in options:
            if name not in (known := [field.name for field in fields(cls)]):
                raise unknown(f"{cls.name} option", name, known)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and "optional" in field.metadata:
                continue
            kind = field.metadata.get("optional", type(field.default))
            read = {bool: flag, int: integer, str: text}[kind]
            object.__setattr__(self, field.name, read(field.name, value))
        self._check_options()

    @abstractmethod
    def _check_options(self) -> None:
        """Refuses bad values; the types are already known to be right."""

    @property
    @abstractmethod
    def deck(self) -> CardSet:
        """The cards that the game is played with."""

    @abstractmethod
    def _calls(self) -> Iterable[Call]:
        """The calls that the options allow, in id order."""

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """A team number for each seat."""
        return tuple(seat % self._team_count() for seat in range(self.players))

    def _team_count(self) -> int:
        return self.players

    @cached_property
    def _cards(self) -> tuple[Card, ...]:
        return tuple(self.deck)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Every action, in id order."""
        return (*self._cards, *self._calls())

    @cached_property
    def _ids(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def id(self, action: str | int) -> int:
        """The position of an action in `actions`."""
        if not is_text(action):
            return within("an action's id", action, 0, len(self.actions) - 1, IllegalActionError)
        found = self._ids.get(read_action(action))
        if found is None:
            raise IllegalActionError(f"{action} is not an action of {self}")
        return found

    def deal(
        self,
        seed: int | None = None,
        *,
        index: int = 0,
        dealer: int | None = None,
        hands: Hands | None = None,
        stock: Stock | None = None,
        scores: Iterable[int] | None = None,
    ) -> State:
        """A new deal. Cards that `hands` and `stock` do not place are dealt at random."""
        return self._state_type(self, self._deal(seed, index, dealer, hands, stock, scores))

    def match(
        self,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        max_deals: int | None = None,
    ) -> Match:
        """A new match, or one resumed from `scores`."""
        return self._match_type(self, seed, dealer, scores, max_deals)

    def _seat(self, seat: int, name: str = "seat") -> int:
        return within(name, seat, 0, self.players - 1)

    def _dealer(self, dealer: int | None) -> int:
        return self.players - 1 if dealer is None else self._seat(dealer, "dealer")

    def _hand_sizes(self, dealer: int, number: int) -> list[int]:
        """How many cards each seat is dealt. `number` is 0 unless the game has a cycle of deals."""
        return [self._hand_size] * self.players

    def _deal(
        self,
        seed: int | None,
        index: int,
        dealer: int | None,
        hands: Hands | None,
        stock: Stock | None,
        scores: Iterable[int] | None,
        number: int = 0,
    ) -> Deal:
        seed, index = read_seed(seed), within("index", index, 0, MAX_SEED)
        dealer = self._dealer(dealer)
        scores = per_seat("scores", scores, self.teams, -MAX_IN_DEAL, MAX_IN_DEAL)
        sizes = self._hand_sizes(dealer, number)
        held = _given_hands(hands, sizes)
        stacked = _given_stock(stock, len(self._cards) - sum(sizes))
        rest = self._unplaced([card for pile in held + stacked for card in pile])

        # A place is the pile that its card joins: a hand, or one position in the stock.
        places = [
            hand for hand, size in zip(held, sizes, strict=True) for _ in range(len(hand), size)
        ]
        places += [pile for pile in stacked if not pile]
        for card, draw in zip(rest, draws(seed, index, len(rest)), strict=True):
            places.pop(draw).append(card)
        in_order = tuple(tuple(sorted(hand, key=pack_order)) for hand in held)
        return Deal(dealer, scores, in_order, tuple(card for (card,) in stacked))

    def _unplaced(self, placed: list[Card]) -> Sequence[Card]:
        if not placed:
            return self._cards
        for card in self._in_deck(placed):
            if placed.count(card) > 1:
                raise DealError(f"{card} is dealt twice")
        return [card for card in self._cards if card not in placed]

    def _in_deck(self, cards: list[Card]) -> list[Card]:
        for card in cards:
            if card not in self._ids:
                option = self._option_adding(card)
                hint = "" if option is None else f"; the option {option} adds it"
                raise DealError(f"{card} is not in the {len(self._cards)}-card deck{hint}")
        return cards

    def _option_adding(self, card: Card) -> str | None:
        """The option that puts this joker in the deck, if the card is one and the game has any."""
        return None

    def suit_of(self, card: str, trump: str | None) -> Suit:
        """The suit that a card follows as."""
        cards = self._in_deck([read_card(card)])
        return self._suit(cards[0], _read_trump(trump, cards))

    def legal_plays(self, hand: Cards, trick: Cards, trump: str | None) -> CardSet:
        """The cards of `hand` that may be played to `trick`."""
        held, played = self._in_deck(read_cards(hand)), self._read_trick(trick, to_come=1)
        suit = _read_trump(trump, held + played)
        if both := CardSet(set(held) & set(played)):
            raise DealError(f"{both} cannot be both in the hand and in the trick")
        return CardSet(self._follows(held, played, suit) if played else held)

    def trick_winner(self, trick: Cards, trump: str | None) -> int:
        """The position in `trick` of the card that wins it."""
        played = self._read_trick(trick, to_come=0)
        if not played:
            raise DealError("an empty trick has no winner")
        return played.index(self._best(played, _read_trump(trump, played)))

    def _read_trick(self, trick: Cards, to_come: int) -> list[Card]:
        played = self._in_deck(read_cards(trick))
        seats = sum(map(bool, self._hand_sizes(dealer=0, number=0)))
        if len(played) + to_come > seats:
            raise DealError(f"a trick has room for only {seats} cards")
        return played

    def _suit(self, card: Card, trump: Suit | None) -> Suit:
        return card.suit

    def _strength(self, card: Card, trump: Suit | None) -> int:
        """Orders the cards that follow as one suit."""
        return RANKS.index(card.rank)

    def _beats(self, card: Card, best: Card, trump: Suit | None) -> bool:
        suit = self._suit(card, trump)
        if suit is self._suit(best, trump):
            return self._strength(card, trump) > self._strength(best, trump)
        return suit is trump

    def _best(self, trick: Sequence[Card], trump: Suit | None) -> Card:
        best = trick[0]
        for card in trick[1:]:
            if self._beats(card, best, trump):
                best = card
        return best

    @abstractmethod
    def _follows(self, hand: list[Card], trick: Sequence[Card], trump: Suit | None) -> list[Card]:
        """The cards of `hand` that may be played once a card has been led."""


def of_suit(hand: list[Card], suit: Suit | None) -> list[Card]:
    return [card for card in hand if card.suit is suit]


def _read_trump(trump: str | None, cards: list[Card]) -> Suit | None:
    """The trump suit under which these cards are to be judged."""
    if trump is not None:
        return read_suit(trump)
    for card in cards:
        if card.is_joker:
            raise DealError(f"{card} is always a trump, so trump cannot be None")
    return None


def _given_hands(hands: Hands | None, sizes: list[int]) -> list[list[Card]]:
    if hands is None:
        return [[] for _ in sizes]
    if isinstance(hands, str):
        raise TypeError("hands must have one entry per seat, not be one text")
    held = [[] if hand is None else read_cards(hand) for hand in hands]
    if len(held) != len(sizes):
        raise DealError(f"hands needs {len(sizes)} entries, one per seat, not {len(held)}")
    for seat, size in enumerate(sizes):
        if len(held[seat]) > size:
            raise DealError(f"seat {seat} is dealt {size} cards, not {len(held[seat])}")
    return held


def _given_stock(stock: Stock | None, size: int) -> list[list[Card]]:
    """For each position in the stock, a list of its card or an empty one."""
    given = () if stock is None else read_cards(stock) if isinstance(stock, str) else stock
    piles = [[] if card is None else [read_card(card)] for card in given]
    if len(piles) > size:
        raise DealError(f"the stock has {size} cards, not {len(piles)}")
    return piles + [[] for _ in range(len(piles), size)]

"""Suits, cards and calls. Each is a `str`, so it equals its own text and hashes like it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from operator import attrgetter
from typing import TypeGuard

from forehand.errors import ParseError

RANKS = "23456789TJQKA"


class TextEnum(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Suit(TextEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Card(str):
    """One of the objects in `CARDS` and `JOKERS`. `order` is its place in a sorted pack.

    A joker's `rank` and `suit` are `None`, which only the games that have one need allow for.
    """

    rank: str
    suit: Suit
    order: int
    is_joker = False

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return read_card, (str(self),)


class Call(str):
    """Any action that is not a card."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Call('{self}')"


Action = Card | Call
Cards = str | Iterable[str]
pack_order = attrgetter("order")


class CardSet(frozenset[Card]):
    """A set of cards that iterates clubs, diamonds, hearts, spades (each low to high), jokers."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(sorted(super().__iter__(), key=pack_order))

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"


def _make_card(rank: str, suit: Suit) -> Card:
    made = Card(rank + suit.name[0])
    made.rank, made.suit = rank, suit
    made.order = list(Suit).index(suit) * len(RANKS) + RANKS.index(rank)
    return made


def _make_joker(name: str, order: int) -> Card:
    made = Card(name)
    vars(made).update(rank=None, suit=None, order=order, is_joker=True)
    return made


CARDS = {(rank, suit): _make_card(rank, suit) for suit in Suit for rank in RANKS}
LITTLE_JOKER, BIG_JOKER = _make_joker("LJ", len(CARDS)), _make_joker("BJ", len(CARDS) + 1)
JOKERS = {str(joker): joker for joker in (LITTLE_JOKER, BIG_JOKER)}
PASS = Call("pass")
BIDS = {number: Call(f"bid{number}") for number in range(19)}
BID_NUMBERS = {call: number for number, call in BIDS.items()}

_SUITS = {
    spelling: suit
    for suit, symbols in zip(Suit, ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True)
    for spelling in (suit.name, suit.name[0], *symbols)
}
# Every call of every game. A game's module adds its own with `define_call`.
_CALLS = {PASS, *BIDS.values()}

_NATIVE = ("forehand.Card", "forehand.Call")


def define_call(name: str) -> Call:
    """The call of that name, which can from now on be read from text."""
    _CALLS.add(Call(name))
    return Call(name)


def pack(lowest: str) -> CardSet:
    """Every card from that rank up to the ace."""
    ranks = RANKS[RANKS.index(lowest) :]
    return CardSet(card for card in CARDS.values() if card.rank in ranks)


def is_text(value: object) -> TypeGuard[str]:
    """Whether it is a `str`, or one of the other engine's cards and calls, which equal theirs."""
    kind = type(value)
    return isinstance(value, str) or f"{kind.__module__}.{kind.__name__}" in _NATIVE


def _tidy(text: object, kind: str) -> str:
    """Upper case, without the selector that turns a suit's symbol into an emoji."""
    if not is_text(text):
        raise TypeError(f"expected {kind} or its text, not {type(text).__name__}")
    return (text if isinstance(text, str) else str(text)).strip().upper().replace("\ufe0f", "")


def read_suit(text: str) -> Suit:
    suit = _SUITS.get(_tidy(text, "a suit"))
    if suit is None:
        raise ParseError(f"{text!r} is not a suit")
    return suit


def read_card(text: str) -> Card:
    if isinstance(text, Card):
        return text
    letters = _tidy(text, "a card").replace("10", "T")
    if letters in JOKERS:
        return JOKERS[letters]
    if len(letters) == 2:
        for rank, suit in (letters[0], letters[1]), (letters[1], letters[0]):
            if rank in RANKS and suit in _SUITS:
                return CARDS[rank, _SUITS[suit]]
    raise ParseError(f"{text!r} is not a card")


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_cards(cards: Cards) -> list[Card]:
    """The cards in the order given. None may come twice."""
    found = [read_card(each) for each in (words(cards) if isinstance(cards, str) else cards)]
    for card in found:
        if found.count(card) > 1:
            raise ParseError(f"{card} is given twice")
    return found


def read_action(text: str) -> Action:
    if isinstance(text, Card | Call):
        return text
    name = "-".join(_tidy(text, "an action").lower().split()).replace("bid-", "bid")
    if name in _CALLS:
        return Call(name)
    try:
        return read_card(text)
    except ParseError:
        raise ParseError(f"{text!r} is neither a card nor a call") from None

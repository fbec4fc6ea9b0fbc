"""Cards and numbers as people write them."""

from __future__ import annotations

from collections.abc import Iterable

from forehand._native import Card
from forehand._values import Action, Suit

SYMBOLS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.CLUBS: "♣", Suit.DIAMONDS: "♦"}


def rank(card: Card) -> str:
    """What is printed in a card's corner. A joker has its two letters."""
    return "10" if card.rank == "T" else str(card.rank or card)


def face(action: Action | None) -> str:
    """A card as `10♥`, a joker or a call as it is spelt, and a hidden card as `?`."""
    if isinstance(action, Card) and action.suit is not None:
        return rank(action) + SYMBOLS[action.suit]
    return "?" if action is None else str(action)


def count(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun, as in "1 trick" and "1,000 deals"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def percent(chance: float, places: int = 0) -> str:
    """A chance that is never rounded to impossible or to certain."""
    step = 0.1 ** (places + 2)
    if 0 < chance <= step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1 - 1e-9:
        return f">{1 - step:.{places}%}"
    return f"{chance:.{places}%}"


def signed(number: float, places: int = 0) -> str:
    """A number with its sign, which zero goes without."""
    text = f"{number:+,}" if isinstance(number, int) and not places else f"{number:+,.{places}f}"
    return text if text.strip("+-0.") else text[1:]

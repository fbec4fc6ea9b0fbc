"""Euchre Game Notation as it is written: its header, and a deal's fields and cards. No rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from forehand._native import Card, CardSet
from forehand.errors import RecordError

from . import fields as check
from .fields import at, show

FILE_TYPE = "Euchre Game Notation"
DISCARD_KEY = 16
"""The key of `callAnnotations` that the notation reserves for the discard."""
KEYS_PER_TRICK = 4
"""Each trick takes four keys of `playAnnotations`, however many seats play."""
MAX_PROSE = 100_000
_MAX_ENTRIES = 50

# Version 1.0 spelt its keys in snake case, and had other names for these.
_OLD_KEYS = {"callsannotations": "callannotations", "tricksannotations": "playannotations"}
_CALLS = {
    "pass": "pass",
    "p": "pass",
    "order": "order",
    "o": "order",
    "c": "clubs",
    "d": "diamonds",
    "h": "hearts",
    "s": "spades",
    "n": "notrump",
}
_SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
_CARD = re.compile(r"(10|[2-9NTJQKAX])([CDHSXTNG])")
_BIDDING = ("isAlone", "aloneDefender", "discard", "cardExchanges", "callAnnotations")
_PLAY = ("isAlone", "initialLead", "playAnnotations")


@dataclass(frozen=True)
class Exchange:
    """One entry of `cardExchanges`. `None` is for no seat: the kitty, or a sender left out."""

    sender: int | None
    receiver: int | None
    cards: list[str]


@dataclass(frozen=True)
class Deal:
    """A deal's fields, of the right types. Cards are still text: `R` and `L` depend on trump."""

    dealer: int
    upcard: str
    hands: list[list[str]]
    kitty: list[str]
    calls: list[str]
    alone: bool
    lone_defender: int | None
    discard: str
    exchanges: list[Exchange]
    leader: int | None
    tricks: list[list[str]]
    call_notes: list[tuple[int, str]]
    play_notes: list[tuple[int, str]]


def fold(key: str) -> str:
    """A key without the spelling that differs between versions."""
    folded = key.replace("_", "").lower()
    return _OLD_KEYS.get(folded, folded)


def section(
    value: object, required: Sequence[str], optional: Sequence[str], noun: str = "field"
) -> Mapping[str, object]:
    """An object with its keys respelt as listed, and without optional ones that are `null`."""
    spelling = {fold(key): key for key in (*required, *optional)}
    data: dict[str, object] = {}
    for written, entry in check.mapping(value, "it").items():
        key = spelling.get(fold(written), written)
        if key in data:
            raise RecordError(f"the {noun} {show(key)} is given twice")
        if entry is not None or key not in optional:
            data[key] = list(map(_whole, entry)) if isinstance(entry, list) else _whole(entry)
    check.check_keys(data, required, optional, noun)
    return data


def _whole(value: object) -> object:
    """JSON Schema, which defines the notation, counts 4.0 as an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def prose(value: object, name: str) -> str:
    """A name or comment. JSON can spell half a character, which could never be printed."""
    return check.text(value, name, MAX_PROSE).encode(errors="replace").decode()


def file_type(value: Mapping[str, object]) -> object:
    """What a file says that it is, or `None`."""
    return {fold(key): entry for key, entry in value.items()}.get("filetype")


def has_type(value: Mapping[str, object], wanted: str) -> bool:
    given = file_type(value)
    return isinstance(given, str) and given.strip().lower() == wanted.lower()


def read_header(value: Mapping[str, object], wanted: str, body: str) -> Mapping[str, object]:
    """A file's fields. The type and version come first, since a newer file may have others."""
    if not has_type(value, wanted):
        raise RecordError(f"fileType must be {wanted!r}, not {show(file_type(value))}")
    folded = {fold(key): entry for key, entry in value.items()}
    version = check.text(check.field(folded, "version"), "version")
    if version.strip().split(".")[0] != "1":
        raise RecordError(
            f"version {show(version)} is not 1.x, which this release reads; "
            "if it is newer, upgrade forehand"
        )
    return section(value, ("fileType", "version", "metadata", body), ("$schema",))


def place(noun: str, index: int, entry: object, key: str) -> str:
    """A deal or game as errors name it. A file's `key` counts from 0, and people from 1."""
    number = entry.get(key) if isinstance(entry, Mapping) else None
    return f"{noun} {index + 1}" + ("" if number is None else f" ({key} {show(number)})")


def read_deal(value: object, players: int) -> Deal:
    """Checks the shape of one entry of `deals`."""
    if isinstance(value, str):
        raise RecordError("forehand cannot read a condensed deal; expand the file to JSON first")
    deal = section(value, ("initialState", "phases"), ("dealNumber", "alternativeLines"))
    with at("initialState"):
        start = section(deal["initialState"], ("dealer", "upCard"), ("playerCards", "kitty"))
    bidding, play = _read_phases(deal["phases"])
    exchanges = check.sequence(bidding.get("cardExchanges", []), "cardExchanges", 4)
    hands = check.sequence(start.get("playerCards", []), "playerCards", players)
    tricks = [
        check.texts(trick, f"trick {number}", 4)
        for number, trick in enumerate(check.sequence(play.get("tricks", []), "tricks", 5), 1)
    ]
    while tricks and not tricks[-1]:
        tricks.pop()
    alone = [check.boolean(phase.get("isAlone", False), "isAlone") for phase in (bidding, play)]
    return Deal(
        dealer=_seat(start["dealer"], "dealer", players),
        upcard=check.text(start["upCard"], "upCard"),
        hands=[check.texts(hand, "a hand in playerCards", 6) for hand in hands],
        kitty=check.texts(start.get("kitty", []), "kitty", 22),
        calls=[_call(call) for call in check.texts(bidding.get("calls", []), "calls", 8)],
        alone=any(alone),
        lone_defender=_optional_seat(bidding, "aloneDefender", players),
        discard=check.text(bidding.get("discard", ""), "discard"),
        exchanges=[_read_exchange(entry, players) for entry in exchanges],
        leader=_optional_seat(play, "initialLead", players),
        tricks=tricks,
        call_notes=_read_notes(bidding, "callAnnotations"),
        play_notes=_read_notes(play, "playAnnotations"),
    )


def _read_phases(value: object) -> tuple[Mapping[str, object], Mapping[str, object]]:
    """The bidding and the play, each empty if the file stops before it."""
    layouts = (("EUCHRE_BIDDING", "calls", _BIDDING), ("TRICK_PLAY", "tricks", _PLAY))
    phases: list[Mapping[str, object]] = [{}, {}]
    for index, entry in enumerate(check.sequence(value, "phases", 2)):
        kind, actions, optional = layouts[index]
        with at(f"phase {index + 1}"):
            given = {fold(k): v for k, v in check.mapping(entry, "it").items()}.get("type")
            if not isinstance(given, str) or given.upper() != kind:
                raise RecordError(f"type must be {kind}, not {show(given)}")
            phases[index] = section(entry, ("type", actions), ("phaseNumber", *optional))
    return phases[0], phases[1]


def _read_exchange(value: object, players: int) -> Exchange:
    with at("cardExchanges"):
        entry = section(value, ("receiver", "cards"), ("sender",))
        numbers = [check.integer(entry.get(key, -1), key) for key in ("sender", "receiver")]
        sender, receiver = (number if 0 <= number < players else None for number in numbers)
        return Exchange(sender, receiver, check.texts(entry["cards"], "cards", 10))


def _seat(value: object, name: str, players: int) -> int:
    seat = check.integer(value, name)
    if not 0 <= seat < players:
        raise RecordError(f"{name} must be a seat from 0 to {players - 1}, not {seat}")
    return seat


def _optional_seat(phase: Mapping[str, object], name: str, players: int) -> int | None:
    value = check.integer(phase.get(name, -1), name)
    return None if value == -1 else _seat(value, name, players)


def _call(text: str) -> str:
    name = text.strip().lower()
    if name not in _CALLS:
        raise RecordError(f"cannot read the call {show(text)}; known: Pass, Order, c, d, h, s, n")
    return _CALLS[name]


def _read_notes(phase: Mapping[str, object], name: str) -> list[tuple[int, str]]:
    notes = []
    for key, texts in check.mapping(phase.get(name, {}), name).items():
        if not re.fullmatch("[0-9]{1,9}", key):
            raise RecordError(f"each key of {name} must be a position, not {show(key)}")
        for text in check.sequence(texts, f"each entry of {name}", _MAX_ENTRIES):
            notes.append((int(key), prose(text, f"each comment in {name}")))
    return sorted(notes, key=lambda note: note[0])


def candidates(text: str, deck: CardSet, trump: str | None) -> frozenset[Card]:
    """The cards that `text` could be: one, or several for `Jx`, `Xc`, `Xx` and empty text.

    `trump` is the letter of the suit that was made, if one was.
    """
    name = text.strip().upper() or "XX"
    if name == "B":
        if Card("BJ") not in deck:
            raise RecordError(f"{show(text)} is the joker, which needs joker in the ruleset")
        return frozenset([Card("BJ")])
    if name in ("R", "L"):
        if trump is None:
            raise RecordError(f"{show(text)} names a bower, but there is no trump")
        name = "J" + (trump if name == "R" else _SAME_COLOUR[trump])
    found = _CARD.fullmatch(name)
    if not found:
        raise RecordError(f"cannot read {show(text)} as a card")
    rank, suit = {"10": "T", "N": "9"}.get(found[1], found[1]), found[2]
    if suit in "TNG":
        raise RecordError(f"{show(text)} has a generic suit; forehand needs c, d, h or s")
    if "X" in (rank, suit):
        cards = [c for c in deck if rank in ("X", str(c)[0]) and suit in ("X", str(c)[1])]
    else:
        cards = [c for c in [Card(rank + suit)] if c in deck]
    if not cards:
        raise RecordError(f"{show(text)} is not in the deck of {len(deck)} cards (min_rank)")
    return frozenset(cards)


def known_card(text: str, deck: CardSet, trump: str | None) -> Card:
    """The card that `text` names, where a guess would change the game."""
    card, *others = candidates(text, deck, trump)
    if others:
        raise RecordError(f"the card must be known, and {show(text)} could be several")
    return card

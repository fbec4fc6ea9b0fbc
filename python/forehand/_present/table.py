"""How a player would see a deal: what the pictures and the command line share.

Like the command line, this rests on the public API alone.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cmp_to_key

from forehand import Action, Call, Card, Game, State, Suit, View

SYMBOLS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.CLUBS: "♣", Suit.DIAMONDS: "♦"}
"""In the order that suits are held, with the colours taking turns."""


def title(game: Game) -> str:
    return "Préférence" if game.name == "preference" else game.name.title()


def rank(card: Card) -> str:
    return "10" if card.rank == "T" else str(card.rank)


def face(action: Action | None) -> str:
    """A card as `10♥`, a call as it is spelt, and a hidden discard as `?`."""
    if isinstance(action, Card):
        return rank(action) + SYMBOLS[action.suit]
    return "?" if action is None else str(action)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def arrange(game: Game, cards: Iterable[Card], trump: Suit | None) -> list[list[Card]]:
    """The cards by the suit that they follow as, trumps first, each suit from its best card."""
    suits = list(SYMBOLS)
    first = suits.index(trump) if trump else 0
    groups: dict[Suit, list[Card]] = {suit: [] for suit in suits[first:] + suits[:first]}
    for card in cards:
        groups[game.suit_of(card, trump)].append(card)

    def compare(one: Card, other: Card) -> int:
        return 1 if game.trick_winner([one, other], trump) else -1

    return [sorted(group, key=cmp_to_key(compare)) for group in groups.values() if group]


def likely_trump(deal: State | View) -> Suit | None:
    """Trump or, in a first round of calls, the upcard's suit: what a player sorts a hand by."""
    upcard = getattr(deal.facts, "upcard", None)
    proposed = upcard and sum(action == "pass" for _, action in deal.history) < deal.game.players
    return deal.trump or (upcard.suit if upcard and proposed else None)


def calls(deal: State | View, seat: int) -> list[str]:
    return [str(act) for by, act in deal.history if by == seat and isinstance(act, Call)]


def roles(deal: State | View, seat: int) -> list[str]:
    held = {
        "dealer": seat == deal.dealer,
        "declarer": seat == deal.declarer,
        "sits out": seat in deal.sitting_out,
    }
    return [role for role, holds in held.items() if holds]


def notes(deal: State | View) -> list[str]:
    """Trump, and whatever else everybody at the table knows."""
    found = [f"trump {SYMBOLS[deal.trump]} {deal.trump}"] if deal.trump else []
    facts, name = deal.facts, deal.game.name
    if name in ("euchre", "klabberjass"):
        refused = likely_trump(deal) != facts.upcard.suit
        found.append(f"upcard {face(facts.upcard)}{' turned down' * refused}")
    if name == "preference" and facts.hand_game:
        found.append("hand game")
    elif name in ("pitch", "preference") and facts.bid:
        found.append(f"bid {facts.bid}")
    if name == "preference":
        locked = f", played for {facts.played_for}" if facts.played_for != facts.pot else ""
        found.append(f"pot {facts.pot}{locked}")
    if name == "spades":
        found.append("bags {} and {}".format(*facts.bags))
        found += ["spades broken"] * facts.broken
    if name == "klabberjass" and facts.bottom:
        found.append(f"bottom {face(facts.bottom)}")
    return found


def melds(deal: State | View, seat: int) -> list[str]:
    """The runs and the bela that a seat has shown."""
    if deal.game.name != "klabberjass":
        return []
    runs = [f"run {' '.join(map(face, run))}" for run in deal.facts.runs[seat]]
    return runs + ["bela"] * (deal.facts.bela == seat)

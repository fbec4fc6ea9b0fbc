"""Deals in words. Cards are written with suit symbols, which the screen replaces if it must."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import forehand as fh
from forehand._present.table import group_by_suit, verb_of
from forehand._present.words import face, listing
from forehand.games._guide import as_counted, guide_of

from ._options import changed_rules

Deal = fh.State | fh.View
Names = Sequence[str]


def seat_names(game: fh.Game) -> list[str]:
    return [f"Seat {seat}" for seat in range(game.players)]


def game_title(game: fh.Game) -> str:
    rules = changed_rules(game)
    title = guide_of(game).title
    return f"{title} ({', '.join(rules)})" if rules else title


def teams(game: fh.Game) -> list[list[int]]:
    """The seats of each team."""
    seats = range(game.players)
    return [[s for s in seats if game.teams[s] == team] for team in sorted(set(game.teams))]


def has_calls(game: fh.Game) -> bool:
    return len(game.actions) > len(game.deck)


def who(seats: Iterable[int], names: Names) -> str:
    seats = list(seats)
    if len(seats) > 1 and all(names[seat] == f"Seat {seat}" for seat in seats):
        return f"Seats {listing(map(str, seats))}"
    return listing(names[seat] for seat in seats)


def standings(game: fh.Game, scores: Sequence[int], names: Names) -> list[str]:
    counted = [as_counted(game, score) for score in scores]
    return commas([f"{who(team, names)}: {counted[team[0]]:,}" for team in teams(game)], end=".")


def hand_text(
    game: fh.Game, cards: Iterable[fh.Card], trump: fh.Suit | None, starred: Iterable[fh.Card] = ()
) -> str:
    return suits_text(group_by_suit(game, cards, trump), starred)


def suits_text(suits: Iterable[Iterable[fh.Card]], starred: Iterable[fh.Card] = ()) -> str:
    marked = set(starred)
    words = ([star(face(card), card in marked) for card in suit] for suit in suits)
    return "   ".join(" ".join(suit) for suit in words)


def small_cards_note(cards: Sequence[fh.Card]) -> str:
    start = "The x was" if len(cards) == 1 else "The x's were"
    return f"{start} taken to be {listing(map(face, cards))}."


def star(text: str, is_starred: bool) -> str:
    return f"{text}*" if is_starred else text


def marked_face(game: fh.Game, card: fh.Card, trump: fh.Suit | None) -> str:
    """A card, which is said to be a trump if it is one and does not look it."""
    is_odd = trump is not None and card.suit != trump == game.suit_of(card, trump)
    return f"{face(card)} (trump)" if is_odd else face(card)


def play_series(
    game: fh.Game, plays: Iterable[tuple[int, fh.Card]], trump: fh.Suit | None, names: Names
) -> list[str]:
    return commas([f"{names[seat]} {marked_face(game, card, trump)}" for seat, card in plays])


def commas(items: Sequence[str], end: str = "") -> list[str]:
    return [f"{item}," for item in items[:-1]] + [items[-1] + end]


def trick_series(
    game: fh.Game, number: int, trick: fh.Trick, trump: fh.Suit | None, names: Names
) -> list[str]:
    *plays, last = play_series(game, trick.plays, trump, names)
    return [f"Trick {number}:", *plays, f"{last};", f"won by {names[trick.winner]}"]


def stage(deal: Deal) -> str:
    """Where the deal stands, as in "trick 3"."""
    return f"trick {len(deal.tricks) + 1}" if deal.phase == "play" else verb_of(deal)

"""Deals in words. Cards are written with suit symbols, which the screen replaces if it must."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import forehand as fh
from forehand._present.table import arrange, face, title

from ._options import changed_rules

Deal = fh.State | fh.View
Names = Sequence[str]


def seat_names(game: fh.Game) -> list[str]:
    return [f"Seat {seat}" for seat in range(game.players)]


def game_title(game: fh.Game) -> str:
    rules = changed_rules(game)
    return title(game) + (f" ({', '.join(rules)})" if rules else "")


def listing(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def signed(number: float, places: int = 0) -> str:
    text = f"{number:+,}" if isinstance(number, int) and not places else f"{number:+,.{places}f}"
    return text if text.strip("+-0.") else text[1:]


def teams(game: fh.Game) -> list[list[int]]:
    """The seats of each team."""
    seats = range(game.players)
    return [[s for s in seats if game.teams[s] == team] for team in sorted(set(game.teams))]


def who(seats: Iterable[int], names: Names) -> str:
    seats = list(seats)
    if len(seats) > 1 and all(names[seat] == f"Seat {seat}" for seat in seats):
        return f"Seats {listing(map(str, seats))}"
    return listing(names[seat] for seat in seats)


def standings(game: fh.Game, scores: Sequence[int], names: Names) -> list[str]:
    return commas([f"{who(team, names)}: {scores[team[0]]:,}" for team in teams(game)], end=".")


def hand_text(
    game: fh.Game, cards: Iterable[fh.Card], trump: fh.Suit | None, starred: Iterable[fh.Card] = ()
) -> str:
    marked = set(starred)
    suits = arrange(game, cards, trump)
    return "   ".join(" ".join(face(c) + "*" * (c in marked) for c in suit) for suit in suits)


def turns(plays: Iterable[tuple[int, fh.Action | None]], names: Names) -> str:
    return ", ".join(f"{names[seat]} {face(action)}" for seat, action in plays)


def commas(items: Sequence[str], end: str = "") -> list[str]:
    return [f"{item}," for item in items[:-1]] + [items[-1] + end]


def trick_series(number: int, trick: fh.Trick, names: Names) -> list[str]:
    plays = commas([turns([play], names) for play in trick.plays], end=";")
    return [f"Trick {number}:", *plays, f"won by {names[trick.winner]}"]


def before_play(deal: Deal) -> int:
    """How many of the deal's actions are calls and discards."""
    played = sum(len(trick.plays) for trick in deal.tricks) + len(deal.trick)
    return len(deal.history) - played


def stage(deal: Deal) -> str:
    """Where the deal stands, as in "trick 3"."""
    return f"trick {len(deal.tricks) + 1}" if deal.phase == "play" else str(deal.phase)

"""Cards, sets, states and views as SVG.

Suits are drawn as shapes, so no font need have them. A picture has no ids and no style sheet,
which would clash with those of the other pictures in a notebook.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import groupby
from textwrap import wrap

from forehand import Card, CardSet, State, Suit, View
from forehand.games._guide import as_counted

from .table import Seat, Table, table_of
from .words import count, rank

_CARD_WIDTH, _CARD_HEIGHT = 44, 60
_STEP, _BACK_STEP, _SUIT_GAP = 24, 12, 8
MARGIN, _LABEL_WIDTH, _ROW, _LINE = 14, 190, 70, 16
_COLUMN = _CARD_WIDTH + 26
_LABEL_LETTERS = 28
_FELT, PALE, GOLD = "#1d5c3f", "#c5e0d1", "#ffd75e"

# Each is centred on the origin, in a square of side 20.
_PIPS = {
    Suit.HEARTS: "M0 9C-4 4-9 0-9-4.5A4.5 4.5 0 0 1 0-4.5A4.5 4.5 0 0 1 9-4.5C9 0 4 4 0 9Z",
    Suit.DIAMONDS: "M0-10L7.5 0L0 10L-7.5 0Z",
    Suit.SPADES: "M0-10C-4-5-9-2-9 2A4.2 4.2 0 0 0-1 4L-3 10H3L1 4A4.2 4.2 0 0 0 9 2C9-2 4-5 0-10Z",
    Suit.CLUBS: "M-3-2A4.4 4.4 0 1 1 3-2A4.4 4.4 0 1 1 1 4L3 10H-3L-1 4A4.4 4.4 0 1 1-3-2Z",
}
_STAR = "M0-10L2.4-3.2L9.5-3.1L3.8 1.2L5.9 8.1L0 4L-5.9 8.1L-3.8 1.2L-9.5-3.1L-2.4-3.2Z"


class Canvas:
    """Shapes, and how far to the right they reach."""

    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.right = 0

    def text(self, x: int, y: int, words: str, size: int = 12, colour: str = PALE) -> None:
        bold = ' font-weight="bold"' if size > 12 else ""
        self.shapes.append(
            f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{bold}>{escape(words)}</text>'
        )
        # Text cannot be measured here, so allow for a wide font.
        self.right = max(self.right, x + round(len(words) * size * (0.66 if bold else 0.56)))

    def box(
        self, x: float, y: float, width: float, height: float, colour: str, title: str = ""
    ) -> None:
        tip = f"<title>{escape(title)}</title>" if title else ""
        self.shapes.append(
            f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{colour}">{tip}</rect>'
        )
        self.right = max(self.right, round(x + width))

    def card(self, x: int, y: int, card: Card | None) -> None:
        """A card's face or, for `None`, a back."""
        self.right = max(self.right, x + _CARD_WIDTH)
        outline = f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5"'
        if card is None:
            body = f'{outline} fill="#34549c" stroke="#e8ecf5"/>'
        else:
            is_red = card.suit in (Suit.HEARTS, Suit.DIAMONDS) or card == "BJ"
            ink = "#c62828" if is_red else "#1b1b1b"
            shape = _STAR if card.suit is None else _PIPS[card.suit]
            pip = f'<path d="{shape}" fill="{ink}" transform="translate'
            body = (
                f'<title>{card}</title>{outline} fill="#fff" stroke="#777"/>'
                f'<text x="12" y="17" font-size="14" font-weight="bold" text-anchor="middle" '
                f'fill="{ink}">{rank(card)}</text>'
                f'{pip}(12 29) scale(.7)"/>{pip}(32 46) scale(.85)"/>'
            )
        self.shapes.append(f'<g transform="translate({x} {y})">{body}</g>')

    def fan(self, x: int, y: int, groups: Iterable[Iterable[Card | None]]) -> None:
        for group in groups:
            for card in group:
                self.card(x, y, card)
                x += _BACK_STEP if card is None else _STEP
            x += _CARD_WIDTH - _STEP + _SUIT_GAP

    def svg(self, height: int, margin: int, label: str, felt: bool = False) -> str:
        width = self.right + margin
        ground = f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>' if felt else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}" '
            f'font-family="Helvetica, Arial, sans-serif">{ground}{"".join(self.shapes)}</svg>'
        )


def card_picture(card: Card) -> str:
    canvas = Canvas()
    canvas.card(1, 1, card)
    return canvas.svg(_CARD_HEIGHT + 2, 1, str(card))


def card_set_picture(cards: CardSet) -> str:
    """In the set's own order: on one line or, if it is more than a hand, a line for each suit."""
    canvas = Canvas()
    suits = [list(suit) for _, suit in groupby(cards, lambda card: card.suit)]
    lines = [[suit] for suit in suits] if len(cards) > 13 else [suits]
    for number, line in enumerate(lines):
        canvas.fan(1, 1 + number * (_CARD_HEIGHT + 4), line)
    if not cards:
        canvas.text(1, 35, "no cards", colour="#777")
    return canvas.svg(len(lines) * (_CARD_HEIGHT + 4) - 2, 1, str(cards) or "no cards")


def state_picture(state: State) -> str:
    return _table_picture(table_of(state))


def view_picture(view: View) -> str:
    return _table_picture(table_of(view))


def _table_picture(table: Table) -> str:
    """A row for each seat: who it is, its cards in the last trick and in this one, and its hand."""
    heading = table.title
    if table.viewer is not None:
        heading += f", as seat {table.viewer} sees it"
    canvas = Canvas()
    canvas.text(MARGIN, 26, heading, 16, "#fff")
    canvas.text(MARGIN, 45, " · ".join(table.notes))
    last_trick = table.tricks[-1].plays if table.tricks else ()
    tricks = {"last trick": last_trick, "this trick": table.trick}
    columns = {name: dict(plays) for name, plays in tricks.items() if plays}
    left = MARGIN + _LABEL_WIDTH
    hands_left = left + len(columns) * _COLUMN + 10 if columns else left
    y = 76 if columns else 58
    for place, name in enumerate(columns):
        canvas.text(left + place * _COLUMN - 4, y - 8, name, 11)
    for seat in table.seats:
        if seat.is_to_act:
            canvas.text(MARGIN, y + 14, f"Seat {seat.number}, to {table.verb}", 14, GOLD)
        else:
            canvas.text(MARGIN, y + 14, f"Seat {seat.number}", 14, "#fff")
        lines = _label(table, seat)
        for number, line in enumerate(lines, 1):
            canvas.text(MARGIN, y + 14 + number * _LINE, line)
        for place, plays in enumerate(columns.values()):
            if seat.number in plays:
                canvas.card(left + place * _COLUMN, y, plays[seat.number])
        if seat.hand_size is None:
            canvas.text(hands_left, y + _CARD_HEIGHT // 2 + 4, "an unknown number of cards")
        elif seat.hand is None:
            canvas.fan(hands_left, y, [[None] * seat.hand_size])
        else:
            canvas.fan(hands_left, y, seat.suits)
        y += max(_ROW, (len(lines) + 1) * _LINE + 14)
    return canvas.svg(y + 4, MARGIN, heading, felt=True)


def _label(table: Table, seat: Seat) -> list[str]:
    """The lines of text under a seat's name."""
    tricks = [count(seat.tricks_won, "trick")] if table.tricks else []
    calls = [f"said {', '.join(seat.calls)}"] if seat.calls else []
    points = [count(as_counted(table.game, seat.points), "point")] if table.is_over else []
    if table.has_scores:
        points.append(f"match score {as_counted(table.game, seat.score):,}")
    lines = [seat.roles + tricks, calls, seat.melds + seat.takings, points]
    return [part for line in lines for part in wrap(", ".join(line), _LABEL_LETTERS)]

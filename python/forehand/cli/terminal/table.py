"""The table as one seat sees it. Only a view comes here, so no hidden card can be shown."""

from __future__ import annotations

import forehand as fh
from forehand._present.table import Seat, table_of
from forehand.cli._screen import Screen
from forehand.cli._words import Names, has_calls, marked_face, suits_text
from forehand.games._guide import as_counted


def show_table(screen: Screen, view: fh.View, names: Names) -> None:
    table = table_of(view)
    seats = table.seats
    columns = {
        "": [f"{'>' if seat.is_to_act else ' '} {names[seat.number]}" for seat in seats],
        ">Score": [f"{as_counted(view.game, seat.score):,}" for seat in seats],
    }
    if has_calls(view.game):
        columns["Said"] = [" ".join(seat.calls[-2:]) for seat in seats]
    if table.phase == "play":
        columns[">Tricks"] = [str(seat.tricks_won) for seat in seats]
        played = {seat: marked_face(view.game, card, table.trump) for seat, card in table.trick}
        if table.trick:
            played[table.trick[0][0]] += " led"
        columns["Played"] = [played.get(seat.number, "") for seat in seats]
    columns[" "] = [_remarks(seat) for seat in seats]
    screen.panel(" · ".join(table.notes), list(columns), zip(*columns.values(), strict=True))
    own = seats[view.seat]
    hand = "not seen yet" if own.hand is None else suits_text(own.suits)
    screen.say(f"Your hand: {hand}", "bold")


def _remarks(seat: Seat) -> str:
    partner = ["partner"] if seat.is_partner else []
    return ", ".join(partner + seat.roles + seat.melds + seat.takings)

"""The table as one seat sees it. Only a view comes here, so no hidden card can be shown."""

from __future__ import annotations

import forehand as fh
from forehand._present.table import calls, face, likely_trump, melds, notes, roles
from forehand.cli._screen import Screen
from forehand.cli._words import Names, hand_text


def show_table(screen: Screen, view: fh.View, names: Names) -> None:
    game, seats = view.game, range(view.game.players)
    columns = {
        "": [f"{'>' if seat == view.to_act else ' '} {names[seat]}" for seat in seats],
        ">Score": [f"{score:,}" for score in view.scores],
        "Said": [" ".join(calls(view, seat)[-2:]) for seat in seats],
    }
    if view.phase == "play":
        columns[">Tricks"] = [str(tricks) for tricks in view.tricks_won]
        played = {
            seat: face(card) + " led" * (place == 0)
            for place, (seat, card) in enumerate(view.trick)
        }
        columns["Played"] = [played.get(seat, "") for seat in seats]
    columns[" "] = [
        ", ".join(
            ["partner"] * (seat != view.seat and seat in view.side(view.seat))
            + roles(view, seat)
            + melds(view, seat)
        )
        for seat in seats
    ]
    screen.panel(" · ".join(notes(view)), list(columns), zip(*columns.values(), strict=True))
    screen.say(f"Your hand: {hand_text(game, view.hand, likely_trump(view))}", "bold")

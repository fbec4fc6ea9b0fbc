"""A finished deal's score, with a row for each team."""

from __future__ import annotations

from forehand._present.words import signed
from forehand.games._guide import as_counted, guide_of

from ._screen import Screen
from ._words import Deal, Names, teams, who


def score_rows(deal: Deal) -> list[tuple[list[int], int, str]]:
    """The seats of each team, its points, and its lines of `deal.explain()` as one text."""
    guide, lines, rows = guide_of(deal.game), deal.explain(), []
    for team in teams(deal.game):
        texts = [
            line.text if _is_thrown_in(deal) else guide.score_text(deal, line)
            for line in lines
            if team[0] in line.seats
        ]
        rows.append((team, deal.points()[team[0]], "; ".join(texts)))
    return rows


def show_score(screen: Screen, deal: Deal, names: Names) -> None:
    if _is_thrown_in(deal):
        screen.say("The deal is thrown in, and nobody scores.")
        return
    rows = [
        (who(team, names), signed(as_counted(deal.game, points)), why)
        for team, points, why in score_rows(deal)
    ]
    screen.table(["", ">", ""], rows)


def _is_thrown_in(deal: Deal) -> bool:
    """Whether a finished deal ended with no contract. One with no trump may still be played."""
    return deal.declarer is None and not deal.tricks

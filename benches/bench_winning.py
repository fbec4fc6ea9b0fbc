"""How true the chances of winning between deals are when `Network` plays, in many quick matches."""

from __future__ import annotations

from collections.abc import Iterator

import forehand as fh
from bench_calibration import PAGE, TENTHS, table, tenth_cell
from forecasts import SEED, share_of_win
from forehand.bots import Network
from reliability import Cases
from timing import title

MATCHES = 4000


def chances_between_deals(match: fh.Match) -> Iterator[tuple[int, float]]:
    """Plays `match` out. Advice on a deal's last action gives that seat's chance by the table."""
    bot = Network(seed=1)
    while not match.is_over:
        deal = match.snapshot()
        while not deal.is_over:
            view = match.view()
            action = bot(view)
            match.apply(action)
            deal.apply(action)
        if not match.is_over:
            estimates = fh.advise(view, seed=1, effort=1e-4, goal="match")
            yield view.seat, next(each.win_chance for each in estimates if each.action == action)


def cases_of(game: fh.Game) -> Cases:
    rows = []
    for number in range(MATCHES):
        match = game.match(SEED + number)
        chances = list(chances_between_deals(match))
        rows += [(chance, share_of_win(match, seat), number) for seat, chance in chances]
    return Cases.of(rows)


def test_the_chance_of_winning_between_deals(block):
    rows = [(title(name), *map(tenth_cell, cases_of(fh.game(name)).tenths())) for name in fh.GAMES]
    block(PAGE, "between-deals", table(("Game", *TENTHS), rows))

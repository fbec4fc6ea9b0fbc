"""`forehand simulate`."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from forehand._present.words import count, signed
from forehand.cli._games import examples
from forehand.cli._options import (
    GameName,
    Json,
    Preset,
    Rules,
    Seed,
    Threads,
    about,
    check_range,
    option,
    read_game,
    some_seed,
)
from forehand.cli._screen import Screen, bar, print_json, progress
from forehand.cli._totals import MAX_DEALS, Totals, share
from forehand.cli._words import game_title
from forehand.games._guide import as_counted

EXAMPLES = examples("simulate")
_MOST_BARS = 16


def command(
    name: GameName,
    deals: Annotated[int, option("N", "How many deals to play.", "--deals", "-n")] = 1_000_000,
    preset: Preset = None,
    rules: Rules = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Play many deals at random, and draw the spread of results."""
    game, seed = read_game(name, preset, rules), some_seed(seed)
    check_range("--deals", deals, 1, MAX_DEALS)
    with progress("Playing", deals) as report:
        totals = Totals(game, deals, seed, threads, report)
    if as_json:
        print_json(about(game) | {"seed": seed} | totals.to_dict())
        return

    screen = Screen()
    played = f"{count(deals, 'deal')} of random play in {totals.seconds:.3f} s"
    screen.say(f"{game_title(game)}: {played}, seed {seed}", "bold")
    screen.say(totals.summary())
    screen.say()
    columns = ["Seat", ">Mean points", ">Mean tricks"]
    if totals.has_declarer:
        columns.append(">Declarer")
    seats = zip(totals.mean_points, totals.mean_tricks, totals.declared, strict=True)
    rows = [
        (
            f"{seat} (dealer)" if seat == game.players - 1 else str(seat),
            signed(as_counted(game, points), 3),
            f"{tricks:.3f}",
            share(declared),
        )[: len(columns)]
        for seat, (points, tricks, declared) in enumerate(seats)
    ]
    screen.table(columns, rows)
    if totals.histogram:
        screen.say()
        bins = _bins(Counter({as_counted(game, p): n for p, n in totals.histogram.items()}))
        total, most = totals.histogram.total(), max(bins.values())
        scorer = "Declarer's" if totals.has_declarer else "Seat 0's"
        bars = [(at, share(n / total), bar(n / most, 40) if n else "") for at, n in bins.items()]
        screen.table([f">{scorer} points", ">Deals", ""], bars)


def _bins(histogram: Counter[int]) -> dict[str, int]:
    """A bin for each result if they are few, and otherwise bins of one round width."""
    if len(histogram) <= _MOST_BARS:
        return {signed(points): histogram[points] for points in sorted(histogram)}
    low, high = min(histogram), max(histogram)
    widths = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BARS)
    return {
        f"{start:,} to {start + width - 1:,}": sum(
            n for points, n in histogram.items() if start <= points < start + width
        )
        for start in range(low // width * width, high + 1, width)
    }

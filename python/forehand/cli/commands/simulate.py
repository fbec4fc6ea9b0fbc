"""`forehand simulate`."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from forehand._present.table import count
from forehand.cli._options import (
    GameName,
    Json,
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
from forehand.cli._totals import MAX_DEALS, Tally, share
from forehand.cli._words import game_title, signed

EXAMPLES = (
    "simulate euchre --deals 100000 --seed 7",
    "simulate pitch --rule players=2 --rule low_to=taker --json",
)
_MOST_BARS = 16


def command(
    name: GameName,
    deals: Annotated[int, option("N", "How many deals to play.", "--deals", "-n")] = 1_000_000,
    rules: Rules = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Play many deals at random, and draw the spread of results."""
    game, seed = read_game(name, rules), some_seed(seed)
    check_range("--deals", deals, 1, MAX_DEALS)
    with progress("Playing", deals) as report:
        tally = Tally(game, deals, seed, threads, report)
    if as_json:
        print_json(about(game) | {"seed": seed} | tally.to_dict())
        return

    screen = Screen()
    played = f"{count(deals, 'deal')} of random play in {tally.seconds:.3f} s"
    screen.say(f"{game_title(game)}: {played}, seed {seed}", "bold")
    screen.say(tally.summary())
    screen.say()
    columns = ["Seat", ">Mean points", ">Mean tricks", *[">Declarer"] * tally.has_declarer]
    seats = zip(tally.mean_points, tally.mean_tricks, tally.declared, strict=True)
    rows = [
        (
            f"{seat}{' (dealer)' * (seat == game.players - 1)}",
            signed(points, 3),
            f"{tricks:.3f}",
            share(declared),
        )[: len(columns)]
        for seat, (points, tricks, declared) in enumerate(seats)
    ]
    screen.table(columns, rows)
    if tally.spread:
        screen.say()
        bins = _bins(tally.spread)
        total, most = tally.spread.total(), max(bins.values())
        scorer = "Declarer's" if tally.has_declarer else "Seat 0's"
        bars = [(at, share(n / total), bar(n / most, 40) if n else "") for at, n in bins.items()]
        screen.table([f">{scorer} points", ">Deals", ""], bars)


def _bins(spread: Counter[int]) -> dict[str, int]:
    """A bin for each result if they are few, and otherwise bins of one round width."""
    if len(spread) <= _MOST_BARS:
        return {signed(points): spread[points] for points in sorted(spread)}
    low, high = min(spread), max(spread)
    widths = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BARS)
    return {
        f"{start:,} to {start + width - 1:,}": sum(
            n for points, n in spread.items() if start <= points < start + width
        )
        for start in range(low // width * width, high + 1, width)
    }

"""`forehand bench`."""

from __future__ import annotations

from time import perf_counter
from typing import Annotated, Any

import forehand as fh
from forehand._present.words import count
from forehand.cli._games import examples
from forehand.cli._options import (
    AnyGameName,
    Json,
    Preset,
    Rules,
    about,
    check_no_rules,
    check_range,
    option,
    read_game,
)
from forehand.cli._screen import Screen, print_json, progress
from forehand.cli._totals import MAX_DEALS, Totals
from forehand.cli._words import game_title

EXAMPLES = ["bench", *examples("bench")]


def command(
    name: AnyGameName = None,
    deals: Annotated[int, option("N", "Deals for the engine.", "--deals", "-n")] = 1_000_000,
    reference_deals: Annotated[int, option("N", "Deals for pure Python.")] = 2_000,
    preset: Preset = None,
    rules: Rules = None,
    seed: Annotated[int, option("N", "Chooses the deals.")] = 0,
    threads: Annotated[int, option("N", "Also time the engine on this many threads.")] = 1,
    as_json: Json = False,
) -> None:
    """Time random play beside the pure-Python reference engine.

    With no GAME, do every game. The ratio is always of one thread to one thread.
    """
    if name is None:
        check_no_rules(preset, rules)
    games = [read_game(each, preset, rules) for each in (fh.GAMES if name is None else [name])]
    check_range("--deals", deals, 1, MAX_DEALS)
    check_range("--reference-deals", reference_deals, 1, 1_000_000)
    reference_deals = min(reference_deals, deals)
    # This refuses a bad seed or number of threads before there is any output.
    fh.simulate(games[0], 1, seed=seed, threads=threads)

    screen, results = None if as_json else Screen(), []
    if screen:
        screen.say(f"Dealing and playing {count(deals, 'deal')} a game at random.")
        screen.say()
    for game in games:
        totals, result = _measure(game, deals, reference_deals, seed, threads)
        results.append(result)
        if screen:
            screen.say(
                f"{game_title(game)}: {count(deals, 'deal')} in {totals.seconds:.3f} s", "bold"
            )
            screen.say(totals.summary(), indent=2)
    if screen is None:
        print_json({"cpu_path": fh.cpu_path(), "threads": threads, "seed": seed, "games": results})
        return

    rates = {"reference_rate": "Pure Python", "native_rate": "Native"}
    if threads > 1:
        rates["threaded_rate"] = f"On {threads} threads"
    rows = [
        [game_title(type(game)()), *(f"{result[rate]:,.0f}" for rate in rates)]
        for game, result in zip(games, results, strict=True)
    ]
    for row, result in zip(rows, results, strict=True):
        row.insert(3, f"{result['speedup']:,.0f}×")
    columns = ["Deals a second", *(f">{column}" for column in rates.values())]
    columns.insert(3, ">Faster by")
    screen.say()
    screen.table(columns, rows)
    screen.say()
    screen.say(f"One thread against one thread. CPU path: {fh.cpu_path()}.")
    screen.say(
        f"Pure Python (forehand.reference) was timed on {count(reference_deals, 'deal')} a game."
    )


def _measure(
    game: fh.Game, deals: int, reference_deals: int, seed: int, threads: int
) -> tuple[Totals, dict[str, Any]]:
    from forehand import reference

    with progress(game.name, deals) as report:
        totals = threaded = Totals(game, deals, seed, 1, report)
        if threads > 1:
            threaded = Totals(game, deals, seed, threads, report)
    plain = reference.game(game.name, **game.options)
    reference.simulate(plain, 1, seed=seed)
    began = perf_counter()
    reference.simulate(plain, reference_deals, seed=seed)
    reference_rate = reference_deals / (perf_counter() - began)
    rates = {
        "reference_deals": reference_deals,
        "reference_rate": reference_rate,
        "native_rate": deals / totals.seconds,
        "threaded_rate": deals / threaded.seconds,
        "speedup": deals / totals.seconds / reference_rate,
    }
    return totals, about(game) | totals.to_dict() | rates

"""`forehand arena`."""

from __future__ import annotations

import math
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

import forehand as fh
from forehand._present.words import count, signed
from forehand.cli import _options as opt
from forehand.cli._bots import BOT_HELP, read_bot
from forehand.cli._games import examples
from forehand.cli._options import BadInput, option
from forehand.cli._screen import Screen, print_json, progress
from forehand.cli._words import game_title

EXAMPLES = examples("arena")
_DEALS = 1000


def command(
    name: opt.GameName,
    challenger: Annotated[
        str, typer.Argument(metavar="CHALLENGER", help=f"The bot to measure: {BOT_HELP}.")
    ] = "strongest",
    field: Annotated[
        str, typer.Argument(metavar="FIELD", help="The bot in all the other teams' seats.")
    ] = "heuristic",
    deals: Annotated[
        int | None, option("N", f"How many deals; by default, {_DEALS}.", "--deals", "-n")
    ] = None,
    matches: Annotated[int | None, option("N", "Play this many whole matches instead.")] = None,
    preset: opt.Preset = None,
    rules: opt.Rules = None,
    effort: opt.Effort = 1.0,
    seed: opt.Seed = None,
    threads: opt.Threads = None,
    as_json: opt.Json = False,
) -> None:
    """Measure one bot against another by duplicate play.

    Each deal or match is played once with the challenger on each team.
    """
    game, seed = opt.read_game(name, preset, rules), opt.some_seed(seed)
    if deals is not None and matches is not None:
        raise BadInput("give --deals or --matches, not both")
    by_deal = matches is None
    rounds = matches if matches is not None else deals if deals is not None else _DEALS
    opt.check_range("--deals" if by_deal else "--matches", rounds, 1, 10**9)
    measure = fh.arena if by_deal else fh.arena_matches
    # Whatever a user's bot prints must not end up in the JSON.
    with redirect_stdout(sys.stderr), progress("Playing", rounds) as report:
        bots = read_bot(challenger, game, None, effort), read_bot(field, game, None, effort)
        result = measure(
            game, *bots, rounds, seed=seed, threads=threads, progress=lambda done, _: report(done)
        )

    low, high = result.interval
    if as_json:
        data = {
            "challenger": challenger,
            "field": field,
            "deals" if by_deal else "matches": rounds,
            "seed": seed,
            "mean": result.mean,
            "interval": [end if math.isfinite(end) else None for end in result.interval],
        }
        print_json(opt.about(game) | data)
        return
    screen = Screen()
    played = count(rounds, "deal") if by_deal else count(rounds, "match", "matches")
    screen.say(f"{game_title(game)}: {challenger} against {field}, {played}, seed {seed}", "bold")
    even = 0 if by_deal else 1 / len(set(game.teams))
    if by_deal:
        interval = f"{signed(low, 3)} to {signed(high, 3)}"
        screen.say(f"Payoff a deal: {signed(result.mean, 3)} (95% interval {interval})")
    else:
        interval = f"{low:.1%} to {high:.1%}"
        screen.say(f"Matches won: {result.mean:.1%} (95% interval {interval}); even is {even:.1%}")
    if low <= even <= high:
        screen.say("Too close to call.")
    else:
        screen.say(f"{challenger} is {'stronger' if low > even else 'weaker'} than {field}.")

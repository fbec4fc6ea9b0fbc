"""`forehand rules`."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

import forehand as fh
from forehand.cli._games import examples
from forehand.cli._options import AnyGameName, Json, Preset, Rules, check_no_rules, read_game, spell
from forehand.cli._screen import Screen, print_json
from forehand.games._guide import guide_of

EXAMPLES = sorted(examples("rules"), key=len)


def command(
    name: AnyGameName = None, preset: Preset = None, rules: Rules = None, as_json: Json = False
) -> None:
    """Show a game's presets and options, with their meanings.

    With no GAME, list the games.
    """
    if name is None:
        check_no_rules(preset, rules)
        games = [_describe(kind()) for kind in fh.GAMES.values()]
        if as_json:
            print_json({"games": games})
        else:
            Screen().table(["Game", ""], [(game["game"], game["summary"]) for game in games])
        return
    game = read_game(name, preset, rules)
    if as_json:
        print_json(_describe(game))
    else:
        _show(game)


def _describe(game: fh.Game) -> dict[str, Any]:
    return {
        "game": game.name,
        "summary": (game.__doc__ or guide_of(game).title).splitlines()[0],
        "players": game.players,
        "cards": len(game.deck),
        "calls": [str(action) for action in game.actions if isinstance(action, fh.Call)],
        "options": {
            field.name: {
                "value": getattr(game, field.name),
                "default": field.default,
                "meaning": field.metadata["doc"],
            }
            for field in fields(game)
        },
        "presets": {preset: dict(options) for preset, options in game.presets.items()},
    }


def _show(game: fh.Game) -> None:
    screen, facts = Screen(), _describe(game)
    screen.say(facts["summary"], "bold")
    screen.say(f"{game.players} players, {facts['cards']} cards.")
    if facts["calls"]:
        screen.say(f"Calls: {', '.join(facts['calls'])}.")
    screen.say()
    if game.presets:
        presets = [
            (preset, ", ".join(f"{key}={spell(value)}" for key, value in options.items()))
            for preset, options in game.presets.items()
        ]
        screen.table(["Preset", "Options"], presets)
        screen.say()
    rows = []
    for key, option in facts["options"].items():
        now = "" if option["value"] == option["default"] else f" Now {spell(option['value'])}."
        rows.append((key, spell(option["default"]), option["meaning"] + now))
    screen.table(["Option", "Default", "Meaning"], rows)
    screen.say()
    screen.say("Any command that takes a GAME sets an option with --rule NAME=VALUE.")
    if game.presets:
        screen.say("It starts from a preset with --preset NAME.")

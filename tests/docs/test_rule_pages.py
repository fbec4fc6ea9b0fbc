"""The rule pages list the presets, calls, options and facts that the games really have."""

import ast
import dataclasses
import re
from pathlib import Path

import forehand as fh
from games import SPECS

PAGES = Path(__file__).parents[2] / "docs" / "rules"


def section(name, heading):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    return page.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def rows(name, heading):
    """The cells of the first table under that heading."""
    lines = re.search(r"(^\|.*\n?)+", section(name, heading), re.M)[0].splitlines()
    return [line.split("|")[1:-1] for line in lines[2:]]


def code(text):
    return re.findall("`([^`]+)`", text)


def test_a_page_opens_with_its_presets(name):
    page = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    listed = {}
    if re.findall("^## (.*)", page, re.M)[0] == "Presets":
        for row in rows(name, "Presets"):
            settings = (setting.split("=") for setting in code(row[-1]))
            listed[code(row[0])[0]] = {key: ast.literal_eval(value) for key, value in settings}
    assert listed == {preset: dict(options) for preset, options in fh.GAMES[name].presets.items()}


def test_calls_are_listed_in_id_order(name):
    listed, found = code(section(name, "Calls").split(".")[0]), set()
    for options in SPECS[name].all_calls:
        game = fh.game(name, **options)
        calls = game.actions[len(game.deck) :]
        assert tuple(call for call in listed if call in calls) == calls
        found.update(calls)
    assert found == set(listed)


def test_every_option_is_listed_with_its_default(name):
    listed = {code(row[0])[0]: code(row[1])[0] for row in rows(name, "Options")}
    defaults = fh.game(name).options
    assert listed == {option: repr(value).replace("'", '"') for option, value in defaults.items()}


def test_every_fact_is_listed(name):
    listed = [fact for row in rows(name, "Facts") for fact in code(row[0])]
    assert listed == [field.name for field in dataclasses.fields(fh.game(name).deal(1).facts)]

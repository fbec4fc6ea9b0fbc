"""`forehand convert`."""

from __future__ import annotations

import os
from typing import Annotated

import typer

import forehand as fh
from forehand._present.words import count
from forehand.cli._options import BadInput, Json, option
from forehand.cli._reading import Entry, read_file
from forehand.cli._screen import Screen, print_json

EXAMPLES = ("convert club.egn club.jsonl", "convert club.jsonl copy.egn --match 1")


def command(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="Saved records, or Euchre Game Notation.")
    ],
    target: Annotated[
        str, typer.Argument(metavar="OUT", help="A .egn file, or any other name for records.")
    ],
    match: Annotated[int | None, option("N", "Only this record of IN, counting from 1.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Turn records into Euchre Game Notation, or back.

    The name of OUT says which to write.
    """
    _check_target(source, target, force)
    if target.lower().endswith(".egn"):
        form, records, filled = "egn", 1, 0
        _write_notation(target, _only_entry(source, match))
    else:
        form = "records"
        records, filled = _write_records(target, source, match)
    if as_json:
        print_json({"file": target, "format": form, "records": records, "filled": filled})
        return
    screen = Screen()
    screen.say(f"Wrote {count(records, 'game' if form == 'egn' else 'record')} to {target}.")
    if filled:
        screen.say(f"{source} never showed {count(filled, 'card')}, filled in to fit the play.")


def _check_target(source: str, target: str, force: bool) -> None:
    if target.lower().endswith((".emn", ".egnb", ".emnb")):
        raise BadInput(f"{target}: of the notation's forms, forehand writes only .egn")
    if not os.path.isfile(target):
        return
    if os.path.samefile(source, target):
        raise BadInput(f"{target} is the file to be read: give OUT another name")
    if os.path.getsize(target) and not force:
        raise BadInput(f"{target} exists already: give OUT another name, or --force")


def _only_entry(source: str, wanted: int | None) -> Entry:
    """The record that `--match` names or, without it, the only one."""
    number = 0
    for number, entry in enumerate(read_file(source), 1):
        if number == wanted:
            return entry
    if wanted is not None:
        raise BadInput(f"there is no --match {wanted}: {source} holds {count(number, 'record')}")
    if number > 1:
        raise BadInput(f"{source} holds {number} records and a .egn file holds one: use --match N")
    return entry


def _write_notation(target: str, entry: Entry) -> None:
    if isinstance(entry.item, fh.View):
        raise BadInput("Euchre Game Notation holds a match or a deal, and not one seat's view")
    fh.egn.write(target, entry.transcript or entry.item)


def _write_records(target: str, source: str, wanted: int | None) -> tuple[int, int]:
    """Returns how many records were written, and how many of their cards were filled in."""
    records = filled = 0

    def counted(entry: Entry) -> fh.Match | fh.State | fh.View:
        nonlocal records, filled
        records += 1
        filled += sum(len(deal.filled) for deal in entry.deals)
        return entry.item

    entries = read_file(source) if wanted is None else [_only_entry(source, wanted)]
    fh.save(target, map(counted, entries))
    return records, filled

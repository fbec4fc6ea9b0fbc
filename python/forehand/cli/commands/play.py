"""`forehand play`."""

from __future__ import annotations

import io
import itertools
import json
import os
import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import forehand as fh
from forehand._input.seats import read_seat
from forehand.cli import _options as opt
from forehand.cli._bots import BOT_HELP, read_bot
from forehand.cli._games import examples
from forehand.cli._options import BadInput, option
from forehand.cli._reading import Entry, read_file
from forehand.cli._screen import Screen
from forehand.cli._signals import StopSignals
from forehand.cli.terminal.saving import Autosave, save_somewhere
from forehand.cli.terminal.session import Session

EXAMPLES = [*examples("play"), "play --resume match.jsonl --humans 2"]


def command(
    name: opt.AnyGameName = None,
    humans: Annotated[
        int | None, option("N", "How many people share the keyboard, from seat 0; by default, 1.")
    ] = None,
    seat: Annotated[
        list[str] | None,
        option("SEAT", f"A seat for a person instead: {opt.SEAT_HELP}. Repeat for more."),
    ] = None,
    bot: Annotated[str, option("BOT", f"Plays the other seats: {BOT_HELP}.")] = "strongest",
    effort: opt.Effort = 1.0,
    goal: Annotated[
        str, option("GOAL", "What a hint judges by: match, the chance of winning it, or payoff.")
    ] = "match",
    preset: opt.Preset = None,
    rules: opt.Rules = None,
    deals: Annotated[int | None, option("N", "End the match after this many deals.")] = None,
    seed: opt.Seed = None,
    save: Annotated[str | None, option("FILE", "Save here as the match goes on.")] = None,
    resume: Annotated[str | None, option("FILE", "Go on with a saved match.")] = None,
) -> None:
    """Play a match against the bots, or with friends.

    At your turn type a card, a call or its number; or hint, undo, help or quit. A match that you
    leave is saved, in the current folder unless you name a file.
    """
    aim = opt.read_goal(goal)
    own_file, made_up = None, False
    if resume is not None:
        if rules or preset is not None or deals is not None or seed is not None:
            raise BadInput("a resumed match keeps its own --preset, --rule, --deals and --seed")
        match, entry = _resumed(resume, name)
        own_file = resume if not entry.transcript and _is_one_record(resume) else None
        made_up = any(recorded.filled and not recorded.deal.is_over for recorded in entry.deals)
    elif name is None:
        raise BadInput(f"name a GAME ({', '.join(fh.GAMES)}), or --resume a match")
    else:
        if deals is not None:
            opt.check_range("--deals", deals, 1, 100_000)
        match = opt.read_game(name, preset, rules).match(seed, max_deals=deals)

    if save is None:
        save = own_file
    else:
        _check_free(save, own_file)
    people = _people(match, humans, seat)
    # With a fixed seed the bots repeat themselves after an undo or a resume.
    opponent = read_bot(bot, match.game, 0, effort)

    if save is not None:
        fh.save(save, match)
    if made_up:
        Screen().say("Cards that the file never showed were filled in to fit the play.")
    _prepare_input()
    hint = partial(fh.advise, seed=0, effort=effort, goal=aim)
    session = Session(match, people, opponent, hint, Autosave(save))

    # These are the flags of the commands that are suggested on leaving.
    seat_flags = [f"--seat={each}" for each in people]
    resume_flags = [*seat_flags] if seat else []
    if humans is not None and not seat:
        resume_flags.append(f"--humans={humans}")
    if bot != "strongest":
        resume_flags.append(f"--bot={bot}")
    if effort != 1:
        resume_flags.append(f"--effort={effort}")
    review_flags = seat_flags if len(people) < match.game.players else []
    if aim != "match":
        resume_flags.append(f"--goal={aim}")
        review_flags.append(f"--goal={aim}")
    with StopSignals() as signals:
        try:
            _play(session, signals)
        finally:
            _leave(session, save, resume_flags, review_flags)


def _play(session: Session, signals: StopSignals) -> None:
    try:
        with suppress(EOFError):
            session.run()
    finally:
        signals.defer()


def _check_free(path: str, resumed: str | None) -> None:
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    if resumed is None or not os.path.samefile(path, resumed):
        raise BadInput(f"{path} exists already: --save to another name, or --resume it")


def _resumed(path: str, name: str | None) -> tuple[fh.Match, Entry]:
    entry, *others = itertools.islice(read_file(path), 2)
    if others or not isinstance(entry.item, fh.Match):
        raise BadInput(f"{path} must hold one match and nothing else")
    opt.check_same_game(name, entry.item.game, path)
    return entry.item, entry


def _is_one_record(path: str) -> bool:
    """Whether a file that has been read holds a record and nothing else, so a save loses nothing.

    Euchre Game Notation has names and comments for which a record has no place.
    """
    with open(path, "rb") as file:
        try:
            value = json.load(file)
        except ValueError:  # Something follows the first value.
            return False
    entries = value if isinstance(value, list) else [value]
    return all("format" in entry for entry in entries)


def _people(match: fh.Match, humans: int | None, typed: list[str] | None) -> list[int]:
    game = match.game
    if not typed:
        humans = 1 if humans is None else humans
        opt.check_range("--humans", humans, 0, game.players)
        return list(range(humans))
    with opt.reading("--seat"):
        seats = [read_seat(game, text, match.snapshot().dealer) for text in typed]
    if humans not in (None, len(set(seats))):
        raise BadInput(f"--humans is {humans}, but --seat names {len(set(seats))}")
    return sorted(set(seats))


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (it gives `input` its editing keys)


def _leave(
    session: Session, path: str | None, resume_flags: list[str], review_flags: list[str]
) -> None:
    """Saves what a person would not want to lose, and says where."""
    match = session.match
    if path is None and (match.is_over or not session.has_changed):
        if not match.is_over:
            print()
        return
    path = save_somewhere(match, path)
    if path.startswith("-"):  # It would be taken for an option.
        path = os.path.join(os.curdir, path)
    review, resume = (
        ["replay", path, "--review", *review_flags],
        ["play", "--resume", path, *resume_flags],
    )
    screen = Screen()
    screen.say()
    screen.say("Saved. To review it:" if match.is_over else "Saved. To go on:")
    screen.command(["forehand", *(review if match.is_over else resume)])

"""The `forehand` command. See docs/cli.md.

Each command is the function `command` in its module of `commands`. Those modules leave Rich, NumPy
and the bots to be imported on use, so that `--help` is quick.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import forehand as fh

from ._signals import Terminated

__all__ = ["main"]

_COMMANDS = (
    "play",
    "advise",
    "solve",
    "replay",
    "convert",
    "arena",
    "simulate",
    "bench",
    "rules",
    "serve",
)
_ABOUT = """Play, study and measure {games}.

Each command has its own --help. NO_COLOR=1 turns colour off, and FOREHAND_ASCII=1 writes suits as
letters.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, by default the process's own, and returns its exit status."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return 130
    except Terminated as stop:
        return stop.status
    except MemoryError:
        return _refuse("there is not enough memory")
    except fh.BotError as error:
        return _refuse(error.reason or str(error))
    except fh.ForehandError as error:
        return _refuse(str(error))
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        return _refuse(f"{place}{error.strerror or error}")


def _run(arguments: list[str]) -> int:
    import typer

    from forehand._present.words import listing

    from ._games import ascii_title

    if arguments == ["--version"]:
        print(f"forehand {fh.__version__}")
        return 0
    app = typer.Typer(
        help=_ABOUT.format(games=listing(map(ascii_title, fh.GAMES))),
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    # A command that is run by itself spares the cost of setting up the others.
    chosen = [name for name in arguments[:1] if name in _COMMANDS]
    examples = []
    for name in chosen or _COMMANDS:
        module = import_module(f"{__name__}.commands.{name}")
        examples.append(module.EXAMPLES[0])
        settings = app.info.context_settings
        app.command(name, epilog=_epilog(module.EXAMPLES), context_settings=settings)(
            module.command
        )
    app.info.epilog = _epilog(examples)

    # Typer exports only this child of UsageError, whose own home varies with Typer's version.
    usage_error = typer.BadParameter.__mro__[1]
    program = " ".join(["forehand", *chosen])
    try:
        status = typer.main.get_command(app).main(
            arguments[len(chosen) :] if arguments else ["--help"], program, standalone_mode=False
        )
    except Exception as error:
        if not isinstance(error, usage_error):
            raise
        reason = error.format_message()  # type: ignore[attr-defined]
        if "extra argument" in reason:
            reason += "; put quotes round a value that has spaces"
        return _refuse(f"{reason} (see {program} --help)")
    return int(status or 0)


def _epilog(examples: Sequence[str]) -> str:
    lines = ["\b", "Examples:"]  # \b keeps them from being filled as a paragraph.
    for example in examples:
        first, *options = example.split(" --")
        lines.append(f"  forehand {first}")
        for option in options:
            if len(lines[-1]) + len(option) > 72:
                lines[-1] += " \\"
                lines.append("   ")
            lines[-1] += f" --{option}"
    return "\n".join(lines)


def _refuse(reason: str) -> int:
    from ._screen import can_draw, exact

    with suppress(OSError):  # The terminal may have hung up.
        print(exact(f"forehand: {reason}", can_draw(sys.stderr)), file=sys.stderr)
    return 2

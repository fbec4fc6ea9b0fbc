import io
import json
import shlex
import sys
from pathlib import Path

import pytest
from forehand.cli import main


class Cli:
    """Runs command lines in this process, and holds every screen to 80 columns of plain text."""

    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def run(self, line, typed=()):
        self.monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{t}\n" for t in typed)))
        status = main(shlex.split(line))
        return status, *self.capsys.readouterr()

    def __call__(self, line, typed=()):
        status, out, err = self.run(line, typed)
        assert (status, err) == (0, "")
        assert [row for row in out.split("\n") if len(row) > 80 or not row.isprintable()] == []
        return out

    def prose(self, line, typed=()):
        """The output with its layout taken away."""
        return " ".join(self(line, typed).split())

    def json(self, line):
        status, out, _ = self.run(f"{line} --json")
        assert status == 0
        return json.loads(out)

    def refusal(self, line):
        status, out, err = self.run(line)
        assert (status, out) == (2, "")
        assert err.startswith("forehand: ") and err.removesuffix("\n").isprintable()
        return err


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name in ("FOREHAND_ASCII", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"COLUMNS": "80", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def cli(capsys, monkeypatch):
    return Cli(capsys, monkeypatch)


@pytest.fixture
def notation():
    """Writes club.egn: one deal in which seat 0 passes with the five best trumps."""

    def write(players=("South", "West", "North", "East"), title="", comment="Timid."):
        calls = {"type": "EUCHRE_BIDDING", "calls": ["Pass", "Order"], "discard": "9c"}
        deal = {
            "initialState": {
                "dealer": 3,
                "upCard": "9h",
                "playerCards": [["Jh", "Jd", "Ah", "Kh", "Qh"], [], [], []],
            },
            "phases": [
                calls | {"callAnnotations": {"0": [comment]}},
                {"type": "TRICK_PLAY", "tricks": [["Jh", "Th", "9s", "9h"]]},
            ],
        }
        metadata = {"players": list(players), "title": title, "initialScore": [0, 0]}
        header = {"fileType": "Euchre Game Notation", "version": "1.6", "metadata": metadata}
        Path("club.egn").write_text(json.dumps(header | {"deals": [deal]}))

    return write

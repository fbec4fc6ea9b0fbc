"""The command line in a real pseudo-terminal."""

import io
import os
import re
import shlex
import signal
import sys

import forehand as fh
import pytest
from games import SPECS

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs pseudo-terminals")

ESCAPE = r"\x1b\[[0-9;?]*[A-Za-z]"
PROMPT = rf"\n({ESCAPE})*> $"


def spawn(line, **environment):
    child = pexpect.spawn(
        sys.executable,
        ["-m", "forehand", *shlex.split(line)],
        env=os.environ | environment,
        encoding="utf-8",
        dimensions=(24, 80),
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    child.delaybeforesend = None
    child.logfile_read = io.StringIO()
    return child


def finish(child):
    """The exit status, and all that was shown."""
    child.expect(pexpect.EOF)
    child.wait()
    child.close()
    return child.exitstatus, child.logfile_read.getvalue()


def test_a_whole_match(name, rng):
    short = SPECS[name].short_match
    child = spawn(f"play {name} {short} --seed 2 --effort 0.01 --save match.jsonl")
    child.expect(PROMPT)
    for detour in ("help", "hint", "nonsense"):
        child.sendline(detour)
        child.expect(PROMPT)
    ended = False
    while not ended:
        choices = re.findall(r"\[(\d+)\] (\S+)", re.sub(ESCAPE, "", child.before))
        child.sendline(rng.choice(rng.choice(choices)))
        ended = child.expect([PROMPT, "The match is over"])
    status, shown = finish(child)
    (match,) = fh.load("match.jsonl")
    text = re.sub(ESCAPE, "", shown)
    assert status == 0 and match.is_over and "Won by" in text
    assert text.count("won by") == sum(len(deal.tricks) for deal in match.deals)
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b[31m" in shown


@pytest.mark.parametrize(("key", "expected"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_lose_nothing(key, expected):
    child = spawn("play spades --bot heuristic", NO_COLOR="1")
    child.expect(PROMPT)
    child.sendline("5")
    child.expect(PROMPT)
    child.sendcontrol(key)
    status, shown = finish(child)
    assert status == expected and "Traceback" not in shown
    assert "play --resume spades-1.jsonl" in shown
    assert next(fh.load("spades-1.jsonl")).snapshot().history[0] == (0, "bid5")
    assert not re.search(r"\x1b\[(\d;)?3\d", shown)


def test_closing_the_terminal_loses_nothing():
    child = spawn("play spades --bot heuristic")
    child.expect(PROMPT)
    child.sendline("5")
    child.expect(PROMPT)
    child.ptyproc.fileobj.close()
    child.wait()
    assert os.listdir() == ["spades-1.jsonl"]
    assert next(fh.load("spades-1.jsonl")).snapshot().history[0] == (0, "bid5")


def test_hot_seat_wipes_one_hand_before_showing_the_next():
    child = spawn("play klabberjass --humans 2 --seed 1")
    for line in ("", "pass", "", "quit"):
        child.expect(PROMPT)
        child.sendline(line)
    _, shown = finish(child)
    deal = fh.Klabberjass().deal(1)
    for seat, screen in enumerate(re.sub(ESCAPE, "", part) for part in shown.split("\x1b[2J")):
        waiting, playing = screen.split("Your hand:")
        assert f"Pass the keyboard to Seat {seat}" in waiting and "Deal 1" in waiting
        assert fh.CardSet(re.findall(r"\w+[♣♦♥♠]", playing)) == deal.hand(seat)
    assert seat == 1


@pytest.mark.parametrize("line", ["simulate spades -n 1000000000", "arena spades -n 1000000"])
def test_long_work_shows_a_bar_and_stops_on_ctrl_c(line):
    child = spawn(f"{line} --threads 1")
    child.expect(r"Playing .* \d+%")
    child.sendcontrol("c")
    status, shown = finish(child)
    assert status == 130 and "Traceback" not in shown

"""The command line with signals, full disks, odd file names, long matches and large files."""

import errno
import json
import os
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

import forehand as fh
import pytest
from forehand.cli import main
from forehand.cli._screen import print_json
from forehand.cli.terminal import session

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a POSIX shell")


def first_action(path):
    return next(fh.load(path)).snapshot().history[0]


@posix
@pytest.mark.parametrize(("signal_name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_saves_the_match_even_if_it_comes_twice(signal_name, status):
    program = f"""if True:
        import signal, sys, forehand as fh
        from forehand.cli import main
        from forehand.cli.terminal import session
        number, save = signal.{signal_name}, fh.save
        signal.signal(number, signal.SIG_DFL)
        answers = iter([lambda: "5", lambda: signal.raise_signal(number)])
        session._read_line = lambda: next(answers)()
        fh.save = lambda *arguments: (signal.raise_signal(number), save(*arguments))
        sys.exit(main(["play", "spades", "--bot", "random"]))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=99)
    assert (done.returncode, done.stderr) == (status, b"")
    assert b"--resume spades-1.jsonl" in done.stdout
    assert first_action("spades-1.jsonl") == (0, "bid5")


def test_a_full_disk_leaves_no_file(cli, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    os.mkdir("temporary")
    monkeypatch.setattr(tempfile, "tempdir", "temporary")
    monkeypatch.setattr(os, "fsync", full)
    status, _, err = cli.run("play spades --bot random", ["5"])
    assert status == 2 and f"could not be saved: {os.strerror(errno.ENOSPC)}" in err
    assert list(Path().rglob("*")) == [Path("temporary")]


@posix
@pytest.mark.parametrize("ascii_only", ["0", "1"])
@pytest.mark.parametrize("file", ["Müller.jsonl", "♠ 100%'s \\$x", "a\tb\xa0c\x1b[2J", "-é"])
def test_the_command_on_offer_names_the_real_file(cli, monkeypatch, ascii_only, file):
    monkeypatch.setenv("FOREHAND_ASCII", ascii_only)
    assert main(["play", "euchre", "--humans=0", "--bot=random", "--deals=1", "--save", file]) == 0
    line = cli.capsys.readouterr().out.splitlines()[-1]
    assert line.isprintable() and (line.isascii() or ascii_only == "0")
    script = f'forehand() {{ printf %s "$2"; }}; {line}'
    typed = os.fsdecode(subprocess.check_output(["sh", "-c", script]))
    assert os.path.samefile(typed, file) and not typed.startswith("-")


def test_an_error_in_ascii_does_not_name_another_file(cli, monkeypatch):
    monkeypatch.setenv("FOREHAND_ASCII", "1")
    assert r"M\xfcller.jsonl" in cli.refusal("replay Müller.jsonl")


def long_match(deals):
    match = fh.Preference().match(1, max_deals=deals + 2)
    while len(match.deals) < deals:
        match.apply(match.legal_actions()[0])
    fh.save("match.jsonl", match)


def test_saving_does_not_write_a_long_match_again_for_each_action(cli, monkeypatch):
    long_match(200)
    saves, save = [], fh.save
    monkeypatch.setattr(fh, "save", lambda *arguments: saves.append(save(*arguments)))
    cli("play --resume match.jsonl --humans 0 --bot heuristic")
    assert len(saves) == 2  # At the start and at the end, as two deals have under 200 actions.
    assert next(fh.load("match.jsonl")).is_over


def test_a_long_match_is_saved_before_a_person_is_asked(cli, monkeypatch):
    long_match(30)
    on_disk = []

    def answer():
        on_disk.append(len(next(fh.load("match.jsonl")).snapshot().history))
        raise EOFError

    seat = (next(fh.load("match.jsonl")).to_act + 1) % 3
    monkeypatch.setattr(session, "_read_line", answer)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True, raising=False)
    assert main(["play", "--resume", "match.jsonl", f"--seat={seat}", "--bot=random"]) == 0
    assert on_disk == [1]


def test_iterators_are_printed_as_lists_would_be(capsys):
    def data(kind):
        inner = {"é\n": kind([]), "b": kind([1, {"c": [2, "x\ny"]}, kind([[]])]), "d": {}}
        return {"records": kind([inner, None]), "last": {"e": [1.5]}}

    print_json(data(iter))
    assert capsys.readouterr().out == json.dumps(data(list), indent=2) + "\n"


def test_json_takes_no_more_memory_for_more_records(monkeypatch):
    def peak(records):
        state = fh.Euchre().deal(1)
        state.playout(1)
        fh.save("deals.jsonl", [state] * records)
        tracemalloc.start()
        try:
            assert main(["replay", "deals.jsonl", "--json"]) == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    with open(os.devnull, "w") as nowhere:
        monkeypatch.setattr(sys, "stdout", nowhere)
        peak(1)  # Imports what the command needs.
        assert peak(60) < peak(10) + 300_000


def test_a_damaged_file_gives_no_json_at_all(cli):
    fh.save("deals.jsonl", [fh.Euchre().deal(1)] * 3)
    with open("deals.jsonl", "a") as file:
        file.write("{}\n")
    assert "line 4" in cli.refusal("replay deals.jsonl --json")


@posix
def test_ctrl_c_stops_a_review_on_several_threads():
    """The process waits for its threads, which would otherwise judge on for hours."""
    state = fh.Spades().deal(1)
    state.playout(1)
    fh.save("deal.jsonl", state)
    program = """if True:
        import signal, sys, forehand as fh
        from forehand.cli import main
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        advise = fh.advise

        def advise_until_ctrl_c(*arguments, **keywords):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            return advise(*arguments, **keywords)

        fh.advise = advise_until_ctrl_c
        sys.exit(main("replay deal.jsonl --review --effort 1000000 --threads 2".split()))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=20)
    assert (done.returncode, done.stderr) == (130, b"")

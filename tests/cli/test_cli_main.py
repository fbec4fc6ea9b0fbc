"""What holds for every command: help, bad input, and odd terminals."""

import ast
import os
import re
import shlex
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import forehand as fh
import pytest
from forehand import cli as package

COMMANDS = ("play", "advise", "solve", "replay", "convert", "arena", "simulate", "bench", "rules")
FOREHAND = [sys.executable, "-m", "forehand"]
HAND = '--hand "JH JD AH 9C 10S"'


def test_help_lists_every_command_with_an_example(cli):
    text = cli("--help")
    assert cli("") == text
    assert re.findall(r"^    forehand (\w+)", text, re.M) == [*COMMANDS, "serve"]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_examples(cli, command):
    text = cli(f"{command} --help")
    assert f"Usage: forehand {command} " in text
    assert ("--json" in text.split("Examples:")[0]) == (command != "play")
    shown = text.split("Examples:")[1].replace("\\\n", "").strip().splitlines()
    examples = import_module(f"forehand.cli.commands.{command}").EXAMPLES
    assert [shlex.split(line)[1:] for line in shown] == [shlex.split(line) for line in examples]


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from forehand.cli import main\n"
        f"for command in {COMMANDS}: main([command, '--help'])\n"
        "main(['--help']); heavy = {'numpy', 'rich'} & set(sys.modules)\n"
        "if 'typer.rich_utils' in sys.modules: heavy.discard('rich')  # An older Typer's doing.\n"
        "sys.exit(str(sorted(heavy)))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True).stderr.strip() == b"[]"
    )


def test_version(cli):
    assert cli("--version") == f"forehand {fh.__version__}\n"


def test_commands_rest_on_the_public_api():
    modules = ("_search.cancel", "_input.", "_present.")
    shared = tuple(f"forehand.{module}" for module in modules)
    folder = Path(package.__file__).parent
    for path in [*folder.rglob("*.py"), folder.parent / "_present" / "table.py"]:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("forehand._"):
                assert node.module.startswith(shared), path
            if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert ast.unparse(node.value) == "self", (path, node.attr)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal", "No such command 'deal'"),
        ("simulate", "GAME"),
        ("simulate euchr", "did you mean 'euchre'"),
        ("simulate euchre --dels 3", "--dels"),
        ("simulate euchre --deals many", "--deals"),
        ("simulate euchre --deals 0", "--deals must be from 1"),
        (f"simulate euchre --deals {10**30}", "--deals must be from 1"),
        ("simulate euchre --seed -1", "seed"),
        ("simulate euchre --threads 0", "threads"),
        ("simulate euchre --rule target", "NAME=VALUE"),
        ("simulate euchre --rule targt=3", "did you mean 'target'"),
        ("simulate euchre --rule target=soon", "target"),
        ("simulate euchre --rule stick_the_dealer=3", "stick_the_dealer"),
        ("simulate euchre --rule target=3 --rule target=4", "twice"),
        ("simulate pitch --rule players=9", "players"),
        ("rules --rule players=2", "needs a GAME"),
        ("rules '\x1b[31m'", "\\x1b[31m"),
        ("bench --rule players=2", "needs a GAME"),
        ("bench --reference-deals 0", "--reference-deals"),
        ("bench --threads 0", "threads"),
        ("replay nowhere.jsonl", "nowhere.jsonl: No such file"),
        ("replay 'two\nlines'", "two lines: No such file"),
        ("replay .", "not a regular file"),
        ("arena euchre clever", "no bot called 'clever'"),
        ("arena euchre no_such_module:bot", "No module named 'no_such_module'"),
        ("arena euchre os:sep", "not callable"),
        ("arena euchre --deals 2 --matches 2", "not both"),
        ("arena euchre --matches 0", "--matches"),
        ("arena euchre --effort nan", "effort"),
        (f"advise euchre {HAND}", "needs --upcard"),
        (f"advise euchre {HAND} --upcard JH", "JH"),
        (f"advise euchre {HAND} --upcard 'KH QH'", "--upcard takes one card"),
        (f"advise euchre {HAND} --upcard KH --seat 1", "seat 0 is to act, not seat 1"),
        (f"advise euchre {HAND} --upcard KH --actions ordre", "may say pass, order or order-alone"),
        (f"advise euchre {HAND} --upcard KH --actions 'order ? zz'", "--actions: cannot read 'zz'"),
        (f"advise euchre {HAND} --upcard KH --seat south", "--seat: there is no seat 'south'"),
        (f"advise euchre {HAND} --upcard KH --goal fun", "--goal must be match or payoff"),
        (f"advise euchre {HAND} --upcard KH --deals-left -1", "deals_left"),
        (f"advise euchre {HAND} --upcard xH", "--upcard: cannot tell which card x is"),
        ("advise euchre --hand ♥JAK --upcard 9H --actions order", "the cards you played too"),
        ("advise euchre --hand ♥xxxxx --upcard KH", "too few small hearts"),
        ("advise pitch --hand ♠AKQJ109 --scores 'us 1 them 2'", "there are 4 sides"),
        ("advise euchre --hand JH JD AH 9C 10S --upcard KH", "put quotes round"),
        ("advise pitch --hand ♠AKQJ109 --seat 2 --actions 'pass 9'", "pass, bid2, bid3 or bid4"),
        ("advise klabberjass --hand ♠AKQJ109 --upcard KH --actions take", "--draw must be given"),
        (f"advise euchre {HAND} --upcard KH --pot 20", "--pot is for preference"),
        (f"advise euchre {HAND} --upcard KH --scores 1,x", "--scores"),
        (f"advise pitch {HAND} --upcard KH", "--upcard is for euchre"),
        ("advise euchre --hand 'JH zz' --upcard KH", "--hand: cannot read 'zz'"),
        ("solve", "give a GAME"),
        ("solve euchre --hand JH --trump H", "each of the 4 seats"),
        ("solve klabberjass --hand JH --hand AH", "give --trump"),
        ("solve klabberjass --hand JH --hand JH --trump H", "JH"),
        ("solve klabberjass --hand JH --hand AH --trump stars", "stars"),
        ("solve klabberjass --hand JH --hand AH --trump H --leader 2", "--leader"),
        ("solve klabberjass --hand JH --hand AH --trump H --goal payoff", "for tricks"),
        ("solve klabberjass --hand JH --hand AH --trump H --goal fun", "--goal"),
        ("solve klabberjass --hand JH --hand AH --actions take", "was dealt 6 cards"),
        ("solve klabberjass --hand JH --hand AH --deal 2", "without --record"),
        ("solve klabberjass --hand JH --hand AH --upcard KH", "--upcard cannot be used without"),
        ("solve --record x.jsonl --trump H", "with --record"),
        ("play", "name a GAME"),
        ("play euchre --humans 5", "--humans"),
        ("play euchre --seat 4", "--seat"),
        ("play euchre --humans 2 --seat 1", "--seat names 1"),
        ("play euchre --goal fun --save match.jsonl", "--goal"),
        ("play euchre --effort 0", "effort"),
        ("play euchre --save nowhere/match.jsonl", "nowhere/match.jsonl: No such file"),
        ("play --resume match.jsonl --seed 1", "keeps its own"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, line, cause):
    assert cause in cli.refusal(line)
    assert os.listdir() == []


@pytest.mark.parametrize(
    "setting", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}, {"FOREHAND_ASCII": "1"}], ids=str
)
def test_terminals_without_suit_symbols_get_ascii(setting):
    arguments = ["play", "préférence", "--seed=1", "--effort=0.01"]
    done = subprocess.run(
        FOREHAND + arguments, input=b"hint\n\xff\n", capture_output=True, env=os.environ | setting
    )
    assert (done.returncode, done.stderr) == (0, b"")
    text = done.stdout.decode("ascii")
    assert text.startswith("Preference") and "+/-" in text and "####" in text
    hand = re.search("Your hand: (.*)", text)[1]
    assert fh.CardSet(hand) == fh.Preference().deal(1).hand(0)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")
@pytest.mark.parametrize("interrupt", [False, True], ids=["closed pipe", "Ctrl-C"])
def test_being_stopped_leaves_no_traceback(interrupt):
    fh.save("long.jsonl", [fh.Spades().deal(seed) for seed in range(2000)])
    with subprocess.Popen(
        [*FOREHAND, "replay", "long.jsonl"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        # Wait out the imports: Python dies by the signal if one of them was in an `exec`.
        assert any(line.startswith(b"Deal 2") for line in child.stdout)
        if interrupt:
            child.send_signal(signal.SIGINT)
            child.stdout.read()
        child.stdout.close()
        assert child.stderr.read() == b""
        assert child.wait() == (130 if interrupt else 1)


def test_a_trump_suit_is_named_once_without_symbols(cli, monkeypatch):
    monkeypatch.setenv("FOREHAND_ASCII", "1")
    assert "- trump spades | " in cli("play spades")


@pytest.fixture
def example(cli):
    """Runs an example, briefly, in a folder that has the user's bot."""
    Path("mybot.py").write_text("def choose(view):\n    return view.legal_actions()[0]\n")
    quick = dict.fromkeys(("play", "advise", "replay", "arena"), "--effort 0.01")
    quick["bench"] = "--deals 100 --reference-deals 1"

    def run(line):
        line = re.sub(r"(--matches|--deals) \d+", r"\1 2", line)
        line += f" {quick.get(line.split()[0], '')}"
        assert cli.json(line) if "--json" in line else cli(line, ["", "2", "", "0", "", "1"])

    return run


def test_the_commands_in_the_docs_run(example):
    page = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")
    lines = re.findall(r"^forehand (.*)", page.replace("\\\n", ""), re.M)
    assert {line.split()[0] for line in lines} == set(COMMANDS)
    for line in lines:
        example(line)


def test_the_examples_in_the_help_run(example, notation):
    notation()
    for command in COMMANDS:
        for line in import_module(f"forehand.cli.commands.{command}").EXAMPLES:
            example(line)

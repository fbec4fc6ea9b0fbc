"""What a user's type checker sees."""

import subprocess
import sys
import typing

import forehand as fh
import pytest
from forehand.games import PitchFacts

PROGRAM = """
from typing import Any

from typing_extensions import assert_type

import forehand as fh
from forehand.games import PitchFacts

state = fh.Euchre(target=5).deal()
assert_type(state.facts.upcard, fh.Card)
assert_type(state.child("pass").view().sample().facts.alone, bool)
assert_type(fh.Euchre().view(0, "JH", upcard="KH").facts.upcard, fh.Card)
assert_type(fh.Spades().match().view().facts.broken, bool)
assert_type(fh.Pitch().match().deals[0].facts, PitchFacts)
assert_type(fh.game("pitch").deal().facts, Any)
assert_type(fh.Euchre().target, int)

# Under --strict, an ignore that is not needed is an error.
state.facts.bags  # type: ignore[attr-defined]
fh.Euchre(target="5")  # type: ignore[arg-type]
wrong: fh.State[PitchFacts] = state  # type: ignore[assignment]


def bare(game: fh.Game, state: fh.State, view: fh.View, match: fh.Match) -> None:
    assert_type(state.facts, Any)


bare(fh.Euchre(), state, state.view(), fh.Pitch().match())
"""

# The example uses none of these, and reading their types would take most of the test's time.
SETTINGS = """
[mypy]
follow_imports = silent
[mypy-numpy.*,pettingzoo.*,gymnasium.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


def test_facts_have_their_games_types(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("kind", [fh.Game, fh.State, fh.View, fh.Match])
def test_such_annotations_can_be_evaluated(kind):
    annotation = kind[PitchFacts]
    assert (typing.get_origin(annotation), typing.get_args(annotation)) == (kind, (PitchFacts,))

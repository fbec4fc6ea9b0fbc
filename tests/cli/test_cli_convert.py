"""`convert`."""

import os
from pathlib import Path

import forehand as fh
import pytest
from harness import play_on


def test_a_match_goes_to_the_notation_and_back(cli, rng):
    match = play_on(fh.game("euchre", "farmers").match(3), rng, 1000)
    fh.save("match.jsonl", match)
    assert cli("convert match.jsonl Match.EGN") == "Wrote 1 game to Match.EGN.\n"
    assert fh.egn.read("Match.EGN").match.scores == match.scores
    assert cli.json("convert Match.EGN back.jsonl")["format"] == "records"
    (back,) = fh.load("back.jsonl")
    assert (back.game, back.winners) == (match.game, match.winners)
    assert [(d.dealt, d.history) for d in back.deals] == [(d.dealt, d.history) for d in match.deals]


def test_names_stay_in_the_notation_and_made_up_cards_are_owned_up_to(cli, notation):
    notation(title="Final")
    cli("convert club.egn copy.egn")
    assert fh.egn.read("copy.egn") == fh.egn.read("club.egn")
    # Of 24 cards, the file shows a hand, the upcard, the discard and two more in the trick.
    assert "never showed 15 cards" in cli.prose("convert club.egn club.jsonl")


def test_one_of_several_records_is_chosen(cli):
    fh.save("two.jsonl", [fh.Euchre(target=n).match(0) for n in (5, 7)])
    assert "use --match N" in cli.refusal("convert two.jsonl out.egn")
    assert "holds 2 records" in cli.refusal("convert two.jsonl out.egn --match 3")
    cli("convert two.jsonl out.egn --match 2")
    assert fh.egn.read("out.egn").match.game.target == 7
    assert cli.json("convert two.jsonl all.jsonl")["records"] == 2
    assert cli.json("convert two.jsonl one.jsonl --match 1")["records"] == 1


def test_a_file_is_replaced_only_when_asked(cli, notation):
    notation()
    Path("out.jsonl").write_text("old")
    assert "exists already" in cli.refusal("convert club.egn out.jsonl")
    assert "the file to be read" in cli.refusal("convert club.egn ./club.egn --force")
    assert Path("out.jsonl").read_text() == "old"
    cli("convert club.egn out.jsonl --force")
    assert list(fh.load("out.jsonl")) == list(fh.load("club.egn"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("british.jsonl old.egn", "defend_any"),
        ("british.jsonl new.egn", "defend_any"),
        ("view.jsonl old.egn", "one seat's view"),
        ("damaged.jsonl old.jsonl", "line 2"),
        ("missing.jsonl old.egn", "missing.jsonl"),
        ("view.jsonl new.emn", "only .egn"),
    ],
)
def test_a_failure_changes_no_file(cli, line, message):
    fh.save("british.jsonl", fh.game("euchre", "british").match(0))
    fh.save("view.jsonl", fh.Euchre().deal(0).view(0))
    Path("damaged.jsonl").write_text(Path("view.jsonl").read_text() + "{}\n")
    for name in ("old.egn", "old.jsonl"):
        Path(name).write_text("old")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    assert message in cli.refusal(f"convert {line} --force")
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before

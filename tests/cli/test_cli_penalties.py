"""Games whose players count the points against them, and pass several cards at a time."""

import re

import forehand as fh
import pytest
from games import SPECS
from harness import NAMES, played_out

PLAY = "play hearts --seed 1 --bot heuristic --effort 0.01 --save match.jsonl"


@pytest.mark.parametrize("name", [name for name in NAMES if SPECS[name].counts_penalties])
def test_players_see_no_minus_and_programs_do(cli, name):
    match = played_out(fh.game(name).match(1, max_deals=2))
    fh.save("match.jsonl", match)
    text = cli.prose("replay match.jsonl")
    assert min(match.scores) < 0 and not re.search(r"-\d", text)
    assert ", ".join(f"Seat {seat}: {-n}" for seat, n in enumerate(match.scores)) in text
    assert cli.json("replay match.jsonl")["records"][0]["scores"] == list(match.scores)
    last = match.deals[-1]
    labels = " ".join(re.findall(r">([^<]+)</text>", last._repr_svg_()))
    assert f"match score {-min(last.scores)}" in labels and not re.search(r"-\d", labels)
    assert not re.search(r"-\d", cli(f"simulate {name} -n 1000 --seed 1"))


def test_advice_takes_and_shows_scores_as_players_count_them(cli):
    hand = fh.Hearts().deal(1).dealt[0]
    line = f"advise hearts --hand '{hand}' --scores 95,20,0,7 --effort 0.01 --seed 1"
    assert re.findall(r"Seat \d +(\S+)", cli(line)) == ["95", "20", "0", "7"]
    view = fh.Hearts().view(0, hand, scores=(-95, -20, 0, -7))
    expected = [each.action for each in fh.advise(view, seed=1, effort=0.01, goal="match")]
    assert [row["action"] for row in cli.json(line)["estimates"]] == expected


def given():
    (match,) = fh.load("match.jsonl")
    return [card for seat, card in match.snapshot().history[:3] if seat == 0]


@pytest.mark.parametrize("by_number", [False, True])
def test_several_cards_can_be_passed_at_once(cli, by_number):
    held = fh.Hearts().arrange(fh.Hearts().deal(1).dealt[0], None)
    cards = [held[4], held[0], held[2]]
    text = cli(PLAY, ["5 1, 3" if by_number else " ".join(map(str, cards))])
    assert given() == cards
    assert text.count("gives 3 cards") == 4 and "You picked up" in text


@pytest.mark.parametrize(
    ("typed", "answer"), [("1 2 3 4", "Type only 3 cards, not 4."), ("1 1", "does not hold")]
)
def test_cards_that_cannot_all_be_passed_change_nothing(cli, typed, answer):
    assert answer in cli(PLAY, [typed])
    assert given() == []


def test_advice_works_out_who_led(cli):
    hand = "3C 9C KC 4D 7D AD 3H JH QH AH 5S QS KS"
    line = f"advise hearts --hand '{hand}' --number 3 --effort 0.01"
    assert re.search(r"Seat 2 .* 2♣ led", cli(f"{line} --actions '2C 4C'"))
    assert "--leader must be given" in cli.refusal(line)


def test_a_typed_history_may_give_a_card_and_then_play_it(cli):
    hand = "2C 9C KC 4D 7D AD 3H JH QH AH 5S QS KS"
    line = f"advise hearts --hand '{hand}' --actions '2C QS KS ? ? ? ? ? ? 2D 3D 2H 2C 3C 4C'"
    assert {row["action"] for row in cli.json(f"{line} --effort 0.01")["estimates"]} == {"9C", "KC"}
    line = f"advise hearts --hand '{hand}' --seat 3 --number 2 --effort 0.01"
    assert cli.json(f"{line} --actions '? ? ? 2D 3D 2H ? ? ? 2C QS KS 2C 3C'")["seat"] == 3

"""`advise`, `solve` and `replay`."""

import json
import re
import shlex
from pathlib import Path

import forehand as fh
import pytest
from forehand.cli import _review
from games import SPECS
from harness import play_on, random_game, random_match

QUICK = "--effort 0.01 --seed 1"


def played(game, seed=1):
    """A finished deal that was not thrown in."""
    state, bot = game.deal(seed), fh.bots.Heuristic(seed=0)
    while not state.is_over:
        state.apply(bot(state.view()))
    return state if state.tricks else played(game, seed + 1)


def test_advise_gives_the_librarys_estimates(cli):
    line = f"advise euchre --hand '♥JA ♦J ♣9 ♠10' --upcard 'king of hearts' --scores 9,3 {QUICK}"
    view = fh.Euchre().view(0, "JH JD AH 9C TS", upcard="KH", scores=(9, 3, 9, 3))
    line += " --goal payoff"
    expected = [(str(e.action), e.value, e.error) for e in fh.advise(view, seed=1, effort=0.01)]
    assert [tuple(row.values())[:3] for row in cli.json(line)["estimates"]] == expected
    text = cli(line)
    assert re.findall(r"^(\S+) +[-+]\d\S+ +±", text, re.M) == [row[0] for row in expected]
    assert "Your hand: J♥ J♦ A♥   9♣   10♠" in text


def test_advise_says_whether_the_best_two_can_be_told_apart(cli):
    line = f"advise euchre --hand 'JH JD AH KH QH' --upcard 9H {QUICK}"
    assert "Best: order-alone" in cli(line) and not cli.json(line)["too_close"]
    # Whichever of the five best trumps is led, they take every trick.
    line += " --actions 'order-alone ?'"
    assert "Too close to call" in cli(line) and cli.json(line)["too_close"]


def test_advise_takes_what_each_game_shows(cli, name):
    state = played(fh.game(name))
    state = state.at(len(state.history) - 5)
    view = state.view()
    known = {"hand": state.dealt[view.seat], "seat": view.seat}
    known["actions"] = " ".join(str(action or "?") for _, action in view.history)
    for keyword, cards in SPECS[name].shown(state, view.seat).items():
        known[keyword] = " ".join(map(str, cards)) if isinstance(cards, tuple) else cards
    flags = shlex.join(f"--{key}={value}" for key, value in known.items())
    best = fh.advise(view, seed=1, effort=0.01)[0]
    found = cli.json(f"advise {name} {flags} {QUICK} --goal payoff")["estimates"][0]
    assert found["value"] == best.value


def test_solve_prices_each_lead_of_a_puzzle(cli):
    # Drawing the trump first makes the ace good. Led first, the ace is trumped.
    line = "solve klabberjass --hand 'JH AS' --hand '7H 8C' --trump ♥"
    data = cli.json(line)
    assert (data["value"], data["moves"]) == (2, {"JH": 2, "AS": 1})
    assert data["line"] == ["JH", "7H", "AS", "8C"]
    text = cli.prose(line)
    assert "Best play gives 2 tricks to Seat 0. Card Tricks J♥ 2 best A♠ 1 Best line" in text
    assert "Trick 2: Seat 0 A♠, Seat 1 8♣; won by Seat 0" in text
    assert cli.json(f"{line} --side 1")["moves"] == {"JH": 0, "AS": 1}


def test_solve_lets_the_lead_name_trump_in_pitch(cli):
    line = "solve pitch -r players=3 --hand '2C 3C' --hand - --hand 'AS AH'"
    assert cli.json(line)["value"] == 2
    assert cli(line).count("won by Seat 0") == 2


def test_solve_takes_a_typed_deal_or_its_record(cli, name):
    whole = played(fh.game(name))
    after = len(whole.history) - 7
    state = whole.at(after)
    flags = [f"--hand={hand}" for hand in state.dealt]
    flags.append(f"--stock={' '.join(map(str, state.stock[:7]))}")
    flags.append(f"--actions={' '.join(str(action) for _, action in state.history)}")
    fh.save("deal.jsonl", whole)
    for goal in ("payoff", "tricks"):
        data = cli.json(f"solve {name} {shlex.join(flags)} --goal {goal}")
        assert data["moves"] == fh.solve_moves(state, goal=goal) and len(data["line"]) == 7
        assert data == cli.json(f"solve --record deal.jsonl --after {after} --goal {goal}")
    assert f"Trick {len(whole.tricks)}: " in cli(
        f"solve {name} --record deal.jsonl --after {after}"
    )


def test_solve_finds_its_place_in_a_record(cli):
    first, second = played(fh.Euchre(), 1), played(fh.Euchre(), 50)
    fh.save("deals.jsonl", [first, second, fh.Euchre().deal(3)])
    for flag, state in [("", second), ("--deal 1", first)]:
        cards = [card for trick in state.tricks for _, card in trick.plays]
        assert fh.CardSet(cli.json(f"solve --record deals.jsonl {flag}")["line"]) == fh.CardSet(
            cards
        )
    assert "has not begun" in cli.refusal("solve --record deals.jsonl --deal 3")
    assert "deals 1 to 3" in cli.refusal("solve --record deals.jsonl --deal 4")
    assert "holds euchre" in cli.refusal("solve spades --record deals.jsonl")
    assert "play together" in cli.refusal("solve --record deals.jsonl --side 0,1")


def test_solve_gives_up_at_the_timeout(cli):
    fh.save("deal.jsonl", played(fh.Spades()))
    assert "--timeout" in cli.refusal("solve --record deal.jsonl --timeout 0")


def test_solve_will_not_make_up_a_card_that_is_drawn(cli):
    hands = "--hand '♠AKQJ109' --hand '♥AKQJ109'"
    assert "--stock must give" in cli.refusal(
        f"solve klabberjass {hands} --upcard 7C --actions take"
    )


def test_replay_shows_any_record(cli, name, rng):
    for _ in range(4):
        game = random_game(name, rng)
        match = play_on(game.match(**random_match(game, rng)), rng, rng.choice([None, 30]))
        state = match.snapshot()
        fh.save("games.jsonl", [match, state, state.view(0)])
        records = cli.json("replay games.jsonl")["records"]
        assert [record["kind"] for record in records] == ["match", "state", "view"]
        assert tuple(records[0]["scores"]) == match.scores
        assert records[2]["deals"][0]["hands"][1:] == [None] * (game.players - 1)
        text = cli("replay games.jsonl")
        tricks = sum(len(deal["trick_winners"]) for record in records for deal in record["deals"])
        assert text.count("won by") == tricks
        assert ("Won by" in text) == match.is_over


def test_replay_of_real_games(cli, data_dir):
    path = data_dir / "egn" / "game01.egn"
    transcript = fh.egn.read(path)
    text = cli(f"replay {shlex.quote(str(path))}")
    assert len(re.findall(r"^Deal \d", text, re.M)) == len(transcript.filled)
    assert re.findall(r"^Deal \d+", cli(f"replay {shlex.quote(str(path))} --deal 2"), re.M) == [
        "Deal 2"
    ]


def test_replay_and_solve_say_which_cards_were_filled_in(cli, notation):
    notation()
    text = cli.prose("replay club.egn")
    # Of 24 cards the file shows the upcard, seat 0's five, the discard and two others.
    assert "never showed 15 cards" in text and "(South pass) Timid." in text
    assert len(re.findall(r"[♣♦♥♠]\*", text)) == 12
    assert "South J♥ J♦ A♥ K♥ Q♥ West" in text
    assert "filled in" in cli("solve --record club.egn")


def test_a_files_text_is_shown_as_text(cli, notation):
    nasty = "[bold]:smile:[/]\x1b[2J\x9b\u202e\r\nend"
    notation(players=["[red]A[/red]", "\x1b]0;B\x07", "名" * 500, ""], title=nasty, comment=nasty)
    text = cli.prose(f"replay club.egn --review {QUICK}")
    assert text.count(r"[bold]:smile:[/]\x1b[2J\x9b\u202e end") == 2
    assert "[red]A[/red]" in text and r"\x1b]0;B\x07" in text and "Seat 3" in text
    assert cli.json("replay club.egn")["records"][0]["title"] == nasty


def test_replay_names_what_is_wrong_with_a_file(cli):
    Path("empty.jsonl").touch()
    assert "empty.jsonl holds no records" in cli.refusal("replay empty.jsonl")
    record = fh.Euchre().deal(1).to_dict() | {"actions": ["hearts"]}
    Path("bad.jsonl").write_text(json.dumps(record))
    assert "bad.jsonl: line 1: action 1" in cli.refusal("replay bad.jsonl")
    fh.save("view.jsonl", fh.Euchre().deal(1).view())
    assert "view cannot be reviewed" in cli.refusal("replay view.jsonl --review")
    assert "view cannot be solved" in cli.refusal("solve --record view.jsonl")
    assert "no deal 2" in cli.refusal("replay view.jsonl --deal 2")


def test_review_finds_a_blunder_and_its_open_hand_result(cli, notation):
    notation()
    line = f"replay club.egn --review --seat 0 {QUICK}"
    result = cli.json(line)["review"]
    (blunder,) = result["costliest"]
    assert result["judged"] == 2  # The pass, and a lead from five equal cards.
    assert (blunder["player"], blunder["chosen"], blunder["best"]) == (
        "South",
        "pass",
        "order-alone",
    )
    assert blunder["open_hand_best"] == 4 and blunder["cost"] > 1
    assert (blunder["own_hand_filled"], blunder["any_hand_filled"]) == (False, True)
    assert re.search(
        r"1 call South pass order-alone \d+\.\d% \d\.\d\d \*\S+ / \+4", cli.prose(line)
    )


@pytest.mark.parametrize("goal", ["match", "payoff"])
def test_review_judges_by_the_view_alone(cli, name, goal):
    state = fh.game(name).deal(4)
    state.playout(2)
    if SPECS[name].slow_to_solve:
        state = played(state.game).at(state.game.players)
    fh.save("deal.jsonl", state)
    line = f"replay deal.jsonl --review --top 2 --goal {goal} {QUICK}"
    result = cli.json(f"{line} --threads 2")["review"]
    assert result == cli.json(f"{line} --threads 1")["review"]
    assert result["judged"] == sum(
        len(state.at(n).legal_actions()) > 1 for n in range(len(state.history))
    )
    for row in result["costliest"]:
        estimates = fh.advise(state.at(row["action"]).view(), seed=1, effort=0.01, goal=goal)
        best, (chosen,) = estimates[0], [e for e in estimates if e.action == row["chosen"]]
        assert row["chosen"] == state.history[row["action"]][1]
        assert row["cost"] == best.value - chosen.value
        assert row["win_cost"] == (best.win_chance - chosen.win_chance if goal == "match" else None)


def test_open_hands_give_a_defender_its_own_payoff():
    state, bot = fh.Preference().deal(2, pot=100), fh.bots.Heuristic()
    while not state.is_over:
        state.apply(bot(state.view()))
    last = state.at(len(state.history) - 1)
    assert _review._open_hand(last, last.to_act) == 132.5  # The defenders' mean is 110.

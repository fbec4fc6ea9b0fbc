"""`play`, with its input piped in."""

import itertools
import os
import re
import shlex
from pathlib import Path

import forehand as fh
import pytest
from forehand.cli._screen import Screen
from forehand.cli.terminal import session
from forehand.cli.terminal.prompt import show_help
from harness import random_game, random_options

HANDS = ["JH JD AH 9C TS", "9H AC KC QC JC", "TH AS KS QS JS", "QH AD KD QD TD"]


def saved(path="match.jsonl"):
    (match,) = fh.load(path)
    return match


def history(path="match.jsonl"):
    return [str(action) for _, action in saved(path).snapshot().history]


@pytest.fixture
def table():
    """Saves a match of Euchre with known cards, and gives the command that resumes it."""
    record = fh.Euchre().match(1).to_dict()
    deal = fh.Euchre().deal(1, hands=HANDS, stock="KH").to_dict()
    record["deals"] = [{key: deal[key] for key in ("hands", "stock", "actions")}]
    fh.save("match.jsonl", fh.from_dict(record))
    return "play --resume match.jsonl --bot heuristic --effort 0.01"


def test_the_hand_is_sorted_and_no_other_is_shown(cli, table):
    text = cli(table, ["order"])
    assert text.count("Your hand: J♥ J♦ A♥   9♣   10♠") == 2
    assert "Lead:  [1] J♥  [2] J♦  [3] A♥  [4] 9♣  [5] 10♠" in text
    assert fh.CardSet(set(re.findall(r"\w+[♣♦♥♠]", text))) == fh.CardSet(f"{HANDS[0]} KH")


@pytest.mark.parametrize(
    "typed", ["2", "jd", "J♦", "jack of diamonds", "Karo Bube", "jack diamonds", "j d", " DJ "]
)
def test_a_card_may_be_typed_in_many_ways(cli, table, typed):
    text = cli(table, ["o", typed])
    assert history()[2] == "JD" and "Trick 1: You J♦ (trump), Seat 1 9♥, Seat 2 10♥" in text
    assert "won by You" in text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("JC", "must follow"),
        ("AS", "does not hold A♠"),
        ("pass", "pass"),
        ("2", "No choice has the number 2"),
        ("9h ac", "one card or call at a time"),
        ("[b]\x1b[2J", r"\x1b"),
        ("h", "could be hint or help"),
        ("help", "Take back"),
        ("hint", "9♥ is the only choice"),
    ],
)
def test_anything_else_gets_an_answer_and_the_question_again(cli, table, typed, answer):
    text = cli(f"{table} --humans 4", ["", "order", "", "TD", "", "JD", "", typed])
    last = text.split("Play:  [1] 9♥  (or just Enter)")
    assert len(last) == 3 and answer in " ".join(last[1].split("\n")[2:])
    assert history() == ["order", "TD", "JD"]


@pytest.mark.parametrize(
    ("typed", "call"),
    [("p", "pass"), ("Pickup", "order"), ("order it up!", "order"), ("alone", "order-alone")],
)
def test_a_call_may_be_typed_as_it_is_said(cli, table, typed, call):
    cli(table, [typed])
    assert history()[0] == call


def test_an_unknown_word_gets_the_legal_calls(cli, table):
    assert "'bower' is not a call here; seat 0 may say pass, order or" in cli(table, ["bower"])


def test_only_an_odd_trump_is_marked_in_a_trick(cli, table):
    text = cli(f"{table} --humans 4", ["", "order", "", "TD", "", "JD", "", "", ""])
    assert re.search(r"Seat 0 .* J♦ \(trump\) led", text)
    assert re.search(r"Seat 1 .* 9♥", text) and "9♥ (" not in text


def test_a_hint_is_for_the_match_unless_told_otherwise(cli, table):
    assert "Win match" in cli(table, ["hint"])
    text = cli(f"{table} --goal payoff", ["hint", "pass"])
    assert "Win match" not in text and "Payoff" in text and "--goal=payoff" in text


def test_a_seat_may_be_named(cli):
    assert "You are seat 3" in cli("play euchre --seat dealer --bot heuristic")


def test_a_bids_number_is_the_bid(cli):
    cli("play spades --humans 4 --save match.jsonl", ["", "3", "", "0", "", "13"])
    assert history() == ["bid3", "nil", "bid13"]
    text = cli("play preference --humans 3 --save other.jsonl", ["", "2", "", "1", "5"])
    assert "[0] pass  [3] bid3  [4] bid4  [5] hand" in text
    assert "cannot call bid1: a bid must be higher than 2" in text
    assert history("other.jsonl") == ["bid2", "hand"]


def test_a_suit_in_preference_keeps_its_own_number(cli):
    auction = ["", "hand", "", "hand", "", "pass", ""]
    text = cli("play preference --humans 3 --save match.jsonl", [*auction, "2", "", "1", "4"])
    assert "[1] clubs  [2] spades  [3] diamonds  [4] hearts" in text
    assert "[0] pass  [3] diamonds  [4] hearts" in text and "cannot call clubs" in text
    assert history()[3:] == ["spades", "hearts"]


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        ("pitch -r players=2", ["", "2", "", "0", ""], "The suit that you lead will be trump."),
        ("klabberjass", ["", "take"], "Whoever holds 7♥ may swap it for the upcard, 8♥."),
    ],
)
def test_a_question_that_the_choices_do_not_show_is_put_in_words(cli, game, typed, words):
    assert cli(f"play {game} --humans 2 --seed 5", typed).count(words) == 1


def test_help_explains_every_call_on_offer(cli, name, rng):
    for _ in range(20):
        state = random_game(name, rng).deal(rng.getrandbits(32))
        while state.phase == "call":
            show_help(Screen(), state.view())
            rows = re.findall(r"^(\S+(?: \S+)?)  ", cli.capsys.readouterr().out, re.M)
            for call in set(map(str, state.legal_actions())) - {"pass"}:
                suit = call.removesuffix("-alone") in map(str, fh.Suit)
                assert ("a bid" if call.startswith("bid") else "a suit" if suit else call) in rows
            state.apply(rng.choice(state.legal_actions()))


def test_only_enter_shows_the_next_persons_hand(cli, table):
    text = cli(f"{table} --humans 2", ["undo", "", "pass", "hint", "order", "undo"])
    assert text.count("Your hand:") == 1 and text.count("Press Enter alone") == 2
    assert "nothing to undo" in text and history() == []
    assert "Pass the keyboard to Seat 0" in text.split("Taken back.")[1]


def test_resuming_shows_the_tricks_so_far(cli, table):
    (trick,) = re.findall("^Trick 1: .*", cli(table, ["order", "JH"]), re.M)
    assert trick in cli(table)


def test_the_review_on_offer_is_of_the_peoples_own_seats(cli):
    line = "play euchre --seat 2 --deals 1 --bot heuristic --seed 1 --save match.jsonl"
    review = cli(line, ["1"] * 9).splitlines()[-1].split("forehand ")[1]
    assert review == "replay match.jsonl --review --seat=2"
    assert "Review" in cli(f"{review} --effort 0.01")


def test_undo_goes_back_to_a_persons_choice(cli, table):
    assert "nothing to undo" in cli(table, ["undo"])
    cli(table, ["order", "JH", "undo"])
    assert len(history()) == 2
    cli(table, ["undo"])
    assert history() == []


def test_undo_reaches_into_the_deal_before(cli, table):
    cli(table, ["order", "1", "1", "1", "1", "1"])
    after = saved()
    assert len(after.deals) == 1
    assert "Deal 1, dealt by" in cli(table, ["undo"]).split("Taken back.")[1]
    assert saved().deals == () and len(saved().view().hand) == 1
    cli(table, [""])
    assert saved() == after


def test_every_action_is_saved(cli, table, monkeypatch):
    lengths, save = [], fh.save

    def watch(path, match):
        lengths.append(len(match.snapshot().history))
        save(path, match)

    monkeypatch.setattr(fh, "save", watch)
    cli(table, ["order", "JH"])
    assert sorted(set(lengths)) == list(range(7))


@pytest.mark.parametrize("ending", [[], ["quit"]], ids=["end of input", "quit"])
def test_leaving_without_a_file_loses_nothing(cli, ending):
    Path("spades-1.jsonl").write_text("mine")
    text = cli("play spades --seat 1 --bot random", ["4", *ending])
    assert Path("spades-1.jsonl").read_text() == "mine" and history("spades-2.jsonl")[1] == "bid4"
    again = text.splitlines()[-1].split("forehand ")[1]
    assert again == "play --resume spades-2.jsonl --seat=1 --bot=random"
    assert "You are seat 1" in cli(again)


def test_leaving_at_once_leaves_no_file(cli):
    cli("play euchre", ["quit"])
    assert os.listdir() == []


def test_other_files_are_never_overwritten(cli, table, notation):
    assert "exists already" in cli.refusal("play euchre --save match.jsonl")
    assert "holds euchre" in cli.refusal("play pitch --resume match.jsonl")
    fh.save("two.jsonl", [saved(), saved()])
    assert "one match" in cli.refusal("play --resume two.jsonl")
    notation()
    before = Path("club.egn").read_text()
    assert "exists already" in cli.refusal("play --resume club.egn --save club.egn")
    assert "filled in" in cli("play --resume club.egn --bot heuristic", ["1"])
    assert Path("club.egn").read_text() == before and len(history("euchre-1.jsonl")) == 11


def test_a_broken_bot_is_named_and_the_match_kept(cli):
    status, _, err = cli.run("play spades --bot builtins:len", ["3"])
    assert status == 2 and err.startswith("forehand: the bot failed: TypeError")
    assert history("spades-1.jsonl") == ["bid3"]


def test_the_dealer_is_told_what_was_picked_up(cli, table):
    text = cli(f"{table} --humans 4", ["", "order", ""])
    assert "You picked up K♥." in text and "Discard:  [1] Q♥  [2] A♦" in text


def test_what_was_picked_up_is_said_once(cli):
    typed = ["", "1", "", "0", "", "0", "", "1", "1"]
    text = cli("play preference --humans 3 --seed 5", typed)
    assert re.findall("You picked up .*", text) == ["You picked up 8♣ and A♦."]


def test_any_rules_play_to_the_end(cli, name, rng, monkeypatch):
    typed = itertools.cycle(["", *"012345"])
    monkeypatch.setattr(session, "_read_line", lambda: next(typed))
    for humans, deals in ((0, 2), (2, 1)):
        rules = shlex.join(f"--rule={k}={v}" for k, v in random_options(name, rng).items())
        line = f"play {name} {rules} --humans {humans} --bot random --deals {deals} --seed 1"
        assert "Won by" in cli(f"{line} --save {humans}.jsonl")
        assert saved(f"{humans}.jsonl").is_over

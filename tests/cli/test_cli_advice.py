"""Advice for the match in `advise` and `replay --review`, with its outcomes and odds."""

import re
from dataclasses import replace

import forehand as fh
import pytest
from forehand.cli import _review
from forehand.cli._advice import show_advice
from forehand.cli._reading import read_file
from forehand.cli._screen import Screen
from harness import play_on, random_game, random_match

QUICK = "--effort 0.01 --seed 1"


def ranking(cli, line):
    return [row["action"] for row in cli.json(f"advise {line} --seed 1")["estimates"]]


def test_advise_gives_the_librarys_estimates_for_the_match(cli):
    line = f"advise euchre --hand 'JH AH KH 9C TS' --upcard QH --scores 8-9 {QUICK}"
    view = fh.Euchre().view(0, "JH AH KH 9C TS", upcard="QH", scores=(8, 9, 8, 9))
    data, text = cli.json(line), cli.prose(line)
    advice = fh.advise(view, seed=1, effort=0.01, goal="match")
    assert data["goal"] == "match" and "odds" not in data
    for row, each in zip(data["estimates"], advice, strict=True):
        payoffs = {pair["payoff"]: pair["chance"] for pair in row["payoffs"]}
        assert fh.Estimate(**row | {"payoffs": payoffs}) == each
        assert f"{each.action} {each.win_chance:.1%} ±{each.win_error:.1%} " in text


def test_a_loner_is_blocked_only_for_the_match(cli):
    line = "euchre --hand '9C TC QD 9S TS' --upcard JH --effort 0.25"
    assert ranking(cli, f"{line} --scores 9,6")[-1] == "pass"
    assert ranking(cli, line)[0] == ranking(cli, f"{line} --scores 9,6 --goal payoff")[0] == "pass"


def test_no_loner_at_nine_all(cli):
    line = "euchre --hand 'TC AD JH AH AS' --upcard JD --scores 9,9 --effort 0.25"
    assert ranking(cli, line)[-1] == "order-alone"


def test_bags_count_at_what_they_cost(cli):
    bids = ranking(cli, "spades --hand '♠A74 ♥K973 ♦J82 ♣K65'")
    assert bids.index("bid3") < bids.index("bid1")


def test_the_deals_that_are_left_count(cli):
    """No deal of one card makes up 50 points, so the last deal is lost and an early one is not."""
    line = f"advise oh_hell -r sequence=down --hand AS --upcard 2S --scores 0,50,0,0 {QUICK}"
    assert "all but lost" in cli(f"{line} --number 9")
    assert cli.json(f"{line} --number 9 --deals-left 30")["estimates"][0]["win_chance"] > 0.01


def test_fourteen_bids_have_a_line_each_in_both_tables(cli):
    text = cli(f"advise spades --hand AKQJT98765432... --seat dealer --actions '3 3 3' {QUICK}")
    _, ranks, outcomes, _ = text.split("\n\n")
    assert len(ranks.splitlines()) == 15
    assert re.search(r"^bid10 +100%( +-)+$", outcomes, re.M) and "set them" in outcomes


def test_the_most_outcomes_fit_beside_the_longest_call(cli):
    line = "advise euchre --preset british --hand 'JD AD 9C KS TS' --upcard KH --actions 'p p p p'"
    rows = cli(f"{line} --effort 0.2 --seed 1").split("\n\n")[2].splitlines()[-7:]
    assert len({len(row.split()) for row in rows}) == 1 and len(rows[0].split()) >= 9


def test_a_narrow_screen_splits_no_word(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    line = "advise euchre --hand 'JD AD 9C KS TS' --upcard KH --actions 'p p p p'"
    text = cli(f"{line} --effort 0.1 --seed 1")
    assert len(re.findall("^diamonds-alone ", text, re.M)) == 3 and "euchred" in text


def test_bars_start_from_zero(cli):
    def bars(*figures, field):
        calls = map(fh.Call, ("pass", "order", "order-alone"))
        base = fh.Estimate(fh.Call("pass"), 0, 0.01, None, None, {1: 1}, {"made": 1}, 1)
        estimates = [
            replace(base, action=call, **{field: figure})
            for call, figure in zip(calls, figures, strict=False)
        ]
        show_advice(Screen(), estimates)
        return re.findall("[█│]+", cli.capsys.readouterr().out)

    best, close, half = map(len, bars(1, 0.995, 0.5, field="win_chance"))
    assert best == close > 20 and abs(2 * half - best) <= 1
    assert bars(3, 2.99, 1, field="value") == ["█" * 30, "█" * 30, "█" * 10]
    assert bars(2, -1, field="value") == ["│" + "█" * 19, "█" * 10 + "│"]


def test_odds_follow_the_bidding(cli):
    line = "advise euchre --hand 'AS KS 9D TC QC' --upcard 9H --actions 'p p order' --odds"
    odds = cli.json(f"{line} {QUICK}")["odds"]
    assert len(odds) == 19 and odds["9H"] == [0, 0, 0, 1]
    assert odds["JH"][2] > 0.5  # It would be 5 in 18 if the order said nothing.
    table = cli(f"{line} {QUICK}").split("Who holds what")[1]
    assert re.search(r"Card +Seat 1 +Seat 2 +Seat 3 +No hand", table)
    assert re.search(r"^9♥ +- +- +100% +-$", table, re.M) and "J♦ (trump)" in table
    assert "A♠" not in table and "9♣" not in table


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("hearts --hand 432.432.432.5432 --number 3", "A♠ K♠ Q♠ A♥"),
        ("pitch --hand ♦AKQJ109 --seat 1 --actions '2 p p p 5S'", "A♠ J♠ 2♠"),
        ("spades --preset online --scores 0,150", "A♠ A♥"),
    ],
)
def test_odds_list_the_cards_that_matter(cli, line, cards):
    rows = re.findall(r"^(\S+[♣♦♥♠]) ", cli(f"advise {line} --odds {QUICK}").split("Who")[1], re.M)
    assert set(cards.split()) <= set(rows) and len(rows) <= 16


def test_advise_says_what_it_assumed(cli):
    line = f"advise euchre --hand '♥JAx ♠Kx' --upcard 9H --seat third {QUICK}"
    data, text = cli.json(line), cli.prose(line)
    assert (data["seat"], data["history"]) == (2, [[0, "pass"], [1, "pass"]])
    assert data["small_cards"] == "TH 9S" and "taken to be 10♥ and 9♠" in text
    assert "Seats 0 and 1 are taken to have passed" in text
    line = f"advise euchre --hand '♥JAK ♠AK' --upcard 9H --seat dealer {QUICK}"
    assert "so you have 6" in cli(f"{line} --scores 9,6")
    assert re.search(r"> Seat 3 +9", cli(f"{line} --scores 'us 9 them 6'"))
    assert "Seat 0 is taken to have said order" in cli(f"{line} --actions pickup")


def test_solve_takes_the_same_words(cli):
    hands = "--hand '♥JA ♦J ♣x ♠x' --hand .9..AKQJ --hand AKQJ.T.. --hand '♥Q ♦AKQx'"
    data = cli.json(f"solve euchre {hands} --upcard KH --actions 'p p p pickup 10D 10S' --side 2nd")
    assert (data["side"], data["to_act"]) == ([1, 3], 1)
    assert fh.CardSet(data["small_cards"]) == fh.CardSet("9C TS TD")
    text = cli("solve klabberjass --hand 'JH xS' --hand xS,AS --trump ♥ --leader dealer")
    assert "Seat 1 to play" in text and "taken to be 8♠ and 7♠" in text


def save_order(scores):
    """A match in which the dealer orders with a hand that is worth playing alone."""
    game = fh.Euchre()
    state = game.deal(1, hands=[None, None, None, "JH JD AH KS 9C"], stock="KH").to_dict()
    record = game.match(1, scores=scores * 2).to_dict()
    deal = {"hands": state["hands"], "stock": state["stock"], "actions": ["pass"] * 3 + ["order"]}
    fh.save("match.jsonl", fh.from_dict(record | {"deals": [deal]}))
    return "replay match.jsonl --review --seat dealer --effort 0.25"


def test_a_call_that_wins_the_match_is_no_mistake(cli):
    line = save_order([9, 9])
    result = cli.json(line)["review"]
    assert (result["judged"], result["mistakes"]) == (1, 0)
    (row,) = cli.json(f"{line} --goal payoff")["review"]["costliest"]
    assert (row["chosen"], row["best"], row["win_cost"]) == ("order", "order-alone", None)


def test_a_mistake_must_show_in_fresh_samples_too(cli, monkeypatch):
    def advise(view, seed, **_):
        lead = 0.1 if seed in leading_seeds else 0
        return [
            fh.Estimate(fh.Call("order-alone"), 1, 0.01, 0.5 + lead, 0.001),
            fh.Estimate(fh.Call("order"), 1, 0.01, 0.5, 0.001),
        ]

    monkeypatch.setattr(fh, "advise", advise)
    line, leading_seeds = save_order([0, 0]), {0}
    assert cli.json(line)["review"]["mistakes"] == 0
    leading_seeds = range(10)
    assert cli.json(line)["review"]["costliest"][0]["win_cost"] == pytest.approx(0.1)


def test_a_settled_match_has_no_mistakes_and_the_review_says_so(cli):
    match = fh.Spades().match(0, scores=[0, -900, 0, -900], max_deals=1)
    match.apply("bid13")
    fh.save("match.jsonl", match)
    line = f"replay match.jsonl --review {QUICK}"
    result = cli.json(line)["review"]
    assert (result["judged"], result["mistakes"], result["settled"]) == (1, 0, 1)
    assert "all but won or lost" in cli.prose(line) and "outside a match" not in cli.prose(line)


def test_a_deal_outside_a_match_is_said_to_be_judged_as_a_first(cli):
    fh.save("deal.jsonl", fh.Euchre().deal(1).child("pass"))
    assert "outside a match" in cli(f"replay deal.jsonl --review {QUICK}")
    assert "outside a match" not in cli(f"replay deal.jsonl --review --goal payoff {QUICK}")


def test_a_review_sees_what_the_player_saw_in_the_match(name, rng):
    game = random_game(name, rng)
    match, views = game.match(**random_match(game, rng) | {"max_deals": 3}), []
    while not match.is_over:
        if len(match.legal_actions()) > 1:
            views.append(match.view())
        play_on(match, rng, 1)
    fh.save("match.jsonl", match)
    (entry,) = read_file("match.jsonl")
    assert [decision.view for decision in _review._decisions(entry, [])] == views

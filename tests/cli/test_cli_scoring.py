"""The explanations of scores agree with the engine's points."""

import re

import forehand as fh
from forehand.cli._scoring import explain
from harness import play_on, random_deal, random_game


def explained(name, rng):
    for _ in range(400):
        game = random_game(name, rng)
        deal = play_on(game.deal(**random_deal(game, rng)), rng)
        lines = explain(deal)
        assert sorted(seat for seats, _, _ in lines for seat in seats) == list(range(game.players))
        if lines[0][2] == "thrown in":
            assert not any(deal.points()) and not deal.tricks
        else:
            yield deal, lines


def test_amounts_add_up_in_preference_and_spades(rng):
    for name in ("preference", "spades"):
        for _, lines in explained(name, rng):
            for _, points, reason in lines:
                amounts = re.findall(r"\(([-+\d,]+)\)", reason)
                assert sum(int(amount.replace(",", "")) for amount in amounts) == points, reason


def test_the_premium_is_the_rule_books(rng):
    for deal, lines in explained("preference", rng):
        for (seat,), _, reason in lines:
            if found := re.search(r"premium \((\S+)\)", reason):
                assert abs(int(found[1])) == deal.game.premium * (2 if seat == deal.declarer else 1)


def test_klabberjass_totals_give_the_points(rng):
    for _, lines in explained("klabberjass", rng):
        for _, points, reason in lines:
            total = sum(map(int, re.findall(r"(?:cards|runs|bela|trick|declarer's) (\d+)", reason)))
            assert points == (0 if reason.endswith(("bete", "nothing")) else total), reason


def test_pitch_names_a_point_for_each_one_scored(rng):
    for deal, lines in explained("pitch", rng):
        for _, points, reason in lines:
            earned = len(re.findall("High|Low|Jack|Game", reason))
            if reason.endswith("set back"):
                assert points == -deal.facts.bid
            else:
                assert points == (5 if "bid 5, made" in reason else earned), reason


def test_euchre_words_fit_the_points(rng):
    for _, lines in explained("euchre", rng):
        for _, points, reason in lines:
            great = 4 if "alone" in reason else 2
            worth = {"made": 1, "a march": great, "euchred the makers": great}
            assert points == worth.get(reason.split("; ")[-1], 0), reason


def test_the_words_for_a_made_bid():
    hands = ["AS KS 2S AH KH QH", "3C 4C 5C 6C 7C 8C"]
    deal = fh.Pitch(players=2).deal(0, hands=hands)
    for action in ("bid3", "pass", "AS"):
        deal.apply(action)
    deal.playout(0)
    assert explain(deal) == [([0], 3, "High, Low and Game; bid 3, made"), ([1], 0, "nothing")]

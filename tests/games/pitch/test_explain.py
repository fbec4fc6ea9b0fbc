"""The words for a score agree with its points."""

import re

import forehand as fh
from harness import played_deals


def test_a_point_is_named_for_each_one_scored(rng):
    for deal in played_deals("pitch", rng):
        for line in deal.explain():
            points, reason = line.points, line.text
            named = re.findall("High|Low|Jack|Game|off-jack|joker|ten|three", reason)
            earned = len(named) + 2 * named.count("three")
            if "the moon" in reason:
                assert points == deal.game.target * (1 if reason.endswith("made") else -1)
            elif reason.endswith("set back"):
                assert points == -deal.facts.bid
            elif deal.game.smudge and "bid 5, made" in reason:
                assert points == 5
            else:
                assert points == earned, reason


def test_the_words_for_a_made_bid():
    hands = ["AS KS 2S AH KH QH", "3C 4C 5C 6C 7C 8C"]
    deal = fh.Pitch(players=2).deal(0, hands=hands)
    for action in ("bid3", "pass", "AS"):
        deal.apply(action)
    deal.playout(0)
    assert deal.explain() == (
        fh.ScoreLine((0,), "High, Low and Game; bid 3, made", 3),
        fh.ScoreLine((1,), "nothing", 0),
    )

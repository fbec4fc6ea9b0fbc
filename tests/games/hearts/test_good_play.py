"""Positions of Hearts in which the right action or its value is plain."""

from statistics import fmean

import forehand as fh
from endings import outcomes, outcomes_reached


def test_thirteen_clubs_shoot_the_moon():
    view = fh.Hearts().view(0, fh.parse_cards("...AKQJT98765432"), number=3)
    assert outcomes(view) == {"2C": ({"we shoot the moon": 1}, 13)}


def test_outcomes_follow_the_cards_taken(rng):
    def by_the_rules(end, seat):
        penalties = {each: [] for each in range(4)}
        for trick in end.tricks:
            cards = [card for _, card in trick.plays]
            penalties[trick.winner] += [c for c in cards if c.suit == "hearts" or c == "QS"]
        if any(len(cards) == 14 for cards in penalties.values()):
            return f"{'we' if penalties[seat] else 'they'} shoot the moon"
        if "QS" in penalties[seat]:
            return "we take the queen"
        return "we take only hearts" if penalties[seat] else "we take no penalty"

    assert len(outcomes_reached(fh.Hearts(), rng, by_the_rules)) >= 3


def payoff_among_networks(own, others):
    """The mean payoff of a seat with the score `own`, in the next deal. Every seat takes its turn
    at that, so it would be 0 if nobody played to the score. Its standard error is about 0.25."""
    bot, payoffs = fh.bots.Network(seed=1), []
    for seed in range(2000):
        seat = seed % 4
        match = fh.Hearts().match(seed, scores=[own if s == seat else others for s in range(4)])
        while not match.deals:
            match.apply(bot(match.view()))
        payoffs.append(match.deals[0].payoffs()[seat])
    return fmean(payoffs)


def test_networks_go_after_the_leader_and_spare_a_seat_that_would_end_the_match():
    leader, last = payoff_among_networks(-40, -75), payoff_among_networks(-90, -60)
    assert leader < 0 < last and last - leader > 1

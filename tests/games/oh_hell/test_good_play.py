"""Positions of Oh Hell in which the right action or its value is plain."""

import forehand as fh
from endings import outcomes, outcomes_reached


def test_the_ace_of_trumps_takes_the_only_trick():
    found = outcomes(fh.OhHell().view(0, "AS", upcard="2S", number=9))
    assert found == {"bid1": ({"bid made": 1}, 1), "bid0": ({"too many tricks": 1}, 1)}


def test_outcomes_follow_the_bid(rng):
    def by_the_rules(end, seat):
        over = end.tricks_won[seat] - end.facts.bids[seat]
        return "too many tricks" if over > 0 else "too few tricks" if over else "bid made"

    assert len(outcomes_reached(fh.OhHell(), rng, by_the_rules)) == 3

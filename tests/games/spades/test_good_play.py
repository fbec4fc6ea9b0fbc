"""Positions of Spades in which the right action or its value is plain."""

import forehand as fh
from endings import outcomes, outcomes_reached


def test_thirteen_spades_take_every_trick():
    hand = fh.parse_cards("AKQJT98765432...")
    found = outcomes(fh.Spades().view(3, hand, actions="bid3 bid3 bid3"))
    assert found["bid10"] == ({"we make it and set them": 1}, 13)
    assert found["bid11"] == ({"both sides are set": 1}, 13)
    assert found["nil"] == ({"nil failed": 1}, 13)


def test_outcomes_follow_the_bids(rng):
    def by_the_rules(end, seat):
        bids, tricks = end.facts.bids, end.tricks_won
        if bids[seat] == 0:
            return "nil failed" if tricks[seat] else "nil made"

        def is_set(first):
            team = (first % 4, (first + 2) % 4)
            return sum(tricks[s] for s in team if bids[s]) < sum(bids[s] for s in team)

        if is_set(seat):
            return "both sides are set" if is_set(seat + 1) else "we are set"
        return "we make it and set them" if is_set(seat + 1) else "we make it"

    assert len(outcomes_reached(fh.Spades(), rng, by_the_rules)) >= 5

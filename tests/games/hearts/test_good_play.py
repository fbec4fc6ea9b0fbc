"""Positions of Hearts in which the right action or its value is plain."""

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

"""Positions of Klabberjass in which the right action or its value is plain."""

import forehand as fh
from endings import outcomes, outcomes_reached

TRUMPS = "JH 9H AH TH KH QH"


def test_the_six_best_trumps_win_whoever_declares():
    """With the run and bela they count 132, and the other cards only 100 with the last trick."""
    game = fh.Klabberjass()
    assert outcomes(game.view(0, TRUMPS, upcard="8H"))["take"][0] == {"we declare and make it": 1}
    found = outcomes(game.view(1, TRUMPS, upcard="8H", actions="schmeiss"))
    assert found["refuse"][0] == {"they declare and fail": 1}
    assert found["accept"] == ({"thrown in": 1}, 0)


def test_only_a_declarer_who_outscores_the_defender_makes_it(rng):
    def by_the_rules(end, seat):
        points = end.points()
        result = "make it" if points[end.declarer] > points[1 - end.declarer] else "fail"
        return f"{'we' if seat == end.declarer else 'they'} declare and {result}"

    assert len(outcomes_reached(fh.Klabberjass(), rng, by_the_rules)) == 4

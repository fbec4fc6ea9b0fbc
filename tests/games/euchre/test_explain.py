"""The words for a score agree with its points."""

from harness import played_deals


def test_the_words_fit_the_points(rng):
    for deal in played_deals("euchre", rng):
        for line in deal.explain():
            points, reason = line.points, line.text
            great = 4 if "alone" in reason else 2
            worth = {"made": 1, "a march": great, "euchred the makers": great}
            assert points == worth.get(reason.split("; ")[-1], 0), reason

"""The words for a score agree with its points."""

import re

from harness import played_deals


def test_the_totals_give_the_points(rng):
    for deal in played_deals("klabberjass", rng):
        for line in deal.explain():
            points, reason = line.points, line.text
            total = sum(map(int, re.findall(r"(?:cards|runs|bela|trick|declarer's) (\d+)", reason)))
            assert points == (0 if reason.endswith(("bete", "nothing")) else total), reason

"""The words for a score agree with its points."""

from harness import played_deals


def test_the_premium_is_the_rule_books(rng):
    premiums = 0
    for deal in played_deals("preference", rng):
        for line in deal.explain():
            if line.text == "premium":
                (seat,) = line.seats
                assert abs(line.points) == deal.game.premium * (2 if seat == deal.declarer else 1)
                premiums += 1
    assert premiums > 0

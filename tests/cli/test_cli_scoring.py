"""The command line's rows of a score agree with the engine's points."""

import re

from forehand.cli._scoring import score_rows
from harness import played_deals


def test_amounts_add_up_in_preference_and_spades(rng):
    for name in ("preference", "spades"):
        for deal in played_deals(name, rng):
            for _, points, reason in score_rows(deal):
                amounts = re.findall(r"\(([-+\d,]+)\)", reason)
                assert sum(int(amount.replace(",", "")) for amount in amounts) == points, reason


def test_each_seat_is_in_one_row(name, rng):
    for deal in played_deals(name, rng, 20):
        seats = [seat for team, _, _ in score_rows(deal) for seat in team]
        assert sorted(seats) == list(range(deal.game.players))

from games.base import EITHER, Spec
from games.outcomes import declarer_scored, held_a_bid, was_thrown_in
from games.pitch import positions


class PitchSpec(Spec):
    options = {
        "players": (2, 3, 4, 5, 6, 7, 8),
        "partnerships": EITHER,
        "min_bid": (1, 2),
        "dealer_may_steal": EITHER,
        "dealer_must_bid": EITHER,
        "low_to": ("holder", "taker"),
        "jack_counts": EITHER,
        "smudge": EITHER,
        "must_follow": EITHER,
        "must_bid_to_win": EITHER,
        "target": (1, 2, 4, 11),
    }
    defaults = (4, False, 2, False, False, "holder", True, False, False, False, 11)
    limits = (
        ("players", [2, 8], [1, 9, -1]),
        ("min_bid", [1, 2], [0, 3]),
        ("low_to", ["taker"], ["winner"]),
        ("target", [1, 10**9], [0, 10**9 + 1]),
    )
    presets = {
        "plain": {"jack_counts": False},
        "partnership": {"partnerships": True, "dealer_must_bid": True},
    }
    shapes = ({"players": range(2, 9), "min_bid": (1, 2), "smudge": (False, True)},)
    all_calls = ({"min_bid": 1, "smudge": True},)
    hints = (("steal", "dealer_may_steal"),)
    short_match = "--rule target=3"
    lead_names_trump = True
    reach = 3
    opening = "bid2"
    rare = {
        "thrown in": was_thrown_in,
        "the dealer steals": held_a_bid,
        "a smudge is made": lambda s: 5 in s.points(),
        "a tie for game": lambda s: s.tricks and s.facts.game_point is None,
        "four partnerships": lambda s: s.game.teams == (0, 1, 2, 3) * 2 and declarer_scored(s),
    }
    arena_deals = 250
    safe_lead = ({"scores": [10, -9, -9, -9]}, {"bid4"})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    thrown_in = positions.THROWN_IN
    biased_indexes = (1094,)

    def steer(self, legal, rng):
        """Uniform bids are too high for an auction to last, or for a contract to be made."""
        if "bid4" not in legal:
            return super().steer(legal, rng)
        if str(legal[0]) == "pass" and rng.random() < 0.58:
            return legal[0]
        return rng.choice(legal[:3] if rng.random() < 0.6 else legal)


SPEC = PitchSpec()

from games.base import EITHER, Spec, per_team
from games.spades import positions


class SpadesSpec(Spec):
    options = {
        "break_spades": EITHER,
        "nil_tricks_help": EITHER,
        "nil_bonus": (0, 50, 100),
        "bag_limit": (1, 3, 10, None),
        "target": (1, 60, 500),
    }
    defaults = (True, False, 100, 10, 500)
    limits = (
        ("nil_bonus", [0, 10**6], [-1, 10**6 + 1]),
        ("bag_limit", [1, None, 10**6], [0, 10**6 + 1]),
        ("target", [1, 10**9], [0, 10**9 + 1]),
    )
    hints = (("bags", "bag_limit"),)
    short_match = "--rule target=1"
    has_declarer = False
    trumps = ("spades",)
    play_flags = ("broken",)
    carried = ("bags",)
    carried_by_seat = ("bags",)
    opening = "bid2"
    rare = {
        "a nil is made": lambda s: (0, 0) in zip(s.facts.bids, s.tricks_won, strict=True),
        "partners bid nil": lambda s: s.facts.bids[::2] == (0, 0),
        "both teams score": lambda s: min(s.points()) > 0,
        "several penalties": lambda s: s.game.bag_limit and min(s.points()) < -400,
    }
    slow_to_solve = True
    safe_lead = ({"scores": [450, -100, 450, -100]}, {f"bid{tricks}" for tricks in range(8, 14)})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    shuffles = positions.SHUFFLES
    biased_indexes = (556, 1532)

    def deal_keywords(self, game, rng):
        return {"bags": per_team(game, lambda: rng.randrange(game.bag_limit or 30))}

    def match_keywords(self, game, rng):
        return super().match_keywords(game, rng) | self.deal_keywords(game, rng)

    def steer(self, legal, rng):
        """Uniform bids are too high for a contract to be made."""
        if str(legal[0]) == "nil" and rng.random() < 0.6:
            return rng.choice(legal[:5])
        return rng.choice(legal)


SPEC = SpadesSpec()

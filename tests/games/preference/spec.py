from games.base import EITHER, Spec
from games.outcomes import calls, declarer_scored, held_a_bid, was_thrown_in
from games.preference import positions


class PreferenceSpec(Spec):
    options = {
        "players": (3, 4),
        "stake": (10, 20, 50),
        "pot_lock": (1, 2, 10, None),
        "premium": (0, 5, 7),
        "holding": EITHER,
        "must_beat": EITHER,
        "beat": ("trick", "suit"),
        "one_round": EITHER,
        "redeal": EITHER,
    }
    defaults = (3, 10, 10, 5, False, True, "trick", False, False)
    limits = (
        ("players", [3, 4], [2, 5]),
        ("stake", [10, 10**11], [0, 15, -10, 10**11 + 10]),
        ("pot_lock", [1, None, 10**11], [0, 10**11 + 1]),
        ("premium", [0, 10**12], [-1, 10**12 + 1]),
        ("beat", ["suit"], ["trump"]),
    )
    refused = ({"beat": "suit", "must_beat": False}, {"one_round": True, "holding": True})
    presets = {"plain": {"beat": "suit", "one_round": True, "redeal": True}}
    shapes = ({"players": (3, 4)},)
    carried = ("pot",)
    opening = "pass"
    rare = {
        "thrown in": was_thrown_in,
        "a bid is held": held_a_bid,
        "one round has two bids": lambda s: (
            s.game.one_round and sum(call.startswith("bid") for call in calls(s)) > 1
        ),
        "three say hand": lambda s: calls(s).count("hand") == 3,
        "both stay home": lambda s: calls(s).count("home") == 2,
        "one stays home": lambda s: calls(s).count("home") == 1 and s.game.players == 4,
        "a locked pot": lambda s: s.tricks and s.facts.played_for < s.facts.pot,
        "hearts are made": lambda s: s.tricks and s.trump == "hearts" and declarer_scored(s),
    }
    safe_lead = ({"scores": [600, -300, -300]}, {"hand", "bid4"})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    thrown_in = (({"redeal": True}, (0, 0, 0), "pass pass pass", (0, 1)),)
    sorted_hands = positions.SORTED_HANDS
    shuffles = positions.SHUFFLES

    def seats_in_play(self, game):
        return 3

    def shown(self, state, seat):
        took_the_talon = state.declarer == seat and not state.facts.hand_game
        return {"talon": state.stock} if took_the_talon else {}

    def deal_keywords(self, game, rng):
        return {"pot": 10 * rng.choice((1, 2, 3, 7, 15, 60))}

    def match_keywords(self, game, rng):
        pot = 10 * rng.randrange(20)
        scores = [rng.randint(-99, 99) for _ in range(game.players - 1)]
        return {"pot": pot, "scores": [*scores, -sum(scores) - pot]}

    def steer(self, legal, rng):
        """Uniform bids are too high for an auction to last, or for a contract to be made."""
        if "bid4" not in legal:
            return super().steer(legal, rng)
        if str(legal[0]) == "pass":
            has_spoken = "hand" not in legal
            if rng.random() < 0.3 or (has_spoken and rng.random() < 0.4):
                return legal[0]
        return rng.choice(legal[:3] if rng.random() < 0.6 else legal)


SPEC = PreferenceSpec()

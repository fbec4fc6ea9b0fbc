from games.base import EITHER, Spec
from games.oh_hell import positions


def makers(state):
    return sum(bid == won for bid, won in zip(state.facts.bids, state.tricks_won, strict=True))


class OhHellSpec(Spec):
    options = {
        "players": (3, 4, 4, 4, 5, 6, 7),
        "max_cards": (None, None, 1, 2, 5, 7, 13, 13),
        "sequence": ("down_up", "up_down", "down", "up"),
        "hook": EITHER,
        "scoring": ("tricks", "exact", "penalty"),
        "bonus": (0, 3, 10, 100),
    }
    defaults = (4, None, "down_up", True, "tricks", 10)
    limits = (
        ("players", [3, 7], [2, 8]),
        ("max_cards", [None, 1, 13], [0, 14]),
        ("sequence", ["up"], ["sideways"]),
        ("scoring", ["penalty"], [""]),
        ("bonus", [0, 100], [-1, 101]),
    )
    refused = (
        {"players": 5, "max_cards": 11},
        {"players": 6, "max_cards": 9},
        {"players": 7, "max_cards": 8},
    )
    shapes = (
        {"players": (3, 4, 5, 6, 7)},
        {"max_cards": (1, 13), "sequence": ("down_up", "up_down", "down", "up")},
    )
    all_calls = ({"max_cards": 13},)
    hints = (("cards", "max_cards"),)
    has_declarer = False
    trumps = (*Spec.trumps, None)
    is_numbered = True
    opening = "bid0"
    rare = {
        "no stock": lambda s: not s.stock,
        "one card each for seven": lambda s: s.game.players == 7 and len(s.tricks) == 1,
        "everybody makes the bid": lambda s: makers(s) == s.game.players,
        "nobody does": lambda s: not makers(s) and s.game.scoring == "penalty",
    }
    arena_deals = 200
    slow_to_solve = True
    safe_lead = ({"scores": [15, 0, 0, 0]}, {f"bid{tricks}" for tricks in range(8, 11)})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    shuffles = positions.SHUFFLES
    biased_indexes = (556, 1532)

    def shown(self, state, seat):
        return {"upcard": state.stock[0]} if state.stock else {}

    def deal_keywords(self, game, rng):
        return {"number": rng.choice((None, 0, rng.randrange(25), rng.getrandbits(64)))}

    def match_keywords(self, game, rng):
        return {"scores": [rng.randint(-5, 15) for _ in range(game.players)]}

    def steer(self, legal, rng):
        """Uniform bids are too high to be made."""
        return rng.choice(
            legal[:3] if str(legal[0]).startswith("bid") and rng.random() < 0.6 else legal
        )


SPEC = OhHellSpec()

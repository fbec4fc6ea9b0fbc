from games.base import EITHER, Spec
from games.outcomes import calls, declarer_scored, held_a_bid, was_thrown_in
from games.pitch import positions

_PAIRS = {"partnerships": True, "dealer_must_bid": True}


class PitchSpec(Spec):
    options = {
        "players": (2, 3, 4, 5, 6, 7, 8),
        "partnerships": EITHER,
        "min_bid": (1, 2, 2, 2, 4, 5),
        "dealer_may_steal": EITHER,
        "dealer_must_bid": EITHER,
        "low_to": ("holder", "taker"),
        "jack_counts": EITHER,
        "smudge": EITHER,
        "must_follow": EITHER,
        "must_bid_to_win": EITHER,
        "target": (1, 2, 4, 11),
        "points": (4, 4, 5, 10, 10),
        "draw": EITHER,
        "moon": (False, False, True),
    }
    defaults = (4, False, 2, False, False, "holder", True, False, False, False, 11, 4, False, False)
    limits = (
        ("players", [2, 8], [1, 9, -1]),
        ("min_bid", [1, 2, 3, 4], [0, 5]),
        ("low_to", ["taker"], ["winner"]),
        ("target", [1, 10**9], [0, 10**9 + 1]),
        ("points", [4, 5, 10], [3, 6, 9, 11]),
    )
    refused = (
        {"points": 5, "smudge": True},
        {"points": 10, "smudge": True},
        {"moon": True, "smudge": True},
        *({"points": 10, "players": players} for players in (2, 3, 5, 6, 7, 8)),
    )
    needs = {"min_bid": {"points": 5}}
    presets = {
        "plain": {"jack_counts": False},
        "partnership": _PAIRS,
        "draw": _PAIRS | {"draw": True, "low_to": "taker", "target": 15},
        "five_point": {"partnerships": True, "points": 5},
        "ten_point": _PAIRS | {"points": 10, "min_bid": 4, "moon": True, "target": 52},
    }
    shapes = (
        {"players": range(2, 9), "min_bid": (1, 2), "smudge": (False, True)},
        {"points": (4, 5, 10), "min_bid": (1, 4), "draw": EITHER, "moon": EITHER},
    )
    all_calls = ({"min_bid": 1, "smudge": True}, {"min_bid": 1, "points": 10, "moon": True})
    hints = (("steal", "dealer_may_steal"),)
    short_match = "--rule target=3"
    lead_names_trump = True
    reach = 3
    opening = "bid2"
    rare = {
        "thrown in": was_thrown_in,
        "the dealer steals": held_a_bid,
        "a smudge is made": lambda s: s.game.smudge and 5 in s.points(),
        "a tie for game": lambda s: s.tricks and s.game.points < 10 and s.facts.game_point is None,
        "four partnerships": lambda s: s.game.teams == (0, 1, 2, 3) * 2 and declarer_scored(s),
        "the moon is made": lambda s: s.facts.moon and declarer_scored(s),
        "the dealer steals the moon": lambda s: calls(s).count("moon") == 2,
        "the stock runs out": lambda s: (
            s.game.points < 10 and sum(s.facts.set_aside) > len(s.stock)
        ),
        "two cards are burnt": lambda s: s.game.points == 10 and len(s.history) >= 5 + 2 + 24,
    }
    arena_deals = 250
    safe_lead = ({"scores": [10, -9, -9, -9]}, {"bid4"})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    thrown_in = positions.THROWN_IN
    biased_indexes = (1094,)

    def shown(self, state, seat):
        set_aside = state.facts.set_aside
        if not set_aside:
            return {}
        players, stock = state.game.players, state.stock
        for step in range(1, players + 1):
            drawer = (state.declarer + step) % players
            kept = len(state.dealt[drawer]) - set_aside[drawer]
            takes_all = state.game.points == 10 and drawer == state.declarer
            count = len(stock) if takes_all else max(0, 6 - kept)
            if drawer == seat:
                break
            stock = stock[count:]
        shown = {"draw": stock[:count], "set_aside": set_aside}
        if state.game.points == 10:
            turns = map(state.at, range(len(state.history) + 1))
            burns = [(turn.phase, turn.to_act) == ("discard", state.declarer) for turn in turns]
            shown["burns"] = sum(burns)
        return shown

    def discards_face_up(self, state):
        return True

    def steer(self, legal, rng):
        """Uniform bids are too high for an auction to last, or for a contract to be made."""
        if "bid4" not in legal:
            return super().steer(legal, rng)
        if str(legal[0]) == "pass" and rng.random() < 0.58:
            return legal[0]
        return rng.choice(legal[:3] if rng.random() < 0.6 else legal)


SPEC = PitchSpec()

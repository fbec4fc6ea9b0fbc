from games.base import EITHER, Spec
from games.euchre import positions
from games.outcomes import calls, declarer_scored, said, was_thrown_in


class EuchreSpec(Spec):
    options = {
        "stick_the_dealer": EITHER,
        "canadian_loner": EITHER,
        "defend_alone": EITHER,
        "lone_lead": ("left_of_dealer", "left_of_maker"),
        "deck_size": (24, 28, 32),
        "target": (1, 3, 5, 10),
    }
    defaults = (True, False, False, "left_of_dealer", 24, 10)
    limits = (
        ("lone_lead", ["left_of_maker"], ["left"]),
        ("deck_size", [28, 32], [20, 25, 36]),
        ("target", [1, 10**9], [0, 10**9 + 1, 10**30]),
    )
    shapes = ({"deck_size": (24, 28, 32), "defend_alone": (False, True)},)
    all_calls = {"defend_alone": True}
    hints = (("stick", "stick_the_dealer"),)
    short_match = "--rule target=3"
    reach = 3
    opening = "pass"
    rare = {
        "thrown in": was_thrown_in,
        "a stuck dealer": lambda s: s.game.stick_the_dealer and calls(s).count("pass") == 7,
        "the dealer sits out": lambda s: said(s, "order-alone") and s.dealer in s.sitting_out,
        "a lone defender euchres": lambda s: said(s, "alone") and not declarer_scored(s),
        "both defenders decline": lambda s: calls(s).count("partner") == 2,
        "five alone": lambda s: s.facts.alone and s.points()[s.declarer] == 4,
    }
    arena_deals = 1000
    safe_lead = ({"scores": [9, 0, 9, 0]}, {"order-alone"})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    thrown_in = positions.THROWN_IN
    sorted_hands = positions.SORTED_HANDS
    shuffles = positions.SHUFFLES
    biased_indexes = (38865,)

    def shown(self, state, seat):
        return {"upcard": state.stock[0]}


SPEC = EuchreSpec()

from games.base import EITHER, Spec
from games.euchre import positions
from games.outcomes import calls, declarer_scored, said, was_thrown_in

# What two or three players cannot have.
LONE_RULES = {
    "canadian_loner": True,
    "defend_alone": True,
    "partners_best": True,
    "lone_lead": "left_of_maker",
    "loner_score": 5,
    "loner_euchred_score": 4,
}


def turned_the_joker(state):
    return state.facts.upcard == "BJ"


def stuck_the_dealer(state):
    game = state.game
    passes = calls(state).count("pass")
    return game.stick_the_dealer and not game.go_under and passes == 2 * game.players - 1


def discarded_the_upcard(state):
    actions = [action for _, action in state.history]
    played = [card for trick in state.tricks for _, card in trick.plays]
    return state.facts.upcard in actions and state.facts.upcard not in played


def got_partners_best(state):
    return state.game.partners_best and state.facts.alone


class EuchreSpec(Spec):
    options = {
        "stick_the_dealer": EITHER,
        "canadian_loner": EITHER,
        "defend_alone": EITHER,
        "lone_lead": ("left_of_dealer", "left_of_maker"),
        "deck_size": (24, 28, 32),
        "target": (1, 3, 5, 10),
        "discard_upcard": EITHER,
        "players": (2, 3, 4),
        "joker": EITHER,
        "go_under": EITHER,
        "partners_best": EITHER,
        "no_trump": EITHER,
        "defend_any": EITHER,
        "loner_score": (1, 4, 4, 100),
        "loner_euchred_score": (1, 2, 2, 6),
    }
    defaults = (
        *(True, False, False, "left_of_dealer", 24, 10),
        *(False, 4, False, False, False, False, False, 4, 2),
    )
    limits = (
        ("lone_lead", ["left_of_maker"], ["left"]),
        ("deck_size", [28, 32], [20, 25, 36]),
        ("target", [1, 10**9], [0, 10**9 + 1, 10**30]),
        ("players", [2, 3], [1, 5]),
        ("loner_score", [1, 100], [0, 101]),
        ("loner_euchred_score", [1, 100], [0, 101]),
    )
    refused = (
        {"no_trump": True, "joker": True},
        {"defend_any": True, "defend_alone": False},
        *({"players": few, rule: value} for few in (2, 3) for rule, value in LONE_RULES.items()),
    )
    needs = {"defend_any": {"defend_alone": True}}
    presets = {
        "british": {
            "joker": True,
            "stick_the_dealer": False,
            "canadian_loner": True,
            "defend_alone": True,
            "defend_any": True,
            "target": 11,
        },
        "canadian": {"canadian_loner": True},
        "farmers": {"go_under": True},
        "cutthroat": {"players": 3},
        "two_handed": {"players": 2},
    }
    shapes = (
        {"deck_size": (24, 28, 32), "defend_alone": (False, True)},
        {"players": (2, 3, 4), "joker": EITHER, "go_under": EITHER, "no_trump": EITHER},
        {"discard_upcard": EITHER, "partners_best": EITHER},
        {"defend_alone": (True,), "defend_any": (True,), "joker": EITHER},
    )
    all_calls = ({"defend_alone": True, "no_trump": True, "go_under": True},)
    hints = (("stick", "stick_the_dealer"),)
    short_match = "--rule target=3"
    reach = 3
    opening = "pass"
    rare = {
        "thrown in": was_thrown_in,
        "a stuck dealer": stuck_the_dealer,
        "the dealer sits out": lambda s: said(s, "order-alone") and s.dealer in s.sitting_out,
        "a lone defender euchres": lambda s: (
            s.facts.lone_defender is not None and not declarer_scored(s)
        ),
        "both defenders decline": lambda s: calls(s).count("partner") == 2 + turned_the_joker(s),
        "five alone": lambda s: s.facts.alone and s.tricks_won[s.declarer] == 5,
        "the upcard is discarded": discarded_the_upcard,
        "alone with a turned joker": lambda s: turned_the_joker(s) and s.facts.alone,
        "three with a turned joker": lambda s: turned_the_joker(s) and s.game.players == 3,
        "the dealer goes under": lambda s: s.facts.under == s.dealer,
        "partner's best after going under": lambda s: got_partners_best(s) and said(s, "under"),
        "the dealer gives a card": lambda s: got_partners_best(s) and s.dealer in s.sitting_out,
        "alone without trumps": lambda s: said(s, "notrump-alone"),
        "one defends against two": lambda s: len(s.sitting_out) == 1 and not s.facts.alone,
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
        actions = [action for _, action in state.history]
        # Three discards come between the call and the draw.
        if state.facts.under == seat and "under" in actions[:-3]:
            return {"upcard": state.stock[0], "draw": state.stock[1:4]}
        return {"upcard": state.stock[0]}

    def is_blind(self, state, seat):
        return turned_the_joker(state) and seat == state.dealer and not state.history

    def discards_face_up(self, state):
        return state.declarer is None

    def deal_keywords(self, game, rng):
        return {"stock": ["BJ"]} if game.joker and rng.random() < 0.2 else {}

    def steer(self, legal, rng):
        """Few hands may go under, so those that may should often do it."""
        if "under" in legal:
            return rng.choice(legal)
        return super().steer(legal, rng)


SPEC = EuchreSpec()

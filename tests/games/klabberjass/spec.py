from games.base import EITHER, Spec
from games.klabberjass import positions
from games.outcomes import calls, said


class KlabberjassSpec(Spec):
    options = {"schmeiss": EITHER, "target": (1, 150, 500)}
    defaults = (True, 500)
    limits = (("target", [1, 10**9], [0, 10**9 + 1]),)
    shapes = ({"schmeiss": (False, True)},)
    short_match = "--rule target=150"
    opening = "pass"
    rare = {
        "all pass": lambda s: calls(s) == ["pass"] * 4,
        "schmeiss accepted": lambda s: said(s, "accept"),
        "schmeiss refused": lambda s: said(s, "refuse"),
        "the dealer swaps": lambda s: s.facts.swapped == s.dealer,
        "two runs": lambda s: max(map(len, s.facts.runs)) > 1,
        "bela": lambda s: s.facts.bela is not None,
    }
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    thrown_in = positions.THROWN_IN
    sorted_hands = positions.SORTED_HANDS
    shuffles = positions.SHUFFLES

    def shown(self, state, seat):
        stock = state.stock
        if not state.trump:
            return {"upcard": stock[0]}
        return {
            "upcard": stock[0],
            "draw": stock[4:7] if seat == state.dealer else stock[1:4],
            "bottom": stock[-1],
            "runs": state.facts.runs[1 - seat],
        }


SPEC = KlabberjassSpec()

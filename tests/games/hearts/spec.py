from games.base import EITHER, Spec
from games.hearts import positions


def taker(state, card):
    return next(t.winner for t in state.tricks if card in [played for _, played in t.plays])


def is_moon(state):
    return 26 in state.facts.penalties


def spoils_the_first_trick(state):
    return any(card == "QS" or card.suit == "hearts" for _, card in state.tricks[0].plays)


class HeartsSpec(Spec):
    options = {
        "players": (3, 4, 4, 5),
        "passing": (False, True, True),
        "clean_first_trick": EITHER,
        "break_hearts": (False, True, True),
        "queen_breaks": EITHER,
        "jack_bonus": (0, 0, 10, 100),
        "moon": ("add", "subtract"),
        "target": (1, 30, 100),
    }
    defaults = (4, True, True, True, False, 0, "add", 100)
    limits = (
        ("players", [3, 5], [2, 6]),
        ("jack_bonus", [0, 100], [-1, 101]),
        ("moon", ["subtract"], ["minus", ""]),
        ("target", [1, 10**9], [0, 10**9 + 1]),
    )
    presets = {"omnibus": {"jack_bonus": 10}}
    shapes = ({"players": (3, 4, 5), "passing": EITHER},)
    hints = (("jack", "jack_bonus"),)
    short_match = "--rule target=1"
    has_declarer = False
    counts_penalties = True
    trumps = (None,)
    play_flags = ("broken",)
    is_numbered = True
    reach = 20
    rare = {
        "the moon is added": lambda s: is_moon(s) and s.game.moon == "add",
        "the moon is subtracted": lambda s: is_moon(s) and s.game.moon == "subtract",
        "the moon without the jack": lambda s: (
            is_moon(s) and s.game.jack_bonus and taker(s, "JD") != taker(s, "QS")
        ),
        "a penalty on the first trick": spoils_the_first_trick,
        "a pass across": lambda s: s.facts.passing_to == "across",
        "five pass to the right": lambda s: s.game.players == 5 and s.facts.passing_to == "right",
    }
    arena_deals = 40
    slow_to_solve = True
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    shuffles = positions.SHUFFLES
    biased_indexes = (556, 1532)

    def shown(self, state, seat):
        if state.phase == "discard":
            return {}
        first_trick = state.tricks[0].plays if state.tricks else state.trick
        return {"leader": first_trick[0][0] if first_trick else state.to_act}

    def deal_keywords(self, game, rng):
        return {"number": rng.choice((None, rng.randrange(4), rng.getrandbits(64)))}

    def match_keywords(self, game, rng):
        reach = min(game.target, self.reach)
        return {"scores": [rng.randint(1, reach) - game.target for _ in range(game.players)]}


SPEC = HeartsSpec()

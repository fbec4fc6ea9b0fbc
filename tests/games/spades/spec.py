from games.base import EITHER, Spec, per_team
from games.outcomes import said
from games.spades import positions

LOW_BIDS = ("nil", "bid0", "bid1", "bid2", "bid3", "bid4")
# What fixed bidding cannot have.
FREE_BIDDING_RULES = {"blind_nil": True, "min_team_bid": 4, "allow_nil": False}


def cards_given(state):
    cards = [action for _, action in state.history if action in state.game.deck]
    return len(cards) - len(state.game.deck)


def random_bags(game, rng):
    return per_team(game, lambda: rng.randrange(game.bag_limit or 30))


def has_partners(state):
    return state.game.teams == (0, 1, 0, 1)


class SpadesSpec(Spec):
    options = {
        "break_spades": EITHER,
        "nil_tricks_help": EITHER,
        "nil_bonus": (0, 50, 100),
        "bag_limit": (1, 3, 10, None),
        "target": (1, 60, 500),
        "top_trumps": (None, None, "jokers", "jokers_deuce", "jokers_deuces"),
        "players": (3, 4, 4, 4),
        "partnerships": (False, True, True),
        "allow_nil": (False, True, True),
        "blind_nil": EITHER,
        "blind_behind": (0, 30, 100, None),
        "blind_pass": (0, 1, 2, 3),
        "min_team_bid": (0, 0, 0, 4, 13),
        "bidding": ("free", "mirror", "whiz", "suicide"),
        "ten_for_200": EITHER,
        "losing_score": (None, -1, -200),
    }
    defaults = (
        *(True, False, 100, 10, 500),
        *(None, 4, True, True, False, 100, 2, 0, "free", False, None),
    )
    limits = (
        ("nil_bonus", [0, 10**6], [-1, 10**6 + 1]),
        ("bag_limit", [1, None, 10**6], [0, 10**6 + 1]),
        ("target", [1, 10**9], [0, 10**9 + 1]),
        ("top_trumps", [None, "jokers_deuce"], ["joker", ""]),
        ("players", [3, 4], [2, 5]),
        ("blind_behind", [0, None, 1000], [-1]),
        ("blind_pass", [0, 3], [-1, 4]),
        ("min_team_bid", [0, 13], [-1, 14]),
        ("bidding", ["whiz"], ["fixed"]),
        ("losing_score", [-1, None, -1000], [0, 200]),
    )
    refused = (
        {"blind_nil": True, "allow_nil": False},
        {"min_team_bid": 4, "partnerships": False},
        {"min_team_bid": 4, "players": 3},
        {"bidding": "suicide", "partnerships": False},
        {"bidding": "suicide", "players": 3},
        *(
            {"bidding": fixed, rule: value}
            for fixed in ("mirror", "whiz", "suicide")
            for rule, value in FREE_BIDDING_RULES.items()
        ),
    )
    presets = {
        "online": {"blind_nil": True, "losing_score": -200},
        "jokers": {"top_trumps": "jokers"},
        "joker_joker_deuce_deuce": {
            "top_trumps": "jokers_deuces",
            "allow_nil": False,
            "min_team_bid": 4,
            "ten_for_200": True,
        },
        "solo": {"partnerships": False},
        "cutthroat": {"players": 3},
        "mirror": {"bidding": "mirror", "losing_score": -200},
        "whiz": {"bidding": "whiz", "losing_score": -200},
        "suicide": {"bidding": "suicide", "losing_score": -200},
    }
    shapes = (
        {},
        {"players": (3, 4), "top_trumps": (None, "jokers"), "allow_nil": EITHER},
        {"top_trumps": ("jokers_deuce", "jokers_deuces")},
        {"blind_nil": (True,), "players": (3, 4), "partnerships": EITHER, "blind_pass": (0, 2)},
        {"bidding": ("mirror", "whiz", "suicide")},
        {"partnerships": (False,)},
    )
    all_calls = (
        {"players": 3, "top_trumps": "jokers", "blind_nil": True},
        {"players": 3, "allow_nil": False},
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
        "a nil is made": lambda s: (
            s.game.allow_nil and (0, 0) in zip(s.facts.bids, s.tricks_won, strict=True)
        ),
        "partners bid nil": lambda s: (
            has_partners(s) and s.game.allow_nil and s.facts.bids[::2] == (0, 0)
        ),
        "both teams score": lambda s: min(s.points()) > 0,
        "several penalties": lambda s: s.game.bag_limit and min(s.points()) < -400,
        "blind from far behind": lambda s: s.facts.blind_nils and s.game.blind_behind == 100,
        "blind without a partner": lambda s: s.facts.blind_nils and not has_partners(s),
        "both teams exchange": lambda s: cards_given(s) == 4 * s.game.blind_pass > 0,
        "eighteen tricks": lambda s: len(s.tricks) == 18,
        "a bid of zero": lambda s: said(s, "bid0"),
        "mirror with top trumps": lambda s: s.game.bidding == "mirror" and s.game.top_trumps,
    }
    slow_to_solve = True
    safe_lead = ({"scores": [450, -100, 450, -100]}, {f"bid{tricks}" for tricks in range(8, 14)})
    blunders = positions.BLUNDERS
    impossible_views = positions.IMPOSSIBLE_VIEWS
    layouts = positions.LAYOUTS
    shuffles = positions.SHUFFLES
    biased_indexes = (556, 1532)

    def is_blind(self, state, seat):
        game = state.game
        if not game.blind_nil or any(speaker == seat for speaker, _ in state.history):
            return False
        rivals = [other for other, team in enumerate(game.teams) if team != game.teams[seat]]
        behind = max(state.scores[rival] for rival in rivals) - state.scores[seat]
        return game.blind_behind is None or behind >= game.blind_behind

    def scores_change_the_calls(self, game):
        return game.blind_nil

    def deal_keywords(self, game, rng):
        """The scores are level, or just near enough or far enough apart for a blind nil."""
        scores = per_team(game, lambda: rng.choice((-100, 0, 0, 1, 30, 100)))
        return {"bags": random_bags(game, rng), "scores": scores}

    def match_keywords(self, game, rng):
        resumed = super().match_keywords(game, rng) | {"bags": random_bags(game, rng)}
        if game.losing_score is not None and rng.random() < 0.5:
            room = min(self.reach, game.target - game.losing_score - 1)
            resumed["scores"] = per_team(game, lambda: game.losing_score + rng.randint(1, room))
        return resumed

    def steer(self, legal, rng):
        """Uniform bids are too high for a contract to be made."""
        low = [action for action in legal if str(action) in LOW_BIDS]
        return rng.choice(low if low and rng.random() < 0.6 else legal)


SPEC = SpadesSpec()

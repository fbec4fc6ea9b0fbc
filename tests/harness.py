"""What the tests share: random options, deals and play for every game, on either engine.

Every draw comes from the `random.Random` passed in, so a failure repeats from its seed.
"""

import dataclasses

import forehand as fh
from forehand import reference
from hypothesis import strategies as st

ENGINES = {"native": fh, "reference": reference}
EITHER = (False, True)

# The values that each option is drawn from. Small targets make matches end.
OPTIONS = {
    "euchre": {
        "stick_the_dealer": EITHER,
        "canadian_loner": EITHER,
        "defend_alone": EITHER,
        "lone_lead": ("left_of_dealer", "left_of_maker"),
        "deck_size": (24, 28, 32),
        "target": (1, 3, 5, 10),
    },
    "pitch": {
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
    },
    "preference": {
        "players": (3, 4),
        "stake": (10, 20, 50),
        "pot_lock": (1, 2, 10, None),
        "premium": (0, 5, 7),
        "holding": EITHER,
        "must_beat": EITHER,
    },
    "spades": {
        "break_spades": EITHER,
        "nil_tricks_help": EITHER,
        "nil_bonus": (0, 50, 100),
        "bag_limit": (1, 3, 10, None),
        "target": (1, 60, 500),
    },
    "klabberjass": {"schmeiss": EITHER, "target": (1, 150, 500)},
}
NAMES = tuple(OPTIONS)


def random_options(name, rng):
    """A value for every option of that game, in a combination that the rules allow."""
    options = {option: rng.choice(values) for option, values in OPTIONS[name].items()}
    if options.get("partnerships"):
        options["players"] = rng.choice((4, 6, 8))
    return options


def random_game(name, rng, engine=fh):
    return engine.game(name, **random_options(name, rng))


def games(*names, engine=fh):
    """A Hypothesis strategy for the named games (by default all), with random options."""
    return st.builds(
        random_game,
        st.sampled_from(names or NAMES),
        st.randoms(use_true_random=False),
        st.just(engine),
    )


def on(engine, game):
    """The same game with the same options, on that engine."""
    return engine.game(game.name, **dataclasses.asdict(game))


def _per_team(game, draw):
    by_team = [draw() for _ in game.teams]
    return [by_team[team] for team in game.teams]


def _random_bags(game, rng):
    return _per_team(game, lambda: rng.randrange(game.bag_limit or 30))


def random_deal(game, rng):
    """Keywords for `game.deal`. One time in three, some cards are stacked."""
    deal = {
        "seed": rng.getrandbits(64),
        "index": rng.getrandbits(rng.choice((2, 64))),
        "dealer": rng.randrange(game.players),
        "scores": _per_team(game, lambda: rng.randrange(10)),
    }
    if game.name == "preference":
        deal["pot"] = 10 * rng.choice((1, 2, 3, 7, 15, 60))
    if game.name == "spades":
        deal["bags"] = _random_bags(game, rng)
    if rng.random() < 1 / 3:
        deal.update(_stacked(game, deal["dealer"], rng))
    return deal


def _stacked(game, dealer, rng):
    """Hands some seats the top of a suit, for voids, runs and sweeps that chance seldom gives."""
    deck = [str(card) for card in game.deck]
    hands = [None] * game.players
    seats = [seat for seat in range(game.players) if not _is_idle(game, dealer, seat)]
    count = rng.randint(1, min(len(seats), 3))
    for seat, suit in zip(rng.sample(seats, count), rng.sample("CDHS", count), strict=True):
        hands[seat] = [card for card in deck if card[1] == suit][-rng.randint(3, 5) :]
    if game.name == "spades":
        return {"hands": hands}
    free = [card for card in deck if not any(card in (hand or ()) for hand in hands)]
    return {"hands": hands, "stock": rng.sample([None, rng.choice(free)], 2)}


def _is_idle(game, dealer, seat):
    return game.name == "preference" and game.players == 4 and seat == dealer


def random_match(game, rng):
    """Keywords for `game.match`: a short match, often resumed close to its end."""
    match = {
        "seed": rng.getrandbits(64),
        "dealer": rng.randrange(game.players),
        "max_deals": rng.randint(1, 6),
    }
    if rng.random() < 1 / 3:
        return match
    if game.name == "preference":
        match["pot"] = 10 * rng.randrange(20)
        scores = [rng.randint(-99, 99) for _ in range(game.players - 1)]
        match["scores"] = [*scores, -sum(scores) - match["pot"]]
    else:
        reach = min(game.target, 3 if game.name in ("euchre", "pitch") else 90)
        match["scores"] = _per_team(game, lambda: game.target - rng.randint(1, reach))
    if game.name == "spades":
        match["bags"] = _random_bags(game, rng)
    return match


def steered_action(table, rng):
    """A random legal action of a state, match or view, leaning towards the rare phases.

    Uniform play hardly ever passes an auction round, and bids too high for it to last or for the
    contract to be made.
    """
    legal = table.legal_actions()
    first = str(legal[0])
    if first == "pass" and rng.random() < (0.3 if "bid4" in legal else 0.6):
        return legal[0]
    if first == "pass" and "bid4" in legal and "hand" not in legal and rng.random() < 0.4:
        return legal[0]
    if (first == "nil" or "bid4" in legal) and rng.random() < 0.6:
        return rng.choice(legal[: 5 if first == "nil" else 3])
    return rng.choice(legal)


def play_on(table, rng, steps=None):
    """Takes steered actions on a state or match, to its end or for that many steps."""
    while not table.is_over and steps != 0:
        table.apply(steered_action(table, rng))
        steps = steps and steps - 1
    return table


def random_state(game, rng):
    """A deal stopped at a random point, which may be its start or its end."""
    state = play_on(game.deal(**random_deal(game, rng)), rng)
    return state.at(rng.randint(0, len(state.history)))


def plain(value):
    """Any value of either engine as built-in data, so that the two can be compared."""
    if value is None or type(value) in (bool, int, float):
        return value
    if type(value).__name__ in ("Card", "Call"):
        return str(value)
    if isinstance(value, tuple):
        return tuple([plain(item) for item in value])
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if not isinstance(value, str) and hasattr(value, "isdisjoint"):
        return " ".join(map(str, value))
    return str(value)


def summary(state):
    """Everything that a state of either engine says about the rules, as built-in data."""
    seats = range(state.game.players)
    attributes = (
        *("dealer", "scores", "to_act", "is_over", "phase", "dealt", "stock", "trump", "declarer"),
        *("sitting_out", "trick", "tricks_won", "history", "facts"),
    )
    found = {name: getattr(state, name) for name in attributes}
    found.update(
        legal_actions=state.legal_actions(),
        legal_ids=state.legal_ids(),
        hands=tuple(state.hand(seat) for seat in seats),
        sides=tuple(state.side(seat) for seat in seats),
        tricks=tuple((trick.plays, trick.winner) for trick in state.tricks),
        points=state.points(),
        # Thirds and sevenths may differ in their last bit with the order of the sum.
        payoffs=tuple(round(payoff, 9) for payoff in state.payoffs()),
    )
    return {name: plain(value) for name, value in found.items()}


def match_summary(match):
    """The same for a match, without its deals."""
    extra = {"preference": ["pot"], "spades": ["bags"]}.get(match.game.name, [])
    names = ["to_act", "is_over", "scores", "winners", *extra]
    found = {name: plain(getattr(match, name)) for name in names}
    return found | {"legal_actions": plain(match.legal_actions())}

"""Whatever a public function is given, it answers or raises an error that the docs name."""

import inspect
import itertools
import operator
import signal
from decimal import Decimal

import forehand as fh
import numpy as np
import pytest
from forehand import bots
from hypothesis import given, settings
from hypothesis import strategies as st
from surface import exported, members, parameters

GAME = fh.Euchre()
HAND = "JH JD AH 9C TS"


def ending():
    state = GAME.deal(1)
    while state.phase != "play" or len(state.hand(state.to_act)) > 2:
        state.apply(state.legal_actions()[-1])
    return state


def batch():
    return fh.BatchEnv(GAME, 2, seed=1)


def states():
    return fh.StateBatch.deal(GAME, 2, seed=1)


def extremes():
    """Made afresh, as a call may use up an iterator."""
    cycle = []
    cycle.append(cycle)
    return [
        *(None, True, 0, 1, -1, 2**63, -(2**63), 2**64 - 1, 2**64, 10**5000, -(10**5000)),
        *(0.5, -1.0, 1e300, 5e-324, float("nan"), float("inf"), 1j, Decimal("NaN")),
        *("", " ", "?", "JH", "pass", "\0", "\ud800", "♥" * 5000, "JH " * 5000, b"JH"),
        *((), [None], [None] * 4, [[]] * 4, [10**5000] * 4, [-(2**63)] * 4, ["JH"] * 4, cycle),
        *({}, {"JH": 1}, {1, 2}, range(10**30), itertools.repeat(None), itertools.repeat("pass")),
        *(np.int8(-128), np.uint64(2**64 - 1), np.float32(2), np.True_, np.array(3)),
        *(np.zeros((2, 2)), np.zeros(0), np.array(["JH", "JD"]), np.arange(4)),
        *(object(), int, len, fh.Euchre, fh.reference.Euchre(), fh.Pitch(players=8)),
        *(fh.Card("2C"), fh.Call("nil"), fh.CardSet(), fh.Suit.CLUBS, fh.Rank.TWO),
        *(GAME.deal(1), GAME.deal(1).view(2), GAME.match(1), [GAME.deal(1), None]),
        *({0: None}, {9: "JH"}, {1: "2C"}, {1: {"hearts": (3, 1)}}, {1: {None: 2**64}}, states()),
    ]


def calls():
    """For each public callable: how to get a fresh one, and good values for what it requires."""
    view, few = ending().view(), {"effort": 0.01}
    duel = {"game": GAME, "challenger": bots.Random(), "field": bots.Random()}
    layout = {"hands": ["JH", "JD", "AH", "9C"], "trump": "h", "leader": 0, "side": [0]}
    row = {"batch": states(), "i": 0}
    required = {
        "BatchEnv": {"game": GAME, "size": 2},
        "Call": {"text": "pass"},
        "Card": {"text": "JH"},
        "CardSet": {},
        "StateBatch": {"states": [ending()]},
        "advise": {"view": view, **few},
        "arena": {**duel, "deals": 2},
        "arena_matches": {**duel, "matches": 2},
        "cpu_path": {},
        "from_dict": {"record": ending().to_dict()},
        "game": {"name": "pitch"},
        "parse_cards": {"text": HAND},
        "rollouts": {next(iter(inspect.signature(fh.rollouts).parameters)): view, "n": 2},
        "save": {"path": "saved", "items": []},
        "simulate": {"game": GAME, "deals": 2},
        "solve": {"state": ending()},
        "solve_layout": {"game": GAME, **layout},
        "solve_many": {"states": [ending()]},
        "solve_moves": {"state": ending()},
        "bots.strongest": {"game": GAME},
        "bots.level": {"game": GAME, "name": "easy"},
        "pettingzoo.env": {"game": GAME},
        "gymnasium.env": {"game": GAME},
        "openspiel.load": {"game": GAME},
        "jit.to_act": row,
        "jit.legal_ids": {**row, "out": np.zeros(len(GAME.actions), np.int64)},
        "jit.apply": {**row, "id": 24},
        "jit.copy": {"batch": states(), "source": 0, "target": 1},
        "jit.payoff": {**row, "seat": 0},
        "jit.hand": {**row, "seat": 0},
        "jit.key": row,
        "jit.deal": {**row, "seed": 1, "index": 0},
        "egn.read": {"path": "missing"},
        "egn.read_all": {"path": "missing"},
        "egn.write": {"path": "saved", "item": ending()},
        **{f"bots.{name}": {} for name in ("Random", "Heuristic", "Network", "PIMC", "ISMCTS")},
        **{kind.__name__: {} for kind in fh.GAMES.values()},
    }
    functions = dict(exported())
    table = {name: (lambda name=name: functions[name], good) for name, good in required.items()}
    table["load"] = (lambda: lambda path: list(fh.load(path)), {"path": "missing"})
    for kind in (fh.Suit, fh.Rank, fh.Phase):
        table[kind.__name__] = (lambda kind=kind: lambda value: kind(value), {"value": ""})
    table["Network.probabilities"] = (lambda: bots.Network().probabilities, {"view": view})
    quick = bots.Random(), bots.Heuristic(), bots.Network(temperature=1), bots.level(GAME, "easy")
    for bot in (*quick, bots.PIMC(**few), bots.strongest(GAME, **few)):
        table[f"a call of {bot!r}"] = (lambda bot=bot: bot, {"view": view})
    for op in (operator.and_, operator.or_, operator.sub, operator.le, operator.contains):
        table[op.__name__] = (lambda op=op: lambda x: op(GAME.deck, x), {"x": HAND})

    good = {"seat": 0, "action": view.legal_actions()[0], "n": 1, "i": 0, "ids": [24, 24]}
    good |= {"card": "JH", "trick": "KH", "trump": "h", "other": HAND, "hand": HAND, "upcard": "KH"}
    good |= {"cards": HAND, "indices": [1, 0], "game": GAME}
    owners = [ending, lambda: view, lambda: GAME.match(1), batch, states, fh.CardSet]
    for make in [*owners, lambda: fh.solve(ending()), *fh.GAMES.values()]:
        owner = make()
        for member in members(type(owner)):
            if callable(method := getattr(owner, member, None)):
                wanted = [p.lstrip("*") for p in parameters(method) if "=" not in p]
                if member == "describe":
                    good["call"] = owner.actions[-1]
                values = {name: good[name] for name in wanted}
                if member == "view" and isinstance(owner, fh.Game):
                    values["hand"] = owner.deal(1).hand(0)
                    if "upcard" in values:
                        values["upcard"] = owner.deal(1).stock[0]
                get = lambda make=make, member=member: getattr(make(), member)  # noqa: E731
                table[f"{type(owner).__name__}.{member}"] = (get, values)
    return table


CALLS = calls()


def arguments(name):
    found = inspect.signature(CALLS[name][0]()).parameters.values()
    if name in [kind.__name__ for kind in fh.GAMES.values()]:
        return list(getattr(fh, name)().options)
    return [p.name for p in found if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]


def attempt(name, changes):
    get, good = CALLS[name]
    function, keywords = get(), good | changes
    found = inspect.signature(function).parameters.values()
    first = [
        keywords.pop(p.name) for p in found if p.kind == p.POSITIONAL_ONLY and p.name in keywords
    ]
    allowed = (fh.ForehandError, TypeError, TimeoutError)
    if "path" in good:
        allowed += (OSError,)
    if name.startswith(("jit.", "StateBatch.")):
        allowed += (IndexError,)
    signal.setitimer(signal.ITIMER_VIRTUAL, 20)
    try:
        function(*first, **keywords)
    except allowed as error:
        assert isinstance(error, OSError) or 0 < len(str(error)) < 1000
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.fixture(autouse=True)
def guarded(tmp_path, monkeypatch):
    """A folder for whatever gets saved, and a failure in place of a hang."""
    monkeypatch.chdir(tmp_path)
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("the call hangs"))
    yield
    signal.signal(signal.SIGVTALRM, before)


def test_no_public_function_is_left_out():
    functions = {
        name
        for name, value in exported()
        if inspect.isroutine(value) and not name.startswith(("reference.", "games."))
    }
    assert functions - set(CALLS) == set()


TAKING_ARGUMENTS = [name for name in CALLS if arguments(name)]


@pytest.mark.parametrize("name", TAKING_ARGUMENTS)
def test_each_argument_with_each_extreme(name):
    for argument in arguments(name):
        for value in extremes():
            attempt(name, {argument: value})


ANYTHING = st.recursive(
    st.sampled_from(range(len(extremes()))).map(lambda index: extremes()[index])
    | st.integers(-3, 9)
    | st.integers(min_value=2**62)
    | st.floats(max_value=1)
    | st.text("JTA910HS♥ ,?pasbid-", max_size=12),
    lambda inner: st.lists(inner, max_size=5),
    max_leaves=6,
)


@settings(max_examples=600)
@given(st.sampled_from(TAKING_ARGUMENTS), st.data())
def test_several_arguments_at_once(name, data):
    chosen = data.draw(st.lists(st.sampled_from(arguments(name)), min_size=1, max_size=3))
    # Drawn inside a function, as Hypothesis could not print a 5,000-digit number.
    values = {
        argument: data.draw(ANYTHING.map(lambda value: lambda: value))() for argument in chosen
    }
    attempt(name, values)

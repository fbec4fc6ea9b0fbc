"""ISMCTS beside OpenSpiel's, the time of a move, and the arena."""

import random

import forehand as fh
import pytest
from forehand.bots import ISMCTS, PIMC, Heuristic, Random
from peers import choices
from timing import Side, duration

SIMULATIONS = 2000  # What ISMCTS does at its default effort.
POSITIONS = 8


def our_positions(phase):
    views = []
    for seed in range(POSITIONS):
        state = fh.Euchre().deal(seed)
        if phase == "play":
            state.apply("order")
            state.apply(state.legal_actions()[0])
        assert state.phase == phase
        views.append(state.view())
    return views


def peer_positions(pyspiel, phase):
    """The same moments in OpenSpiel's Euchre, which asks "alone?" after the discard."""
    rng, states = random.Random(1), []
    for _ in range(POSITIONS):
        state = pyspiel.load_game("euchre").new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        if phase == "play":
            _, order = state.legal_actions()
            state.apply_action(order)
            state.apply_action(state.legal_actions()[0])
            state.apply_action(max(state.legal_actions()))
            assert len(state.legal_actions()) == 5 and all(state.active_players())
        states.append(state)
    return states


@pytest.mark.parametrize(("phase", "moment"), [("call", "first call"), ("play", "first lead")])
def test_ismcts(compare, phase, moment):
    pyspiel = pytest.importorskip("pyspiel")
    views, states = our_positions(phase), peer_positions(pyspiel, phase)
    bot = ISMCTS(seed=1)
    peer = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS)
    count = POSITIONS * SIMULATIONS
    ours, theirs = compare(
        f"An ISMCTS simulation, at Euchre's {moment}",
        Side("forehand", lambda: [bot(view) for view in views], count),
        Side("OpenSpiel's C++ ISMCTSBot", lambda: [peer.step(state) for state in states], count),
        target=10,
        rounds=3,
    )
    for action, table in zip(ours + theirs, views + states, strict=True):
        assert action in table.legal_actions()


@pytest.mark.parametrize("bot", [PIMC(seed=1), ISMCTS(seed=1)], ids=["PIMC", "ISMCTS"])
@pytest.mark.parametrize("name", fh.GAMES)
def test_move(figure, clock, name, bot):
    game = fh.game(name)
    views = list(choices(map(game.deal, range(10))))
    start = clock()
    actions = [bot(view) for view in views]
    seconds = (clock() - start) / len(views)
    assert all(a in view.legal_actions() for a, view in zip(actions, views, strict=True))
    figure(f"An unforced {type(bot).__name__} move in {type(game).__name__}", duration(seconds))


def test_arena(compare):
    game, heuristic, deals = fh.Euchre(), Heuristic(), 5000

    def run(challenger):
        return lambda: fh.arena(game, challenger, Random(), deals, seed=1, threads=1)

    native, called = compare(
        "An arena deal of Euchre, Heuristic against Random, one thread",
        Side("forehand", run(heuristic), deals),
        Side("the same bot called from Python", run(lambda view: heuristic(view)), deals),
        rounds=3,
    )
    assert native == called and native.interval[0] > 0

"""`StateBatch`, `forehand.jit` and `act_batch`, beside the same work one state at a time."""

import forehand as fh
import numba
import numpy as np
import pytest
from forehand import jit
from peers import twin
from positions import PLAYER, SEED, after_tricks, take
from timing import ONE_BY_ONE, Side

GAME = fh.Euchre()
STATES, SAMPLES, DEALS = 4096, 100_000, 2000
# No deal is shorter than one call and a lone hand's 15 cards.
STEPS = 16


@numba.njit
def walk_compiled(batch, row, ids):
    """Each of these three gives the positions in the tree, and seat 0's payoffs summed."""
    count = jit.legal_ids(batch, row, ids[row])
    if not count:
        return 1, jit.payoff(batch, row, 0)
    positions, total = 1, 0.0
    for choice in range(count):
        jit.copy(batch, row, row + 1)
        jit.apply(batch, row + 1, ids[row, choice])
        more, payoffs = walk_compiled(batch, row + 1, ids)
        positions, total = positions + more, total + payoffs
    return positions, total


def walk_state(state):
    actions = state.legal_actions()
    if not actions:
        return 1, state.payoffs()[0]
    positions, total = 1, 0.0
    for action in actions:
        more, payoffs = walk_state(state.child(action))
        positions, total = positions + more, total + payoffs
    return positions, total


def walk_spiel(state):
    actions = state.legal_actions()
    if not actions:
        return 1, state.player_return(0)
    positions, total = 1, 0.0
    for action in actions:
        more, payoffs = walk_spiel(state.child(action))
        positions, total = positions + more, total + payoffs
    return positions, total


@pytest.mark.parametrize(
    ("peer", "walk", "convert"),
    [("`State`", walk_state, fh.State.copy), ("OpenSpiel", walk_spiel, twin)],
    ids=["state", "openspiel"],
)
def test_walk(compare, peer, walk, convert):
    endings = take(30, after_tricks(GAME, 2))
    stacks, others = [fh.StateBatch([each] * 13) for each in endings], list(map(convert, endings))
    ids = np.empty((13, 3), np.int64)

    def ours():
        return [walk_compiled(stack, 0, ids) for stack in stacks]

    found, expected = compare(
        "Every line of Euchre's last three tricks in `@njit` code, a position",
        Side("forehand", ours),
        Side(f"{peer} from Python", lambda: [walk(each) for each in others]),
        units=sum(positions for positions, _ in ours()),
        rounds=11,
    )
    assert found == expected


def test_steps(compare, clock):
    start = fh.StateBatch.deal(GAME, STATES, seed=SEED)
    ends = start.copy()
    ends.play_out(PLAYER)
    lines = [[GAME.id(action) for _, action in end.history[:STEPS]] for end in ends]
    steps, last_masks = np.array(lines).T.copy(), {}

    def batched():
        batch, began = start.copy(), clock()
        for ids in steps:
            last_masks["batch"] = batch.legal_mask()
            batch.apply(ids)
        return clock() - began

    def looped():
        states, began = list(start), clock()
        for ids in steps:
            mask = last_masks["loop"] = np.zeros((STATES, len(GAME.actions)), bool)
            for row, (state, id) in enumerate(zip(states, ids.tolist(), strict=True)):
                for legal in state.legal_ids():
                    mask[row, legal] = True
                state.apply(id)
        return clock() - began

    compare(
        f"`legal_mask` and `apply` on a `StateBatch` of {STATES:,}, a state",
        Side("forehand", batched, self_timed=True),
        Side(f"`State`, {ONE_BY_ONE}", looped, self_timed=True),
        units=STEPS * STATES,
        rounds=11,
    )
    assert (last_masks["batch"] == last_masks["loop"]).all()


def test_samples_as_an_array(compare):
    view = next(after_tricks(GAME, 0)).view()
    ids = {card: id for id, card in enumerate(GAME.deck)}

    def looped():
        hands = np.zeros((SAMPLES, GAME.players, len(ids)), bool)
        for row, sample in enumerate(view.samples(SAMPLES, 1)):
            for seat in range(GAME.players):
                for card in sample.hand(seat):
                    hands[row, seat, ids[card]] = True
        return hands

    found, expected = compare(
        f"`sample_batch` of {SAMPLES:,} and `hands` at the first lead, a sample",
        Side("forehand", lambda: view.sample_batch(SAMPLES, 1, threads=1).hands()),
        Side("`samples` and a loop", looped),
        units=SAMPLES,
    )
    assert (found == expected).all()


class SmallNetwork:
    """One hidden layer, with random weights."""

    def __init__(self, hidden=32):
        rng = np.random.default_rng(1)
        self.first = rng.standard_normal((*GAME.tensor_shape, hidden), np.float32)
        self.second = rng.standard_normal((hidden, len(GAME.actions)), np.float32)

    def act_batch(self, observation, mask):
        hidden = np.maximum(observation @ self.first, 0)
        return np.where(mask, hidden @ self.second, -np.inf).argmax(axis=-1)

    def act(self, view):
        return self.act_batch(view.tensor(), view.legal_mask())


def test_arena(compare):
    network = SmallNetwork()
    found, expected = compare(
        "An arena deal from both sides, a NumPy network with `act_batch` against `Heuristic`",
        Side("forehand", lambda: fh.arena(GAME, network, PLAYER, DEALS, seed=SEED, threads=1)),
        Side("one call a move", lambda: fh.arena(GAME, network.act, PLAYER, DEALS, seed=SEED)),
        units=DEALS,
    )
    # A product of matrices rounds differently from that of a row, which can decide a near tie.
    assert found.mean == pytest.approx(expected.mean, abs=0.02)

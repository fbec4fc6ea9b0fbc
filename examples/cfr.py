"""Learns two-handed Pitch endings by Monte Carlo CFR, in code that Numba compiles.

A whole deal has far too many information sets for a table. So this fixes the first tricks of one
deal, leaves a few cards in doubt, and solves what remains by external sampling. It needs the
`numba` extra.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence

import forehand as fh
import numpy as np
from forehand import jit
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Policy = Callable[[fh.State], Sequence[float]]

PLAYED = ("AH KH 2C", "2H 3H 3C")
OPENING = "bid3 pass AH 2H KH 3H 2C 3C"
# Each player has three of these left, and does not know which the other has.
IN_DOUBT = fh.CardSet("JH QH 4H TS AS 5S TD")
# The cards in a hand, the actions left in the deal, and room for every information set.
CHOICES, DEPTH, SLOTS = 3, 6, 2**14


def endings() -> list[fh.State]:
    """Every way for the cards in doubt to lie, after the opening."""
    states = []
    for first in itertools.combinations(IN_DOUBT, 3):
        for second in itertools.combinations(IN_DOUBT - fh.CardSet(first), 3):
            hands = [fh.CardSet(PLAYED[0]) | fh.CardSet(first)]
            hands.append(fh.CardSet(PLAYED[1]) | fh.CardSet(second))
            state = fh.Pitch(players=2).deal(0, hands=hands)
            for action in OPENING.split():
                state.apply(action)
            states.append(state)
    return states


@njit
def slot_of(keys: NDArray[np.uint64], key: np.uint64) -> int:
    """The row of the tables that belongs to an information set, by open addressing."""
    slot = np.int64(key % np.uint64(SLOTS))
    while keys[slot] != 0 and keys[slot] != key:
        slot = (slot + 1) % SLOTS
    keys[slot] = key
    return slot


@njit
def share(weights: Floats, choice: int, count: int) -> float:
    """A chance in proportion to the positive weights, or an equal one if there are none."""
    total = 0.0
    for other in range(count):
        total += max(weights[other], 0.0)
    return max(weights[choice], 0.0) / total if total else 1 / count


@njit
def walk(batch: fh.StateBatch, row: int, seat: int, tables: tuple) -> float:
    """Tries all of `seat`'s actions and one of the other's, and returns `seat`'s payoff.

    The rows after `row` are the stack: each holds a child of the one before.
    """
    keys, regrets, played, ids, values = tables
    count = jit.legal_ids(batch, row, ids[row])
    if count == 0:
        return jit.payoff(batch, row, seat)
    slot = slot_of(keys, jit.key(batch, row))
    is_own, draw, mean = jit.to_act(batch, row) == seat, np.random.random(), 0.0
    for choice in range(count):
        chance = share(regrets[slot], choice, count)
        if is_own or 0 <= draw < chance:
            jit.copy(batch, row, row + 1)
            jit.apply(batch, row + 1, ids[row, choice])
            values[row, choice] = walk(batch, row + 1, seat, tables)
            mean += values[row, choice] * (chance if is_own else 1.0)
        if not is_own:
            played[slot, choice] += chance
        draw -= chance
    if is_own:
        for choice in range(count):
            regrets[slot, choice] += values[row, choice] - mean
    return mean


@njit
def train(batch: fh.StateBatch, rounds: int, tables: tuple) -> None:
    """The batch has the endings, and then the rows of the stack."""
    top = len(batch) - DEPTH - 1
    np.random.seed(rounds)
    for turn in range(2 * rounds):
        jit.copy(batch, int(np.random.random() * top), top)
        walk(batch, top, turn % 2, tables)


def best_reply(reached: Sequence[tuple[fh.State, float]], seat: int, policy: Policy) -> float:
    """The most that `seat` can win against `policy`, from states that share a public history."""
    if reached[0][0].is_over:
        return sum(chance * state.payoffs()[seat] for state, chance in reached)
    after: defaultdict[bytes, defaultdict[fh.Action, list[tuple[fh.State, float]]]]
    after = defaultdict(lambda: defaultdict(list))
    for state, chance in reached:
        actions = state.legal_actions()
        odds = [1.0] * len(actions) if state.to_act == seat else policy(state)
        for action, share in zip(actions, odds, strict=True):
            after[state.view(seat).key()][action].append((state.child(action), chance * share))
    choose = max if reached[0][0].to_act == seat else sum
    return sum(
        choose([best_reply(states, seat, policy) for states in by_action.values()])
        for by_action in after.values()
    )


def exploitability(states: Sequence[fh.State], policy: Policy) -> float:
    """What a perfect opponent wins a deal, over both seats: 0 at an equilibrium."""
    reached = [(state, 1 / len(states)) for state in states]
    return (best_reply(reached, 0, policy) + best_reply(reached, 1, policy)) / 2


def main() -> None:
    states = endings()
    batch = fh.StateBatch(states + states[: DEPTH + 1])
    keys, (regrets, played) = np.zeros(SLOTS, np.uint64), np.zeros((2, SLOTS, CHOICES))
    ids, values = np.zeros((len(batch), CHOICES), np.int64), np.zeros((len(batch), CHOICES))

    def average_policy(state: fh.State) -> list[float]:
        """The average of the policies so far, which is what approaches an equilibrium."""
        slot = slot_of(keys, np.uint64(jit.key(fh.StateBatch([state]), 0)))
        count = len(state.legal_ids())
        return [share(played[slot], choice, count) for choice in range(count)]

    for done, rounds in itertools.pairwise((0, 0, 1_000, 100_000)):
        train(batch, rounds - done, (keys, regrets, played, ids, values))
        print(f"{rounds:7} rounds: exploitable by {exploitability(states, average_policy):.4f}")


if __name__ == "__main__":
    main()

"""Learns two-handed Pitch endings by counterfactual regret minimisation, on `view.key()`.

A whole deal has far too many information sets for a table. So this fixes the first tricks of one
deal, leaves a few cards in doubt, and solves what remains with external-sampling CFR.
"""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import forehand as fh

Policy = Callable[[fh.View], Sequence[float]]

PLAYED = ("AH KH 2C", "2H 3H 3C")
OPENING = "bid3 pass AH 2H KH 3H 2C 3C"
# Each player has three of these left, and does not know which the other has.
IN_DOUBT = fh.CardSet("JH QH 4H TS AS 5S TD")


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


def shares(weights: Sequence[float]) -> list[float]:
    """Probabilities in proportion to the positive weights, or equal ones if there are none."""
    positive = [max(weight, 0.0) for weight in weights]
    total = sum(positive)
    return [weight / total if total else 1 / len(weights) for weight in positive]


class Learner:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.regrets: defaultdict[tuple[bytes, fh.Action], float] = defaultdict(float)
        self.played: defaultdict[tuple[bytes, fh.Action], float] = defaultdict(float)

    def train(self, states: Sequence[fh.State], rounds: int) -> None:
        for _ in range(rounds):
            for seat in (0, 1):
                self.walk(self.rng.choice(states), seat)

    def walk(self, state: fh.State, seat: int) -> float:
        """Tries all of `seat`'s actions and one of the other's, and returns `seat`'s payoff."""
        if state.is_over:
            return state.payoffs()[seat]
        key, actions = state.view().key(), state.legal_actions()
        policy = shares([self.regrets[key, action] for action in actions])
        if state.to_act != seat:
            for action, share in zip(actions, policy, strict=True):
                self.played[key, action] += share
            return self.walk(state.child(self.rng.choices(actions, policy)[0]), seat)
        values = [self.walk(state.child(action), seat) for action in actions]
        mean = sum(share * value for share, value in zip(policy, values, strict=True))
        for action, value in zip(actions, values, strict=True):
            self.regrets[key, action] += value - mean
        return mean

    def policy(self, view: fh.View) -> list[float]:
        """The average of the policies so far, which is what approaches an equilibrium."""
        key = view.key()
        return shares([self.played[key, action] for action in view.legal_actions()])


def best_reply(reached: Sequence[tuple[fh.State, float]], seat: int, policy: Policy) -> float:
    """The most that `seat` can win against `policy`, from states that share a public history."""
    if reached[0][0].is_over:
        return sum(chance * state.payoffs()[seat] for state, chance in reached)
    after: defaultdict[bytes, defaultdict[fh.Action, list[tuple[fh.State, float]]]]
    after = defaultdict(lambda: defaultdict(list))
    for state, chance in reached:
        actions = state.legal_actions()
        odds = [1.0] * len(actions) if state.to_act == seat else policy(state.view())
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
    states, learner, done = endings(), Learner(seed=1), 0
    for rounds in (0, 300, 3_000):
        learner.train(states, rounds - done)
        done = rounds
        print(f"{rounds:6} rounds: exploitable by {exploitability(states, learner.policy):.3f}")


if __name__ == "__main__":
    main()

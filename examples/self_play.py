"""Learn a game by self-play on `BatchEnv`, in NumPy alone, then try the policy in the arena.

    python examples/self_play.py --game euchre --seconds 120

One small network plays every seat. It is trained by policy gradient, against its own estimate of
each position's value.
"""

from __future__ import annotations

import argparse
import os
import time
from itertools import count

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import forehand as fh
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Policy:
    """One hidden layer. The outputs are a score for each action, then the position's value."""

    def __init__(self, game: fh.Game, rng: np.random.Generator, hidden: int = 96) -> None:
        shapes = [(game.tensor_shape[0], hidden), (hidden, len(game.actions) + 1)]
        self.weights = [0.05 * rng.standard_normal(shape, np.float32) for shape in shapes]
        self.moments = [(np.zeros_like(w), np.zeros_like(w)) for w in self.weights]

    def forward(self, seen: Floats, legal: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
        hidden = np.maximum(seen @ self.weights[0], 0)
        out = hidden @ self.weights[1]
        scores = np.where(legal, out[:, :-1], np.float32(-np.inf))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), out[:, -1]

    def learn(
        self, seen: Floats, legal: NDArray[np.bool_], ids: NDArray[np.intp], payoffs: Floats
    ) -> None:
        hidden, chances, value = self.forward(seen, legal)
        surprise = (payoffs - value)[:, None]
        chosen = np.eye(legal.shape[1], dtype=np.float32)[ids]
        uphill = np.hstack([(chosen - chances) * surprise, surprise])
        slopes = [seen.T @ ((uphill @ self.weights[1].T) * (hidden > 0)), hidden.T @ uphill]
        for weight, slope, (mean, square) in zip(self.weights, slopes, self.moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight += 0.002 * mean / (np.sqrt(square) + 1e-6)

    def __call__(self, view: fh.View) -> fh.Action:
        """As a bot, it takes its likeliest action."""
        chances = self.forward(view.tensor()[None], view.legal_mask()[None])[1]
        return view.game.actions[chances.argmax()]


def train(game: fh.Game, seconds: float, rounds: int | None = None, seed: int = 1) -> Policy:
    """Train for `seconds` of processor time, or for `rounds` updates if that is sooner."""
    rng = np.random.default_rng(seed)
    policy, env = Policy(game, rng), fh.BatchEnv(game, 256, seed=seed, threads=1)
    scale = fh.simulate(game, 1000, seed=seed).points.std()
    deadline = time.process_time() + seconds
    for done_rounds in count():
        if done_rounds == rounds or time.process_time() > deadline:
            break
        # Play one deal at every table, and keep the steps that offered a choice.
        now, rows = env.reset(), []
        playing = np.ones(env.size, bool)
        payoffs = np.zeros((env.size, game.players), np.float32)
        while playing.any():
            chances = policy.forward(now.observation, now.mask)[1]
            ids = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)
            keep = np.flatnonzero(playing & (now.mask.sum(axis=1) > 1))
            rows.append((now.observation[keep], now.mask[keep], ids[keep], keep, now.to_act[keep]))
            now = env.step(ids)
            payoffs[playing] += now.reward[playing] / scale
            playing &= ~now.done
        seen, legal, ids, tables, seats = map(np.concatenate, zip(*rows, strict=True))
        policy.learn(seen, legal, ids, payoffs[tables, seats])
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn a game by self-play.")
    parser.add_argument("--game", default="euchre", choices=list(fh.GAMES))
    parser.add_argument("--seconds", type=float, default=120, help="processor time to train for")
    parser.add_argument("--rounds", type=int, help="stop sooner, after this many updates")
    parser.add_argument("--deals", type=int, default=2000, help="deals in the arena")
    options = parser.parse_args()
    game = fh.game(options.game)
    policy = train(game, options.seconds, options.rounds)
    result = fh.arena(game, policy, fh.bots.Random(seed=2), options.deals, seed=3)
    low, high = result.interval
    print(f"against Random: {result.mean:+.2f} a deal (95% interval {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    main()

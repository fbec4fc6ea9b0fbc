"""Saves `strongest`'s deals as a data set, fits a policy to it, and tries that in the arena.

    python examples/imitation.py --game euchre --deals 2000

The actions in the data set are model-labelled: they are the bot's choices. The hidden hands are
saved too, as labels for a critic or a belief model.
"""

import argparse

import forehand as fh
import numpy as np
from forehand.bots import Heuristic, Random, strongest
from numpy.typing import NDArray

Floats, Masks = NDArray[np.float32], NDArray[np.bool_]


def save_data_set(path: str, game: fh.Game, deals: int, effort: float) -> None:
    """A row for each decision in which there was a choice."""
    batch = fh.StateBatch.deal(game, deals, seed=1)
    finished = batch.copy()
    finished.play_out(strongest(game, effort=effort), seed=1)
    histories = [[game.id(action) for _, action in state.history] for state in finished]
    steps = []
    for turn in range(max(map(len, histories))):
        ids = np.array([history[turn] if turn < len(history) else -1 for history in histories])
        mask = batch.legal_mask()
        arrays = batch.tensor(), mask, ids, batch.to_act, batch.hands()
        steps.append([array[mask.sum(axis=1) > 1] for array in arrays])
        batch.apply(ids)
    columns = map(np.concatenate, zip(*steps, strict=True))
    names = "observation", "mask", "action", "seat", "hands"
    np.savez_compressed(path, **dict(zip(names, columns, strict=True)))


class Policy:
    """A network with one hidden layer, which gives a score to each action."""

    def __init__(self, game: fh.Game, hidden: int = 64) -> None:
        self.rng = np.random.default_rng(1)
        self.first = 0.1 * self.rng.standard_normal((*game.tensor_shape, hidden), np.float32)
        self.second = 0.1 * self.rng.standard_normal((hidden, len(game.actions)), np.float32)

    def forward(self, observation: Floats, mask: Masks) -> tuple[Floats, Floats]:
        hidden = np.maximum(observation @ self.first, 0)
        return hidden, np.where(mask, hidden @ self.second, np.float32(-np.inf))

    def fit(self, observation: Floats, mask: Masks, action: NDArray[np.int64], steps: int) -> None:
        """Gradient descent on the cross-entropy, 64 rows at a time."""
        for rows in self.rng.integers(len(action), size=(steps, 64)):
            hidden, scores = self.forward(observation[rows], mask[rows])
            slope = np.exp(scores - scores.max(axis=1, keepdims=True))
            slope /= slope.sum(axis=1, keepdims=True)
            slope[range(len(rows)), action[rows]] -= 1
            self.first -= 0.003 * observation[rows].T @ (slope @ self.second.T * (hidden > 0))
            self.second -= 0.003 * hidden.T @ slope

    def act_batch(self, observation: Floats, mask: Masks) -> NDArray[np.intp]:
        """An arena calls this with hundreds of decisions at once."""
        return self.forward(observation, mask)[1].argmax(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a policy to the strongest bot's deals.")
    parser.add_argument("--game", default="euchre", choices=list(fh.GAMES))
    parser.add_argument("--deals", type=int, default=2000, help="deals in the data set")
    parser.add_argument("--effort", type=float, default=0.1, help="of the bot that plays them")
    parser.add_argument("--out", default="deals.npz", help="the .npz file to write")
    options = parser.parse_args()
    game, path = fh.game(options.game), options.out.removesuffix(".npz") + ".npz"
    save_data_set(path, game, options.deals, options.effort)
    policy = Policy(game)
    with np.load(path) as data:
        policy.fit(data["observation"], data["mask"], data["action"], steps=2 * options.deals)
    for field in Random(), Heuristic():
        low, high = fh.arena(game, policy, field, 2000, seed=2).interval
        print(f"against {type(field).__name__}: {low:+.2f} to {high:+.2f} a deal (95% interval)")


if __name__ == "__main__":
    main()

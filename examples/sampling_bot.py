"""A Euchre bot that samples the hidden cards and weighs the samples by an inference of its own.

All its work is on `StateBatch` and arrays, with no Python loop over samples.
"""

import argparse

import forehand as fh
import numpy as np
from forehand.bots import Heuristic
from numpy.typing import NDArray

# Each further trump in the maker's hand makes a deal this many times as likely.
ODDS_PER_TRUMP = 2.5


def weights(view: fh.View, samples: fh.StateBatch) -> NDArray[np.float64]:
    """How well each sample fits the bidding: a player who named trump is likely to hold some."""
    if view.declarer is None:
        return np.ones(len(samples))
    is_trump = [view.game.suit_of(card, view.trump) == view.trump for card in view.game.deck]
    trumps = samples.hands()[:, view.declarer, is_trump].sum(axis=1)
    return ODDS_PER_TRUMP**trumps


def sampling_bot(view: fh.View, count: int = 200) -> int:
    """Tries each legal action in each sample, lets `Heuristic` finish, and takes the best mean."""
    ids = view.legal_ids()
    if len(ids) == 1:
        return ids[0]
    samples = view.sample_batch(count, seed=1)
    trials = samples.take(np.tile(np.arange(count), len(ids)))
    trials.apply(np.repeat(ids, count))
    trials.play_out(Heuristic(), seed=1)
    payoffs = trials.payoffs()[:, view.seat].reshape(len(ids), count)
    return ids[np.argmax(payoffs @ weights(view, samples))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="deals in the arena")
    result = fh.arena(fh.Euchre(), sampling_bot, Heuristic(), parser.parse_args().deals, seed=1)
    low, high = result.interval
    print(f"against Heuristic: {result.mean:+.2f} a deal (95% interval {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    main()

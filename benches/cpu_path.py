"""Times `rollouts` in a new interpreter, since a process chooses its CPU path only once."""

import statistics
import sys
import time

import forehand as fh
from positions import first_leads, take

LEADS, PLAY_OUTS = 10, 10_000


def roll_out(tables: list[fh.State] | list[fh.View], count: int) -> list[list[float]]:
    return [list(fh.rollouts(table, count, seed=1, threads=1).values()) for table in tables]


if __name__ == "__main__":
    states, clock = take(LEADS, first_leads(fh.game(sys.argv[1]))), getattr(time, sys.argv[2])
    times = []
    for _ in range(3):
        start = clock()
        means = roll_out(states, PLAY_OUTS)
        times.append(clock() - start)
    print(fh.cpu_path(), statistics.median(times), means)

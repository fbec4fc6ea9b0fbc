"""Prints a game's presets as arguments for the trainer: `python scripts/presets.py GAME`."""

import sys

import forehand as fh

for options in fh.game(sys.argv[1]).presets.values():
    print("--preset", ",".join(f"{name}={value}" for name, value in options.items()))

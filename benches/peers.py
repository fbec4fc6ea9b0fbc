"""Positions of the same kind in forehand and in OpenSpiel."""

from __future__ import annotations

import random

import forehand as fh
import pyspiel


def spiel_deal(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def spiel_mid_play(count):
    """Euchre states eight actions from their end."""
    game, rng, states = pyspiel.load_game("euchre"), random.Random(1), []
    for _ in range(count):
        trail = [spiel_deal(game, rng)]
        while not trail[-1].is_terminal():
            trail.append(trail[-1].child(rng.choice(trail[-1].legal_actions())))
        states.append(trail[-9])
    return states


def our_mid_play(count):
    states = [fh.Euchre().deal(1, index=index) for index in range(count)]
    for seed, state in enumerate(states):
        state.playout(seed)
    return [state.at(len(state.history) - 8) for state in states]

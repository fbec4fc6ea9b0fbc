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


def actions_left(number):
    """From 1 to 15, which is within the play even if somebody goes alone."""
    return 1 + number % 15


def spiel_mid_play(count):
    """Euchre states from all through the play."""
    game, rng, states = pyspiel.load_game("euchre"), random.Random(1), []
    for number in range(count):
        trail = [spiel_deal(game, rng)]
        while not trail[-1].is_terminal():
            trail.append(trail[-1].child(rng.choice(trail[-1].legal_actions())))
        states.append(trail[-1 - actions_left(number)])
    return states


def our_mid_play(count):
    states = [fh.Euchre().deal(1, index=index) for index in range(count)]
    for seed, state in enumerate(states):
        state.playout(seed)
    return [state.at(len(state.history) - actions_left(n)) for n, state in enumerate(states)]


def choices(states):
    """The views in which a seat has a choice, as the heuristic plays each of `states` out."""
    for state in states:
        while not state.is_over:
            if len(state.legal_actions()) > 1:
                yield state.view()
            state.apply(fh.bots.Heuristic()(state.view()))

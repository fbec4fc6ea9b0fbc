"""OpenSpiel's Euchre, and forehand's positions in it."""

from __future__ import annotations

import random

import forehand as fh
import pyspiel
from games.euchre.spiel import ALONE, CARDS, FIRST_SUIT, PASS, SUITS, WITH_PARTNER, same_deal
from positions import first_leads, take, turns

EUCHRE = pyspiel.load_game("euchre", {"stick_the_dealer": True})


def spiel_deal() -> pyspiel.State:
    state = EUCHRE.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    return state


def twin(state: fh.State) -> pyspiel.State:
    """The same position, before trump is named or in the play, in OpenSpiel."""
    theirs = same_deal(EUCHRE, state)
    apply = theirs.apply_action_with_legality_check
    actions = (str(action) for _, action in state.history)
    for action in actions:
        if action == "pass":
            apply(PASS)
        elif action in CARDS:
            apply(CARDS.index(action))
        else:
            call = action.removesuffix("-alone")
            apply(FIRST_SUIT + SUITS.index(str(state.trump)))
            # OpenSpiel's dealer discards before the maker goes alone, so even one who will sit out.
            if call == "order" and state.dealer in state.sitting_out:
                apply(theirs.legal_actions()[0])
            elif call == "order":
                apply(CARDS.index(next(actions)))
            apply(WITH_PARTNER if action == call else ALONE)
    assert theirs.current_player() == state.to_act
    return theirs


def mid_play(count: int) -> tuple[list[fh.State], list[pyspiel.State]]:
    """Positions from all through the play of Euchre, in forehand and in OpenSpiel."""
    states = take(count, turns(first_leads(fh.Euchre())))
    return states, [twin(state) for state in states]

"""Euchre's turns, legal cards and scores agree with OpenSpiel's, a third reading of the rules."""

import pytest
from harness import random_deal, steered_action

from games.euchre.spiel import ALONE, CARDS, FIRST_SUIT, PASS, SUITS, WITH_PARTNER, same_deal

pyspiel = pytest.importorskip("pyspiel")


def their_id(action, state):
    """Their call for a suit says nothing of going alone, which they ask about later."""
    word = str(action).removesuffix("-alone")
    if word == "pass":
        return PASS
    if word in CARDS:
        return CARDS.index(word)
    return FIRST_SUIT + SUITS.index(str(state.facts.upcard.suit) if word == "order" else word)


def step(state, theirs, rng):
    assert theirs.current_player() == state.to_act
    assert set(theirs.legal_actions()) == {their_id(each, state) for each in state.legal_actions()}
    action = steered_action(state, rng)
    theirs.apply_action_with_legality_check(their_id(action, state))
    state.apply(action)


@pytest.mark.parametrize("stick_the_dealer", [True, False])
def test_euchre_agrees_with_openspiel(engine, stick_the_dealer, rng):
    game = engine.Euchre(stick_the_dealer=stick_the_dealer)
    their_game = pyspiel.load_game("euchre", {"stick_the_dealer": stick_the_dealer})
    makers_payoffs = set()
    for _ in range(600):
        state = game.deal(**random_deal(game, rng))
        theirs = same_deal(their_game, state)
        while state.phase != "play" and not state.is_over:
            step(state, theirs, rng)
        if not state.is_over:
            if ALONE not in theirs.legal_actions():
                # They make even a dealer who sits out discard.
                assert state.dealer in state.sitting_out
                theirs.apply_action_with_legality_check(theirs.legal_actions()[0])
            theirs.apply_action_with_legality_check(ALONE if state.facts.alone else WITH_PARTNER)
        while not state.is_over:
            step(state, theirs, rng)
        assert theirs.is_terminal()
        assert tuple(theirs.returns()) == state.payoffs()
        makers_payoffs.add(state.payoffs()[state.declarer or 0])
    assert makers_payoffs == {-2, 1, 2, 4} | (set() if stick_the_dealer else {0})

"""Oh Hell's turns, legal actions and points agree with those of OpenSpiel, a third reading."""

import itertools

import forehand as fh
import pytest

pyspiel = pytest.importorskip("pyspiel")

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDSH"]
THEIR_IDS = {
    action: number for number, action in enumerate(CARDS + [f"bid{tricks}" for tricks in range(14)])
}


def both_games(engine):
    """Our game and theirs, under every combination of the shared options.

    They always have the hook and an upcard, so the largest hands must leave a card over.
    """
    for players, scoring in itertools.product(range(3, 8), ("tricks", "penalty")):
        ours = engine.OhHell(players=players, max_cards=min(51 // players, 13), scoring=scoring)
        theirs = {"players": players, "off_bid_penalty": scoring == "penalty"}
        yield ours, pyspiel.load_game("oh_hell", theirs)


def same_deal(their_game, state):
    """OpenSpiel draws the size of a hand and the dealer, deals from seat 0, and turns a card up."""
    theirs = their_game.new_initial_state()
    cards = [*itertools.chain(*zip(*state.dealt, strict=True)), state.facts.upcard]
    for outcome in state.facts.hand_size, state.dealer, *(THEIR_IDS[str(card)] for card in cards):
        theirs.apply_action_with_legality_check(outcome)
    return theirs


def test_oh_hell_agrees_with_openspiel(engine, rng):
    games, sizes = list(both_games(engine)), set()
    for count in range(2000 if engine is fh else 400):
        game, their_game = games[count % len(games)]
        state = game.deal(
            rng.getrandbits(64), index=rng.getrandbits(64), dealer=rng.randrange(game.players)
        )
        theirs = same_deal(their_game, state)
        while legal := {THEIR_IDS[str(action)]: action for action in state.legal_actions()}:
            assert theirs.current_player() == state.to_act
            assert theirs.legal_actions() == sorted(legal)
            their_id = rng.choice(list(legal))
            theirs.apply_action_with_legality_check(their_id)
            state.apply(legal[their_id])
        assert theirs.is_terminal()
        assert tuple(theirs.returns()) == state.points()
        sizes.add(state.facts.hand_size)
    assert sizes >= set(range(1, 13))

"""Hearts' turns, legal cards and points agree with OpenSpiel's, a third reading of the rules."""

import itertools

import forehand as fh
import pytest

pyspiel = pytest.importorskip("pyspiel")

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
PENALTY_CARDS = [card for card in CARDS if card[1] == "H" or card == "QS"]
PASSES = [None, "left", "across", "right"]
# Each of our options that they have: their name for it, and our values for their false and true.
SHARED = {
    "passing": ("pass_cards", (False, True)),
    "clean_first_trick": ("no_pts_on_first_trick", (False, True)),
    "break_hearts": ("must_break_hearts", (False, True)),
    "queen_breaks": ("qs_breaks_hearts", (False, True)),
    "jack_bonus": ("jd_bonus", (0, 10)),
}


def both_games(engine):
    """Our game and theirs, under every combination of the shared options."""
    for flags in itertools.product((False, True), repeat=len(SHARED)):
        ours, theirs = {}, {}
        for (option, (parameter, values)), flag in zip(SHARED.items(), flags, strict=True):
            ours[option], theirs[parameter] = values[flag], flag
        yield engine.Hearts(**ours), pyspiel.load_game("hearts", theirs)


def random_deal(game, rng):
    """One time in four a hand is all or nearly all penalty cards, which chance never gives."""
    hands = [None] * 4
    if rng.random() < 1 / 4:
        hands[rng.randrange(4)] = rng.sample(PENALTY_CARDS, rng.randint(11, 13))
    # Their seat 0 always gives first, as ours does when the last seat deals.
    return game.deal(rng.getrandbits(64), number=rng.randrange(4), hands=hands)


def same_deal(their_game, state):
    """OpenSpiel draws the direction of the pass, and deals a card at a time from seat 0."""
    theirs = their_game.new_initial_state()
    theirs.apply_action_with_legality_check(PASSES.index(state.facts.passing_to))
    for cards in zip(*state.dealt, strict=True):
        for card in cards:
            theirs.apply_action_with_legality_check(CARDS.index(str(card)))
    return theirs


def test_hearts_agrees_with_openspiel(engine, rng):
    games, moons = list(both_games(engine)), 0
    their_ids = [CARDS.index(str(card)) for card in engine.Hearts().actions]
    for count in range(2000 if engine is fh else 320):
        game, their_game = games[count % len(games)]
        state = random_deal(game, rng)
        theirs = same_deal(their_game, state)
        while legal := state.legal_ids():
            assert theirs.current_player() == state.to_act
            assert theirs.legal_actions() == sorted([their_ids[each] for each in legal])
            action = rng.choice(legal)
            theirs.apply_action_with_legality_check(their_ids[action])
            state.apply(action)
        assert theirs.is_terminal()
        assert theirs.returns() == [26 + points for points in state.points()]
        moons += 26 in state.facts.penalties
    assert moons > 0

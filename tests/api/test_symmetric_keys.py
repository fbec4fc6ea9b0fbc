"""Keys that leave out which of some interchangeable suits is which."""

import json
import re
from itertools import permutations

import forehand as fh
import numpy as np
import pytest
from fixtures.format1.make_encodings import FOLDER, symmetric_keys_and_ids, views
from harness import random_game, random_state

LETTERS = "CDHS"
SUIT_NAMES = dict(zip(LETTERS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
# An exchange is written as the suits that clubs, diamonds, hearts and spades become.
EVERY = ["".join(order) for order in permutations(LETTERS)]
KEEPING_COLOURS = [each for each in EVERY if {each[0], each[3]} in ({"C", "S"}, {"D", "H"})]


def alike_in_pitch(game):
    if game.points == 10 or (game.draw and game.players > 4):
        return [LETTERS]
    return EVERY if game.points == 4 else KEEPING_COLOURS


def alike_in_spades(game):
    """Plain suits are alike if both have their deuce or neither has."""
    trumps = fh.CardSet(card for card in game.deck if game.suit_of(card, "spades") == "spades")

    def deuce(letter):
        return f"2{letter}" in game.deck, f"2{letter}" in trumps

    keeping_spades = [each for each in EVERY if each[3] == "S"]
    return [each for each in keeping_spades if list(map(deuce, each)) == list(map(deuce, LETTERS))]


# The exchanges that change nothing in a game, by its rules.
ALIKE = {
    "euchre": lambda game: KEEPING_COLOURS,
    "pitch": alike_in_pitch,
    "preference": lambda game: [LETTERS],
    "spades": alike_in_spades,
    "klabberjass": lambda game: EVERY,
    "hearts": lambda game: [LETTERS],
    "oh_hell": lambda game: EVERY,
}


def exchanged_text(text, exchange):
    letters = dict(zip(LETTERS, exchange, strict=True))
    names = {SUIT_NAMES[old]: SUIT_NAMES[new] for old, new in letters.items()}
    text = re.sub(r"\b([2-9TJQKA])([CDHS])\b", lambda card: card[1] + letters[card[2]], text)
    return re.sub("|".join(names), lambda suit: names[suit[0]], text)


def exchanged(state, exchange):
    """The same deal and actions with the suits exchanged, or `None` if the rules refuse them."""
    record = state.to_dict()
    for field in ("hands", "stock", "actions"):
        record[field] = [exchanged_text(text, exchange) for text in record[field]]
    try:
        return fh.from_dict(record)
    except fh.RecordError:
        return None


def symmetric_actions(view, exchange=LETTERS):
    return [exchanged_text(str(view.game.actions[id]), exchange) for id in view.symmetric_ids()]


def test_keys_are_equal_just_under_exchanges_that_the_rules_cannot_tell_apart(name, rng):
    told_apart = 0
    for _ in range(40):
        game = random_game(name, rng)
        state, alike = random_state(game, rng), ALIKE[name](game)
        seat = rng.choice([state.to_act or 0, rng.randrange(game.players)])
        view, twins = state.view(seat), {each: exchanged(state, each) for each in EVERY}
        assert all(twins[each].points() == state.points() for each in alike)
        seen = {each: twin.view(seat) for each, twin in twins.items() if twin is not None}
        for twin in seen.values():
            # A view may be its own image, and then several exchanges lead to the same twin.
            routes = [each for each in alike if seen[each] == twin]
            assert (twin.key(symmetric=True) == view.key(symmetric=True)) == bool(routes)
            assert sorted(twin.symmetric_ids()) == list(twin.legal_ids())
            if routes:
                assert symmetric_actions(twin) in [symmetric_actions(view, by) for by in routes]
            told_apart += not routes
        assert view.key(symmetric=True) in {seen[each].key() for each in alike}
    assert (told_apart > 0) == (name not in ("klabberjass", "oh_hell"))


def test_plain_keys_still_tell_suits_apart():
    game = fh.Euchre()
    hearts = game.view(0, "JH JD AS KS 9C", upcard="9H")
    spades = game.view(0, "JS JC AD KD 9H", upcard="9S")
    no_left_bower = game.view(0, "JH JC AS KS 9D", upcard="9H")
    assert hearts.key() == hearts.key(symmetric=False) != spades.key()
    assert hearts.key(symmetric=True) == spades.key(symmetric=True)
    assert hearts.key(symmetric=True) != no_left_bower.key(symmetric=True)


def test_the_number_of_keys_is_that_of_the_classes():
    game = fh.OhHell(max_cards=1)
    seen = [game.view(0, [card], upcard=upcard) for card, upcard in permutations(game.deck, 2)]
    assert len({view.key() for view in seen}) == 52 * 51
    # The card and the upcard are of one suit, or of two.
    assert len({view.key(symmetric=True) for view in seen}) == 13 * 12 + 13 * 13


def test_symmetric_must_be_true_or_false():
    with pytest.raises(TypeError):
        fh.Euchre().deal(1).view().key(symmetric="yes")


def test_stored_keys_and_ids_keep_their_bytes(name):
    """If this fails, users' stored strategies are lost: mend the code, never the fixture."""
    lines = (FOLDER / f"{name}-symmetric.jsonl").read_text().splitlines()
    with np.load(FOLDER / f"{name}-symmetric.npz") as stored:
        assert len(stored) == 2 * len(lines) > 0
        for number, line in enumerate(lines):
            for kind, found in symmetric_keys_and_ids(views(json.loads(line))).items():
                assert found.tolist() == stored[f"{kind}{number}"].tolist(), line

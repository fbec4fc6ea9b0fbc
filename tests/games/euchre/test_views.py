"""What a seat knows in Euchre."""

import itertools
from collections import Counter

import forehand as fh
import numpy as np
import pytest
from harness import suit, tensor_parts

from games.euchre.positions import EUCHRE


def test_the_left_bower_is_a_trump_when_a_void_shows():
    view = fh.Euchre().view(**EUCHRE, actions="order ? KD 9C")
    assert view.possible(1) & suit("D", view.game) == fh.CardSet("JD")
    view = fh.Euchre().view(**EUCHRE, actions="order ? JH 9C")
    assert view.possible(1) & suit("D", view.game) == fh.CardSet("9D TD QD AD")


def test_only_a_dealer_who_plays_has_the_upcard():
    def holders(actions):
        view = fh.Euchre().view(**EUCHRE, actions=actions)
        return [seat for seat in range(4) if "9H" in view.possible(seat)]

    assert holders("") == holders("pass pass pass pass clubs") == holders("pass order-alone") == []
    assert holders("order") == holders("order ?") == [3]


def test_samples_of_an_ending_are_uniform_on_the_reference_engine():
    """Seat 1 has shown out of spades and clubs, and the dealer has played the upcard."""
    game = fh.Euchre()
    actions = "order ? AS 9D KS 9S AC TD KC 9C JH TH QH 9H JD KH AH TS"
    view = game.view(0, "AS AC JH JD QS", upcard="9H", actions=actions)
    unseen = ["TC", "JC", "QC", "JS", "QD", "KD", "AD"]
    known = [["9D", "TD", "TH", "KH"], ["KS", "KC", "QH", "AH"], ["9S", "9C", "TS"]]
    fitting = set()
    for *last, discard in itertools.permutations(unseen, 4):
        hands = [[*cards, card] for cards, card in zip(known, last, strict=True)]
        hands[2].append(discard)
        state = fh.reference.Euchre().deal(0, hands=["AS AC JH JD QS", *hands], stock=["9H"])
        try:
            for action in actions.replace("?", discard).split():
                state.apply(action)
        except fh.IllegalActionError:
            continue
        fitting.add((*last, discard))
    assert len(fitting) == 3 * 6 * 5 * 4
    for seat in (1, 2, 3):
        assert view.possible(seat) == fh.CardSet({cards[seat - 1] for cards in fitting})
    counts = Counter(
        (*(str(sample.hand(seat)) for seat in (1, 2, 3)), str(sample.history[1][1]))
        for sample in view.samples(20 * len(fitting), seed=1)
    )
    assert set(counts) == fitting
    # Chance passes 475, on 359 degrees of freedom, about 1 time in 25,000.
    assert sum((count - 20) ** 2 / 20 for count in counts.values()) < 475


def cards(game, plane):
    return fh.CardSet(game.actions[i] for i in np.flatnonzero(plane))


def test_a_worked_euchre_position():
    game = fh.Euchre()
    hands = ["9C TC JC QC AH", "9D JD 9S TS JS", "KC AC TD QD KD", "9H TH AD QS KS"]
    state = game.deal(1, hands=hands, stock="KH", scores=(10, 0, 10, 0))
    for action in ["pass", "order-alone", "AH", "JD"]:
        state.apply(action)
    seen = tensor_parts(state.view(2))  # Rows are seats 2, 3, 0, 1.
    assert cards(game, seen["hand"]) == fh.CardSet(hands[2])
    assert cards(game, seen["trump_cards"]) == fh.CardSet("9H TH JH QH KH AH JD")
    assert cards(game, seen["upcard"]) == {"KH"}
    assert cards(game, seen["trick_best"]) == {"JD"}
    assert [str(cards(game, row)) for row in seen["played"].reshape(4, 24)] == ["", "", "AH", "JD"]
    assert seen["play_order"][[game.id("AH"), game.id("JD")]] == pytest.approx([1 / 20, 2 / 20])
    assert np.argwhere(seen["calls"].reshape(4, 3, 11)).tolist() == [[2, 0, 0], [3, 0, 2]]
    expected = {
        "phase": [0, 0, 1, 0],
        "to_act": [1, 0, 0, 0],
        "dealer": [0, 1, 0, 0],
        "sitting_out": [0, 1, 0, 0],
        "declarer": [0, 0, 0, 1],
        "trump": [0, 0, 1, 0],
        "trick_suit": [0, 0, 1, 0],
        "trick_leader": [0, 0, 1, 0],
        "trick_winner": [0, 0, 0, 1],
        "scores": [0.5, 0, 0.5, 0],
        "deals_left": [0],
    }
    assert {name: seen[name].tolist() for name in expected} == expected
    state.apply("KC")
    seen = tensor_parts(state.view(2))
    assert np.argwhere(seen["voids"].reshape(4, 4)).tolist() == [[0, 2]]
    assert seen["tricks_won"] == pytest.approx([0, 0, 0, 0.2])

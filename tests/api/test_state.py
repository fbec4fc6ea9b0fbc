"""The Python face of games, states and matches. The rules themselves are in `games/`."""

import copy
import dataclasses
import json
import pickle

import forehand as fh
import numpy as np
import pytest
from harness import cases, play_on, random_game, random_state

HANDS = ["9C TC JC QC AH", "9D JD 9S TS JS", "KC AC TD QD KD", "9H TH AD QS KS"]


def euchre(actions=""):
    state = fh.Euchre().deal(1, hands=HANDS, stock="KH")
    for action in actions.split():
        state.apply(action)
    return state


def test_every_form_of_an_action_does_the_same(name, rng):
    game = random_game(name, rng)
    state = game.deal(1)
    while not state.is_over:
        legal = state.legal_actions()
        assert state.legal_ids() == tuple(game.actions.index(action) for action in legal)
        assert tuple(np.flatnonzero(state.legal_mask())) == state.legal_ids()
        action = rng.choice(legal)
        forms = [str(action).swapcase(), game.id(action), np.uint8(game.id(action))]
        children = [state.child(form) for form in forms]
        state.apply(action)
        assert children == [state] * 3
    assert state.legal_actions() == state.legal_ids() == ()


def test_copies_are_equal_and_independent(name, rng):
    game = random_game(name, rng)
    for table in (game.deal(1), game.match(1, max_deals=2)):
        play_on(table, rng, steps=1)
        record = table.to_dict()
        copies = [table.copy(), copy.copy(table), copy.deepcopy(table)]
        for other in [*copies, pickle.loads(pickle.dumps(table))]:
            assert other == table
            assert play_on(other, rng) != table
        assert table.to_dict() == record
        with pytest.raises(TypeError):
            hash(table)


def test_a_playout_repeats_from_its_seed_and_is_uniform():
    firsts = []
    for seed in range(600):
        one, two = euchre(), euchre()
        one.playout(seed)
        two.playout(seed)
        assert one == two
        assert one.is_over
        firsts.append(one.history[0][1])
    assert all(155 < firsts.count(call) < 245 for call in ("pass", "order", "order-alone"))


@pytest.mark.parametrize(
    ("before", "action", "message"),
    [
        ("", "9C", "seat 0 must make a call, and 9C is not one; legal: pass, order, order-alone"),
        ("", "nil", "nil is not an action in euchre"),
        ("", "2C", "2C is not an action in euchre"),
        ("", "clubs", "only in the second round"),
        ("", 35, "ids are 0 to 34"),
        ("", -1, "ids are 0 to 34"),
        ("", 10**40, r"no action has the id 2\*\*63 - 1 or more"),
        ("pass " * 4, "hearts", "turned down"),
        ("pass " * 7, "pass", "stick_the_dealer"),
        ("order", "KH", "seat 3 cannot discard KH: the dealer keeps the upcard"),
        ("order AD", "KS", "seat 0 does not hold KS"),
        ("order AD", "pass", "seat 0 must play a card"),
        (
            "order AD AH",
            "9D",
            r"must follow hearts and cannot play 9D; legal: JD \(the left bower\)",
        ),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(before, action, message):
    state = euchre(before)
    with pytest.raises(fh.IllegalActionError, match=message):
        state.apply(action)
    assert state == euchre(before)


@pytest.mark.parametrize("action", [None, True, 24.0, b"pass", ["pass"]])
def test_an_action_of_the_wrong_type(action):
    with pytest.raises(TypeError, match="an action must be"):
        euchre().apply(action)


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ({"seed": -1}, "seed must be from 0"),
        ({"seed": 2**64}, "seed must be from 0"),
        ({"index": -1}, "index must be from 0"),
        ({"dealer": 4}, "no seat 4"),
        ({"hands": HANDS[:3]}, "each of the 4 seats, not 3"),
        ({"hands": ["2C", None, None, None]}, "2C is not in"),
        ({"hands": ["9C", "9C", None, None]}, "9C is given twice"),
        ({"hands": [HANDS[0] + " AS", None, None, None]}, "5 cards, not 6"),
        ({"hands": HANDS, "stock": [None, "9C"]}, "9C is given twice"),
        ({"stock": [None] * 5}, "4 cards, not 5"),
        ({"stock": iter(lambda: None, 0)}, "more than 256"),
        ({"scores": (1, 0, 2, 0)}, "partners"),
        ({"scores": (10**19,) * 4}, "no larger than"),
    ],
)
def test_an_impossible_deal(deal, message):
    with pytest.raises(fh.DealError, match=message):
        fh.Euchre().deal(**deal)


def test_questions_out_of_range():
    state = euchre("pass")
    for ask in (state.hand, state.side, state.view, state.at):
        for number in (-1, 4, 10**30):
            with pytest.raises(fh.DealError):
                ask(number)
    state.playout(1)
    with pytest.raises(fh.DealError, match="name a seat"):
        state.view()


def test_the_diagram():
    assert str(euchre("pass order-alone AH JD KC 9S")).splitlines() == [
        "euchre, hearts are trump, seat 2 to play",
        "  seat 0: 9C TC JC QC",
        "  seat 1: 9D TS JS  (declarer, 1 trick)",
        "> seat 2: AC TD QD KD",
        "  seat 3: AD 9H TH QS KS  (dealer, sits out)",
        "facts: upcard KH, alone",
        "calls: 0:pass 1:order-alone",
        "trick 1: 0:AH 1:JD 2:KC, won by 1",
        "trick: 1:9S",
    ]


def test_every_diagram_shows_every_hand(name, rng):
    for _ in range(30):
        state = random_state(random_game(name, rng), rng)
        assert all(str(state.hand(seat)) in str(state) for seat in range(state.game.players))
        assert name in repr(state)


def test_games_are_frozen_and_found_by_name():
    game = fh.game("Setback", players=np.int64(2), smudge=np.True_)
    assert game == fh.Pitch(players=2, smudge=True) == dataclasses.replace(game)
    assert json.dumps(game.options) == json.dumps(fh.Pitch(players=2, smudge=True).options)
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.players = 3
    with pytest.raises(fh.RulesError, match="did you mean 'euchre'"):
        fh.game("eucher")
    with pytest.raises(fh.RulesError, match="did you mean 'stick_the_dealer'"):
        fh.Euchre(stick_dealer=False)
    with pytest.raises(TypeError):
        fh.Euchre(False)


def test_every_option_is_explained(name):
    assert all(field.metadata["doc"] for field in dataclasses.fields(fh.GAMES[name]))


def test_trick_questions_take_a_states_own_trick():
    state = euchre("order AD AH")
    game = state.game
    assert game.legal_plays(state.hand(1), state.trick, state.trump) == {"JD"}
    assert game.trick_winner(state.child("JD").trick, "♥") == 1
    for ask in (
        lambda: game.trick_winner("", "h"),
        lambda: game.trick_winner(HANDS[0], "h"),
        lambda: game.legal_plays("AH", "AH", "h"),
        lambda: game.suit_of("2C", "h"),
    ):
        with pytest.raises(fh.DealError):
            ask()


def test_a_match_refuses_the_wrong_seat_and_hands_out_copies():
    match = fh.Euchre().match(1)
    with pytest.raises(fh.IllegalActionError, match="seat 1 cannot act: it is seat 0's turn"):
        match.apply("pass", seat=1)
    match.snapshot().apply("pass")
    assert match == fh.Euchre().match(1)
    assert not hasattr(match, "pot")


def test_a_set_is_refused_where_order_matters():
    game = fh.Pitch(players=2)
    for ask in (
        lambda: game.trick_winner({"AS", "9H"}, "c"),
        lambda: fh.Euchre().legal_plays("KS KH", fh.CardSet("AS 9H"), "c"),
        lambda: game.match(scores={3, 1}),
        lambda: game.deal(stock=frozenset({"AS", "9H"})),
        lambda: game.deal(hands={"AS", "9H"}),
        lambda: game.view(0, "AS KS QS JS TS 9S", actions={"bid2", "pass"}),
    ):
        with pytest.raises(TypeError, match=r"a sequence|in the order played"):
            ask()


@pytest.mark.parametrize(
    ("game", "given", "meant"),
    cases("hints"),
)
def test_part_of_an_options_name_suggests_it(game, given, meant):
    with pytest.raises(fh.RulesError, match=f"did you mean '{meant}'"):
        fh.game(game, **{given: True})


def test_a_refused_bid_allows_for_holding():
    state = fh.Preference(holding=True).deal(1)
    for call in ("bid1", "bid2", "pass"):
        state.apply(call)
    with pytest.raises(fh.IllegalActionError, match="at least 2"):
        state.apply("bid1")

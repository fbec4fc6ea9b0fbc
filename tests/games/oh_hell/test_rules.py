"""Oh Hell, case by case. Unless a case says otherwise, four play and seat 3 deals."""

import pytest
from forehand.errors import DealError, RulesError
from table import act, facts, find_deal, legal, play, refuses, speakers, text


def bids(*numbers):
    return text(f"bid{number}" for number in numbers)


def dealt(engine, hands, upcard, **options):
    """A deal of those hands, which are the largest of the game."""
    game = engine.OhHell(players=len(hands), max_cards=len(hands[0].split()), **options)
    return game.deal(0, hands=hands, stock=upcard)


def test_the_deal(engine):
    state = engine.OhHell().deal(0, stock="7D")
    assert ([len(hand) for hand in state.dealt], len(state.stock)) == ([10] * 4, 12)
    assert (state.trump, state.declarer, state.game.teams) == ("diamonds", None, (0, 1, 2, 3))
    assert facts(state) == {"number": 0, "hand_size": 10, "upcard": "7D", "bids": (None,) * 4}


@pytest.mark.parametrize(
    ("options", "largest"),
    [
        *(({"players": players}, 10) for players in (3, 4, 5)),
        ({"players": 6}, 8),
        ({"players": 7}, 7),
        ({"max_cards": 1}, 1),
        ({"players": 3, "max_cards": 13}, 13),
    ],
)
def test_the_largest_hand_and_the_calls(engine, options, largest):
    game = engine.OhHell(**options)
    state = game.deal(0)
    assert [len(hand) for hand in state.dealt] == [largest] * game.players
    assert len(state.stock) == 52 - largest * game.players
    assert (state.facts.upcard, state.trump) == (state.stock[0], state.stock[0].suit)
    assert text(game.actions[52:]) == bids(*range(largest + 1))


@pytest.mark.parametrize(("players", "most"), [(5, 10), (6, 8), (7, 7)])
def test_hands_that_need_more_than_the_deck_are_refused(engine, players, most):
    assert engine.OhHell(players=players, max_cards=most).max_cards == most
    with pytest.raises(RulesError, match=r"max_cards.*players|players.*max_cards"):
        engine.OhHell(players=players, max_cards=most + 1)


@pytest.mark.parametrize(
    ("options", "cycle"),
    [
        ({}, [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        ({"max_cards": 4}, [4, 3, 2, 1, 2, 3, 4]),
        ({"max_cards": 4, "sequence": "up_down"}, [1, 2, 3, 4, 3, 2, 1]),
        ({"max_cards": 4, "sequence": "down"}, [4, 3, 2, 1]),
        ({"max_cards": 4, "sequence": "up"}, [1, 2, 3, 4]),
        ({"max_cards": 1}, [1]),
        ({"max_cards": 1, "sequence": "up_down"}, [1]),
    ],
)
def test_the_cycle_of_hands(engine, options, cycle):
    game = engine.OhHell(**options)
    for place, (number, size) in enumerate([*enumerate(cycle)] * 2):
        for state in game.deal(0, index=place), game.deal(0, index=1, number=place):
            assert (state.facts.number, state.facts.hand_size) == (number, size)
            assert [len(hand) for hand in state.dealt] == [size] * 4
            assert legal(state) == bids(*range(size + 1))


def test_a_given_hand_must_fit_the_deal_of_that_number(engine):
    with pytest.raises(DealError):
        engine.OhHell().deal(0, number=9, hands=["2C 3C", None, None, None])


def test_each_bids_once_from_eldest_who_then_leads(engine):
    state = engine.OhHell().deal(0, number=7, dealer=1)
    for call in ("bid3", "bid0", "bid3"):
        assert legal(state) == bids(0, 1, 2, 3)
        refuses(state, "bid4", "pass", "nil", "2C")
        state.apply(call)
    assert state.facts.bids == (3, None, 3, 0)
    state.apply("bid1")
    assert (speakers(state), state.facts.bids) == ([2, 3, 0, 1], (3, 1, 3, 0))
    assert (state.phase, state.to_act, state.declarer) == ("play", 2, None)


@pytest.mark.parametrize(
    ("cards", "others", "allowed"),
    [
        (5, (2, 0, 1), (0, 1, 3, 4, 5)),
        (5, (0, 0, 0), (0, 1, 2, 3, 4)),
        (5, (2, 2, 1), (1, 2, 3, 4, 5)),
        (5, (2, 2, 2), (0, 1, 2, 3, 4, 5)),
        (1, (0, 0, 0), (0,)),
        (1, (0, 1, 0), (1,)),
        (1, (1, 1, 0), (0, 1)),
    ],
)
def test_the_hook(engine, cards, others, allowed):
    hooked, free = (
        act(engine.OhHell(hook=hook).deal(0, number=10 - cards), bids(*others))
        for hook in (True, False)
    )
    assert (legal(hooked), legal(free)) == (bids(*allowed), bids(*range(cards + 1)))


def test_the_hook_binds_the_dealer_whichever_seat_that_is(engine):
    state = act(engine.OhHell(players=3).deal(0, number=8, dealer=0), "bid1")
    assert (state.to_act, legal(state)) == (2, bids(0, 1, 2))
    assert (act(state, "bid0").to_act, legal(state)) == (0, bids(0, 2))


HANDS = ["5C 2H AS", "2C KC 3H", "AD 4H 2S", "3D 4D 3S"]


def test_any_card_is_led_and_suit_is_followed_without_a_duty_to_win(engine):
    state = act(dealt(engine, HANDS, "9H"), bids(0, 0, 0, 0))
    assert legal(state) == HANDS[0]
    refuses(state, "9H")
    assert legal(act(state, "5C")) == "2C KC"
    assert legal(act(state, "2C")) == HANDS[2]


@pytest.mark.parametrize(
    ("upcard", "trick", "winner"),
    [
        ("9H", "5C KC AD 3S", 1),
        ("9H", "5C 2C AD 3S", 0),
        ("9H", "5C KC 4H 3S", 2),
        ("9S", "5C KC 4H 3S", 3),
        ("9S", "5C KC 2S 3S", 3),
        ("9D", "5C KC AD 4D", 2),
    ],
)
def test_the_suit_of_the_upcard_is_trump(engine, upcard, trick, winner):
    state = act(dealt(engine, HANDS, upcard), f"{bids(0, 0, 0, 0)} {trick}")
    assert (state.tricks[0].winner, state.to_act) == (winner, winner)


def test_with_no_stock_there_is_no_trump(engine):
    hands = [text(rank + letter for rank in "23456789TJQKA") for letter in "CDHS"]
    state = dealt(engine, hands, None)
    assert (state.stock, state.facts.upcard, state.trump) == ((), None, None)
    # Nobody can follow to seat 0's clubs, and no other suit beats them.
    play(act(state, bids(13, 0, 0, 1)), hands)
    assert (state.tricks_won, state.points()) == ((13, 0, 0, 0), (23, 10, 10, 0))


def test_the_next_deal_has_a_stock_and_a_trump_again(engine):
    state = engine.OhHell(max_cards=13).deal(0, index=1, stock="2S")
    assert (len(state.stock), state.trump) == (4, "spades")


def test_with_no_stock_a_seed_deals_the_cards_that_it_does_in_spades(engine):
    # This is a test vector of docs/shuffle.md.
    state = engine.OhHell(max_cards=13).deal(0, index=1532, number=0)
    assert text(state.dealt[1]) == "2C 5C 9C KC AC 4D 5D 8D AD 4H AH 6S JS"
    assert text(state.dealt[2]) == "7C 8C 3D 9D TD QD 6H 9H QH 3S 5S 7S AS"


# Played in the order written, these take 2, 1, 1 and 1 tricks.
FIVES = ["AC KC 2D 2H 2S", "2C 5C AD 3H 3S", "3C 6C 3D AH 4S", "4C 7C 4D 4H AS"]


@pytest.mark.parametrize(
    ("said", "options", "points"),
    [
        ((2, 0, 1, 1), {}, (12, 1, 11, 11)),
        ((2, 0, 1, 1), {"scoring": "exact"}, (12, 0, 11, 11)),
        ((2, 0, 1, 1), {"scoring": "penalty"}, (12, -1, 11, 11)),
        ((0, 5, 2, 1), {}, (2, 1, 1, 11)),
        ((0, 5, 2, 1), {"scoring": "exact"}, (0, 0, 0, 11)),
        ((0, 5, 2, 1), {"scoring": "penalty"}, (-2, -4, -1, 11)),
        ((2, 0, 1, 1), {"bonus": 0}, (2, 1, 1, 1)),
        ((2, 0, 1, 1), {"bonus": 100, "scoring": "exact"}, (102, 0, 101, 101)),
        ((2, 0, 1, 1), {"bonus": 5, "scoring": "penalty"}, (7, -1, 6, 6)),
        ((2, 1, 1, 1), {"hook": False}, (12, 11, 11, 11)),
    ],
)
def test_the_points(engine, said, options, points):
    state = play(act(dealt(engine, FIVES, "9S", **options), bids(*said)), FIVES)
    assert (state.tricks_won, state.points()) == ((2, 1, 1, 1), points)


@pytest.mark.parametrize("scoring", ["tricks", "exact", "penalty"])
def test_a_bid_of_none_that_is_made_scores_the_bonus(engine, scoring):
    hands = ["2C", "3C", "4C", "5C", "6C", "2D", "AC"]
    state = dealt(engine, hands, "9D", scoring=scoring, hook=False)
    play(act(state, bids(0, 0, 0, 0, 0, 1, 0)), hands)
    assert state.points() == (10, 10, 10, 10, 10, 11, 10)


@pytest.mark.parametrize(
    ("sequence", "max_deals", "sizes"),
    [
        ("down_up", None, [3, 2, 1, 2, 3]),
        ("up", None, [1, 2, 3]),
        ("down_up", 2, [3, 2]),
        ("down_up", 7, [3, 2, 1, 2, 3, 3, 2]),
    ],
)
def test_a_match_is_one_cycle_unless_told_otherwise(engine, sequence, max_deals, sizes):
    match = engine.OhHell(max_cards=3, sequence=sequence).match(0, max_deals=max_deals)
    while not match.is_over:
        match.apply(match.legal_actions()[0])
    assert [deal.facts.hand_size for deal in match.deals] == sizes
    assert [deal.dealer for deal in match.deals] == [3, 0, 1, 2, 3, 0, 1][: len(sizes)]


@pytest.mark.parametrize(
    ("scores", "winners"),
    [((0, 0, 0, 0), (1, 2, 3)), ((9, 0, 0, -1), (0, 1, 2)), ((10, 0, 0, 0), (0,))],
)
def test_all_with_the_highest_score_win(engine, scores, winners):
    # All bid none and seat 0 takes the trick, which is worth 1, 10, 10 and 10.
    game = engine.OhHell(max_cards=1)
    seed, actions = find_deal(game, bids(0, 0, 0, 0), tricks_won=(1, 0, 0, 0))
    match = act(game.match(seed, scores=scores), actions)
    assert match.scores == (scores[0] + 1, *(score + 10 for score in scores[1:]))
    assert (match.is_over, match.winners) == (True, winners)

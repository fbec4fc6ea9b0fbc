"""Reading Euchre Game Notation under house rules, with its card exchanges."""

import forehand as fh
import pytest

from games.euchre.test_egn import HANDS, LONE_MARCH, MARCH, actions, deal, game
from games.euchre.test_egn import read as read
from games.euchre.test_egn import refused as refused

# Seat 3 goes under with HANDS, and holds Js Qs Td Qd Ac. Seat 0 then orders.
PUT = {"sender": 3, "receiver": 3, "cards": ["9s", "9d", "Ts"]}
DRAWN = {"receiver": 3, "cards": ["Td", "Qd", "Ac"]}
UNDER_MARCH = "Jh Jd Th 9h, Ah 9c Qh Td, Kh Tc Jc Qd, As Kd Qc Js, Ks Ad Kc Qs"
# Seat 0 is alone with HANDS, and gets Qh for Ks.
GIFT = {"sender": 2, "receiver": 0, "cards": ["Qh"]}
DROPPED = {"sender": 0, "receiver": 2, "cards": ["Ks"]}
BEST_MARCH = LONE_MARCH.replace("Ks", "Qh")


def first_deal(transcript):
    return (*transcript.match.deals, transcript.match.snapshot())[0]


@pytest.mark.parametrize(
    "data",
    [
        deal(tricks="", discard="9h"),
        deal(tricks=MARCH.replace("9h", "9d")),
        deal(tricks="Jh Jd Th 9s"),
    ],
    ids=["stated", "five other cards are played", "the dealer has no trump"],
)
def test_a_dealer_who_discards_the_upcard_brings_in_the_option(read, data):
    result = read(game(data))
    assert result.match.game == fh.Euchre(discard_upcard=True)
    assert (first_deal(result).history[1], result.guessed_discards) == ((3, "9H"), (False,))


def test_the_option_covers_earlier_deals_but_is_not_the_first_guess(read):
    later = deal(tricks="", start={"dealer": 0}, discard="9h")
    result = read(game(deal(), later))
    assert result.match.deals[0].game.discard_upcard
    assert result.match.deals[0].history[1] == (3, "9D")
    result = read(game(deal(tricks="As")))
    assert not result.match.game.discard_upcard


def test_the_joker_is_the_best_trump(read):
    state = first_deal(read(game(deal(tricks="Jh B Th 9h"), joker=True)))
    assert (state.tricks_won, "BJ" in state.dealt[1]) == ((0, 1, 0, 0), True)


@pytest.mark.parametrize("calls", ["Pass Pass Pass s", "s"])
@pytest.mark.parametrize(("alone", "answer"), [(False, "partner"), (True, "alone")])
def test_the_dealer_names_trump_when_the_joker_is_turned_up(read, calls, alone, answer):
    notes = {str(calls.count("Pass")): ["Blind"]}
    data = deal(
        calls, "", start={"upCard": "B"}, isAlone=alone, discard="9d", callAnnotations=notes
    )
    result = read(game(data, joker=True))
    assert first_deal(result).history == ((3, "spades"), (3, answer), (3, "9D"))
    assert result.comments[0].action == 0


def test_no_trump_has_no_bowers(read):
    data = game(deal("Pass " * 4 + "n", "Jh Jd Qh 9s"), allow_no_trump=True)
    state = first_deal(read(data))
    assert (state.history[4], state.tricks_won) == ((0, "notrump"), (0, 0, 1, 0))


def test_the_loner_scores(read):
    march = deal(tricks=LONE_MARCH, isAlone=True)
    assert read(game(march, loner_march_score=5)).match.scores == (5, 0, 5, 0)
    tricks = "Jh Th 9h, Ah Qh 9s, Kh Jc Ts, As Qc Js, Ks Kc Qs"
    beaten = deal("Pass Pass Pass Order", tricks, isAlone=True)
    assert read(game(beaten, loner_euchred_score=4)).match.scores == (4, 0, 4, 0)


@pytest.mark.parametrize(
    ("players", "tricks", "start", "scores"),
    [
        (2, "Jh 9h, Ah 9s, Kh Ts, As Js, Ks Qs", [1, 4], (3, 4)),
        (3, LONE_MARCH, [0, 0], (3, 0, 0)),
        (3, LONE_MARCH, [1, 2, 3], (4, 2, 3)),
    ],
)
def test_two_or_three_players(read, players, tricks, start, scores):
    metadata = {"players": list("ABC"[:players]), "initialScore": start}
    data = deal(tricks=tricks, start={"dealer": players - 1})
    result = read(game(data, metadata=metadata, num_players=players, canadian=True))
    assert result.match.game == fh.Euchre(players=players)
    assert (result.match.scores, result.players) == (scores, tuple("ABC"[:players]))


@pytest.mark.parametrize("setting", ["go_under", "farmers"])
@pytest.mark.parametrize("put", [PUT, PUT | {"receiver": 4}])
def test_going_under(read, setting, put):
    notes = {"0": ["Call"], "16": ["Discard"]}
    data = deal(
        "Order", UNDER_MARCH, HANDS, discard="Ac", cardExchanges=[put, DRAWN], callAnnotations=notes
    )
    result = read(game(data, **{setting: True}))
    state = first_deal(result)
    assert state.game == fh.Euchre(go_under=True)
    assert actions(state).startswith("pass pass pass under 9S 9D TS order AC JH ")
    assert state.stock == ("9H", "TD", "QD", "AC")
    assert [comment.action for comment in result.comments] == [7, 8]
    assert (result.filled, result.guessed_discards) == ((fh.CardSet(),), (False,))


@pytest.mark.parametrize("exchange", [PUT, DRAWN, DRAWN | {"cards": ["Xx"] * 3}])
def test_half_of_going_under_is_enough(read, exchange):
    data = deal("Order", UNDER_MARCH, HANDS, cardExchanges=[exchange])
    state = first_deal(read(game(data, go_under=True)))
    assert {card for _, card in state.history[4:7]} == {"9S", "9D", "TS"}
    assert fh.CardSet(state.stock[1:]) == fh.CardSet("TD QD AC")


def test_nobody_goes_under_unless_the_file_says_so(read):
    assert actions(first_deal(read(game(deal(), go_under=True)))).startswith("pass " * 4 + "order")


@pytest.mark.parametrize(
    ("exchanges", "guessed"),
    [
        ([GIFT, DROPPED], False),
        ([GIFT], True),
        ([{"receiver": 0, "cards": ["Qh"]}], True),
        ([], True),
    ],
)
def test_partners_best(read, exchanges, guessed):
    data = deal("Order", BEST_MARCH, HANDS, isAlone=True, discard="9d", cardExchanges=exchanges)
    result = read(game(data, partners_best=True))
    assert first_deal(result).history[1:5] == ((3, "9D"), (2, "QH"), (0, "KS"), (0, "JH"))
    assert result.guessed_discards == (guessed,)


def test_a_gift_that_nothing_shows_is_taken_to_be_discarded(read):
    state = first_deal(read(game(deal(tricks=LONE_MARCH, isAlone=True), partners_best=True)))
    (_, gift), (_, dropped) = state.history[2:4]
    assert (gift, state.dealt[0]) == (dropped, fh.CardSet(HANDS[0]))


def test_without_a_pick_up_the_discard_is_the_makers(read):
    data = deal("Pass " * 4 + "s", "", isAlone=True, discard="Ks", cardExchanges=[GIFT])
    assert actions(first_deal(read(game(data, partners_best=True)))).endswith("spades-alone QH KS")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (deal(cardExchanges=[PUT, DRAWN | {"receiver": 1}]), "only one seat go under"),
        (deal(cardExchanges=[PUT | {"receiver": 1}]), "between a seat and the kitty"),
        (deal(cardExchanges=[PUT, PUT]), "made twice"),
        (deal(cardExchanges=[PUT]), "cardExchanges: 9S is also played"),
        (deal(tricks="", cardExchanges=[PUT | {"cards": ["9s", "9d", "Js"]}]), "below the jack"),
        (deal(tricks="", cardExchanges=[PUT | {"cards": ["9s"] * 3}]), "no way of dealing"),
        (deal("", "", HANDS, cardExchanges=[DRAWN | {"receiver": 0}]), "no way of dealing"),
        (deal(cardExchanges=[PUT | {"cards": ["9s", "9d"]}]), "an exchange has 2 cards"),
        (deal(cardExchanges=[GIFT]), "between a lone maker and the partner"),
        (deal(tricks="", isAlone=True, cardExchanges=[GIFT | {"sender": 1}]), "the partner"),
        (deal(cardExchanges=[{"cards": []}]), "'receiver' is missing"),
        (deal("s", "", start={"upCard": "B"}, cardExchanges=[PUT]), "nobody goes under"),
        (deal("Order", "", start={"upCard": "B"}), "the dealer must name a suit"),
        (deal("Pass s", "", start={"upCard": "B"}), "the dealer must name a suit"),
    ],
)
def test_an_exchange_or_call_that_the_rules_lack_is_refused(refused, data, message):
    refused(game(data, go_under=True, partners_best=True, joker=True), message)


def test_a_setting_is_refused_when_a_deal_uses_it(read, refused):
    refused(game(deal(cardExchanges=[PUT])), "needs go_under or farmers")
    no_trump = deal("Pass " * 4 + "n", "")
    refused(game(no_trump, joker=True, allow_no_trump=True), "allow_no_trump together with joker")

    late = deal(tricks="9c Ac Tc Jc, Ad Td 9d Qd, Ks 9s Ts As, Jh Qc Kc 9h, Jd Qs Js Kd")
    assert read(game(late, four_trick_tokens=True)).match.scores == (1, 0, 1, 0)
    refused(game(late, fast_break=True), "deal 1: forehand cannot play fast_break")

    four = deal(tricks="Jh Jd Th 9h, Ah 9c Qh 9s, Kh Tc Jc Ts, As Kd Qc Js, 9d Ad Kc Qs")
    assert read(game(four, fast_break=True)).match.scores == (1, 0, 1, 0)
    refused(game(four, four_trick_tokens=True), "deal 1: forehand cannot play four_trick_tokens")

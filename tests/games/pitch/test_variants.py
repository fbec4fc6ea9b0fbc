"""Five-point, ten-point, the draw and the moon, case by case.

The last seat deals, and unless a case says otherwise seat 0 declares in spades, so that the jack of
clubs is the off-jack. Hands that are played out are written in the order played.
"""

from collections import Counter
from itertools import pairwise

import pytest
from forehand.errors import DealError, RulesError
from table import act, facts, find_deal, legal, play, refuses, speakers, text

from games.pitch.positions import DRAW, TEN_POINT, TWO_MUST_BURN

SUITS = "clubs diamonds hearts spades"
# From high to low.
TEN_POINT_TRUMPS = "AS KS QS JS JC BJ LJ TS 9S 8S 7S 6S 5S 4S 3S 2S"
# The fact for each point, and its worth, in the order of going out.
TEN_POINTS = {
    **dict.fromkeys(("high", "low", "jack", "off_jack", "big_joker", "little_joker", "ten"), 1),
    "three": 3,
}
FIVE_POINTS = dict.fromkeys(("high", "low", "jack", "off_jack", "game_point"), 1)

LOW_HEARTS = "2H 3H 4H 5H 6H 7H"
SEVEN_TAKEN = ["AS KS JS BJ 9S 8S", "2S 4S 5S 6S JC LJ", "TS QS 7S 3S 2D 3D", LOW_HEARTS]
THREE_LOST = ["AS JS BJ 9S 8S KS", "2S 4S 5S JC LJ 6S", "QS TS 7S 3S 2D 3D", LOW_HEARTS]
EVERY_TRICK = ["AS KS QS JS JC BJ", "2S 4S 5S 6S 7S LJ", "TS 3S 8S 9S 2D 3D", LOW_HEARTS]
# Seat 0 earns High, Low, Jack and Game, but loses the third trick.
ALL_FOUR = ["AS JS 2S AH KH QH", "3S 4S 5S 2H 3H 4H"]
ALL_FIVE = ["AS JS 2S AH KH QH", "JC 3S 4S 2H 3H 4H"]


def declared(game, bid, **deal):
    """Seat 0 wins the auction with that bid, and names spades."""
    return act(game.deal(0, **deal), bid + " pass" * (game.players - 1) + " spades")


def five_point(engine, hands, bid, **options):
    game = engine.Pitch(players=len(hands), points=5, **options)
    return play(declared(game, bid, hands=hands), hands)


def ten_point(engine, hands, bid, **options):
    """Plays out hands that hold all 16 trumps, of which the declarer has six or more.

    Each seat is dealt its trumps and draws its other cards. A card to be burnt is written first.
    """
    trumps = TEN_POINT_TRUMPS.split()
    dealt = [[card for card in hand.split() if card in trumps] for hand in hands]
    stock = [card for hand in hands for card in hand.split() if card not in trumps]
    game = engine.game("pitch", preset="ten_point", **options)
    return play(declared(game, bid, hands=dealt, stock=stock), hands)


def hands_of(state):
    return [text(state.hand(seat)) for seat in range(state.game.players)]


def earners(state, names):
    return tuple(getattr(state.facts, name) for name in names)


# Options and ids.


@pytest.mark.parametrize(
    "options", [{"min_bid": 5}, {"min_bid": 5, "smudge": True}, {"min_bid": 6, "points": 5}]
)
def test_a_lowest_bid_above_the_points_names_both_options(engine, options):
    with pytest.raises(RulesError, match="min_bid") as refusal:
        engine.Pitch(**options)
    assert "points" in str(refusal.value)


def test_the_lowest_bid_may_be_all_the_points(engine):
    assert legal(engine.Pitch(points=10, min_bid=10).deal(0)) == "pass bid10"
    with pytest.raises(RulesError, match="min_bid"):
        engine.Pitch(points=10, min_bid=11)


@pytest.mark.parametrize(
    ("options", "first", "calls"),
    [
        ({"min_bid": 3}, 52, "pass bid3 bid4"),
        ({"min_bid": 4, "smudge": True}, 52, "pass bid4 bid5"),
        ({"moon": True}, 52, "pass bid2 bid3 bid4 moon"),
        ({"draw": True}, 52, f"pass bid2 bid3 bid4 {SUITS}"),
        ({"draw": True, "smudge": True}, 52, f"pass bid2 bid3 bid4 bid5 {SUITS}"),
        ({"points": 5}, 52, f"pass bid2 bid3 bid4 bid5 {SUITS}"),
        ({"points": 5, "min_bid": 5, "moon": True}, 52, f"pass bid5 moon {SUITS}"),
        (
            {"points": 10, "min_bid": 4, "moon": True},
            54,
            f"pass bid4 bid5 bid6 bid7 bid8 bid9 bid10 moon {SUITS}",
        ),
    ],
)
def test_the_ids_of_the_calls(engine, options, first, calls):
    game = engine.Pitch(**options)
    assert (len(game.deck), text(game.actions[first:])) == (first, calls)
    assert legal(game.deal(0)) == calls.removesuffix(f" {SUITS}")


def test_the_jokers_follow_the_ace_of_spades(engine):
    game = engine.Pitch(points=10)
    assert [game.id(card) for card in ("2C", "AS", "LJ", "BJ")] == [0, 51, 52, 53]


@pytest.mark.parametrize("joker", ["LJ", "BJ"])
def test_a_joker_without_ten_points_names_the_option_that_adds_it(engine, joker):
    with pytest.raises(DealError, match="points"):
        engine.Pitch(points=5).deal(0, hands=[joker, None, None, None])


@pytest.mark.parametrize(("points", "hand", "stock"), [(5, 6, 28), (10, 9, 18)])
def test_the_cards_dealt(engine, points, hand, stock):
    state = engine.Pitch(points=points).deal(0)
    assert ([len(cards) for cards in state.dealt], len(state.stock)) == ([hand] * 4, stock)


# The auction, and naming trump.


@pytest.mark.parametrize(
    ("options", "calls", "allowed"),
    [
        ({"min_bid": 3, "dealer_must_bid": True}, "pass pass pass", "bid3 bid4"),
        ({"points": 5}, "bid4", "pass bid5"),
        ({"points": 5}, "bid5", "pass"),
        ({"points": 10}, "bid8", "pass bid9 bid10"),
        ({"points": 10, "moon": True}, "bid10", "pass moon"),
        ({"moon": True}, "bid4", "pass moon"),
        ({"moon": True}, "moon", "pass"),
        ({"moon": True}, "moon pass pass", "pass"),
        ({"moon": True, "dealer_may_steal": True}, "moon pass", "pass"),
        ({"moon": True, "dealer_may_steal": True}, "moon pass pass", "pass moon"),
        ({"moon": True, "dealer_may_steal": True}, "bid4 pass pass", "pass bid4 moon"),
        ({"moon": True, "dealer_must_bid": True}, "pass pass pass", "bid2 bid3 bid4 moon"),
    ],
)
def test_what_may_be_bid(engine, options, calls, allowed):
    state = act(engine.Pitch(**options).deal(0), calls)
    assert legal(state) == allowed
    refuses(state, *[action for action in state.game.actions if action not in allowed.split()])


def test_the_moon_is_a_bid_of_all_the_points(engine):
    state = act(engine.Pitch(points=10, moon=True, dealer_may_steal=True).deal(0), "bid10")
    assert (state.facts.bid, state.facts.moon) == (10, False)
    act(state, "moon pass")
    assert (state.facts.bid, state.facts.moon, state.declarer) == (10, True, None)
    act(state, "moon")
    assert (state.facts.bid, state.facts.moon, state.declarer) == (10, True, 3)


@pytest.mark.parametrize("options", [{"points": 5}, {"points": 10}, {"draw": True}])
def test_the_declarer_names_any_suit_after_the_auction(engine, options):
    state = engine.Pitch(**options).deal(0, hands=[None, LOW_HEARTS, None, None])
    act(state, "bid2 bid3 pass pass")
    assert (state.declarer, state.to_act, state.phase, state.trump) == (1, 1, "call", None)
    assert (legal(state), state.facts.set_aside) == (SUITS, ())
    refuses(state, "pass", "bid4", "2H")
    assert [state.child(suit).trump for suit in SUITS.split()] == SUITS.split()


def test_the_dealer_names_trump_after_winning_the_auction(engine):
    state = act(engine.Pitch(points=5).deal(0), "pass pass pass bid2 hearts")
    assert (speakers(state), state.to_act, state.phase) == ([0, 1, 2, 3, 3], 3, "play")


def test_nobody_names_trump_or_draws_after_all_pass(engine):
    state = act(engine.Pitch(points=10).deal(0), "pass pass pass pass")
    assert (state.is_over, state.points(), state.facts.set_aside) == (True, (0,) * 4, ())


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [
        ("2C JC AD AH 2S KS", "JC 2S KS"),
        ("2C JC AD 2H KH AH", "JC"),
        ("2C QC AD 2H KH AH", "2C QC AD 2H KH AH"),
    ],
)
def test_the_first_lead_is_a_trump_if_one_is_held(engine, hand, allowed):
    state = declared(engine.Pitch(players=2, points=5), "bid2", hands=[hand, None])
    assert legal(state) == allowed
    assert state.child(allowed[:2]).trump == "spades"


def test_later_leads_are_free(engine):
    state = declared(engine.Pitch(players=2, points=5), "bid2", hands=ALL_FOUR)
    assert legal(act(state, "AS 3S")) == "QH KH AH 2S JS"


# Trumps.


@pytest.mark.parametrize("points", [5, 10])
def test_the_order_of_trumps(engine, points):
    game = engine.Pitch(points=points)
    order = [card for card in TEN_POINT_TRUMPS.split() if points == 10 or card[1] != "J"]
    for higher, lower in pairwise([*order, "AC"]):
        assert game.trick_winner([higher, lower], "spades") == 0
        assert game.trick_winner([lower, higher], "spades") == 1


@pytest.mark.parametrize(
    ("trump", "off_jack"), [("clubs", "JS"), ("diamonds", "JH"), ("hearts", "JD"), ("spades", "JC")]
)
def test_the_off_jack_is_the_other_jack_of_the_colour(engine, trump, off_jack):
    jacks = dict(zip(("JC", "JD", "JH", "JS"), SUITS.split(), strict=True))
    for options in {"points": 5}, {"points": 10}:
        game = engine.Pitch(**options)
        assert {jack: game.suit_of(jack, trump) for jack in jacks} == jacks | {off_jack: trump}
    assert engine.Pitch(draw=True).suit_of(off_jack, trump) == jacks[off_jack]


def test_a_plain_jack_keeps_its_place(engine):
    game = engine.Pitch(points=10)
    assert [game.trick_winner(trick, "spades") for trick in ("TH JH", "QH JH")] == [1, 0]


@pytest.mark.parametrize(
    ("hand", "led", "allowed", "when_made_to_follow"),
    [
        ("2C JC 2H", "AS", "JC", "JC"),
        ("2C 2H LJ", "AS", "LJ", "LJ"),
        ("2C 2H 2S", "JC", "2S", "2S"),
        ("2C JC 2H", "BJ", "JC", "JC"),
        ("2C JC 2H BJ", "AC", "2C JC BJ", "2C"),
        ("JC 2D 2H", "AC", "JC 2D 2H", "JC 2D 2H"),
    ],
)
def test_the_off_jack_and_jokers_follow_as_trumps(engine, hand, led, allowed, when_made_to_follow):
    for must_follow, expected in (False, allowed), (True, when_made_to_follow):
        game = engine.Pitch(points=10, must_follow=must_follow)
        assert text(game.legal_plays(hand, led, "spades")) == expected


def test_a_joker_has_no_suit_without_trump(engine):
    game = engine.Pitch(points=10)
    assert game.suit_of("LJ", "hearts") == "hearts"
    with pytest.raises(DealError):
        game.suit_of("LJ", None)


# Five-point.

ONLY_DIAMONDS = "2D 3D 4D 5D 6D"
OFF_JACK_IS_HIGH = ["TS 2H 3H 4H 5H 6H", f"JC {ONLY_DIAMONDS}"]
OFF_JACK_IS_LOW = ["AS 2H 3H 4H 5H 6H", f"JC {ONLY_DIAMONDS}"]
OFF_JACK_ALONE = ["JC 2H 3H 4H 5H 6H", f"7D {ONLY_DIAMONDS}"]
NO_TRUMPS = ["AH 2H 3H 4H 5H 6H", f"7D {ONLY_DIAMONDS}"]


@pytest.mark.parametrize(
    ("hands", "bid", "options", "earned", "points"),
    [
        pytest.param(ALL_FIVE, "bid5", {}, (0, 0, 0, 0, 0), (5, 0), id="five is not a smudge"),
        (ALL_FOUR, "bid4", {}, (0, 0, 0, None, 0), (4, 0)),
        (ALL_FOUR, "bid5", {}, (0, 0, 0, None, 0), (-5, 0)),
        (OFF_JACK_IS_HIGH, "bid2", {}, (1, 0, None, 1, 1), (-2, 3)),
        (OFF_JACK_IS_LOW, "bid2", {}, (0, 1, None, 0, 0), (3, 1)),
        (OFF_JACK_IS_LOW, "bid2", {"low_to": "taker"}, (0, 0, None, 0, 0), (4, 0)),
        (OFF_JACK_ALONE, "bid2", {}, (0, 0, None, 0, 0), (4, 0)),
        (OFF_JACK_ALONE, "bid2", {"jack_counts": False}, (0, 0, None, 0, None), (3, 0)),
        (NO_TRUMPS, "bid2", {}, (None, None, None, None, 0), (-2, 0)),
        (NO_TRUMPS, "bid1", {"min_bid": 1}, (None, None, None, None, 0), (1, 0)),
    ],
)
def test_five_point_scoring(engine, hands, bid, options, earned, points):
    state = five_point(engine, hands, bid, **options)
    assert (earners(state, FIVE_POINTS), state.points()) == (earned, points)


def test_five_point_has_no_draw_and_no_point_for_the_ten(engine):
    state = five_point(engine, OFF_JACK_IS_HIGH, "bid2")
    assert (state.facts.set_aside, state.facts.ten) == ((), None)


# Ten-point.


@pytest.mark.parametrize(
    ("hands", "bid", "options", "earned", "points"),
    [
        (SEVEN_TAKEN, "bid7", {}, (0, 1, 0, 1, 0, 1, 0, 0), (7, 3)),
        (THREE_LOST, "bid7", {}, (0, 1, 0, 1, 0, 1, 0, 1), (-7, 6)),
        (EVERY_TRICK, "moon", {}, (0, 1, 0, 0, 0, 0, 0, 0), (-52, 1)),
        (SEVEN_TAKEN, "bid5", {}, (0, 1, 0, 1, 0, 1, 0, 0), (7, 3)),
        (SEVEN_TAKEN, "bid8", {}, (0, 1, 0, 1, 0, 1, 0, 0), (-8, 3)),
        (SEVEN_TAKEN, "bid8", {"low_to": "taker"}, (0, 0, 0, 1, 0, 1, 0, 0), (8, 2)),
        (EVERY_TRICK, "bid10", {"low_to": "taker"}, (0,) * 8, (10, 0)),
        (EVERY_TRICK, "moon", {"low_to": "taker"}, (0,) * 8, (52, 0)),
    ],
)
def test_ten_point_scoring(engine, hands, bid, options, earned, points):
    state = ten_point(engine, hands, bid, **options)
    assert (earners(state, TEN_POINTS), state.points()) == (earned, points * 2)
    assert (len(state.tricks), state.facts.game_point) == (6, None)


def test_ten_point_without_partners(engine):
    """Seat 2's queen takes the jack and the two, and its last trump is the three."""
    hands = ["JS AS BJ 9S 8S KS", "2S 4S 5S JC LJ 6S", "QS TS 7S 3S 2D 3D", LOW_HEARTS]
    state = ten_point(engine, hands, "bid4", partnerships=False)
    assert earners(state, TEN_POINTS) == (0, 1, 2, 1, 0, 1, 0, 1)
    assert state.points() == (-4, 6, 1, 0)


def test_no_card_has_scored_until_the_deal_is_over(engine):
    state = ten_point(engine, SEVEN_TAKEN, "bid7")
    state.undo()
    assert earners(state, TEN_POINTS) == (None,) * 8


def test_the_facts_of_a_ten_point_deal(engine):
    assert list(facts(ten_point(engine, SEVEN_TAKEN, "bid7")).items()) == [
        *{"bid": 7, "high": 0, "low": 1, "jack": 0, "game_point": None, "moon": False}.items(),
        *{"off_jack": 1, "big_joker": 0, "little_joker": 1, "ten": 0, "three": 0}.items(),
        ("set_aside", (3, 3, 5, 9)),
    ]


# The draw.


@pytest.mark.parametrize(
    ("calls", "hands"),
    [
        ("bid2 pass pass", ["8D 9D TD 2S KS AS", "2D 3D 4D 5D JS QS", "6D 7D 7S 8S 9S TS"]),
        ("pass bid2 pass", ["4D 5D 6D JS KS AS", "7D 8D 9D TD 2S QS", "2D 3D 7S 8S 9S TS"]),
        ("pass pass bid2", ["2D 3D 4D JS KS AS", "5D 6D 7D 8D 9D QS", "TD 2S 7S 8S 9S TS"]),
    ],
)
def test_the_draw_goes_round_from_the_declarers_left(engine, calls, hands):
    state = act(engine.Pitch(players=3, draw=True).deal(0, **DRAW), f"{calls} spades")
    assert (hands_of(state), state.facts.set_aside) == (hands, (4, 5, 2))
    assert (state.phase, state.to_act, len(state.history)) == ("play", state.declarer, 4)
    assert [text(hand) for hand in state.dealt] == DRAW["hands"]


def test_the_draw_is_undone_with_the_naming_of_trump(engine):
    state = declared(engine.Pitch(players=3, draw=True), "bid2", **DRAW)
    state.undo()
    assert (hands_of(state), state.facts.set_aside, state.trump) == (DRAW["hands"], (), None)


def test_the_off_jack_is_kept_only_where_it_is_a_trump(engine):
    state = declared(engine.Pitch(players=3, points=5, draw=True), "bid2", **DRAW)
    assert (text(state.hand(1)), state.facts.set_aside) == ("JC 2D 3D 4D JS QS", (4, 4, 2))


def test_the_first_lead_may_have_to_be_a_trump_that_was_drawn(engine):
    deal = {"hands": [LOW_HEARTS, "8S 9S TS JS QS KS"], "stock": "2D 3D 2S 4D 5D 6D"}
    state = declared(engine.Pitch(players=2, draw=True), "bid2", **deal)
    assert (legal(state), state.facts.set_aside) == ("2S", (6, 0))


@pytest.mark.parametrize(
    ("dealt", "held"),
    [
        pytest.param("5S 5C KC QD AD KH", "KC QD AD KH 5S 7S", id="the highest ranks"),
        pytest.param("5S KC KD AD KH AH", "KC KD AD AH 5S 7S", id="clubs first of equal ranks"),
    ],
)
def test_when_the_stock_runs_out_players_take_back_their_own_cards(engine, dealt, held):
    """Eight hands leave four cards: three for seat 1, and one for seat 2."""
    hands = ["9D 9H JS QS KS AS", "2C 3C 4C 2S 3S 4S", dealt, "7C 8C 9C TC JC 6S", *[None] * 4]
    state = declared(engine.Pitch(players=8, draw=True), "bid2", hands=hands, stock="2D 3D 4D 7S")
    assert hands_of(state)[:4] == [hands[0], "2D 3D 4D 2S 3S 4S", held, hands[3]]
    assert hands_of(state)[4:] == [text(hand) for hand in state.dealt[4:]]
    assert state.facts.set_aside[:4] == (2, 3, 5, 5)


def test_high_and_low_are_those_held_after_the_draw(engine):
    """Seat 1 draws the ace and seat 0 the three. The two stays in the stock."""
    deal = {
        "hands": ["KS 5S 2H 3H 4H 5H", "QS 4S 2C 3C 4C 5C"],
        "stock": "AS 2D 3D 4D 3S 6H 7H 8H 2S",
    }
    state = declared(engine.Pitch(players=2, draw=True), "bid2", **deal)
    play(state, ["KS 5S 3S 6H 7H 8H", "AS QS 4S 2D 3D 4D"])
    assert (earners(state, FIVE_POINTS), state.points()) == ((1, 0, None, None, 1), (-2, 2))


def test_cards_set_aside_do_not_count_towards_game(engine):
    deal = {"hands": ["2S TH TD TC AH AD", "3S 4S 5S 6S 7S 8S"], "stock": "2H 3H 4H 5H 6H"}
    state = declared(engine.Pitch(players=2, draw=True), "bid2", **deal)
    assert play(state, ["2S 2H 3H 4H 5H 6H", deal["hands"][1]]).facts.game_point is None


def test_a_smudge_with_the_draw(engine):
    deal = {"hands": ["AS KS JS 2C 3C 4C", "3S 4S 5C 6C 7C 8C"], "stock": "2H 3H 4H 5H 2S AH KH"}
    state = declared(engine.Pitch(players=2, draw=True, smudge=True), "bid5", **deal)
    assert play(state, ["AS KS JS 2S AH KH", "3S 4S 2H 3H 4H 5H"]).points() == (5, 0)


@pytest.mark.parametrize("draw", [False, True])
def test_in_ten_point_the_declarer_takes_the_rest_of_the_stock(engine, draw):
    """The declarer has four trumps, and takes back an ace from the stock and a king as dealt."""
    state = declared(engine.Pitch(points=10, draw=draw), "bid2", **TEN_POINT)
    assert hands_of(state) == [
        "KC AH 2S 3S KS AS",
        "JC AC 7H 6S QS BJ",
        "AD 8H 9S TS JS LJ",
        "9H TH 4S 5S 7S 8S",
    ]
    assert (state.facts.set_aside, state.phase) == ((7, 6, 5, 7), "play")
    assert legal(state) == "2S 3S KS AS"


def test_in_ten_point_the_others_may_leave_the_declarer_nothing(engine):
    hands = ["AS KS 2C 3C 4C 5C 6C 7C KC", None, None, None]
    stock = TEN_POINT_TRUMPS.removeprefix("AS KS ")
    state = declared(engine.Pitch(points=10), "bid2", hands=hands, stock=stock)
    assert hands_of(state)[:2] == ["5C 6C 7C KC KS AS", "JC TS JS QS LJ BJ"]
    assert state.facts.set_aside == (7, 9, 9, 9)


# Burning.


def test_players_burn_down_to_six_from_the_declarers_left(engine):
    state = declared(engine.Pitch(points=10), "bid2", **TWO_MUST_BURN)
    assert [len(state.hand(seat)) for seat in range(4)] == [8, 7, 6, 6]
    assert (state.phase, state.to_act, legal(state)) == ("discard", 1, "4S 5S 6S 7S")
    refuses(state, "2S", "3S", "LJ")
    act(state, "6S")
    assert (state.phase, state.to_act, legal(state)) == ("discard", 0, "8S 9S QS KS")
    refuses(state, "AS", "JS", "JC", "BJ")
    act(state, "KS 8S")
    assert (state.phase, state.to_act, legal(state)) == ("play", 0, "JC 9S JS QS AS BJ")
    assert state.history[5:] == ((1, "6S"), (0, "KS"), (0, "8S"))
    assert state.facts.set_aside == (2, 2, 8, 9)


def test_a_scoring_card_is_burnt_only_when_no_other_card_is_held(engine):
    hands = ["AS KS JS JC BJ LJ TS 3S 2S", "QS 9S 8S 7S 6S 5S", None, "4S"]
    state = declared(engine.Pitch(points=10), "bid2", hands=hands)
    assert legal(state) == "KS"
    assert legal(act(state, "KS")) == "JC 2S 3S TS JS AS LJ BJ"
    assert act(state, "AS").phase == "discard"
    assert act(state, "TS").phase == "play"


@pytest.mark.parametrize(
    ("burnt", "kept", "low_to", "low", "three", "points"),
    [
        ("2S", "3S", "holder", 1, 0, (7, 3)),
        ("2S", "3S", "taker", 1, 0, (7, 3)),
        ("3S", "2S", "holder", 1, 1, (4, 6)),
        ("3S", "2S", "taker", 0, 1, (5, 5)),
    ],
)
def test_a_burnt_card_scores_for_its_player(engine, burnt, kept, low_to, low, three, points):
    """Seat 1 saves the little joker and the ten, and loses the card that it kept."""
    hands = ["AS KS QS 9S 8S 7S", f"{burnt} JS JC BJ LJ TS {kept}", "6S 5S 4S 2D 3D 4D", LOW_HEARTS]
    state = ten_point(engine, hands, "bid4", low_to=low_to)
    assert earners(state, TEN_POINTS) == (0, low, 0, 0, 0, 1, 1, three)
    assert state.points() == points * 2


def test_a_burnt_ace_is_still_high(engine):
    hands = ["AS JS JC BJ LJ TS 3S", "4S 5S 6S 7S 8S 9S", "KS QS 2S 2D 3D 4D", LOW_HEARTS]
    state = ten_point(engine, hands, "bid4", partnerships=False)
    # Seat 2 takes both jacks and leads the two to the big joker. Seat 1's nine takes the three.
    assert earners(state, TEN_POINTS) == (0, 2, 2, 2, 0, 0, 0, 1)
    assert state.points() == (4, 3, 3, 0)


# The moon.


@pytest.mark.parametrize(
    ("options", "points"),
    [({}, (11, 0)), ({"target": 21}, (21, 0)), ({"low_to": "taker"}, (-11, 1))],
)
def test_the_moon_needs_every_point_but_not_every_trick(engine, options, points):
    state = engine.Pitch(players=2, moon=True, **options).deal(0, hands=ALL_FOUR)
    assert play(act(state, "moon pass"), ALL_FOUR).points() == points


def test_the_moon_fails_if_a_point_was_not_dealt(engine):
    assert five_point(engine, ALL_FIVE, "moon", moon=True).points() == (11, 0)
    assert five_point(engine, ALL_FOUR, "moon", moon=True).points() == (-11, 0)


# Going out.


@pytest.mark.parametrize(("before", "winners"), [(0, (0,)), (-1, ())])
def test_the_moon_wins_the_match_unless_the_score_was_negative(engine, before, winners):
    game = engine.Pitch(players=2, moon=True)
    seed, actions = find_deal(game, "moon pass", high=0, low=0, jack=0, game_point=0)
    match = act(game.match(seed, scores=(before, 10)), actions)
    assert (match.scores, match.winners) == ((before + 11, 10), winners)


def race(engine, points, **wanted):
    """One deal of a match, in which each seat reaches 52 just as its wanted point is counted."""
    game = engine.Pitch(points=points, target=52)
    seed, actions = find_deal(game, "bid2 pass pass pass spades", **wanted)
    scored = facts(act(game.deal(seed), actions))
    scores, earned = [0] * 4, Counter()
    for point, worth in {5: FIVE_POINTS, 10: TEN_POINTS}[points].items():
        earned[scored[point]] += worth
        if point in wanted:
            scores[wanted[point]] = 52 - earned[wanted[point]]
    return act(game.match(seed, scores=scores), actions)


@pytest.mark.parametrize(
    ("points", "earlier", "later"),
    [
        *[(5, *pair) for pair in pairwise(FIVE_POINTS)],
        *[(10, *pair) for pair in pairwise(TEN_POINTS)],
    ],
)
@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_the_order_of_going_out(engine, points, earlier, later, first, second):
    match = race(engine, points, **{earlier: first, later: second})
    assert match.scores[second] >= 52
    assert match.winners == (first,)


def test_the_three_counts_three_towards_going_out(engine):
    match = race(engine, 10, three=1)
    assert (match.scores[1], match.winners) == (52, (1,))

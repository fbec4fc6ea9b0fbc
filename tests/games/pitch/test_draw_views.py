"""What a seat knows after the draw. Seat 0 declares in spades."""

import forehand as fh
import numpy as np
import pytest
from forehand.errors import DealError
from table import act

from games.pitch.positions import DRAW, TEN_POINT, TWO_MUST_BURN

THREE, FOUR = "bid2 pass pass spades", "bid2 pass pass pass spades"
DEALS = {
    "draw": ({"players": 3, "draw": True}, DRAW, THREE),
    "ten-point": ({"points": 10}, TEN_POINT, FOUR),
    "burning": ({"points": 10}, TWO_MUST_BURN, FOUR),
}


def after_the_draw(deal, swap=""):
    """One of `DEALS`, perhaps with the two cards of `swap` dealt in each other's places."""
    options, keywords, calls = DEALS[deal]
    game = fh.Pitch(**options)
    start = game.deal(0, **keywords)
    other = dict(zip(swap.split(), reversed(swap.split()), strict=True))
    piles = (*start.dealt, start.stock)
    *hands, stock = [[other.get(str(card), card) for card in pile] for pile in piles]
    return act(game.deal(0, hands=hands, stock=stock), calls)


@pytest.mark.parametrize(
    ("deal", "swap", "seats"),
    [
        pytest.param("draw", "2C 6H", [0], id="cards that others set aside"),
        pytest.param("draw", "QS 7S", [0], id="trumps that others kept"),
        pytest.param("draw", "JS KD", [0, 2], id="whether another drew a trump"),
        pytest.param("draw", "2C 2D", [0, 2], id="which card another drew"),
        pytest.param("draw", "3S KD", [0, 1, 2], id="the rest of the stock"),
        pytest.param("draw", "2D 3D", [0, 1, 2], id="the order of one seat's draw"),
        pytest.param("ten-point", "3S 7H", [2, 3], id="how many trumps the declarer found"),
        pytest.param("ten-point", "AH 2D", [2, 3], id="what the declarer took back"),
        pytest.param("ten-point", "BJ 8S", [0, 2], id="who has a joker"),
    ],
)
def test_only_the_seats_that_saw_a_change_can_tell_two_deals_apart(deal, swap, seats):
    one, other = after_the_draw(deal), after_the_draw(deal, swap)
    assert one != other
    for seat in range(one.game.players):
        view, twin = one.view(seat), other.view(seat)
        assert (view == twin) is (seat in seats)
        assert (view.key() == twin.key()) is (seat in seats)
        if seat in seats:
            assert np.array_equal(view.tensor(), twin.tensor())
            assert view.to_dict() == twin.to_dict()


def test_everyone_sees_how_many_cards_were_set_aside():
    one, other = after_the_draw("draw"), after_the_draw("draw", "2C 7S")
    assert (one.view(0).hand, one.view(0).history) == (other.view(0).hand, other.view(0).history)
    assert (one.view(0).facts.set_aside, other.view(0).facts.set_aside) == ((4, 5, 2), (4, 4, 3))
    assert one.view(0) != other.view(0)
    assert one.view(0).key() != other.view(0).key()


def test_everyone_sees_the_cards_that_are_burnt():
    view = act(after_the_draw("burning"), "6S KS").view(2)
    assert view.history[5:] == ((1, "6S"), (0, "KS"))
    assert (view.phase, view.to_act) == ("discard", 0)
    assert not any(card in view.possible(seat) for card in ("6S", "KS") for seat in (0, 1, 3))


@pytest.mark.parametrize(
    ("deal", "seat", "draw", "set_aside", "cards"),
    [
        ("draw", 0, "8D 9D TD 2S", (4, 5, 2), ""),
        ("draw", 1, "2D 3D JS 4D 5D", (4, 5, 2), "AS JS 7S"),
        ("draw", 2, "6D 7D", (4, 5, 2), "2S QS 7S 2D"),
        ("ten-point", 0, "3S 2S QC KH QD KD JH QH AH", (7, 6, 5, 7), "AS BJ LJ 4S AH"),
        ("ten-point", 3, "5S 4S 9H TH", (7, 6, 5, 7), "2S JC"),
        ("burning", 1, "", (2, 2, 8, 9), ""),
        ("burning", 1, "", (2, 2, 8, 9), "6S KS 8S AS 2S TS"),
    ],
)
def test_a_real_table_gives_the_view_of_the_true_state(deal, seat, draw, set_aside, cards):
    state = act(after_the_draw(deal), cards)
    actions = f"{DEALS[deal][2]} {cards}"
    view = state.game.view(seat, state.dealt[seat], actions=actions, draw=draw, set_aside=set_aside)
    assert view == state.view(seat)
    assert view.hand == state.hand(seat)


def test_only_the_count_of_burns_says_whether_the_declarer_has_finished():
    """Seat 0 kept seven trumps and so burns one, but nobody else knows what it drew."""
    state = act(after_the_draw("burning"), "6S KS")
    known = {"actions": f"{FOUR} 6S KS", "set_aside": (2, 2, 8, 9)}
    assert state.game.view(1, state.dealt[1], **known, burns=2) == state.view(1)
    fewest = state.game.view(1, state.dealt[1], **known)
    assert (fewest.phase, fewest.to_act) == ("play", 0)
    assert fewest == state.game.view(1, state.dealt[1], **known, burns=1)


@pytest.mark.parametrize(
    ("burnt", "seat", "backs", "is_secret"),
    [
        # Seat 1 has its seven trumps, and the declarer its seven and one more from the stock.
        ("", 0, 7 + 6 + 6, False),
        ("", 2, 7 + 6, True),
        ("6S KS", 2, 6 + 6, True),
        ("6S KS 8S", 2, 6 + 6 + 6, False),
    ],
)
def test_a_picture_makes_up_no_size_for_the_declarers_hand(burnt, seat, backs, is_secret):
    picture = act(after_the_draw("burning"), burnt).view(seat)._repr_svg_()
    assert picture.count("<g ") - picture.count("<title>") == backs
    assert ("an unknown number of cards" in picture) == is_secret


def test_a_diagram_shows_a_seat_what_it_set_aside():
    state = after_the_draw("draw")
    assert f"set aside: {state.dealt[0] - 'AS KS'}" in str(state.view(0))


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({"draw": None}, id="the draw is left out"),
        pytest.param({"set_aside": None}, id="the counts are left out"),
        pytest.param({"actions": "bid2 pass pass"}, id="trump is not named yet"),
        pytest.param({"draw": "8D 9D TD"}, id="too few cards drawn"),
        pytest.param({"draw": "8D 9D TD AS"}, id="a card both dealt and drawn"),
        pytest.param({"set_aside": (4, 5)}, id="a count is missing"),
        pytest.param({"set_aside": (3, 5, 2)}, id="the seat's own count is wrong"),
        pytest.param({"set_aside": (4, 7, 2)}, id="more than a hand"),
        pytest.param({"set_aside": (4, 0, 0)}, id="fifteen trumps"),
        pytest.param({"actions": f"{THREE} AS QS 6D"}, id="a seat that kept trumps shows out"),
    ],
)
def test_an_account_of_the_draw_that_cannot_be_true(change):
    game, hand = fh.Pitch(players=3, draw=True), DRAW["hands"][0]
    known = {"actions": THREE, "draw": "8D 9D TD 2S", "set_aside": (4, 5, 2)}
    assert game.view(0, hand, **known).hand == fh.CardSet("AS KS 8D 9D TD 2S")
    with pytest.raises(DealError):
        game.view(0, hand, **known | change)

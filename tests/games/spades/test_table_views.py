"""What a seat knows of a blind nil, of its exchange and of a fixed bid."""

import forehand as fh
import pytest
from harness import suit
from table import act, cannot_tell, text

from games.spades.test_table_rules import BEHIND, BLIND_NIL, HANDS, blind_deal, deal


def exchange(cards):
    """Seat 0 has bid a blind nil, and exchanges with seat 2."""
    return blind_deal(fh, BLIND_NIL + cards)


def at_the_table(seat, hand, actions):
    return fh.Spades(blind_nil=True).view(seat, hand, scores=BEHIND, actions=actions)


@pytest.mark.parametrize(
    ("calls", "blind"),
    [("", [0, 2]), ("look", [2]), ("blind-nil bid3", [2]), ("blind-nil bid3 look", [])],
)
def test_a_seat_sees_no_card_until_it_has_called(calls, blind):
    state = blind_deal(fh, calls)
    other = act(state.game.deal(0, hands=HANDS[::-1], scores=BEHIND), calls)
    assert cannot_tell(state, other) == blind
    for seat in range(4):
        hand = None if seat in blind else HANDS[seat]
        assert text(state.view(seat).hand) == (hand or "")
        assert at_the_table(seat, hand, calls) == state.view(seat)


def test_a_blind_seat_hears_the_bids_and_its_samples_deal_it_afresh():
    view = blind_deal(fh, "look bid5 bid3").view(2)
    assert (view.facts.bids, text(view.legal_actions())) == ((5, 3, None, None), "blind-nil look")
    assert view.possible(2) == view.game.deck
    assert len({sample.dealt[2] for sample in view.samples(20, 1)}) == 20


@pytest.mark.parametrize(
    ("one", "other", "seats"),
    [
        ("AS", "KS", [1, 2, 3]),
        ("AS KS", "KS AS", [1, 2, 3]),
        ("AS KS", "AS QS", [1, 3]),
        ("AS KS 2H", "AS KS KS", [0, 1, 3]),
        ("AS KS 2H KS", "AS KS KS 2H", [0, 1, 3]),
        ("AS KS 2H KS", "AS KS 2H 3H", [1, 3]),
        ("AS KS 2H KS 2C 2D", "KS AS KS 2H 2C 2D", [1, 3]),
    ],
)
def test_the_receiver_learns_the_cards_together_and_in_no_order(one, other, seats):
    assert cannot_tell(exchange(one), exchange(other)) == seats


def test_the_giver_knows_where_the_cards_went():
    view = exchange("AS KS 2H KS").view(0)
    assert [seat for seat in range(4) if "AS" in view.possible(seat)] == [2]
    for sample in view.samples(20, 1):
        assert "AS" in sample.hand(2) and "2H" in sample.dealt[2]


@pytest.mark.parametrize(
    ("given", "seat", "seen"),
    [
        ("AS", 0, "AS"),
        ("AS", 2, "?"),
        ("AS KS", 2, "AS KS"),
        ("AS KS", 2, "KS AS"),
        ("AS KS 2H", 0, "AS KS ?"),
        ("AS KS 2H KS", 0, "AS KS KS 2H"),
        ("AS KS 2H KS", 2, "KS AS 2H KS"),
        ("AS KS 2H KS", 1, "? ? ? ?"),
    ],
)
def test_the_exchange_at_a_real_table(given, seat, seen):
    assert at_the_table(seat, HANDS[seat], BLIND_NIL + seen) == exchange(given).view(seat)


@pytest.mark.parametrize(
    ("seat", "hand", "actions"),
    [
        (0, HANDS[0], ""),
        (0, None, "look"),
        (1, None, ""),
        (0, HANDS[0], BLIND_NIL + "?"),
        (1, HANDS[1], BLIND_NIL + "AS KS"),
        (2, HANDS[2], BLIND_NIL + "AS"),
        (2, HANDS[2], BLIND_NIL + "? ?"),
        (2, HANDS[2], BLIND_NIL + "AS 2H"),
    ],
)
def test_an_impossible_account_of_a_blind_nil(seat, hand, actions):
    with pytest.raises(fh.DealError):
        at_the_table(seat, hand, actions)


def spade_counts(view):
    spades = suit("S", view.game)
    return {
        tuple(len(hand & spades) for hand in sample.dealt) for sample in view.samples(100, seed=1)
    }


def test_mirror_bids_show_how_many_spades_each_holds():
    assert spade_counts(deal(fh, "bid3 nil bid5", bidding="mirror").view(0)) == {(3, 0, 5, 5)}
    with pytest.raises(fh.DealError):
        fh.Spades(bidding="mirror").view(0, HANDS[0], actions="bid3 bid6 bid5")


def test_a_nil_in_whiz_shows_nothing():
    counts = spade_counts(deal(fh, "bid3 nil bid5 nil", bidding="whiz").view(0))
    assert {(count[0], count[2]) for count in counts} == {(3, 5)}
    assert len({count[1] for count in counts}) > 2

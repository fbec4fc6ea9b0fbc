"""What a seat knows of a turned joker, of going under and of partner's best."""

import forehand as fh
import pytest
from table import act, cannot_tell, text

from games.euchre.test_table_rules import HANDS, LOW_HANDS, deal, low_deal

UNDER = "pass under 9C TC 9D"


def test_the_dealer_names_trump_for_a_joker_without_seeing_the_hand():
    game = fh.Euchre(joker=True)
    state = game.deal(0, hands=HANDS, stock="BJ")
    other = game.deal(0, hands=HANDS[::-1], stock="BJ")
    assert cannot_tell(state, other) == [3]
    view = state.view(3)
    assert (text(view.hand), text(view.legal_actions())) == ("", "clubs diamonds hearts spades")
    assert view.possible(3) == game.deck - fh.CardSet("BJ")
    assert len({sample.dealt[3] for sample in view.samples(20, 1)}) > 10
    assert cannot_tell(state.child("clubs"), other.child("clubs")) == []
    assert text(state.child("clubs").view(3).hand) == HANDS[3]


def test_a_blind_dealer_at_a_real_table():
    game, state = fh.Euchre(joker=True), deal(fh, upcard="BJ", joker=True)
    assert game.view(3, None, upcard="BJ") == state.view(3)
    assert game.view(3, HANDS[3], upcard="BJ", actions="clubs") == state.child("clubs").view(3)


@pytest.mark.parametrize(
    "known",
    [
        {"seat": 3, "hand": HANDS[3], "upcard": "BJ"},
        {"seat": 3, "hand": None, "upcard": "BJ", "actions": "clubs"},
        {"seat": 3, "hand": None, "upcard": "9H"},
        {"seat": 0, "hand": None, "upcard": "BJ"},
    ],
)
def test_the_hand_is_left_out_just_while_the_seat_is_blind(known):
    with pytest.raises(fh.DealError):
        fh.Euchre(joker=True).view(**known)


def test_only_the_dealer_knows_whether_the_upcard_was_discarded():
    kept, buried = (deal(fh, f"order {card}", discard_upcard=True) for card in ("9D", "9H"))
    assert cannot_tell(kept, buried) == [0, 1, 2]
    assert {"9H" in sample.hand(3) for sample in kept.view(0).samples(100, 1)} == {False, True}


def test_only_the_seat_that_went_under_sees_what_it_took_and_not_the_order():
    game = fh.Euchre(go_under=True, deck_size=28)

    def after(stock):
        return act(game.deal(0, hands=LOW_HANDS, stock=stock), UNDER)

    assert cannot_tell(after("9H TH JS QS"), after("9H QS TH JS")) == [0, 1, 2, 3]
    assert cannot_tell(after("9H TH JS QS"), after("9H TH JS 8S")) == [0, 2, 3]


def test_everyone_sees_the_low_cards_go():
    state = low_deal(fh, UNDER)
    assert cannot_tell(state, low_deal(fh, "pass under TC 9C 9D")) == []
    view, gone = state.view(0), fh.CardSet("9C TC 9D")
    assert view.history == state.history
    assert not any(view.possible(seat) & gone for seat in range(4))
    assert all(gone <= sample.dealt[1] for sample in view.samples(20, 1))


def test_a_claim_to_go_under_shows_three_low_cards():
    low = fh.CardSet("9C TC 9D TD 9H TH 9S TS")
    samples = low_deal(fh, "pass under").view(0).samples(200, 1)
    assert min(len(sample.hand(1) & low) for sample in samples) == 3


def test_going_under_at_a_real_table():
    state = low_deal(fh, UNDER)
    game, known = state.game, {"upcard": "9H", "actions": UNDER}
    assert game.view(0, LOW_HANDS[0], **known) == state.view(0)
    for draw in ("TH JS QS", "QS TH JS"):
        assert game.view(1, LOW_HANDS[1], draw=draw, **known) == state.view(1)


@pytest.mark.parametrize(
    ("seat", "actions", "draw"),
    [
        (1, UNDER, None),
        (1, UNDER, "TH JS"),
        (1, UNDER, "TH JS KC"),
        (1, "pass under 9C TC", "TH JS QS"),
        (0, UNDER, "TH JS QS"),
        (0, "pass under ? ? ?", None),
        (0, "pass under KC", None),
        (0, "under", None),
    ],
)
def test_an_impossible_account_of_going_under(seat, actions, draw):
    with pytest.raises(fh.DealError):
        fh.Euchre(go_under=True).view(
            seat, LOW_HANDS[seat], upcard="9H", actions=actions, draw=draw
        )


def best(exchange):
    """Seat 0 orders alone, and the dealer discards."""
    return deal(fh, f"order-alone 9D {exchange}", partners_best=True)


def test_only_the_partners_know_the_card_given_and_only_the_maker_the_discard():
    assert cannot_tell(best("AS QH"), best("KS QH")) == [1, 3]
    assert cannot_tell(best("AS QH"), best("AS AS")) == [1, 2, 3]
    samples = best("AS QH").view(2).samples(100, 1)
    assert {"AS" in sample.hand(0) for sample in samples} == {False, True}
    assert all("AS" in sample.dealt[2] for sample in best("AS QH").view(0).samples(20, 1))


@pytest.mark.parametrize(
    ("seat", "seen"), [(0, "? AS QH"), (1, "? ? ?"), (2, "? AS ?"), (3, "9D ? ?")]
)
def test_partners_best_at_a_real_table(seat, seen):
    state = best("AS QH")
    view = state.game.view(seat, HANDS[seat], upcard="9H", actions=f"order-alone {seen}")
    assert view == state.view(seat)


@pytest.mark.parametrize(("seat", "seen"), [(0, "? ?"), (0, "? QH"), (1, "? AS"), (2, "? ?")])
def test_an_impossible_account_of_partners_best(seat, seen):
    game = fh.Euchre(partners_best=True)
    with pytest.raises(fh.DealError):
        game.view(seat, HANDS[seat], upcard="9H", actions=f"order-alone {seen}")

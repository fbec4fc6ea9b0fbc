"""What each seat knows of the passing and of the first lead."""

import forehand as fh
import pytest
from table import act, cannot_tell

HANDS = [
    "2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S 5S",
    "5C 6C 7C 5D 6D 7D 5H 6H 7H 6S 7S 8S 9S",
    "8C 9C TC JC 8D 9D TD 8H 9H TH JH TS JS",
    "QC KC AC JD QD KD AD QH KH AH QS KS AS",
]
PASSES = ["2D 3D 4D", "5D 6D 7D", "8D 9D TD", "JD QD KD"]


def passed(*passes, hands=HANDS, number=0):
    return act(fh.Hearts().deal(hands=hands, number=number), " ".join(passes))


def test_only_the_giver_knows_a_card_until_all_have_given():
    assert cannot_tell(passed("2D 3D 4D"), passed("2D 3D 4H")) == [1, 2, 3]
    assert cannot_tell(passed("2D 3D 4D", *PASSES[1:]), passed("2D 3D 4H", *PASSES[1:])) == [2, 3]


def test_the_receiver_does_not_learn_the_order():
    assert cannot_tell(passed(*PASSES), passed("4D 2D 3D", *PASSES[1:])) == [1, 2, 3]


def test_everybody_sees_who_is_on_lead():
    kept, given = passed(*PASSES), passed("2C 3D 4D", *PASSES[1:])
    assert (kept.to_act, given.to_act, cannot_tell(kept, given)) == (0, 1, [])
    view = given.view(3)
    assert ["2C" in view.possible(seat) for seat in range(4)] == [False, True, False, False]


@pytest.mark.parametrize(("number", "receiver"), [(0, 1), (1, 3), (2, 2)])
def test_the_cards_given_are_with_their_receiver(number, receiver):
    view, given = passed(*PASSES, number=number).view(0), fh.CardSet(PASSES[0])
    assert [seat for seat in range(4) if view.possible(seat) & given] == [receiver]
    assert all(given <= sample.hand(receiver) for sample in view.samples(50, seed=1))


def test_the_leader_is_needed_only_until_the_seat_has_played():
    game, state = fh.Hearts(), act(passed(*PASSES), "2C 5C")
    actions = "? ? ? 5D 6D 7D 8D 9D TD ? ? ? 2C 5C"
    assert game.view(2, HANDS[2], actions=actions, leader=0) == state.view(2)
    with pytest.raises(fh.DealError, match="leader must be given"):
        game.view(2, HANDS[2], actions=actions)
    assert game.view(2, HANDS[2], actions=f"{actions} 8C") == state.child("8C").view(2)


def test_a_seat_that_gave_the_lowest_club_away_knows_the_leader():
    state = passed("2C 3D 4D", *PASSES[1:])
    assert fh.Hearts().view(0, HANDS[0], actions="2C 3D 4D ? ? ? ? ? ? KD JD QD") == state.view(0)


def test_a_penalty_on_the_first_trick_shows_a_hand_of_them():
    hand = "2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2S 3S AH"
    view = fh.Hearts().view(0, hand, number=3, actions="2C 2H")
    assert view.possible(1) == fh.CardSet("3H 4H 5H 6H 7H 8H 9H TH JH QH KH QS")


def test_a_heart_led_before_they_are_broken_shows_a_hand_of_hearts():
    hand = "2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2S 3S 4S"
    view = fh.Hearts().view(0, hand, number=3, actions="2C AC 7C 8C 2H")
    assert view.possible(1) <= fh.CardSet(card for card in view.game.deck if card.suit == "hearts")

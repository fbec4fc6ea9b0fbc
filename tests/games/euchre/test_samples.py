"""Samples after going under and partner's best, against enumeration. Seat 3 deals."""

from math import factorial

import forehand as fh
import pytest
from enumeration import assert_samples_are_exact, discards, endings, played_by

BEST = fh.Euchre(partners_best=True)


def held_or_discarded(card, maker):
    """Counts deals in which `card` reached the maker, who then discarded any card.

    If it was kept, the discard is one more place for an unseen card. The unseen cards fill their
    places in any order.
    """

    def ways(hands, rest):
        return factorial(len(rest - [card])) if card in hands[maker] or card in rest else 0

    return ways


@pytest.mark.parametrize("viewer", [0, 1, 3])
@pytest.mark.parametrize("deck_size", [24, 28])
def test_the_cards_put_under_are_out_of_play(viewer, deck_size):
    """Seat 1 goes under. Whatever its five cards are, any three of them may be from the stock."""

    def upcard_is_unplayed(state):
        return state.facts.upcard in state.hand(3) and not state.sitting_out

    game = fh.Euchre(go_under=True, deck_size=deck_size)
    for state in endings(game, "pass under", 4, upcard_is_unplayed, count=2):
        gone = [card for seat, card in discards(state) if seat in (1, viewer)]

        def ways(hands, rest, upcard=state.facts.upcard):
            return int(viewer == 3 or upcard in hands[3])

        assert_samples_are_exact(state, viewer, ways, gone)


def test_the_partner_knows_that_the_gift_was_kept_or_discarded():
    def gift(state):
        return discards(state)[0][1]

    def gift_is_unplayed(state):
        return gift(state) not in played_by(state, 0)

    for calls in ("pass pass pass pass spades-alone", "pass pass pass pass hearts-alone"):
        for state in endings(BEST, calls, 5, gift_is_unplayed, count=2):
            ways = held_or_discarded(gift(state), maker=0)
            assert_samples_are_exact(state, 2, ways, gone=[state.facts.upcard])


def test_a_defender_knows_that_a_lone_dealer_kept_or_discarded_the_upcard():
    def upcard_is_unplayed(state):
        return state.facts.upcard not in played_by(state, 3)

    for state in endings(BEST, "pass pass pass order-alone", 5, upcard_is_unplayed):
        assert_samples_are_exact(state, 0, held_or_discarded(state.facts.upcard, maker=3))


def test_the_maker_knows_only_that_the_discard_is_out_of_play():
    for state in endings(BEST, "pass pass pass pass spades-alone", 5):
        gone = [state.facts.upcard, discards(state)[-1][1]]
        assert_samples_are_exact(state, 0, lambda hands, rest: 1, gone)

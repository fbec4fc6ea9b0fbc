"""Samples of Hearts against enumeration."""

from collections import Counter
from itertools import permutations

import forehand as fh
import pytest
from enumeration import (
    SAMPLES,
    assert_in_proportion,
    assert_samples_are_exact,
    discards,
    endings,
    played_by,
)


@pytest.mark.parametrize(("players", "cards_left"), [(3, 10), (4, 9), (5, 7)])
def test_endings_after_a_pass(players, cards_left):
    """Any three cards of a hand could have come to it, so all hands that fit are as likely."""
    game = fh.Hearts(players=players, break_hearts=False, clean_first_trick=False)
    for viewer, state in enumerate(endings(game, "", cards_left, count=3)):
        given = fh.CardSet(card for seat, card in discards(state) if seat == viewer)
        receiver = (viewer + 1) % players
        assert_samples_are_exact(state, viewer, lambda hands, _: given <= hands[receiver])  # noqa: B023


def test_any_cards_of_a_hand_may_have_been_given_in_any_order():
    (state,) = endings(fh.Hearts(), "", 0, count=1)
    histories = [discards(sample) for sample in state.view(0).samples(SAMPLES, seed=1)]
    own, received = discards(state)[:3], [card for _, card in discards(state)[9:]]
    assert all(history[:3] == own for history in histories)
    # Seat 1 gave to seat 2, and seat 2 to seat 3. Seat 0 saw neither.
    for first, receiver in ((3, 2), (6, 3)):
        cards = played_by(state, receiver)
        pairs = {(one, other): 1 for one in cards for other in cards if one != other}
        for later in (first + 1, first + 2):
            assert_in_proportion(Counter((h[first][1], h[later][1]) for h in histories), pairs)
    orders = Counter(tuple(card for _, card in history[9:]) for history in histories)
    assert_in_proportion(orders, dict.fromkeys(permutations(received), 1))

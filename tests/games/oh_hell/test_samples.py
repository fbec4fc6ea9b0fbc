"""Samples of Oh Hell against enumeration."""

import forehand as fh
import pytest
from enumeration import assert_samples_are_exact, endings


@pytest.mark.parametrize(
    ("players", "max_cards", "cards_left"), [(3, 13, 4), (4, 12, 6), (4, 13, 9), (7, 7, 6)]
)
def test_endings(players, max_cards, cards_left):
    """The upcard is out of play, and the unseen cards may lie in the stock in any order."""
    game = fh.OhHell(players=players, max_cards=max_cards)
    for viewer, state in enumerate(endings(game, "", cards_left, count=2)):
        assert_samples_are_exact(state, viewer, lambda hands, rest: 1, gone=state.stock[:1])


def test_samples_keep_the_upcard_on_top_of_the_stock():
    view = fh.OhHell().view(0, "AS 2C", upcard="9H", number=8)
    stocks = [sample.stock for sample in view.samples(200, seed=1)]
    assert {stock[0] for stock in stocks} == {"9H"}
    assert len({stock[1] for stock in stocks}) > 40

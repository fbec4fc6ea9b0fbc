"""What a seat knows in Spades."""

import forehand as fh
from harness import suit

from games.spades.positions import SPADES


def test_a_forced_spade_lead_places_every_spade():
    view = fh.Spades().view(**SPADES, dealer=0, actions="bid1 bid1 bid1 bid1 2S")
    assert view.possible(1) == suit("S", view.game) - fh.CardSet("2S")
    assert not view.possible(2) & suit("S", view.game)

"""What a seat knows in Préférence."""

import forehand as fh
from harness import suit

from games.preference.positions import PREFERENCE


def test_a_failure_to_beat_or_to_trump():
    actions = "hand pass pass hearts play play TC JC 7S"
    view = fh.Preference().view(**PREFERENCE, actions=actions)
    assert view.possible(2) <= suit("S", view.game) | suit("D", view.game)
    known = {"seat": 0, "hand": "7C 8C 9C QC JH QH KH AH 7D 8D"}
    actions = "hand pass pass hearts play play QC JC"
    assert "AC" in fh.Preference(must_beat=False).view(**known, actions=actions).possible(1)
    clubs = fh.Preference().view(**known, actions=actions).possible(1) & suit("C", view.game)
    assert clubs == fh.CardSet("TC")


def test_a_declarer_remembers_which_cards_were_the_talon():
    game, told = fh.Preference(), {"actions": "bid1 pass pass"}
    one = game.view(0, "7C 8C 9C TC JC QC KC AC 7D 8D", talon="9D TD", **told)
    two = game.view(0, "7C 8C 9C TC JC QC KC AC 9D TD", talon="7D 8D", **told)
    assert one.hand == two.hand
    assert one != two
    assert one.key() != two.key()
    assert str(one) != str(two)

"""Simulated deals of Klabberjass against the cards that were dealt."""

import forehand as fh


def test_simulate_plays_the_cards_of_deal():
    """A Klabberjass deal is worth its cards, the last trick, and runs and a bela in tens."""
    plain = dict(zip("ATKQJ", (11, 10, 4, 3, 2), strict=True))
    game, start = fh.Klabberjass(), 2**64 - 300
    result, checked = fh.simulate(game, 300, seed=9, start=start), 0
    for row, points in enumerate(result.points.tolist()):
        state = game.deal(9, index=start + row)
        cards = [str(card) for card in (*state.dealt[0], *state.dealt[1], *state.stock[1:7])]
        # Only deals that were played, and in which no swap of the dix can have changed a card.
        if min(points) > 0 and f"7{str(state.stock[0])[1]}" not in cards:
            total = sum(plain.get(card[0], 0) for card in cards)
            trumped = [total + 18 * (f"J{s}" in cards) + 14 * (f"9{s}" in cards) for s in "CDHS"]
            assert sum(points) % 10 in {value % 10 for value in trumped}
            checked += 1
    assert checked > 20

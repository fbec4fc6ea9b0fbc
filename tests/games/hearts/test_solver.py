"""The solver against minimax while the moon is in reach, as in random endings it seldom is."""

import forehand as fh
import pytest


def minimax(state, seat):
    if state.is_over:
        return state.payoffs()[seat]
    values = [minimax(state.child(card), seat) for card in state.legal_actions()]
    return max(values) if state.to_act == seat else min(values)


def moon_endings(game, cards_left):
    """Seat 0 plays high and the others low, until only seat 0 has penalties and some remain."""
    ranks = list(fh.Rank)
    for seed in range(5000):
        state = game.deal(seed, hands=["AS KS AH KH QH AC"] + [None] * (game.players - 1))
        while len(state.history) < len(game.deck) - cards_left:
            choose = max if state.to_act == 0 else min
            state.apply(choose(state.legal_actions(), key=lambda card: ranks.index(card.rank)))
        if sum(state.facts.penalties) == state.facts.penalties[0] < 26:
            yield state


@pytest.mark.parametrize(
    ("options", "cards_left"),
    [({"players": 3}, 9), ({}, 10), ({"players": 5, "jack_bonus": 10, "moon": "subtract"}, 10)],
)
def test_endings_with_the_moon_in_reach(options, cards_left):
    game, moons = fh.Hearts(passing=False, **options), []
    for state, _ in zip(moon_endings(game, cards_left), range(60), strict=False):
        for seat in range(game.players):
            solution = fh.solve(state, seat=seat)
            assert solution.value == minimax(state, seat)
            end = state.copy()
            for card in solution.line():
                end.apply(card)
            moons.append((seat == 0, end.facts.penalties[0] == 26))
    # The moon is both made and stopped, with the shooter and with another player as the side.
    assert len(set(moons)) == 4

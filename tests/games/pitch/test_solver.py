"""The solver on what only Pitch has."""

import forehand as fh


def minimax(state, seat):
    if state.is_over:
        return state.payoffs()[seat]
    values = [minimax(state.child(action), seat) for action in state.legal_actions()]
    return max(values) if state.to_act == seat else min(values)


def test_cards_that_give_a_prize_to_different_players_are_not_confused():
    """The same cards can be left after the jack, or Low, has gone to either player."""
    game = fh.Pitch(players=3, jack_counts=False, low_to="taker")
    state = game.deal(hands=["QC KC 2H AH 7S AS", "JC 3H KH 5S 8S QS", "5C TC 4D JD 6S KS"])
    for action in ["bid4", "pass", "pass", "AS", "QS", "6S", "2H", "5S"]:
        state.apply(action)
    expected = {card: minimax(state.child(card), 2) for card in state.legal_actions()}
    assert fh.solve_moves(state) == expected

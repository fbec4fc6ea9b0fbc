"""The lines of a score, in every game."""

import pickle

import forehand as fh
from harness import finished_deals, random_game


def test_a_seats_lines_sum_to_its_points(name, rng):
    for state in finished_deals(name, rng, 200):
        seats = range(state.game.players)
        for deal in (state, *map(state.view, seats)):
            lines = deal.explain()
            assert lines == state.explain()
            for seat in seats:
                own = [line.points for line in lines if seat in line.seats]
                assert own and sum(own) == deal.points()[seat], lines
        if not state.tricks and state.declarer is None:
            assert state.explain() == (fh.ScoreLine(tuple(seats), "thrown in", 0),)


def test_there_are_no_lines_until_the_deal_is_over(name, rng):
    state = random_game(name, rng).deal(1)
    while not state.is_over:
        assert state.explain() == state.view().explain() == ()
        state.apply(rng.choice(state.legal_actions()))
    assert state.explain()


def test_lines_are_values(name):
    state = fh.game(name).deal(1)
    state.playout(1)
    lines = state.explain()
    assert pickle.loads(pickle.dumps(lines)) == eval(repr(lines), vars(fh)) == lines
    assert hash(lines) == hash(state.explain())

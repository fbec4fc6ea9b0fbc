"""The solver from Python. Its long checks against plain search are in rust/search/tests."""

import itertools
import math
import pickle
import statistics

import forehand as fh
import numpy as np
import pytest
from games import SPECS
from harness import cases, play_on, random_deal, random_game

GOALS = ("payoff", "tricks")


def score(state, side, goal):
    if goal == "tricks":
        return sum(state.tricks_won[seat] for seat in side)
    return statistics.fmean(state.payoffs()[seat] for seat in side)


def minimax(state, side, goal):
    if state.is_over:
        return score(state, side, goal)
    values = [minimax(state.child(card), side, goal) for card in state.legal_actions()]
    return max(values) if state.to_act in side else min(values)


def finished(name, rng):
    game = random_game(name, rng)
    return play_on(game.deal(**random_deal(game, rng)), rng)


def ending(name, rng, cards):
    """A state with random options, in play, with `cards` or fewer still to be played."""
    while True:
        state = finished(name, rng)
        if state.tricks:
            played = sum(len(trick.plays) for trick in state.tricks)
            return state.at(len(state.history) - min(cards, played))


def after(state, actions):
    for action in actions.split() if isinstance(actions, str) else actions:
        state = state.child(action)
    return state


def hard_states():
    """Whole deals of Spades with four nils and a penalty for each bag."""
    game = fh.Spades(bag_limit=1)
    return [after(game.deal(seed), "nil nil nil nil") for seed in range(1000)]


@pytest.mark.parametrize("goal", GOALS)
def test_endings_match_minimax(name, goal, rng):
    for _ in range(40):
        state = ending(name, rng, rng.randint(1, 9))
        seat = rng.choice([None, *range(state.game.players)])
        side = state.side(state.to_act if seat is None else seat)
        expected = {card: minimax(state.child(card), side, goal) for card in state.legal_actions()}
        best = (max if state.to_act in side else min)(expected, key=expected.get)

        moves = fh.solve_moves(state, seat=seat, goal=goal)
        solution = fh.solve(state, seat=seat, goal=goal)
        assert list(moves.items()) == list(expected.items()), state.to_dict()
        assert (solution.value, solution.best) == (expected[best], best), state.to_dict()
        assert type(solution.value) is type(moves[best]) is (int if goal == "tricks" else float)


@pytest.mark.parametrize("goal", GOALS)
def test_a_line_is_best_play_to_the_end(name, goal, rng):
    for _ in range(15):
        state = ending(name, rng, 24)
        seat = state.to_act
        solution = fh.solve(state, goal=goal)
        for card in solution.line():
            step = fh.solve(state, seat=seat, goal=goal)
            assert (step.value, step.best) == (solution.value, card)
            state.apply(card)
        assert state.is_over
        assert score(state, state.side(seat), goal) == solution.value


@pytest.mark.parametrize("goal", GOALS)
def test_lists_of_any_games_match_single_solves(goal, rng):
    states = [ending(name, rng, 16) for name in [*fh.GAMES] * 20]
    values = [fh.solve(state, goal=goal).value for state in states]
    moves = [fh.solve_moves(state, goal=goal) for state in states]
    for threads in (1, 3, None):
        many = fh.solve_many(iter(states), goal=goal, threads=threads)
        assert many.tolist() == values
        assert many.dtype == (np.int64 if goal == "tricks" else np.float64)
        assert fh.solve_moves(states, goal=goal, threads=threads) == moves
    assert (fh.solve_many([], goal=goal).shape, fh.solve_moves([], goal=goal)) == ((0,), [])


def test_a_finished_deal_has_its_own_result(name, rng):
    for _ in range(20):
        state = finished(name, rng)
        for seat, goal in itertools.product(range(state.game.players), GOALS):
            solution = fh.solve(state, seat=seat, goal=goal)
            assert solution.value == score(state, state.side(seat), goal)
            assert (solution.best, solution.line()) == (None, ())
        assert fh.solve_moves(state, seat=0) == {}


def test_a_solution_outlives_its_state_and_pickles(rng):
    state = ending("euchre", rng, 12)
    hands = ["AS 2H", "KS QS", "", ""]
    solutions = [fh.solve(state), fh.solve_layout(fh.Spades(), hands, trump=None, leader=0, side=0)]
    lines = [solution.line() for solution in solutions]
    state.playout(1)
    hands.clear()
    copies = pickle.loads(pickle.dumps(solutions))
    assert copies == solutions
    assert [solution.line() for solution in solutions + copies] == lines * 2


@pytest.mark.parametrize(
    ("name", "options", "hands", "trump", "leader", "side", "tricks"),
    cases("layouts"),
)
def test_layouts_worked_by_hand(name, options, hands, trump, leader, side, tricks):
    game = fh.game(name, **options)
    solution = fh.solve_layout(game, hands, trump=trump, leader=leader, side=side)
    assert solution.value == tricks
    assert sorted(solution.line()) == sorted(fh.CardSet(" ".join(hand or "" for hand in hands)))


def layout_minimax(game, hands, trump, order, trick, side):
    """`order` is the seats that play, from the leader."""
    if len(trick) == len(order):
        place = game.trick_winner(trick, trump)
        if trump is None and SPECS[game.name].lead_names_trump:
            trump = trick[0].suit
        rest = layout_minimax(game, hands, trump, order[place:] + order[:place], [], side)
        return rest + (order[place] in side)
    seat = order[len(trick)]
    values = [
        layout_minimax(
            game, hands | {seat: hands[seat] - {card}}, trump, order, [*trick, card], side
        )
        for card in (game.legal_plays(hands[seat], trick, trump) if hands[seat] else ())
    ]
    return (max if seat in side else min)(values, default=0)


def test_layouts_match_minimax(name, rng):
    for _ in range(60):
        game = random_game(name, rng)
        most = SPECS[name].seats_in_play(game)
        seats = sorted(rng.sample(range(game.players), rng.randint(2, most)))
        size, first = min(4, 10 // len(seats)), rng.randrange(len(seats))
        cards = rng.sample(list(game.deck), size * len(seats))
        hands = {seat: fh.CardSet(cards[i :: len(seats)]) for i, seat in enumerate(seats)}
        trumps = SPECS[name].trumps
        needs_trump = len(trumps) == 1 or any(card in ("LJ", "BJ") for card in cards)
        trump = rng.choice(trumps if needs_trump else [*trumps, None])
        side, order = (
            rng.sample(seats, rng.randint(1, len(seats) - 1)),
            seats[first:] + seats[:first],
        )
        given = [hands.get(seat) for seat in range(game.players)]
        solution = fh.solve_layout(game, given, trump=trump, leader=order[0], side=side)
        assert solution.value == layout_minimax(game, hands, trump, order, [], side)
        held = hands[order[0]]
        assert solution.moves() == {
            card: layout_minimax(
                game, hands | {order[0]: held - [card]}, trump, order, [card], side
            )
            for card in held
        }


def test_hands_longer_than_any_deal():
    reds, blacks = (
        [card for card in fh.Spades().deck if card.suit in suits]
        for suits in (("hearts", "diamonds"), ("spades", "clubs"))
    )
    solution = fh.solve_layout(
        fh.Spades(), [reds, blacks, "", ""], trump="spades", leader=0, side=1
    )
    # Seat 1 ruffs the lead, and seat 0 can never follow suit or trump.
    assert (solution.value, len(solution.line())) == (26, 52)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"hands": ["AS", "KS"]}, fh.DealError, "each of the 4 seats, not 2"),
        ({"hands": ["AS", "KS QS", "", ""]}, fh.DealError, "seat 0 has 1 and seat 1 has 2"),
        ({"hands": ["AS", "AS", "", ""]}, fh.DealError, "AS is given twice"),
        ({"hands": ["AS", "2S", "", ""]}, fh.DealError, "2S is not in this game's deck"),
        (
            {"game": fh.Preference(players=4), "hands": ["AS", "KS", "QS", "JS"]},
            fh.DealError,
            "at most 3 seats play",
        ),
        ({"leader": 2}, fh.DealError, "seat 2 has no cards"),
        ({"leader": 2**70}, fh.DealError, "there is no seat"),
        ({"side": [0, -1]}, fh.DealError, "there is no seat -1"),
        ({"side": "0"}, TypeError, "side must be a sequence"),
        ({"side": itertools.repeat(0)}, fh.DealError, "side has more than"),
        ({"trump": "stars"}, fh.ParseError, "stars"),
        ({"game": "euchre"}, TypeError, "game must be"),
    ],
)
def test_bad_layouts(change, error, message):
    layout = {
        "game": fh.Euchre(),
        "hands": ["AS", "KS", "", ""],
        "trump": "S",
        "leader": 0,
        "side": [0],
    }
    with pytest.raises(error, match=message):
        fh.solve_layout(**layout | change)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seat": 4}, fh.DealError, "there is no seat 4"),
        ({"seat": True}, TypeError, "seat must be an integer"),
        ({"goal": "points"}, fh.ForehandError, 'goal must be "payoff" or "tricks", not'),
        ({"goal": None}, TypeError, "goal must be"),
        ({"timeout": -1}, fh.ForehandError, "timeout must be zero seconds or more"),
        ({"timeout": -(10**400)}, fh.ForehandError, "timeout must be zero seconds or more"),
        ({"timeout": math.nan}, fh.ForehandError, "timeout must be zero seconds or more"),
        ({"timeout": "1"}, TypeError, "timeout must be a number"),
        ({"timeout": 0}, TimeoutError, "timeout passed"),
    ],
)
def test_bad_options(options, error, message, rng):
    state = ending("euchre", rng, 8)
    for solver, given in [(fh.solve, state), (fh.solve_moves, state), (fh.solve_many, [state])]:
        with pytest.raises(error, match=message):
            solver(given, **options)


def test_a_timeout_too_long_to_count_is_none(rng):
    state = ending("euchre", rng, 8)
    for timeout in (math.inf, 1e300, 10**400):
        assert fh.solve(state, timeout=timeout) == fh.solve(state)


def test_what_cannot_be_solved(rng):
    dealt, state = fh.Euchre().deal(1), ending("euchre", rng, 1)
    for call, error, message in [
        (lambda: fh.solve(dealt), fh.DealError, "a call is still to be made"),
        (lambda: fh.solve(dealt.child("order")), fh.DealError, "a discard is still to be made"),
        (lambda: fh.solve(after(state, state.legal_actions())), fh.DealError, "which seat"),
        (lambda: fh.solve_many([state, dealt]), fh.DealError, r"states\[1\]: only the play"),
        (lambda: fh.solve(state.view()), TypeError, "must be a State, not View"),
        (lambda: fh.solve_moves(state.view()), TypeError, "not View"),
        (lambda: fh.solve_many(state), TypeError, "a list of states, not State"),
        (lambda: fh.solve_many([state, 1]), TypeError, "each of states must be a State"),
        (lambda: fh.solve_many([state], threads=0), fh.ForehandError, "threads must be"),
        (lambda: fh.solve_many(itertools.repeat(state)), fh.ForehandError, "at most 1000000"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_timeout_ends_long_work(threads):
    with pytest.raises(TimeoutError):
        fh.solve_many(hard_states(), timeout=0.05, threads=threads)


def test_a_timeout_ends_one_long_search():
    state = hard_states()[0]
    with pytest.raises(TimeoutError):
        fh.solve_moves(state, timeout=0.01)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_long_work(assert_interruptible, threads):
    states = hard_states()
    assert_interruptible(lambda: fh.solve_many(states, threads=threads, timeout=60))

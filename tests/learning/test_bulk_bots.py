"""Built-in bots that play many deals at once act as they do when asked one move at a time."""

import forehand as fh
import numpy as np
import pytest
from forehand.bots import ISMCTS, PIMC, Heuristic, Network, Random, level, strongest
from harness import random_game, random_state

GAME = fh.Euchre()


def finished(state, bots):
    state = state.copy()
    while not state.is_over:
        state.apply(bots[state.to_act](state.view()))
    return state


def quick_lineups(game, rng):
    others = [Heuristic(seed=1), Random(seed=2), Network(seed=3, temperature=1)]
    others.append(level(game, "easy", seed=4))
    mixed = [Network(), *(rng.choice([Network(), *others]) for _ in range(game.players - 2))]
    mixed.append(rng.choice(others))
    rng.shuffle(mixed)
    return [Network()] * game.players, mixed, [rng.choice(others) for _ in mixed]


def test_play_out_from_any_point_is_what_the_bots_do_alone(name, rng):
    for _ in range(3):
        game = random_game(name, rng)
        # These have scores, which a network heeds, and some are over already.
        states = [random_state(game, rng) for _ in range(20)]
        for bots in quick_lineups(game, rng):
            batch = fh.StateBatch(states)
            batch.play_out(bots)
            assert list(batch) == [finished(state, bots) for state in states]


def test_a_network_does_not_depend_on_the_deals_beside_it(name, rng):
    game = random_game(name, rng)
    start = fh.StateBatch.deal(game, 300, seed=1)
    batch, bots = start.copy(), quick_lineups(game, rng)[1]
    batch.play_out(bots, threads=2)
    assert list(batch[::13]) == [finished(state, bots) for state in start[::13]]


def test_searching_bots_play_as_they_do_alone():
    few = {"seed": 1, "effort": 0.02}
    bots = [PIMC(**few), Network(), ISMCTS(**few), strongest(GAME, **few)]
    batch = fh.StateBatch.deal(GAME, 4, seed=1)
    expected = [finished(state, bots) for state in batch]
    batch.play_out(bots, threads=2)
    assert list(batch) == expected


@pytest.mark.parametrize("bot", [None, Random(), Network(temperature=1)], ids=repr)
def test_the_seed_gives_each_row_its_own_chances_on_any_number_of_threads(bot):
    start = fh.StateBatch([GAME.deal(1)] * (600 if bot else 9000))

    def play(seed, threads):
        batch = start.copy()
        batch.play_out(bot, seed=seed, threads=threads)
        assert (batch.to_act == -1).all()
        return [state.history for state in batch[:: len(start) // 200]]

    first = play(1, 1)
    assert play(1, 3) == first != play(2, 1)
    assert len(set(first)) > 10


def test_a_random_play_out_takes_each_action_equally_often():
    batch = fh.StateBatch([GAME.deal(1)] * 3000)
    batch.play_out(seed=1)
    firsts = [str(state.history[0][1]) for state in batch]
    # Five standard deviations of a count are 129.
    assert all(abs(firsts.count(call) - 1000) < 129 for call in ("pass", "order", "order-alone"))


def test_simulate_has_the_results_of_the_bots_own_deals(name, rng):
    game = random_game(name, rng)
    for bots in quick_lineups(game, rng):
        result = fh.simulate(game, 12, seed=3, start=5, bot=bots)
        ends = [finished(game.deal(3, index=5 + row), bots) for row in range(12)]
        assert result.points.tolist() == [list(end.points()) for end in ends]
        assert result.tricks_won.tolist() == [list(end.tricks_won) for end in ends]
        assert result.declarer.tolist() == [-1 if e.declarer is None else e.declarer for e in ends]


def test_simulate_with_unseeded_bots_does_not_depend_on_threads_or_splits():
    bots = [Network(), Random(), Network(temperature=1), Heuristic()]
    whole = fh.simulate(GAME, 900, seed=1, threads=1, bot=bots).points
    assert (fh.simulate(GAME, 900, seed=1, threads=3, bot=bots).points == whole).all()
    assert (fh.simulate(GAME, 599, seed=1, start=301, bot=bots).points == whole[301:]).all()


def test_rollouts_from_a_state_give_the_payoff_of_the_bots_line(name, rng):
    game = random_game(name, rng)
    while (state := random_state(game, rng)).is_over:
        pass
    for bots in quick_lineups(game, rng):
        ends = {action: finished(state.child(action), bots) for action in state.legal_actions()}
        expected = {action: end.payoffs()[state.to_act] for action, end in ends.items()}
        assert fh.rollouts(state, 3, bot=bots) == pytest.approx(expected)


def test_rollouts_from_a_view_agree_with_the_bots_on_samples():
    view, bot = GAME.deal(2).view(), Heuristic(seed=1)
    means = fh.rollouts(view, 3000, seed=1, threads=1, bot=bot)
    assert fh.rollouts(view, 3000, seed=1, threads=3, bot=bot) == means
    for action, mean in means.items():
        ends = [finished(sample.child(action), [bot] * 4) for sample in view.samples(300, 2)]
        payoffs = np.array([end.payoffs()[0] for end in ends])
        # The second term allows for a result so rare that only one side met it.
        assert abs(mean - payoffs.mean()) < 5 * payoffs.std() / 300**0.5 + 0.05


CALLS = {
    "play_out": lambda bot: fh.StateBatch.deal(GAME, 2).play_out(bot),
    "simulate": lambda bot: fh.simulate(GAME, 2, bot=bot),
    "rollouts": lambda bot: fh.rollouts(GAME.deal(1), 2, bot=bot),
}


@pytest.mark.parametrize("call", CALLS)
def test_only_built_in_bots_are_taken(call):
    class Own(Heuristic):
        def __call__(self, view):
            return view.legal_actions()[0]

    for bot in lambda view: 0, Own(), Network, "network":
        with pytest.raises(TypeError, match="bot must be a built-in bot"):
            CALLS[call](bot)
    with pytest.raises(TypeError, match=r"bot\[3\] must be"):
        CALLS[call]([Random()] * 3 + [None])
    with pytest.raises(fh.ForehandError, match="each of the 4 seats, not 2"):
        CALLS[call]([Random()] * 2)


@pytest.mark.parametrize(
    "work",
    [
        lambda: fh.simulate(GAME, 10**7, threads=2, bot=Network()),
        lambda: fh.simulate(GAME, 2, bot=PIMC(effort=10**6)),
        lambda: fh.rollouts(GAME.deal(1).view(), 10**12, bot=Network()),
    ],
)
def test_long_work_stops_on_ctrl_c(assert_interruptible, work):
    assert_interruptible(work)

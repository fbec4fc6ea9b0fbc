import collections
import dataclasses
import math
import os
import pickle
import subprocess
import sys

import forehand as fh
import numpy as np
import pytest
from forehand import bots
from harness import play_on, random_deal, random_game
from scipy import stats

SEARCHERS = ("PIMC", "ISMCTS", "strongest")
LEVELS = ("easy", "medium", "hard")
KINDS = ("Random", "Heuristic", "Network", *SEARCHERS, "easy", "medium")


def make(kind, game, effort=0.02, **keywords):
    if kind == "strongest":
        return bots.strongest(game, effort=effort, **keywords)
    if kind in LEVELS:
        return bots.level(game, kind, **keywords)
    if kind in SEARCHERS:
        keywords["effort"] = effort
    return getattr(bots, kind)(**keywords)


def first_view():
    return fh.Euchre().deal(seed=1).view()


@pytest.mark.parametrize("kind", KINDS)
def test_every_bot_plays_legally_under_random_options(kind, name, rng):
    for _ in range(8):
        game = random_game(name, rng)
        bot = make(kind, game, seed=rng.getrandbits(64), effort=rng.choice((1e-9, 0.02)))
        # A random start leads the bots into contracts that they would not choose.
        state = play_on(game.deal(**random_deal(game, rng)), rng, rng.choice((0, 3, 6)))
        while not state.is_over:
            action = bot(state.view())
            assert isinstance(action, fh.Card | fh.Call)
            assert action in state.legal_actions(), state.to_dict()
            state.apply(action)


@pytest.mark.parametrize("kind", KINDS)
def test_a_seeded_choice_ignores_the_hidden_cards(kind, name, rng):
    redealt = 0
    for _ in range(12):
        game = random_game(name, rng)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        state = state.at(rng.randrange(len(state.history)))
        other = state.view().sample(rng.getrandbits(64))
        redealt += other.dealt != state.dealt
        bot = make(kind, game, seed=5)
        assert bot(state.view()) == bot(other.view()) == make(kind, game, seed=5)(other.view())
    assert redealt >= 6


def test_seeded_choices_are_the_same_on_the_plainest_cpu():
    program = """
import forehand as fh
for game in map(fh.game, fh.GAMES):
    for bot in fh.bots.PIMC(effort=0.1), fh.bots.ISMCTS(effort=0.1):
        print(fh.arena(game, bot, fh.bots.Network(temperature=1), 3, seed=1, threads=1))
    state = game.deal(1)
    while len(state.tricks) < 2 and not state.is_over:
        print(fh.bots.Network().probabilities(state.view()))
        state.apply(fh.bots.strongest(game, seed=1, effort=0.02)(state.view()))
    print(fh.advise(state.at(len(state.history) - 1).view(), seed=1, effort=0.01))
"""
    best, narrower, plainest = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | cap)
        for cap in ({}, {"FOREHAND_CPU": "avx2"}, {"FOREHAND_CPU": "scalar"})
    )
    assert best == narrower == plainest
    assert best.count(b"ArenaResult") == 2 * len(fh.GAMES)


@pytest.mark.parametrize("kind", KINDS)
def test_bots_are_values(kind):
    bot = make(kind, fh.Pitch(players=3), seed=np.uint64(2**64 - 1))
    assert pickle.loads(pickle.dumps(bot)) == bot
    assert eval(repr(bot), vars(bots) | vars(fh)) == bot
    assert len({bot, make(kind, fh.Pitch(players=3), seed=2**64 - 1)}) == 1
    assert bot != make(kind, fh.Pitch(players=3))
    with pytest.raises(dataclasses.FrozenInstanceError):
        bot.seed = 1


def test_bots_of_two_kinds_differ():
    assert bots.Random(seed=1) != bots.Heuristic(seed=1)
    assert repr(bots.PIMC(seed=1, effort=2)) == "PIMC(seed=1, effort=2.0)"


def test_random_is_uniform_over_seeds_and_over_views():
    game = fh.Spades()
    view = game.deal(seed=1).view()
    by_seed = [bots.Random(seed=seed)(view) for seed in range(2800)]
    by_view = [bots.Random(seed=1)(game.deal(seed).view()) for seed in range(2800)]
    for choices in by_seed, by_view:
        counts = collections.Counter(choices)
        assert len(counts) == 14
        assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_an_unseeded_bot_draws_afresh():
    bot, view = bots.Random(), first_view()
    assert {bot(view) for _ in range(200)} == set(view.legal_actions())


@pytest.mark.parametrize("kind", ["PIMC", "ISMCTS"])
def test_a_search_beats_random_play(kind, name):
    game = fh.game(name)
    result = fh.arena(game, make(kind, game, effort=0.1), bots.Random(), 40, seed=1, threads=1)
    assert result.interval[0] > 0


def test_pimc_takes_the_card_that_solves_best(name, rng):
    decisive = 0
    for _ in range(100):
        game = random_game(name, rng)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        state = state.at(max(0, len(state.history) - rng.randint(3, 10)))
        if state.phase != "play" or len(state.legal_actions()) < 2:
            continue
        if len({game.teams[seat] for seat in state.side(state.to_act)}) > 1:
            continue  # The bot plays for its own payoff, and the solver gives the side's mean.
        solved = fh.solve_moves(state.view().samples(100, seed=1), threads=1)
        card = bots.PIMC(seed=2, effort=5)(state.view())
        losses = np.array([[s[other] - s[card] for s in solved] for other in state.legal_actions()])
        margins = 4 * losses.std(axis=1) / math.sqrt(len(solved)) + 1e-9
        assert (losses.mean(axis=1) <= margins).all(), state.to_dict()
        decisive += (losses.mean(axis=1) < -margins).any()
    assert decisive >= 3


@pytest.mark.parametrize("kind", KINDS)
def test_a_bot_needs_a_view_of_the_seat_to_act(kind):
    state = fh.Euchre().deal(seed=1)
    bot = make(kind, state.game)
    with pytest.raises(TypeError, match=r"state\.view\(\)"):
        bot(state)
    with pytest.raises(fh.DealError, match="seat 0 is to act"):
        bot(state.view(1))
    state.playout(seed=1)
    with pytest.raises(fh.DealError, match="over"):
        bot(state.view(0))


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        *[({"seed": seed}, fh.DealError) for seed in (-1, 2**64)],
        *[({"seed": seed}, TypeError) for seed in (1.0, "1")],
        *[({"effort": e}, fh.ForehandError) for e in (0, -1, math.nan, math.inf, 1e7, 10**400)],
        *[({"effort": effort}, TypeError) for effort in ("1", None, True)],
        *[({"time": time}, fh.ForehandError) for time in (-1, math.nan, -(10**400))],
        *[({"time": time}, TypeError) for time in ("1", True)],
    ],
)
def test_a_bad_seed_effort_or_time_is_refused_by_name(keywords, error):
    (argument,) = keywords
    for kind in SEARCHERS:
        with pytest.raises(error, match=argument):
            make(kind, fh.Euchre(), **keywords)
    with pytest.raises(error, match=argument):
        fh.advise(first_view(), **keywords)


def test_strongest_needs_a_game():
    with pytest.raises(TypeError, match="game must be"):
        bots.strongest("euchre")


def test_advice_ranks_every_legal_action(name, rng):
    for _ in range(6):
        game = random_game(name, rng)
        state = play_on(game.deal(**random_deal(game, rng)), rng)
        view = state.at(rng.randrange(len(state.history))).view()
        advice = fh.advise(view, seed=1, effort=0.01)
        assert sorted(game.id(e.action) for e in advice) == list(map(game.id, view.legal_actions()))
        assert [e.value for e in advice] == sorted((e.value for e in advice), reverse=True)
        assert all(math.isfinite(e.value) and e.error >= 0 for e in advice)
        assert advice == fh.advise(view, seed=1, effort=0.01)
        assert advice == pickle.loads(pickle.dumps(advice))


def test_advice_needs_the_seat_to_act():
    with pytest.raises(fh.DealError, match="seat 0 is to act"):
        fh.advise(fh.Euchre().deal(seed=1).view(2))


@pytest.mark.parametrize("time", [0, 0.005])
def test_a_time_limit_ends_a_search_that_would_take_hours(name, time):
    view = fh.game(name).deal(seed=1).view()
    for kind in SEARCHERS:
        assert make(kind, view.game, effort=1e6, time=time)(view) in view.legal_actions()
    advice = fh.advise(view, effort=1e6, time=time)
    assert {estimate.action for estimate in advice} == set(view.legal_actions())
    assert all(math.isfinite(estimate.value) and estimate.error > 0 for estimate in advice)


def test_with_no_time_a_search_takes_the_action_that_it_starts_from(name):
    view = fh.game(name).deal(seed=1).view()
    assert bots.strongest(view.game, time=0)(view) == bots.Network()(view)
    assert bots.PIMC(time=0)(view) == bots.ISMCTS(time=0)(view) == bots.Heuristic()(view)


@pytest.mark.parametrize("kind", SEARCHERS)
def test_a_time_limit_is_part_of_a_bot(kind):
    bot = make(kind, fh.Euchre(), time=2)
    assert eval(repr(bot), vars(bots) | vars(fh)) == pickle.loads(pickle.dumps(bot)) == bot
    assert bot != make(kind, fh.Euchre())


def test_each_level_beats_the_one_below(name):
    """`"hard"` is `strongest`, whose lead over `"medium"` takes a benchmark to measure."""
    game = fh.game(name)
    easy, medium, hard = (bots.level(game, level, seed=1) for level in LEVELS)
    assert fh.arena(game, easy, bots.Random(), 200, seed=1).interval[0] > 0
    assert fh.arena(game, medium, easy, 1000, seed=1).interval[0] > 0
    view = game.deal(seed=1).view()
    assert hard(view) == bots.strongest(game, seed=1)(view)


def test_an_unknown_level_is_refused():
    with pytest.raises(fh.ForehandError, match="did you mean 'medium'"):
        bots.level(fh.Euchre(), "Medum")
    with pytest.raises(TypeError, match="name must be text"):
        bots.level(fh.Euchre(), 1)
    with pytest.raises(TypeError, match="game must be"):
        bots.level("euchre", "easy")


ENDLESS = {
    "timed": lambda: bots.ISMCTS(effort=1e6, time=3600)(first_view()),
    "PIMC": lambda: bots.PIMC(effort=1e6)(first_view()),
    "ISMCTS": lambda: bots.ISMCTS(effort=1e6)(first_view()),
    "strongest": lambda: fh.arena(fh.Euchre(), bots.strongest(fh.Euchre()), bots.Random(), 10**9),
    "advise": lambda: fh.advise(first_view(), effort=1e6),
    "arena": lambda: fh.arena(fh.Spades(), bots.Random(), bots.Random(), 10**9, threads=2),
    "matches": lambda: fh.arena_matches(fh.Spades(), bots.ISMCTS(), bots.Random(), 10**9),
}


@pytest.mark.parametrize("work", ENDLESS)
def test_long_work_frees_the_gil_and_stops_on_ctrl_c(assert_interruptible, work):
    assert_interruptible(ENDLESS[work])

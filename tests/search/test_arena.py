import json
import math
import pickle
import random
import statistics
import threading

import forehand as fh
import pytest
from forehand._search.interval import student_t
from forehand.bots import ISMCTS, PIMC, Heuristic, Random
from harness import random_game
from scipy import stats

ARENAS = [fh.arena, fh.arena_matches]


def in_python(bot):
    return lambda view: bot(view)


def first_legal(view):
    return view.legal_actions()[0]


def test_the_result_is_what_duplicate_play_by_hand_gives(name, rng):
    for _ in range(4):
        game, challenger, field = random_game(name, rng), Heuristic(), Random(seed=2)
        rounds = []
        for index in range(12):
            payoffs = []
            for team in set(game.teams):
                state = game.deal(9, index=index, dealer=(index - 1) % game.players)
                seat = game.teams.index(team)
                if not state.hand(seat):
                    continue
                while not state.is_over:
                    bot = challenger if game.teams[state.to_act] == team else field
                    state.apply(bot(state.view()))
                payoffs.append(state.payoffs()[seat])
            rounds.append(statistics.fmean(payoffs))
        result = fh.arena(game, challenger, field, 12, seed=9)
        mean, reach = statistics.fmean(rounds), stats.t.ppf(0.975, 11) * stats.sem(rounds)
        assert (result.mean, result.count, result.seed) == (pytest.approx(mean), 12, 9)
        assert result.interval == pytest.approx((mean - reach, mean + reach), abs=reach / 1000)


def test_python_bots_give_the_native_result(name, rng):
    for _ in range(4):
        game, one, other = random_game(name, rng), Random(seed=1), Heuristic()
        for run, keywords in (fh.arena, {}), (fh.arena_matches, {"max_deals": 3}):
            native = run(game, one, other, 9, seed=3, **keywords)
            assert run(game, in_python(one), other, 9, seed=3, **keywords) == native
            assert run(game, one, in_python(other), 9, seed=3, **keywords) == native


def test_a_bot_is_level_with_itself(name, rng):
    for _ in range(4):
        game, bot = random_game(name, rng), Random(seed=4)
        result = fh.arena(game, bot, bot, 30, seed=1)
        assert (result.mean, result.interval) == (0, (0, 0))
        # Matches of one deal are often tied.
        for max_deals in 1, 5:
            result = fh.arena_matches(game, bot, bot, 10, seed=1, max_deals=max_deals)
            assert result.mean == 1 / len(set(game.teams))


def test_the_thread_count_changes_nothing(name):
    game = fh.game(name)
    for run, challenger, count in (
        (fh.arena, Random(), 333),
        (fh.arena, PIMC(effort=0.01), 5),
        (fh.arena, ISMCTS(effort=0.01), 5),
        (fh.arena_matches, Random(), 7),
    ):
        results = {run(game, challenger, Heuristic(), count, seed=1, threads=t) for t in (1, 2, 5)}
        assert len(results) == 1


def test_a_run_without_a_seed_can_be_repeated():
    first, second = (fh.arena(fh.Spades(), Random(), Random(), 50) for _ in range(2))
    assert first.seed != second.seed
    assert fh.arena(fh.Spades(), Random(), Random(), 50, seed=first.seed) == first
    assert pickle.loads(pickle.dumps(first)) == first


@pytest.mark.parametrize(("run", "truth"), [(fh.arena, 0), (fh.arena_matches, 0.5)])
def test_intervals_cover_the_truth_19_times_in_20(run, truth):
    game = fh.Euchre(target=3)
    results = [run(game, Random(), Random(), 60, seed=seed, threads=1) for seed in range(1000)]
    assert 925 <= sum(r.interval[0] <= truth <= r.interval[1] for r in results) <= 975


def test_student_t_agrees_with_scipy():
    for degrees in (*range(1, 40), 1000, 10**9):
        assert student_t(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), abs=0.001)


def test_little_evidence_gives_a_wide_interval():
    assert fh.arena(fh.Euchre(), Heuristic(), Random(), 1).interval == (-math.inf, math.inf)
    streak = fh.arena_matches(fh.Spades(), Heuristic(), Random(), 5, seed=1)
    assert streak.mean == streak.interval[1] == 1
    assert streak.interval[0] < 0.7


@pytest.mark.parametrize("run", ARENAS)
@pytest.mark.parametrize("challenger", [Random(), first_legal])
def test_progress_rises_to_the_total_on_the_calling_thread(run, challenger):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.get_ident()))

    run(fh.Euchre(), challenger, Heuristic(), 100, threads=3, progress=progress)
    done = [call[0] for call in calls]
    assert done == sorted(set(done)) and done[-1] == 100
    assert {call[1:] for call in calls} == {(100, threading.get_ident())}


@pytest.mark.parametrize("challenger", [Random(), first_legal])
def test_progress_is_heard_during_a_run_and_can_end_it(challenger):
    def progress(done, total):
        raise LookupError(done)

    with pytest.raises(LookupError) as caught:
        fh.arena(fh.Euchre(), challenger, Random(), 10**9, threads=2, progress=progress)
    assert 0 < caught.value.args[0] < 10**9


def test_a_python_bot_is_called_in_a_fixed_order_on_the_calling_thread():
    def run(threads):
        own = random.Random(1)

        def bot(view):
            assert threading.current_thread() is caller
            return own.choice(view.legal_actions())

        return fh.arena(fh.Euchre(), bot, Random(), 40, seed=1, threads=threads)

    caller = threading.current_thread()
    assert run(1) == run(4)


def test_a_bot_may_answer_with_text_or_an_id():
    game = fh.Euchre()
    bots = first_legal, lambda v: str(first_legal(v)), lambda v: game.id(first_legal(v))
    assert len({fh.arena(game, bot, Random(), 10, seed=1) for bot in bots}) == 1


def test_a_subclass_plays_its_own_way():
    class Timid(Heuristic):
        def __call__(self, view):
            return first_legal(view)

    results = {fh.arena(fh.Euchre(), bot, Random(), 20, seed=1) for bot in (Timid(), first_legal)}
    assert len(results) == 1


@pytest.mark.parametrize("run", ARENAS)
@pytest.mark.parametrize("role", ["challenger", "field"])
def test_an_exception_names_the_bot_and_replays(run, role):
    seen = []

    def fragile(view):
        seen.append(view)
        return first_legal(view) if len(seen) < 300 else 1 / 0

    pair = {"challenger": Random(), "field": Random(), role: fragile}
    with pytest.raises(fh.BotError, match=rf"the {role} \(.*fragile\).*ZeroDivision") as caught:
        run(fh.Euchre(), pair["challenger"], pair["field"], 100, seed=6)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    error = pickle.loads(pickle.dumps(caught.value))
    table = fh.from_dict(error.record)
    assert (error.bot, table.view()) == (role, seen[-1])
    assert error.index > 0
    quoted = fh.from_dict(json.loads(str(error).partition("from_dict: ")[2]))
    if run is fh.arena:
        assert f"deal {error.index} with seed 6" in str(error)
        assert quoted == table
        assert table.dealt == fh.Euchre().deal(6, index=error.index).dealt
    else:
        assert f"deal {len(table.deals)} of match {error.index} with seed 6" in str(error)
        assert quoted == table.snapshot()


@pytest.mark.parametrize("run", ARENAS)
@pytest.mark.parametrize("answer", ["hearts", "nonsense", None, 10**30, 1.5])
def test_an_illegal_answer_names_the_bot_and_replays(run, answer):
    with pytest.raises(fh.BotError, match=f"the challenger .* returned {answer!r}") as caught:
        run(fh.Euchre(), lambda view: answer, Random(), 3, seed=1)
    assert isinstance(caught.value, fh.IllegalActionError)
    assert fh.from_dict(caught.value.record).to_act == 0


def test_ctrl_c_is_not_blamed_on_a_bot():
    def interrupted(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fh.arena(fh.Euchre(), interrupted, Random(), 1)


@pytest.mark.parametrize("run", ARENAS)
@pytest.mark.parametrize("bot", [Random(), first_legal])
def test_bad_arguments_are_refused_by_name(run, bot):
    size = "deals" if run is fh.arena else "matches"
    good = {"game": fh.Euchre(), "challenger": bot, "field": Random(), size: 2}
    bad = {
        TypeError: {
            "game": ["euchre", fh.Euchre],
            "challenger": [None, Heuristic],
            "field": ["random"],
            size: [2.0, "2", None],
            "seed": ["1"],
            "threads": [1.0],
            "executor": [4],
            "progress": [True],
        },
        fh.ForehandError: {
            size: [0, -1, 10**9 + 1, 10**30],
            "seed": [-1, 2**64],
            "threads": [0, 1025],
        },
    }
    if run is fh.arena_matches:
        bad[fh.ForehandError]["max_deals"] = [0, 10**30]
    for error, arguments in bad.items():
        for argument, values in arguments.items():
            for value in values:
                with pytest.raises(error, match=argument):
                    run(**good | {argument: value})

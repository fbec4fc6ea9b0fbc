"""The time of a move and of advice, ISMCTS beside OpenSpiel's, and the arena."""

import forehand as fh
import pyspiel
import pytest
from forehand.bots import ISMCTS, PIMC, Heuristic, Network, Random, strongest
from peers import twin
from positions import choices, deals, first_leads, take
from timing import Side, digits, duration, title

SIMULATIONS = 2000  # What ISMCTS does at its default effort.


@pytest.mark.parametrize(("moment", "source"), [("first call", deals), ("first lead", first_leads)])
def test_ismcts(compare, moment, source):
    states = take(10, source(fh.Euchre()))
    twins = [twin(state) for state in states]
    bot = ISMCTS(seed=1)
    peer = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, SIMULATIONS)
    ours, theirs = compare(
        f"An `ISMCTS` simulation, at Euchre's {moment}",
        Side("forehand", lambda: [bot(state.view()) for state in states]),
        Side("OpenSpiel's C++ `ISMCTSBot`", lambda: [peer.step(state) for state in twins]),
        units=len(states) * SIMULATIONS,
        same_work=False,
    )
    for action, table in zip(ours + theirs, states + twins, strict=True):
        assert action in table.legal_actions()


def test_arena(compare):
    game, heuristic, count = fh.Euchre(), Heuristic(), 5000

    def run(challenger):
        return lambda: fh.arena(game, challenger, Random(), count, seed=1, threads=1)

    native, called = compare(
        "An arena deal of Euchre from both sides, `Heuristic` against `Random`",
        Side("forehand", run(heuristic)),
        Side("the same bot called from Python", run(lambda view: heuristic(view))),
        units=count,
    )
    assert native == called and native.interval[0] > 0


@pytest.mark.parametrize("kind", ["Network", "PIMC", "ISMCTS", "strongest"])
@pytest.mark.parametrize("name", fh.GAMES)
def test_move(spread, time_each, name, kind):
    game = fh.game(name)
    bot = {
        "Network": Network(),
        "PIMC": PIMC(seed=1),
        "ISMCTS": ISMCTS(seed=1),
        "strongest": strongest(game, seed=1),
    }
    views = choices(take(10, deals(game)))
    bot["Network"](views[0])  # Reads the weights.
    actions, times = time_each(bot[kind], views)
    assert all(a in view.legal_actions() for a, view in zip(actions, views, strict=True))
    spread(f"An unforced `{kind}` move in {title(name)}", times)


@pytest.mark.parametrize("name", fh.GAMES)
def test_advice_on_a_first_call(figure, spread, time_each, name):
    views = [state.view() for state in take(10, deals(fh.game(name)))]
    answers, times = time_each(lambda view: fh.advise(view, seed=1), views)
    for view, advice in zip(views, answers, strict=True):
        assert {estimate.action for estimate in advice} == set(view.legal_actions())
    spread(f"`advise` on a first call in {title(name)}", times)
    if name == "euchre":
        error = max(estimate.error for advice in answers for estimate in advice)
        work = f"The largest standard error of `advise` on {len(views)} first calls in Euchre"
        figure(work, f"{digits(error)} points")


@pytest.mark.parametrize("name", fh.GAMES)
def test_advice_all_through_a_deal(spread, time_each, name):
    views = choices(take(2, deals(fh.game(name))))[::3]
    answers, times = time_each(lambda view: fh.advise(view, seed=1), views)
    assert [len(advice) for advice in answers] == [len(view.legal_actions()) for view in views]
    spread(f"`advise` all through a deal of {title(name)}", times)


def test_time_limits(figure, time_each):
    limit, times = 0.02, []
    limits = {"effort": 10**6, "time": limit}
    for game in map(fh.game, fh.GAMES):
        views = choices(take(1, deals(game)))[::3]
        searches = [PIMC(**limits), ISMCTS(**limits), strongest(game, **limits)]
        for search in [*searches, lambda view: fh.advise(view, **limits)[0].action]:
            actions, seconds = time_each(search, views)
            assert all(a in view.legal_actions() for a, view in zip(actions, views, strict=True))
            times += seconds
    work = f"The wait past `time={limit}`, worst of {len(times)} searches in all games"
    figure(work, duration(max(times) - limit))

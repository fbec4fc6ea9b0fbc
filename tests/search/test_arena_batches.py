"""Arenas with bots that have `act_batch`."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import forehand as fh
import numpy as np
import pytest
from forehand._search.cancel import Cancelled, CancelScope
from forehand.bots import PIMC, Heuristic, Network, Random
from harness import random_game

GAME = fh.Euchre()
ARENAS = [fh.arena, fh.arena_matches]


class Scrambler:
    """Its choice turns on every cell of the tensor. It counts in integers, which never round."""

    def __init__(self, salt=1):
        self.salt, self.sizes = salt, []

    def act_batch(self, observation, mask):
        assert (observation.dtype, mask.dtype) == (np.float32, bool)
        self.sizes.append(len(mask))
        total = observation.view(np.uint32) @ np.arange(1, observation.shape[1] + 1)
        place = total % 1009 * self.salt % mask.sum(axis=1)
        return (mask.cumsum(axis=1) > place[:, None]).argmax(axis=1)


def one_at_a_time(bot):
    if not hasattr(bot, "act_batch"):
        return bot
    return lambda view: bot.act_batch(view.tensor()[None], view.legal_mask()[None])[0]


def last_legal(view):
    return view.legal_actions()[-1]


class Answering:
    """Plays the first legal id, until `spoil` changes the answer of its third call."""

    def __init__(self, spoil):
        self.spoil, self.calls = spoil, 0

    def act_batch(self, observation, mask):
        self.calls, self.seen = self.calls + 1, observation.copy()
        ids = mask.argmax(axis=1)
        return self.spoil(ids, mask) if self.calls == 3 else ids


def test_the_result_is_that_of_one_move_at_a_time(name, rng):
    own = Scrambler()
    for other in Scrambler(7), Network(), Random(), last_legal:
        game, pair = random_game(name, rng), rng.sample([own, other], 2)
        for run, count, keywords in (fh.arena, 9, {}), (fh.arena_matches, 2, {"max_deals": 2}):
            expected = run(game, *map(one_at_a_time, pair), count, seed=3, **keywords)
            assert run(game, *pair, count, seed=3, **keywords) == expected


@pytest.mark.parametrize("other", [Heuristic(), last_legal])
@pytest.mark.parametrize("count", [1, 6])
def test_a_dealer_who_sits_out_is_not_counted(other, count):
    game, bot = fh.Preference(players=4), Scrambler()
    expected = fh.arena(game, one_at_a_time(bot), other, count, seed=1)
    assert fh.arena(game, bot, other, count, seed=1) == expected


def test_a_searching_bot_may_be_the_other_side():
    bot, field = Scrambler(), PIMC(effort=0.02)
    expected = fh.arena(GAME, one_at_a_time(bot), field, 6, seed=1)
    assert fh.arena(GAME, bot, field, 6, seed=1, threads=2) == expected


@pytest.mark.parametrize("run", ARENAS)
def test_a_long_run_is_asked_in_large_batches_and_split_in_any_way(run):
    game, bot, done = fh.OhHell(players=3, max_cards=1), Scrambler(), []
    result = run(game, bot, Random(), 700, seed=1, progress=lambda *call: done.append(call))
    assert sum(bot.sizes) / len(bot.sizes) > 100
    assert done == sorted(set(done)) and done[-1] == (700, 700)
    assert run(game, one_at_a_time(bot), Random(), 700, seed=1) == result
    with ThreadPoolExecutor(2) as executor:
        assert run(game, bot, Random(), 700, seed=1, executor=executor) == result


def test_few_matches_are_side_by_side_if_they_may_be_very_long():
    bot = Scrambler()
    fh.arena_matches(fh.Euchre(target=1), bot, Random(), 20, seed=1, max_deals=100_000)
    assert max(bot.sizes) == 2


def test_act_batch_goes_before_a_call():
    class Both(Heuristic):
        act_batch = staticmethod(Scrambler().act_batch)

    for field in Random(), last_legal:
        assert fh.arena(GAME, Both(), field, 9, seed=1) == fh.arena(
            GAME, Scrambler(), field, 9, seed=1
        )


def test_the_ids_may_be_any_integers_and_the_arrays_may_be_spoiled():
    def vandal(ids, mask):
        mask.fill(False)
        return ids

    forms = (lambda ids, _: ids, lambda ids, _: ids.tolist(), lambda ids, _: np.uint8(ids), vandal)
    assert len({fh.arena(GAME, Answering(form), Random(), 9, seed=1) for form in forms}) == 1


def failure(run, spoil, role, other):
    bot = Answering(spoil)
    pair = {"challenger": other, "field": other, role: bot}
    with pytest.raises(fh.BotError, match=f"the {role} .*Answering") as caught:
        run(GAME, pair["challenger"], pair["field"], 20, seed=6)
    error = pickle.loads(pickle.dumps(caught.value))
    table = fh.from_dict(error.record)
    assert error.bot == role
    assert f"{'deal' if run is fh.arena else 'match'} {error.index} with seed 6" in str(error)
    if run is fh.arena:
        assert table.dealt == GAME.deal(6, index=error.index).dealt
    return caught.value, table.view().tensor(), bot.seen


SETUPS = pytest.mark.parametrize(
    ("run", "role", "other"),
    [
        (fh.arena, "challenger", Random()),
        (fh.arena, "field", Scrambler()),
        (fh.arena, "field", last_legal),
        (fh.arena_matches, "challenger", Random()),
    ],
)


@SETUPS
@pytest.mark.parametrize("id", [-1, -2, 34, 35, 10**30])
def test_an_illegal_id_names_its_own_deal(run, role, other, id):
    def spoil(ids, mask):
        assert not mask[-1, 34]
        return [*ids[:-1], id]

    error, tensor, seen = failure(run, spoil, role, other)
    assert isinstance(error, fh.IllegalActionError)
    assert id > 35 or f"returned {id}:" in str(error)
    assert (tensor == seen[-1]).all()


@SETUPS
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda ids, _: None, "not NoneType"),
        (lambda ids, _: ids[1:], "must have shape"),
        (lambda ids, _: ids[:, None], "must have shape"),
        (lambda ids, _: ids * 1.0, "row 0: an id must be an integer"),
        (lambda ids, _: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_fault_of_the_whole_call_names_its_first_deal(run, role, other, spoil, message):
    error, tensor, seen = failure(run, spoil, role, other)
    assert message in error.reason and f"{len(seen) - 1} more" in error.reason
    assert isinstance(error, fh.IllegalActionError) == ("raised" not in message)
    assert error.__cause__ is not None
    assert (tensor == seen[0]).all()


def test_a_fault_of_the_ordinary_bot_is_its_own():
    with pytest.raises(fh.BotError, match=r"the field .* returned None"):
        fh.arena(GAME, Scrambler(), lambda view: None, 5, seed=1)


def test_a_class_or_an_attribute_is_no_bot():
    class Inert:
        act_batch = None

    for bot, message in (Scrambler, "not its class"), (Inert(), "or have the method act_batch"):
        with pytest.raises(TypeError, match=message):
            fh.arena(GAME, bot, Random(), 1)


@pytest.mark.parametrize("run", ARENAS)
def test_ctrl_c_stops_the_run(assert_interruptible, run):
    assert_interruptible(lambda: run(GAME, Scrambler(), Random(), 10**9))
    assert_interruptible(lambda: run(GAME, Scrambler(), PIMC(effort=10**6), 9))


@pytest.mark.parametrize("run", ARENAS)
def test_a_worker_stops_asking_once_its_work_is_cancelled(run):
    scope = CancelScope()

    def cancel(ids, mask):
        scope.cancelled = True
        return ids

    bot = Answering(cancel)
    with pytest.raises(Cancelled):
        scope.run(run, GAME, bot, bot, 9)
    assert bot.calls == 3

"""A view holds what one seat knows, and nothing more.

The samples' uniformity is tested at length beside the sampler, in Rust.
"""

import copy
import gc
import pickle
import random
from collections import Counter

import forehand as fh
import pytest
from forehand.games._guide import guide_of
from games import SPECS
from harness import is_hidden, play_on, random_game, random_match, random_state

ARGUMENTS = {
    "sample": [(1,)],
    "samples": [(3, 1)],
    "sample_batch": [(3, 1)],
    "key": [(False,), (True,)],
    "side": [(0,), (1,)],
    "possible": [(0,), (1,)],
}
# Inferred odds are slow, and have a test of their own.
KEYWORDS = {"odds": {"inferred": False}}


def everything(view):
    """All that a view gives by any public route."""
    found = {"str": str(view), "repr": repr(view), "hash": hash(view)}
    found["pickle"] = pickle.dumps(view)
    for name in dir(view):
        if not name.startswith("_"):
            value = getattr(view, name)
            if callable(value):
                keywords = KEYWORDS.get(name, {})
                value = [value(*arguments, **keywords) for arguments in ARGUMENTS.get(name, [()])]
                value = [list(part) if isinstance(part, fh.StateBatch) else part for part in value]
                value = [part.tolist() if hasattr(part, "tolist") else part for part in value]
            found[name] = value
    return found


def redealt(state, swaps):
    """`state` with cards trading places in the deal and the discards, if it can still be played."""
    record = state.to_dict()
    record["hands"] = [" ".join(str(swaps.get(c, c)) for c in hand) for hand in state.dealt]
    record["stock"] = [str(swaps.get(card, card)) for card in state.stock]
    for at, (_, action) in enumerate(state.history):
        if state.at(at).phase == "discard":
            record["actions"][at] = str(swaps.get(action, action))
    try:
        return fh.from_dict(record)
    except fh.RecordError:
        return None


def experience(state, seat):
    """What a player in `seat` would have seen at each turn, worked out from states alone."""
    seen = []
    for count in range(len(state.history) + 1):
        now = state.at(count)
        blind = SPECS[state.game.name].is_blind(now, seat)
        seen += [None if blind else now.hand(seat), now.facts, now.to_act]
        if not now.is_over and count < len(state.history):
            seen.append(None if is_hidden(now, seat) else state.history[count])
    # A card may be drawn and put away again between two turns.
    drawn = SPECS[state.game.name].shown(state, seat).get("draw")
    return [*seen, fh.CardSet(drawn)]


def test_views_are_equal_just_when_the_seat_cannot_tell(name, rng):
    outcomes = Counter()
    for _ in range(150):
        game = random_game(name, rng)
        state, seat = random_state(game, rng), rng.randrange(game.players)
        first, second = rng.sample(list(game.deck), 2)
        other = redealt(state, {first: second, second: first})
        if other is None or other == state:
            continue
        view, twin = state.view(seat), other.view(seat)
        same = experience(state, seat) == experience(other, seat)
        outcomes[same] += 1
        assert (view == twin) == same
        if same:
            assert everything(view) == everything(twin)
        else:
            for face in (fh.View.key, str, repr, hash, pickle.dumps, fh.View.to_dict):
                assert face(view) != face(twin)
    assert min(outcomes[True], outcomes[False]) >= 10


def test_a_sample_gives_nothing_away_either(name, rng):
    for _ in range(20):
        game = random_game(name, rng)
        state, seat = random_state(game, rng), rng.randrange(game.players)
        sample = state.view(seat).sample(rng.getrandbits(64))
        assert experience(sample, seat) == experience(state, seat)
        assert everything(sample.view(seat)) == everything(state.view(seat))
        assert fh.from_dict(sample.to_dict()) == sample


def test_inference_knows_only_the_view(name):
    state = play_on(fh.game(name).deal(1), random.Random(1), 3)
    view = state.view(1)
    other = view.sample(1)
    assert other != state
    assert (other.view(1).odds(seed=1) == view.odds(seed=1)).all()
    assert other.view(1).samples(3, 1, inferred=True) == view.samples(3, 1, inferred=True)


def test_a_view_refers_to_no_state_and_cannot_change():
    state = fh.Euchre().deal(1)
    view = state.view()
    before = everything(view)
    assert all(isinstance(held, fh.Game | type) for held in gc.get_referents(view))
    assert not any(hasattr(view, name) for name in ("dealt", "stock", "__dict__", "apply"))
    with pytest.raises(AttributeError):
        view.seat = 1
    state.playout(1)
    view.sample(1).playout(1)
    assert everything(view) == before


def test_views_come_back_from_records_pickles_and_repr(name, rng):
    for _ in range(40):
        game = random_game(name, rng)
        match = play_on(game.match(**random_match(game, rng)), rng, rng.randrange(1, 90))
        for table in (random_state(game, rng), match):
            view = table.view(rng.randrange(game.players))
            assert fh.from_dict(view.to_dict()) == view
            assert pickle.loads(pickle.dumps(view)) == view
            assert eval(repr(view), {type(game).__name__: type(game)}) == view
            assert copy.copy(view) == copy.deepcopy(view) == view


def test_a_match_view_has_the_context_and_passes_it_on():
    match = fh.Preference().match(1, scores=(-30, 5, 5), pot=20, max_deals=4)
    view = match.view()
    assert (view.deals_left, match.snapshot().view().deals_left) == (3, None)
    assert view != match.snapshot().view()
    assert view.key() == match.snapshot().view().key()
    assert (view.sample(1).scores, view.sample(1).facts.pot) == ((-30, 5, -5), 30)
    assert fh.Spades().deal(1, bags=(3, 4, 3, 4)).view().sample(1).facts.bags == (3, 4, 3, 4)


def test_a_key_counts_seats_from_the_dealer_and_leaves_out_scores(name, rng):
    for _ in range(30):
        game = random_game(name, rng)
        view = random_state(game, rng).view(rng.randrange(game.players))
        record, turn = view.to_dict(), rng.randrange(1, game.players)
        record["scores"] = [99] * game.players
        if SPECS[name].scores_change_the_calls(game):
            record["scores"] = [99 + score for score in view.scores[-turn:] + view.scores[:-turn]]
        for field in ("seat", "dealer", "leader"):
            if record.get(field) is not None:
                record[field] = (record[field] + turn) % game.players
        counts = [each.name for each in guide_of(game).seen if each.kind == "number per seat"]
        for field in filter(record.get, (*SPECS[name].carried_by_seat, *counts)):
            record[field] = record[field][-turn:] + record[field][:-turn]
        assert fh.from_dict(record).key() == view.key()
        assert len(view.key()) <= 80


def test_keys_differ_whenever_views_do(name, rng):
    game = fh.game(name)
    views = set()
    for seed in range(10):
        for _ in range(3):
            state = play_on(game.deal(seed), rng)
            counts, seats = range(len(state.history) + 1), range(game.players)
            views.update(state.at(count).view(seat) for count in counts for seat in seats)
    assert len({view.key() for view in views}) == len(views) > 200


def test_a_key_has_the_pot_and_the_bags():
    pots = (10, 20, 1280, 10**18)
    assert len({fh.Preference().deal(1, pot=pot).view().key() for pot in pots}) == 4
    bags = ((0, 0, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1))
    assert len({fh.Spades().deal(1, bags=held).view().key() for held in bags}) == 3


def test_samples_repeat_with_their_seed():
    view = fh.Spades().deal(1).view()
    assert view.samples(5, seed=7)[:2] == view.samples(2, 7)
    assert view.sample(7) == view.samples(1, 7)[0] != view.sample(8)
    assert view.sample() != view.sample()
    assert view.samples(0) == []


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("samples", (-1,), fh.ForehandError),
        ("samples", (10**6 + 1,), fh.ForehandError),
        ("samples", (10**30,), fh.ForehandError),
        ("samples", (2.0,), TypeError),
        ("sample", (-1,), fh.DealError),
        ("sample", ("1",), TypeError),
        ("possible", (4,), fh.DealError),
        ("possible", (-1,), fh.DealError),
        ("possible", (None,), TypeError),
    ],
)
def test_bad_arguments(method, arguments, error):
    with pytest.raises(error):
        getattr(fh.Euchre().deal(1).view(), method)(*arguments)

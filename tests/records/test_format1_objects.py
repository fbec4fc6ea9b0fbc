"""Holds this release to the results, bots, errors, keys and tensors that the first one stored.

If one of these fails, what users have stored is lost to them: mend the code, never the fixture.
"""

import gzip
import json
import pickle
import pkgutil

import forehand as fh
import numpy as np
import pytest
from fixtures.format1 import make_encodings
from fixtures.format1.make_objects import FOLDER, finished, plain
from forehand import bots, errors

STEMS = sorted(path.name.removesuffix(".pickle.gz") for path in FOLDER.glob("*.pickle.gz"))


def unpickle(stem):
    if stem == "pettingzoo":
        pytest.importorskip("pettingzoo")
    return pickle.loads(gzip.decompress((FOLDER / f"{stem}.pickle.gz").read_bytes()))


def stored(stem):
    return json.loads((FOLDER / f"{stem}.json").read_text())


def as_far_as(found, expected):
    """`found` without the fields that later releases added, such as new options."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_far_as(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_far_as, found, expected))
    return found


@pytest.mark.parametrize("stem", STEMS)
def test_a_pickle_opens_with_all_that_it_held(stem):
    for item, expected in zip(unpickle(stem), stored(stem), strict=True):
        assert expected.pop("class") in [kind.__name__ for kind in type(item).__mro__]
        found = {name: plain(getattr(item, name)) for name in expected}
        assert as_far_as(found, expected) == expected


def test_pickled_functions_and_classes_are_the_public_ones():
    (named,) = unpickle("functions-and-classes")
    assert "forehand.advise" in named
    for path, found in named.items():
        assert found is pkgutil.resolve_name(path), path


def test_a_solution_still_searches(name):
    for solution in unpickle(f"{name}-solution"):
        assert type(solution) is fh.Solution
        assert solution.moves()[solution.best] == solution.value
        assert (solution.line()[0], len(solution.line())) == (solution.best, 7)


def test_a_layouts_solution_still_searches():
    (solution,) = unpickle("layout-solution")
    # Seats 0 and 2 have the top spade and the top heart, and take both tricks on either lead.
    assert solution.moves() == {"3H": 2, "KS": 2}


def test_facts_are_of_their_games_class(name):
    kind = type(fh.game(name).deal(0).facts)
    assert [type(facts) for facts in unpickle(f"{name}-facts")] == [kind, kind]


def test_bots_are_equal_to_new_ones_and_play_the_same():
    game = fh.Euchre(target=5)
    new = [
        bots.Random(seed=1),
        bots.Heuristic(seed=2),
        bots.PIMC(seed=3, effort=0.25),
        bots.ISMCTS(seed=4, effort=0.125),
        bots.PIMC(),
        bots.strongest(game, seed=5, effort=0.5),
    ]
    old, view = unpickle("bots"), game.deal(1).view()
    assert old == new
    for bot, twin in zip(old, new, strict=True):
        assert bot.seed is None or bot(view) == twin(view)


def test_errors_are_caught_by_their_public_classes():
    for error, expected in zip(unpickle("errors"), stored("errors"), strict=True):
        assert type(error) is getattr(errors, expected["class"])
    raised, illegal = unpickle("bot-errors")
    assert type(raised) is fh.BotError
    assert isinstance(illegal, fh.BotError) and isinstance(illegal, fh.IllegalActionError)
    assert fh.from_dict(illegal.record).to_act == 0


def test_the_reference_engines_deals_and_matches_play_on(name):
    _, _, deal, match = unpickle(f"{name}-reference")
    ends = [finished(deal).points(), finished(match).scores]
    assert plain(ends) == stored(f"{name}-reference-ends")


def test_a_pettingzoo_table_plays_on():
    (table,) = unpickle("pettingzoo")
    state = fh.Klabberjass().deal(1)
    table.step(state.legal_ids()[0])
    assert (table.last()[0]["observation"] == state.child("pass").view().tensor()).all()


def test_keys_and_tensors_are_the_same_to_the_bit(name):
    lines = (make_encodings.FOLDER / f"{name}.jsonl").read_text().splitlines()
    with np.load(make_encodings.FOLDER / f"{name}.npz") as arrays:
        assert len(arrays) == 2 * len(lines) > 0
        for number, line in enumerate(lines):
            views = make_encodings.views(json.loads(line))
            keys, tensors = arrays[f"keys{number}"], arrays[f"tensors{number}"]
            for view, key, tensor in zip(views, keys, tensors, strict=True):
                assert view.key().hex() == key.decode(), view.to_dict()
                found = view.tensor()
                for part, cells in view.game.tensor_layout.items():
                    assert found[cells].tobytes() == tensor[cells].tobytes(), (part, view.to_dict())
                assert found.shape == tensor.shape

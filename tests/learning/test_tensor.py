import forehand as fh
import numpy as np
import pytest
from forehand._present.table import actions_before_play
from games import SPECS
from harness import carried_into, play_on, random_deal, random_game, random_state


def test_the_layout_tiles_the_tensor(name, rng):
    game = random_game(name, rng)
    slices = list(game.tensor_layout.values())
    assert [s.start for s in slices] == [0] + [s.stop for s in slices[:-1]]
    assert game.tensor_shape == (slices[-1].stop,) == game.deal(1).view().tensor().shape


def knowledge(view):
    """A view, but for the order in which its seat gave cards, which nobody else ever learns."""
    if "given" not in view.game.tensor_layout:
        return view
    record = view.to_dict()
    places = range(actions_before_play(view))
    own = [at for at in places if view.history[at][0] == view.seat]
    gifts = [at for at in own if isinstance(view.history[at][1], fh.Card)]
    for at, card in zip(gifts, sorted(record["actions"][at] for at in gifts), strict=True):
        record["actions"][at] = card
    return str(record)


def test_tensors_differ_exactly_when_views_do(name, rng):
    """Many ways on from a few deals, so that views often differ in just one thing."""
    count = 0
    for _ in range(4):
        game, views = random_game(name, rng), {}
        start = random_deal(game, rng)
        for _ in range(25):
            other = random_deal(game, rng)
            context = {keyword: other[keyword] for keyword in SPECS[name].carried}
            state = play_on(game.deal(**(start | context if rng.random() < 0.3 else start)), rng)
            for n in range(len(state.history) + 1):
                view = state.at(n).view(0)
                tensor = view.tensor()
                assert tensor.dtype == np.float32
                assert np.abs(tensor).max() <= 1
                known = knowledge(view)
                assert views.setdefault(tensor.tobytes(), known) == known
        assert len(set(views.values())) == len(views)
        count += len(views)
    assert count > 400


def test_context_and_shown_cards_reach_the_tensor():
    def tensor(game, actions="", **deal):
        state = game.deal(1, **deal)
        for action in actions.split():
            state.apply(action)
        return state.view(0).tensor().tobytes()

    spades, pref, klab = fh.Spades(), fh.Preference(), fh.Klabberjass()
    assert len({tensor(spades, scores=(s, 0, s, 0)) for s in (-9000, -1, 0, 1, 9000, 9001)}) == 6
    assert len({tensor(spades, bags=(0, b, 0, b)) for b in range(10)}) == 10
    assert len({tensor(pref, pot=pot) for pot in (10, 20, 100, 110, 5000)}) == 5
    stock, mine = "7D 7C QS QH AS AH AC", "8C TC QD AD 7H 9H"
    others = ["7S 8S 9S JH KH TD", "7S 8S TS JH KH TD", "8S 9S TS JH KH TD"]
    ends = [None] * 12 + ["KC"]
    shown = {
        tensor(klab, "take 7H JH", hands=[mine, other], stock=stock.split() + ends)
        for other in others
    }
    assert len(shown) == 3
    assert len({fh.Euchre().match(1, max_deals=n).view().tensor().tobytes() for n in (1, 2)}) == 2


def test_turning_the_table_changes_nothing(name, rng):
    for _ in range(20):
        game = random_game(name, rng)
        state, size = random_state(game, rng), game.players

        def turn(values):
            return [*values[-1:], *values[:-1]]

        by_seat = SPECS[name].carried_by_seat
        carry = {k: turn(v) if k in by_seat else v for k, v in carried_into(state).items()}
        turned = game.deal(
            dealer=(state.dealer + 1) % size,
            hands=turn(state.dealt),
            stock=state.stock,
            scores=turn(state.scores),
            **carry,
        )
        for _, action in state.history:
            turned.apply(action)
        seat = rng.randrange(size)
        assert (state.view(seat).tensor() == turned.view((seat + 1) % size).tensor()).all()


def test_out_is_overwritten_and_returned():
    view = fh.Euchre().deal(1).view()
    rows = np.full((2, *view.game.tensor_shape), 7, np.float32)
    row = rows[1]
    assert view.tensor(out=row) is row
    assert (rows[1] == view.tensor()).all()
    assert (rows[0] == 7).all()


def test_an_unfit_out_is_refused_and_left_alone():
    view = fh.Euchre().deal(1).view()
    (size,) = view.game.tensor_shape
    frozen = np.ones(size, np.float32)
    frozen.flags.writeable = False
    unaligned = np.ones(4 * size + 1, np.uint8)[1:].view(np.float32)
    shapes = [size - 1, size + 1, (1, size)]
    strided = np.ones(2 * size, np.float32)[::2]
    for out in [frozen, strided, unaligned, *(np.ones(shape, np.float32) for shape in shapes)]:
        before = out.copy()
        with pytest.raises(fh.ForehandError, match=rf"shape \({size},\)"):
            view.tensor(out=out)
        assert (out == before).all()
    for out in (np.ones(size), [0.0] * size):
        with pytest.raises(TypeError):
            view.tensor(out=out)
